//! Takes the words out of comments. The `#` stays, since a program may stumble over the comment itself.

/// Some daemons read a longer line in pieces, so its length matters.
const LONGEST_PLAIN_LINE: usize = 250;

#[derive(Clone, Copy, PartialEq)]
pub enum CommentStart {
    /// Also within a word.
    Anywhere,
    /// As in the shell and in YAML.
    AtWord,
}

/// A carriage return ends a comment, as it did for its author.
pub fn without_comments(text: &str, style: CommentStart) -> String {
    let mut kept = String::new();
    for line in text.split_inclusive('\n') {
        let keeps_length = style == CommentStart::Anywhere && line.len() > LONGEST_PLAIN_LINE;
        for part in line.split_inclusive('\r') {
            let (before, comment) = part.split_at(comment_at(part, style).map_or(part.len(), |at| at + 1));
            kept += before;
            for byte in comment.bytes() {
                if byte.is_ascii_control() && byte != b'\t' {
                    kept.push(byte.into());
                } else if keeps_length {
                    kept.push(if b"# \t".contains(&byte) { byte.into() } else { 'x' });
                }
            }
        }
    }
    kept
}

fn comment_at(line: &str, style: CommentStart) -> Option<usize> {
    let quotes: &[char] = if style == CommentStart::AtWord { &['"', '\''] } else { &['"'] };
    let mut quoted_until = 0;
    for (at, c) in line.char_indices() {
        if at < quoted_until {
            continue;
        }
        let starts_word =
            || line[..at].chars().next_back().is_none_or(|last| last.is_whitespace() || last == '\u{feff}');
        if c == '#' && (style == CommentStart::Anywhere || starts_word()) {
            return Some(at);
        }
        if quotes.contains(&c) {
            quoted_until = line[at + 1..].find(c).map_or(0, |length| at + length + 2);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comment_loses_its_words_and_keeps_its_line_ends() {
        let text = "# a\r\nb#c\n\"d # e\" # f\n3\" # g\n# h\ri";
        assert_eq!(without_comments(text, CommentStart::Anywhere), "#\r\nb#\n\"d # e\" #\n3\" #\n#\ri");
        assert_eq!(without_comments(text, CommentStart::AtWord), "#\r\nb#c\n\"d # e\" #\n3\" #\n#\ri");
    }

    #[test]
    fn a_comment_that_overflows_a_buffer_still_does() {
        let kept = without_comments(&format!("# {}\n", "é".repeat(200)), CommentStart::Anywhere);
        assert_eq!(kept, format!("# {}\n", "x".repeat(400)));
    }
}
