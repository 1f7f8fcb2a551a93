//! Folds like names into ranges, as clush does with hosts: `mlx5_[0-1,4]/1`.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use super::glob::fnmatch;

/// Those of the largest `u64`.
const MAX_DIGITS: usize = 20;

/// Orders `ib2` before `ib10`.
pub fn natural_order(left: &str, right: &str) -> Ordering {
    natural_key(left).cmp(natural_key(right))
}

fn natural_key(name: &str) -> impl Iterator<Item = (Option<u64>, &str)> {
    runs(name).map(|run| (run.parse().ok(), run))
}

/// Alternating runs of digits and of other characters.
fn runs(mut name: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let in_digits = name.chars().next()?.is_ascii_digit();
        let end = name.find(|c: char| c.is_ascii_digit() != in_digits).unwrap_or(name.len());
        let (run, rest) = name.split_at(end);
        name = rest;
        Some(run)
    })
}

/// Names that differ in one number become one range; the rest are listed.
pub fn fold_names<S: AsRef<str>>(names: &[S]) -> String {
    let mut names: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
    names.sort_by(|a, b| natural_order(a, b));
    names.dedup();

    let mut groups: Vec<Group> = Vec::new();
    for name in names {
        let parts: Vec<&str> = runs(name).collect();
        if !groups.last_mut().is_some_and(|group| group.absorb(&parts)) {
            groups.push(Group { parts, varying: None, numbers: Vec::new() });
        }
    }
    groups.iter().map(Group::render).collect::<Vec<_>>().join(", ")
}

/// Whether `name` is among `folded`, which is what `fold_names` gives and may also hold wildcards.
pub fn folded_names_match(folded: &str, name: &str) -> bool {
    let mut in_brackets = false;
    let mut terms = folded.split(|c: char| {
        in_brackets = c == '[' || in_brackets && c != ']';
        c == ',' && !in_brackets
    });
    term_matches(folded, name) || terms.any(|term| term_matches(term.trim(), name))
}

fn term_matches(term: &str, name: &str) -> bool {
    let range = term.match_indices('[').find_map(|(open, _)| {
        let (list, after) = term[open + 1..].split_once(']')?;
        Some((&term[..open], parse_ranges(list)?, after))
    });
    let Some((before, ranges, after)) = range else { return term == name || fnmatch(term, name) };
    let digits = |from: usize| (from + 1..=name.len()).take_while(move |&to| name.as_bytes()[to - 1].is_ascii_digit());
    let fits = |from: usize, to: usize| {
        let (start, number, rest) = (&name[..from], &name[from..to], &name[to..]);
        let is_in_range = plain(number).is_some_and(|number| ranges.iter().any(|range| range.contains(&number)));
        is_in_range && (before == start || fnmatch(before, start)) && (after == rest || fnmatch(after, rest))
    };
    term == name || (0..name.len()).any(|from| digits(from).take(MAX_DIGITS).any(|to| fits(from, to)))
}

/// A padded number, as in a PCI address, would lose its zeros in a range.
fn plain(digits: &str) -> Option<u64> {
    digits.parse::<u64>().ok().filter(|number| number.to_string() == digits)
}

/// The reverse of `ranges`.
fn parse_ranges(list: &str) -> Option<Vec<RangeInclusive<u64>>> {
    let range = |span: &str| {
        let (first, last) = span.split_once('-').unwrap_or((span, span));
        Some(plain(first.trim())?..=plain(last.trim())?).filter(|range| !range.is_empty())
    };
    list.split(',').map(range).collect()
}

