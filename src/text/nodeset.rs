//! Node sets as ClusterShell writes them: `oss[017,230-231]`.

use std::collections::{BTreeMap, BTreeSet};

use nodeset::{IdRangeList, NodeSet, Parser};

use super::fold::natural_order;
use super::message::excerpt;

pub const MAX_NODES: u64 = 200_000;
const MAX_PARENTHESES: usize = 32;
/// The crate keeps numbers in 32 bits.
const MAX_DIGITS: usize = 9;

/// `oss01` for `oss01.example.org`. An address stays whole.
pub fn short_name(host: &str) -> &str {
    if host.parse::<std::net::IpAddr>().is_ok() { host } else { host.split('.').next().unwrap_or(host) }
}

/// What a node calls itself until it is given a name.
pub fn is_no_name(host: &str) -> bool {
    ["", "unknown", "localhost", "localhost.localdomain", "(none)"].contains(&host)
}

/// Without going through the set's names.
pub fn holds(set: &NodeSet, name: &str) -> bool {
    // The crate's intersection loses names without a number.
    is_plain(name) && parse(name).is_some_and(|one| one.difference(set).is_empty())
}

/// Names that a node set cannot hold follow it as they are.
pub fn fold<S: AsRef<str>>(names: impl IntoIterator<Item = S>) -> String {
    let names: BTreeSet<String> = names.into_iter().map(|name| name.as_ref().to_owned()).collect();
    let (plain, others): (Vec<&str>, Vec<&str>) = names.iter().map(String::as_str).partition(|name| is_plain(name));
    let folded = fold_exactly(&plain).unwrap_or_else(|| {
        let mut by_widths: BTreeMap<Vec<usize>, Vec<&str>> = BTreeMap::new();
        plain.iter().for_each(|name| by_widths.entry(number_widths(name).collect()).or_default().push(name));
        Vec::from_iter(by_widths.values().map(|names| fold_exactly(names).unwrap_or_else(|| names.join(",")))).join(",")
    });
    Vec::from_iter((!plain.is_empty()).then_some(folded.as_str()).into_iter().chain(others)).join(",")
}

/// `None` unless the set reads back as these sorted names: the crate folds `n7` and `n08` into `n[7-08]`.
fn fold_exactly(names: &[&str]) -> Option<String> {
    // The crate adds a number quickly only at the end of its list.
    let mut ascending = names.to_vec();
    ascending.sort_by(|a, b| natural_order(a, b));
    let folded = parse(&ascending.join(","))?.to_string();
    BTreeSet::from_iter(parse(&folded)?.iter()).iter().eq(names).then_some(folded)
}

/// The names in a node set. The error says what is wrong with it.
pub fn expand(text: &str) -> Result<Vec<String>, String> {
    Ok(checked(text)?.iter().collect())
}

/// For a caller that need not have all the names at once.
pub fn checked(text: &str) -> Result<NodeSet, String> {
    let refusal = |cause: &str| format!("`{}` {cause}", excerpt(text, 60));
    if text.contains('@') {
        return Err(refusal("names a group; give its members, as `nodeset -f @GROUP` prints them"));
    }
    // The crate divides by the step, allocates every number and recurses on parentheses, all unchecked.
    let mut steps = text.split('/').skip(1).filter_map(|rest| rest.split(|c: char| !c.is_ascii_digit()).next());
    if steps.any(|step| step.parse() == Ok(0u64)) {
        return Err(refusal("has a step of 0"));
    }
    if has_long_number(text) || most_names(text) > MAX_NODES || text.matches('(').count() > MAX_PARENTHESES {
        return Err(refusal(&format!("is too large: a node set may hold {MAX_NODES} names")));
    }
    parse(text.trim()).ok_or_else(|| refusal("is not a node set such as oss[01-16],mds1"))
}

fn parse(text: &str) -> Option<NodeSet> {
    Parser::default().parse::<IdRangeList>(text).ok()
}

/// Whether a node set reads it as one name.
fn is_plain(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
        && !is_bare_range(name)
        && !has_long_number(name)
}

fn is_bare_range(term: &str) -> bool {
    term.chars().all(|c| c.is_ascii_digit() || "-/".contains(c))
}

fn number_widths(text: &str) -> impl Iterator<Item = usize> {
    text.split(|c: char| !c.is_ascii_digit()).map(str::len)
}

