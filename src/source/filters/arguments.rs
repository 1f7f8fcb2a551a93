//! Filters the command line of a process.

use crate::source::declared::Watchlist;
use crate::text::file_name;

/// The program, and for the daemons whose arguments are read, their options. Most values become 0.
pub fn daemon_arguments<'a>(mut words: impl Iterator<Item = &'a str>, watchlist: &Watchlist) -> Vec<String> {
    let Some(program) = words.next() else { return Vec::new() };
    let mut kept = vec![program.to_owned()];
    let Some(daemon) = watchlist.daemon(file_name(program)) else { return kept };
    let mut is_used_value = false;
    for word in words {
        let value = (daemon.used_value)(word);
        kept.push(if is_used_value || value.is_some() { word.to_owned() } else { without_value(word) });
        is_used_value = !is_used_value && value == Some("");
    }
    kept
}

fn without_value(word: &str) -> String {
    if !word.starts_with('-') {
        return "0".into();
    }
    match word.find(|c: char| !c.is_ascii_alphabetic() && !"-_".contains(c)) {
        Some(end) if word[end..].starts_with('=') => format!("{}=0", &word[..end]),
        Some(end) => format!("{}0", &word[..end]),
        None => word.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_values_that_a_check_uses_are_kept() {
        for (line, kept) in [
            ("opensm -BQF/a -f /b --log_prefix c -k7 --smkey=8", "opensm -BQF/a -f 0 --log_prefix 0 -k0 --smkey=0"),
            ("opensm --qos -P /a -conf /b -R torus-2QoS", "opensm --qos -P /a -conf /b -R torus-2QoS"),
            ("srp_daemon -ecf /a -d /b -R 60", "srp_daemon -ecf /a -d 0 -R 0"),
            ("mysql -f /a", "mysql"),
        ] {
            assert_eq!(daemon_arguments(line.split(' '), &crate::inputs::of(&[]).watchlist).join(" "), kept);
        }
    }
}
