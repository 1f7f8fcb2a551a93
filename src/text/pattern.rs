//! Regular expressions in which `\d`, `\w`, `\s` and `\b` know only ASCII.
//!
//! With Unicode classes, redaction would miss a host's name beside an accented letter, and `\w{200}` would be too large.

use std::convert::Infallible;

use regex::Regex;
use regex_syntax::ast::{self, AssertionKind, Ast, ClassPerl, ClassPerlKind, ClassSetItem, Span};

/// For our own literal patterns, each of which the tests run.
#[allow(clippy::unwrap_used, reason = "no input can make a fixed pattern invalid")]
pub fn pattern(written: &str) -> Regex {
    Regex::new(&with_ascii_classes(written).unwrap()).unwrap()
}

/// An error is a message for the pattern's author.
pub fn with_ascii_classes(written: &str) -> Result<String, String> {
    let syntax = ast::parse::Parser::new().parse(written).map_err(|error| format!("bad pattern: {}", error.kind()))?;
    let Ok(ascii) = ast::visit(&syntax, AsciiClasses { written, copied: 0, rewritten: String::new() });
    Ok(ascii)
}

struct AsciiClasses<'a> {
    written: &'a str,
    /// How many bytes of `written` are dealt with.
    copied: usize,
    rewritten: String,
}

impl AsciiClasses<'_> {
    fn replace(&mut self, span: &Span, replacement: &str) {
        self.rewritten.extend([&self.written[self.copied..span.start.offset], replacement]);
        self.copied = span.end.offset;
    }

    fn replace_class(&mut self, class: &ClassPerl) {
        let name = match class.kind {
            ClassPerlKind::Digit => "digit",
            ClassPerlKind::Space => "space",
            ClassPerlKind::Word => "word",
        };
        self.replace(&class.span, &format!("[[:{}{name}:]]", if class.negated { "^" } else { "" }));
    }
}

impl ast::Visitor for AsciiClasses<'_> {
    type Output = String;
    type Err = Infallible;

    fn visit_pre(&mut self, node: &Ast) -> Result<(), Infallible> {
        use AssertionKind::{EndLine, EndText, StartLine, StartText};
        match node {
            Ast::ClassPerl(class) => self.replace_class(class),
            Ast::Assertion(boundary) if !matches!(boundary.kind, StartLine | EndLine | StartText | EndText) => {
                let written = &self.written[boundary.span.start.offset..boundary.span.end.offset];
                self.replace(&boundary.span, &format!("(?-u:{written})"));
            }
            _ => {}
        }
        Ok(())
    }

    fn visit_class_set_item_pre(&mut self, item: &ClassSetItem) -> Result<(), Infallible> {
        if let ClassSetItem::Perl(class) = item {
            self.replace_class(class);
        }
        Ok(())
    }

    fn finish(self) -> Result<String, Infallible> {
        Ok(self.rewritten + &self.written[self.copied..])
    }
}