/// Brackets that were meant as a range and are none. As a wildcard for one character they would match other names.
pub fn malformed_range(folded: &str) -> Option<&str> {
    let mut lists = folded.split('[').skip(1).filter_map(|rest| Some(rest.split_once(']')?.0));
    // `[01]` and `[0-9a-f]` can only be wildcards, and `[2001:db8::1]` is an address.
    let is_other = |list: &str| {
        list.bytes().all(|byte| byte.is_ascii_digit())
            || list.contains(|c: char| c.is_ascii_alphabetic())
            || list.parse::<std::net::Ipv6Addr>().is_ok()
    };
    lists.find(|list| list.starts_with(|c: char| c.is_ascii_digit()) && parse_ranges(list).is_none() && !is_other(list))
}

struct Group<'a> {
    parts: Vec<&'a str>,
    varying: Option<usize>,
    numbers: Vec<u64>,
}

impl Group<'_> {
    fn absorb(&mut self, parts: &[&str]) -> bool {
        if parts.len() != self.parts.len() {
            return false;
        }
        let differing: Vec<usize> = (0..parts.len()).filter(|&at| parts[at] != self.parts[at]).collect();
        let [at] = differing[..] else { return false };
        let (Some(first), Some(next)) = (plain(self.parts[at]), plain(parts[at])) else {
            return false;
        };
        if *self.varying.get_or_insert(at) != at {
            return false;
        }
        if self.numbers.is_empty() {
            self.numbers.push(first);
        }
        self.numbers.push(next);
        true
    }

    fn render(&self) -> String {
        let Some(at) = self.varying else { return self.parts.concat() };
        format!("{}[{}]{}", self.parts[..at].concat(), ranges(&self.numbers), self.parts[at + 1..].concat())
    }
}

/// Ascending numbers in the kernel's list format: `0-3,8`.
pub fn ranges(numbers: &[u64]) -> String {
    let spans = numbers.chunk_by(|a, b| a.checked_add(1) == Some(*b)).map(|span| match span {
        [first, .., last] => format!("{first}-{last}"),
        single => single.iter().map(u64::to_string).collect(),
    });
    spans.collect::<Vec<_>>().join(",")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn like_names_become_ranges() {
        assert_eq!(fold_names(&["mlx5_10/1", "mlx5_0/1", "mlx5_1/1", "mlx5_4/1"]), "mlx5_[0-1,4,10]/1");
        assert_eq!(fold_names(&["ib0", "ib1", "bond0"]), "bond0, ib[0-1]");
        assert_eq!(fold_names(&["a1/1", "a1/2", "a2/1"]), "a1/[1-2], a2/1");
    }

    #[test]
    fn folded_names_match_their_own_and_no_others() {
        let all =
            ["bond0", "ib0", "ib1", "ib10", "ib0.8001", "mlx5_0/1", "mlx5_1/1", "mlx5_10/1", "mlx5_11/1", "mlx5_11/2"];
        for chosen in 1..1 << all.len() {
            let names: Vec<&str> = (0..all.len()).filter(|at| chosen >> at & 1 == 1).map(|at| all[at]).collect();
            let folded = fold_names(&names);
            let matched: Vec<&str> = all.into_iter().filter(|name| folded_names_match(&folded, name)).collect();
            assert_eq!(matched, names, "{folded}");
        }
    }

    #[test]
    fn ranges_go_with_wildcards() {
        assert!(folded_names_match("mlx5_[10-13]/*", "mlx5_12/2") && !folded_names_match("mlx5_[10-13]/*", "mlx5_1/2"));
        assert!(folded_names_match("mlx5_1[0-3]/1", "mlx5_12/1") && !folded_names_match("mlx5_1[0-3]/1", "mlx5_1/1"));
        assert!(folded_names_match("mlx5_[10]/1", "mlx5_10/1") && !folded_names_match("mlx5_[10]/1", "mlx5_1/1"));
        assert!(folded_names_match("ib[01]", "ib1") && folded_names_match("ib0,ib1", "ib1"));
    }

    #[test]
    fn pci_addresses_keep_their_zeros() {
        assert_eq!(fold_names(&["0000:03:00.0", "0000:04:00.0"]), "0000:03:00.0, 0000:04:00.0");
    }
}
