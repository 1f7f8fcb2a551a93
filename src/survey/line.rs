//! One line of a tool's saved output, and what a parser does with it.

use std::sync::Arc;

use jiff::Timestamp;

use crate::fact::{Evidence, Fact};

/// Where a line came from.
#[derive(Debug)]
pub struct SavedFile {
    /// As the user named it.
    pub name: String,
    /// Copying a file changes this, so it is only a hint of when the tool ran.
    pub modified: Option<Timestamp>,
}

pub struct Line<'a> {
    pub file: &'a Arc<SavedFile>,
    pub number: usize,
    /// Not empty, and without colours, a mail's `>`, and space at either end.
    pub text: &'a str,
}

impl Line<'_> {
    pub fn evidence(&self) -> Evidence {
        let mut text = String::with_capacity(self.text.len() + 1);
        for word in self.text.split_ascii_whitespace() {
            text.push_str(word);
            text.push(' ');
        }
        text.pop();
        Evidence::new(&self.file.name, Some(self.number), text)
    }

    /// A fact that this line shows.
    pub fn shows<T>(&self, value: T) -> Fact<T> {
        Fact::known(value).citing([self.evidence()])
    }
}

/// One file may hold the output of several tools, with banners and errors between, so each line is offered to the
/// parsers until one takes it.
pub trait Parser {
    /// The tool that printed the line, or `None` if the line is not this parser's.
    fn read(&mut self, line: &Line) -> Option<&'static str>;

    /// Whatever is still open was cut short.
    fn end_file(&mut self);

    /// Why it cannot take any more, once it has passed a limit on size.
    fn refusal(&self) -> Option<String> {
        None
    }
}
