//! Stops asking for counters that a driver refuses: on some cards each attempt writes to the kernel log.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use crate::fact::{Cause, Gap};
use crate::source::answer::Answer;
use crate::text::parent;

/// Long enough to keep the log quiet, and short enough to notice a repaired port the same day.
const PAUSE: Duration = Duration::from_secs(6 * 3600);
/// After this many refusals in a row, the other counters of that port are taken to be refused too.
const REFUSALS_FOR_A_PORT: u32 = 3;

#[derive(Default)]
pub struct Backoff {
    /// By counter, or by its folder.
    refused: HashMap<String, (Instant, Gap)>,
    refusals_in_a_row: HashMap<String, u32>,
}

impl Backoff {
    pub fn read(&mut self, path: &str, now: Instant, read: impl FnOnce() -> Answer<Vec<u8>>) -> Answer<Vec<u8>> {
        let folder = parent(path);
        if !folder.ends_with("counters") {
            return read();
        }
        let mut refusals = [path, folder].into_iter().filter_map(|key| self.refused.get(key));
        if let Some((_, gap)) = refusals.find(|(since, _)| now.duration_since(*since) < PAUSE) {
            return Answer::Unknown(gap.clone());
        }
        let answer = read();
        let in_a_row = self.refusals_in_a_row.entry(folder.to_owned()).or_default();
        match &answer {
            Answer::Unknown(gap) if gap.cause == Cause::Refused => {
                *in_a_row += 1;
                let key = if *in_a_row >= REFUSALS_FOR_A_PORT { folder } else { path };
                self.refused.insert(key.to_owned(), (now, gap.clone()));
            }
            _ => *in_a_row = 0,
        }
        answer
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many of a port's five counters reach the driver in one check.
    fn attempts(backoff: &mut Backoff, now: Instant, refused: &[u32]) -> u32 {
        let mut attempts = 0;
        for counter in 0..5 {
            let path = format!("/sys/class/infiniband/mlx5_0/ports/1/counters/{counter}");
            let answer = backoff.read(&path, now, || {
                attempts += 1;
                if refused.contains(&counter) {
                    Answer::unknown(Cause::Refused, "EINVAL")
                } else {
                    Answer::Content(b"0".into())
                }
            });
            assert_eq!(answer.content().is_none(), refused.contains(&counter));
        }
        attempts
    }

    #[test]
    fn a_refused_counter_is_not_retried_for_hours() {
        let (mut backoff, start) = (Backoff::default(), Instant::now());
        assert_eq!(attempts(&mut backoff, start, &[1]), 5);
        assert_eq!(attempts(&mut backoff, start + Duration::from_secs(60), &[1]), 4);
        assert_eq!(attempts(&mut backoff, start + PAUSE, &[]), 5);
    }

    #[test]
    fn a_port_that_refuses_everything_is_left_alone() {
        let (mut backoff, start) = (Backoff::default(), Instant::now());
        assert_eq!(attempts(&mut backoff, start, &[0, 1, 2, 3, 4]), 3);
        assert_eq!(attempts(&mut backoff, start, &[0, 1, 2, 3, 4]), 0);
    }
}
