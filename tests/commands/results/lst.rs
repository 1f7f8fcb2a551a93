//! Several lst runs in one file. The output is constructed.

use super::{MIB, results_of};
use crate::common::{findings, rates};

fn statistics(received: u32, sent: u32, intervals: usize) -> String {
    let row = |rate| format!("Avg: {rate}.00 MiB/s Min: {rate}.00 MiB/s Max: {rate}.00 MiB/s");
    format!("[LNet Bandwidth of s]\n[R] {}\n[W] {}\n", row(received), row(sent)).repeat(intervals)
}

fn read(text: String) -> Vec<f64> {
    rates(&results_of(text).json()).iter().map(|rate| rate / MIB).collect()
}

#[test]
fn text_between_statistics_parts_two_runs() {
    for between in ["session is ended", "[root@oss01 ~]# lst stat s", "b is running now", "And with more credits:"] {
        let text = format!("{}{between}\n{}", statistics(1, 1000, 2), statistics(1, 1100, 1));
        assert_eq!(read(text), [1.0, 1000.0, 1.0, 1100.0], "{between}");
    }
}

#[test]
fn joined_runs_are_told_apart_by_their_traffic() {
    assert_eq!(read(statistics(1, 3000, 1) + &statistics(3000, 1, 1)), [1.0, 3000.0, 3000.0, 1.0]);
    assert_eq!(read(statistics(1, 1500, 3) + &statistics(1, 2100, 2)), [1.0, 1500.0, 1.0, 2100.0]);
}

fn sending(rates: &[u32]) -> String {
    rates.iter().map(|&sent| statistics(1, sent, 1)).collect()
}

#[test]
fn a_step_well_beyond_the_spread_on_each_side_starts_a_run() {
    for (intervals, first, second) in [
        (&[1000, 1080, 990, 1070, 3000, 3200, 2950, 3150][..], 1035.0, 3075.0),
        (&[3000, 3200, 1000, 1080], 3100.0, 1040.0),
        (&[1548, 2072, 2070, 2074], 1548.0, 2072.0),
        (&[2072, 2070, 2074, 1548], 2072.0, 1548.0),
        (&[1000, 3000], 1000.0, 3000.0),
    ] {
        assert_eq!(read(sending(intervals)), [1.0, first, 1.0, second], "{intervals:?}");
    }
}

#[test]
fn a_dip_or_wide_jitter_starts_no_run_and_is_noted() {
    for intervals in [[1100, 1100, 1100, 500, 1100, 1100], [700, 850, 1200, 1400, 750, 1100]] {
        let report = results_of(sending(&intervals)).json();
        assert_eq!(rates(&report), [MIB, 1000.0 * MIB]);
        assert!(report["notes"].to_string().contains("intervals range from"));
    }
}

#[test]
fn an_uneven_run_stays_one() {
    let text =
        [statistics(1, 900, 2), "Failed to stat on 1 nodes\n".into(), statistics(1, 500, 1), statistics(1, 1100, 1)];
    assert_eq!(read(text.concat()), [1.0, 850.0]);
}

#[test]
fn intervals_without_a_test_do_not_count() {
    assert_eq!(read(statistics(0, 0, 1) + &statistics(1, 3000, 2) + &statistics(0, 0, 4)), [1.0, 3000.0]);
    results_of(statistics(0, 0, 2)).refuses(&["no test was running"]);
}

#[test]
fn each_run_is_judged_by_its_own_batch() {
    let [weak, sound] = [("weak", 1), ("sound", 32)].map(|(batch, concurrency)| {
        format!("lst add_test --batch {batch} --concurrency {concurrency} --from c --to s brw read size=1M\n")
    });
    let (slow, fast) = (statistics(1, 1000, 2), statistics(1, 3000, 2));
    for text in [
        format!("{weak}{sound}lst run weak\n{slow}lst stop weak\nlst run sound\n{fast}"),
        format!("{weak}{slow}{sound}{fast}"),
        format!("lst new_session a\n{weak}lst new_session b\n{sound}SESSION: a\n{slow}SESSION: b\n{fast}"),
    ] {
        let report = results_of(&text).json();
        assert_eq!(
            [0, 1].map(|run| report["facts"]["benchmark"][run]["lst"]["concurrency"].as_f64()),
            [Some(1.0), Some(32.0)],
            "{text}"
        );
        assert_eq!(findings(&report).len(), 1, "{text}");
    }
}
