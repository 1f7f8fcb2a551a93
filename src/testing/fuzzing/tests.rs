//! Runs each fuzz target on seeded mutations of its seeds. `PROPTEST_CASES` runs more.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::*;

#[rustfmt::skip]
const NOISE: [&[u8]; 24] = [
    b"", b"\n", b"\r\n", b" ", b"\0", b"\xff", "é".as_bytes(), b"\x1b[2J", b"0", b"-1", b"1e999", b"99999999999999999999",
    b"4294967295", b"{", b"[", b"(", b"\"", b"\\", b":", b",", b";", b"=", b"*", b"../",
];

#[derive(Clone, Debug)]
enum Mutation {
    /// Of this many bytes.
    Replace(usize, &'static [u8]),
    ReplaceNextNumber(&'static [u8]),
    Repeat(usize),
    Flip(u8),
    Cut,
}

impl Mutation {
    fn apply(&self, bytes: &mut Vec<u8>, at: usize) {
        let span = |length: usize| at..bytes.len().min(at + length);
        let (replaced, with) = match *self {
            Self::Replace(length, noise) => (span(length), noise.to_vec()),
            Self::ReplaceNextNumber(noise) => {
                let start = at + bytes[at..].iter().take_while(|byte| !byte.is_ascii_digit()).count();
                (start..start + bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count(), noise.to_vec())
            }
            Self::Repeat(length) => (span(0), bytes[span(length)].to_vec()),
            Self::Flip(bit) => (span(1), bytes[span(1)].iter().map(|byte| byte ^ (1 << bit)).collect()),
            Self::Cut => (at..bytes.len(), Vec::new()),
        };
        bytes.splice(replaced, with);
    }
}

/// With `has_heading`, an input's first line is left alone, since a changed one only gets it turned away.
fn holds(target: &Target, cases: u32, has_heading: bool) {
    let seeds = (target.seeds)();
    let mutation = prop_oneof![
        4 => (0..4usize, select(&NOISE[..])).prop_map(|(length, noise)| Mutation::Replace(length, noise)),
        3 => select(&NOISE[8..13]).prop_map(Mutation::ReplaceNextNumber),
        2 => (1..200usize).prop_map(Mutation::Repeat),
        2 => (0..8u8).prop_map(Mutation::Flip),
        1 => Just(Mutation::Cut),
    ];
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    let config = Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let inputs =
        (0..seeds.len(), prop::collection::vec((any::<Index>(), mutation), 0..4)).prop_map(|(seed, mutations)| {
            let mut input = seeds[seed].clone();
            let start = input.iter().position(|&byte| byte == b'\n').filter(|_| has_heading).map_or(0, |end| end + 1);
            for (at, mutation) in mutations {
                let at = start + at.index(input.len() - start + 1);
                mutation.apply(&mut input, at);
            }
            input
        });
    let outcome = TestRunner::new(config).run(&inputs, |input| {
        (target.check)(&input);
        Ok(())
    });
    if let Err(proptest::test_runner::TestError::Fail(cause, input)) = &outcome {
        panic!("{cause}\nwith b\"{}\"", input.escape_ascii());
    }
    outcome.unwrap();
}

#[test]
fn any_file_of_a_node_may_hold_anything() {
    holds(&NODE, 128, true);
}

#[test]
fn modprobe_files_may_hold_anything() {
    holds(&MODPROBE, 64, true);
}

#[test]
fn lnet_files_may_hold_anything() {
    holds(&LNET, 64, true);
}

#[test]
fn opensm_files_may_hold_anything() {
    holds(&OPENSM, 64, true);
}

#[test]
fn damaged_results_give_finite_figures_that_mail_does_not_change() {
    holds(&RESULTS, 128, false);
}

#[test]
fn an_expression_that_passes_the_check_can_be_evaluated() {
    holds(&CONDITIONS, 256, true);
}

#[test]
fn a_damaged_site_file_is_read_or_refused_by_name() {
    holds(&SITE, 64, false);
}

#[test]
fn a_damaged_archive_is_read_or_refused_by_name() {
    holds(&ARCHIVE, 256, false);
}

#[test]
fn an_archive_gives_back_the_files_of_any_manifest() {
    holds(&TREE, 128, false);
}

#[test]
fn a_damaged_report_is_refused_or_does_not_differ_from_itself() {
    holds(&REPORTS, 128, false);
}

#[test]
fn the_kernels_answers_may_be_damaged() {
    holds(&KERNEL, 1024, false);
}

#[test]
fn damaged_output_of_a_fabric_breaks_no_format_in_any_order() {
    holds(&FABRIC, 256, false);
}
