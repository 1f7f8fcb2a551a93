//! What is wrong with a condition or a template.

#[derive(Debug)]
pub struct Mistake {
    /// The offending word, by which its line is found; may be empty.
    pub word: String,
    pub cause: String,
}

pub type Checked<T> = Result<T, Mistake>;

pub fn mistake<T>(word: &str, cause: impl Into<String>) -> Checked<T> {
    Err(Mistake { word: word.to_owned(), cause: cause.into() })
}
