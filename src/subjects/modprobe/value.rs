//! Parameter values as the kernel reads them: `Y` is `1`, and `0x20` is `32`.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ValueType {
    Integer { least: i128, most: i128 },
    Integers,
    Boolean,
    Text,
}

impl ValueType {
    pub const INT: Self = Self::Integer { least: i32::MIN as i128, most: i32::MAX as i128 };
    pub const UINT: Self = Self::Integer { least: 0, most: u32::MAX as i128 };

    /// From the type that modinfo prints.
    pub fn named(name: &str) -> Option<Self> {
        let range = |least: i128, most: i128| Some(Self::Integer { least, most });
        match name {
            "int" => Some(Self::INT),
            "uint" | "hexint" => Some(Self::UINT),
            "byte" => range(0, u8::MAX.into()),
            "short" => range(i16::MIN.into(), i16::MAX.into()),
            "ushort" => range(0, u16::MAX.into()),
            "long" => range(i64::MIN.into(), i64::MAX.into()),
            "ulong" | "ullong" => range(0, u64::MAX.into()),
            "bool" | "bint" => Some(Self::Boolean),
            "charp" | "string" => Some(Self::Text),
            _ => {
                matches!(Self::named(name.strip_prefix("array of ")?)?, Self::Integer { .. }).then_some(Self::Integers)
            }
        }
    }

    /// Whether the kernel takes `value`; `None` is a bare name.
    pub fn accepts(self, value: Option<&str>) -> bool {
        match (self, value) {
            (Self::Boolean, None) => true,
            (_, None) => false,
            (Self::Integer { least, most }, Some(value)) => {
                integer(value).is_some_and(|number| (least..=most).contains(&number))
            }
            (Self::Integers, Some(value)) => value.split(',').all(|item| integer(item).is_some()),
            (Self::Boolean, Some(value)) => boolean(value).is_some(),
            (Self::Text, Some(_)) => true,
        }
    }

    pub fn expectation(self) -> String {
        match self {
            Self::INT => "a plain integer".into(),
            Self::Integer { least, most } => format!("an integer from {least} to {most}"),
            Self::Integers => "integers separated by commas".into(),
            Self::Boolean => "Y, N, 1 or 0".into(),
            Self::Text => "a value after an equals sign".into(),
        }
    }
}

/// Decimal, `0x` hexadecimal, or octal with a leading zero.
pub fn integer(text: &str) -> Option<i128> {
    let (sign, digits) =
        text.strip_prefix('-').map_or((1, text.strip_prefix('+').unwrap_or(text)), |digits| (-1, digits));
    let (radix, digits) = match digits.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &digits[2..]),
        [b'0', ..] => (8, digits),
        _ => (10, digits),
    };
    u64::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+')).map(|number| sign * i128::from(number))
}

/// As in the kernel's `kstrtobool`, only the first letter or two count.
fn boolean(text: &str) -> Option<bool> {
    match text.to_ascii_lowercase().as_bytes() {
        [b'y' | b't' | b'1', ..] | [b'o', b'n', ..] => Some(true),
        [b'n' | b'f' | b'0', ..] | [b'o', b'f', ..] => Some(false),
        _ => None,
    }
}

/// Whether two spellings mean the same. `None` if they are of different forms, such as a name and
/// a number, which only the module's own parser can compare.
pub fn same_value(left: &str, right: &str) -> Option<bool> {
    if left == right || [left, right].iter().all(|text| matches!(*text, "" | "(null)")) {
        return Some(true);
    }
    let integers = |text: &str| text.split(',').map(integer).collect::<Option<Vec<_>>>();
    let is_switch = |text: &str| {
        ["y", "n", "yes", "no", "on", "off", "true", "false"].contains(&text.to_ascii_lowercase().as_str())
    };
    match (integers(left), integers(right)) {
        // Sysfs prints some arrays whole, with zeros for the elements that were not given.
        (Some(left), Some(right)) => {
            Some((0..left.len().max(right.len())).all(|at| left.get(at).unwrap_or(&0) == right.get(at).unwrap_or(&0)))
        }
        _ if is_switch(left) || is_switch(right) => Some(boolean(left)? == boolean(right)?),
        (None, None) => Some(false),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_value_are_the_same() {
        for (left, right) in
            [("0x20", "32"), ("040", "32"), ("1", "Y"), ("off", "N"), ("yes", "1"), ("1,0x2", "1,2,0"), ("", "(null)")]
        {
            assert_eq!(same_value(left, right), Some(true), "{left} and {right}");
        }
        assert_eq!(same_value("010", "10"), Some(false));
        assert_eq!(same_value("0", "Y"), Some(false));
        assert_eq!(same_value("RR_RT", "2"), None);
    }

    #[test]
    fn an_integer_takes_no_suffix_comment_or_second_value() {
        for bad in ["32k", "1#x", "1,b=2", "", "08", "0x", "4294967296", "-+1"] {
            assert!(!ValueType::INT.accepts(Some(bad)), "{bad}");
        }
        assert!(!ValueType::INT.accepts(None));
        assert!(!ValueType::UINT.accepts(Some("-1")));
        assert!(ValueType::INT.accepts(Some("-0x10")));
    }
}
