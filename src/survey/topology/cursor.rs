//! Reads a line from left to right. Space between its parts is optional, since pasting may delete tabs.

use std::str::FromStr;

use crate::survey::guid::Guid;

#[derive(Clone, Copy)]
pub struct Cursor<'a>(pub &'a str);

impl<'a> Cursor<'a> {
    pub fn rest(self) -> &'a str {
        self.0.trim_ascii_start()
    }

    /// The cursor, to read on from after `text`.
    pub fn after(&mut self, text: &str) -> Option<&mut Self> {
        self.0 = self.rest().strip_prefix(text)?;
        Some(self)
    }

    /// Stays where it was if `read` fails.
    pub fn optional<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let value = read(&mut ahead)?;
        *self = ahead;
        Some(value)
    }

    fn take_while(&mut self, belongs: fn(&u8) -> bool) -> Option<&'a str> {
        let text = self.rest();
        let (taken, rest) = text.split_at_checked(text.bytes().take_while(belongs).count())?;
        self.0 = rest;
        (!taken.is_empty()).then_some(taken)
    }

    pub fn word(&mut self) -> Option<&'a str> {
        self.take_while(u8::is_ascii_graphic)
    }

    pub fn number<T: FromStr>(&mut self) -> Option<T> {
        self.take_while(u8::is_ascii_digit)?.parse().ok()
    }

    pub fn hex<T: TryFrom<u64>>(&mut self) -> Option<T> {
        self.after("0x");
        u64::from_str_radix(self.take_while(u8::is_ascii_hexdigit)?, 16).ok()?.try_into().ok()
    }

    pub fn guid(&mut self) -> Option<Guid> {
        self.hex().filter(|guid| *guid != 0).map(Guid)
    }

    /// A description is not escaped, so it ends at the last quotation mark.
    pub fn description(&mut self) -> Option<&'a str> {
        let (description, rest) = self.after("\"")?.0.rsplit_once('"')?;
        self.0 = rest;
        Some(description.trim())
    }
}