/// Digits beside brackets join the numbers inside: `n1[00-99]` goes up to 199.
fn has_long_number(text: &str) -> bool {
    let widest = |list| "0".repeat(number_widths(list).max().unwrap_or_default());
    let parts = text.split(['[', ']']).enumerate();
    let joined: String = parts.map(|(at, part)| if at % 2 == 0 { part.to_owned() } else { widest(part) }).collect();
    number_widths(&joined).any(|width| width > MAX_DIGITS)
}

/// An upper bound, which takes no account of steps and exclusions.
fn most_names(text: &str) -> u64 {
    let span = |range: &str| {
        let mut ends = range.split(['-', '/']).map(|end| end.trim().parse::<u64>().unwrap_or_default());
        let first = ends.next().unwrap_or_default();
        ends.next().map_or(1, |last| last.abs_diff(first).saturating_add(1))
    };
    let size = |term: &str| {
        let lists = term.split('[').skip(1).filter_map(|rest| rest.split(']').next());
        let sizes = lists.map(|list| list.split(',').map(span).fold(0, u64::saturating_add));
        sizes.fold(if is_bare_range(term) { span(term) } else { 1 }, u64::saturating_mul)
    };
    let mut in_brackets = false;
    let terms = text.split(|c: char| {
        in_brackets = c == '[' || in_brackets && c != ']';
        !in_brackets && (c.is_whitespace() || ",&!^()".contains(c))
    });
    terms.map(size).fold(0, u64::saturating_add)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn padding_is_kept_and_odd_names_stay_whole() {
        assert_eq!(fold(["oss231", "oss017", "oss230", "oss230"]), "oss[017,230-231]");
        assert_eq!(fold(["n6", "n7", "n08", "n09"]), "n[6-7],n[08-09]");
        assert_eq!(fold(["n1", "n2", "a b", "1-3", "n12345678901"]), "n[1-2],1-3,a b,n12345678901");
    }

    #[test]
    fn the_most_unpadded_names_fold_into_one_range() {
        assert_eq!(fold(expand("n[1-200000]").unwrap()), "n[1-200000]");
    }

    #[test]
    fn a_set_holds_just_its_names() {
        let names = ["n1", "n01", "n08", "n8", "n10", "n11", "m10", "login", "r1c2", "r2c1", "n10.x", "192.0.2.7"];
        for text in ["n[08-11]!n11", "n[1-10],login", "r[1-2]c2", "n[9-10].x", "192.0.2.[1-9]"] {
            let (set, all) = (checked(text).unwrap(), expand(text).unwrap());
            for name in names {
                assert_eq!(holds(&set, name), all.iter().any(|other| other == name), "{name} in {text}");
            }
        }
    }

    #[test]
    fn sets_expand_with_exclusions() {
        assert_eq!(expand("n[08-11]!n10").unwrap(), ["n08", "n09", "n11"]);
    }

    #[test]
    fn groups_and_huge_sets_are_refused() {
        assert!(expand("@compute").unwrap_err().contains("names a group"));
        assert!(expand("n[1-").unwrap_err().contains("not a node set"));
        assert!(expand("n[1-9/0]").unwrap_err().contains("step of 0"));
        for huge in ["n[999999]99999", "n[0-999999999]", "0-999999999", "r[1-999]c[1-999]", &"(".repeat(100_000)] {
            assert!(expand(huge).unwrap_err().contains("too large"));
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn folded_names_expand_to_themselves(
            names in prop::collection::btree_set("[ab]0?[0-9]{0,2}(-c[0-3])?(\\.x)?", 1..40)
        ) {
            prop_assert_eq!(BTreeSet::from_iter(expand(&fold(&names)).unwrap()), names);
        }

        #[test]
        fn a_folded_set_holds_its_names_and_no_other(
            names in prop::collection::btree_set("[ab]0?[0-9]{0,1}(-c[0-3])?(\\.x)?", 1..40),
            other in "[ab]0?[0-9]{0,1}(-c[0-3])?(\\.x)?"
        ) {
            let set = checked(&fold(&names)).unwrap();
            prop_assert!(names.iter().all(|name| holds(&set, name)));
            prop_assert_eq!(holds(&set, &other), names.contains(&other));
        }

        #[test]
        fn any_text_is_expanded_within_the_limit_or_refused(
            text in "(n|[0-9]{1,9}|\\[[0-9]{1,2}(-[0-9]{1,2})?(/[0-2])?\\]|[-,!&^() \\[\\]]){0,7}"
        ) {
            prop_assert!(expand(&text).map_or(0, |names| names.len()) as u64 <= MAX_NODES);
        }
    }
}
