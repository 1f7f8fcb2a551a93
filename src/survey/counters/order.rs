//! Puts readings in the order in which they were taken, since files come in any order.

use std::cmp::Ordering;
use std::sync::Arc;

use super::clock::Origin;
use super::reading::Reading;
use crate::fact::Gap;

/// So many errors do not all begin at once on a fabric that had none before.
const MANY_COUNTERS: usize = 20;

/// How the counts of one reading are above those of another.
#[derive(Default)]
struct Excess {
    ports: usize,
    /// Error counters that are zero in the lower reading.
    errors_from_zero: usize,
    errors_from_more: usize,
    /// Some counter of any kind is above zero in the lower reading too.
    builds_on_lower: bool,
}

/// Two readings, compared over the ports that both have.
#[derive(Default)]
pub struct Comparison {
    in_first: Excess,
    in_second: Excess,
    /// Some error count above zero is the same in both, so the fabric was not cleared as a whole.
    keeps_errors: bool,
}

impl Comparison {
    pub fn add_port(&mut self, first: &Reading, second: &Reading) {
        let (mut is_first_higher, mut is_second_higher) = (false, false);
        for own in first.counts().filter(|_| first.is_comparable_with(second)) {
            let Some(other) = second.count(own.counter) else { continue };
            let (is_error, lower) = (own.counter.is_error(), own.value.min(other.value));
            let (excess, is_higher) = match own.value.cmp(&other.value) {
                Ordering::Greater => (&mut self.in_first, &mut is_first_higher),
                Ordering::Less => (&mut self.in_second, &mut is_second_higher),
                Ordering::Equal => {
                    self.keeps_errors |= is_error && lower > 0;
                    continue;
                }
            };
            *is_higher = true;
            excess.builds_on_lower |= lower > 0;
            excess.errors_from_zero += usize::from(is_error && lower == 0);
            excess.errors_from_more += usize::from(is_error && lower > 0);
        }
        self.in_first.ports += usize::from(is_first_higher);
        self.in_second.ports += usize::from(is_second_higher);
    }
}

enum Order {
    AsGiven,
    Reversed,
    /// The lower reading is either the earlier one, or was taken after a clear.
    Doubtful {
        is_first_higher: bool,
    },
}

impl Order {
    fn by_sign(seconds: i64) -> Self {
        if seconds < 0 { Self::Reversed } else { Self::AsGiven }
    }

    /// Written times decide. Then counters do, since they only rise, unless a clear explains them as well.
    fn of(first: &Origin, second: &Origin, compare: impl FnOnce() -> Comparison) -> Self {
        if let Some(seconds) = first.written_seconds_until(second).filter(|seconds| *seconds != 0) {
            return Self::by_sign(seconds);
        }
        let is_one_file = Arc::ptr_eq(&first.file, &second.file);
        let by_file =
            if is_one_file { Some(Self::AsGiven) } else { first.modified_seconds_until(second).map(Self::by_sign) };
        let Comparison { in_first, in_second, keeps_errors } = compare();
        let (by_counts, excess, is_first_higher) = match in_first.ports.cmp(&in_second.ports) {
            Ordering::Equal => return by_file.unwrap_or(Self::AsGiven),
            Ordering::Less => (Self::AsGiven, in_second, false),
            Ordering::Greater => (Self::Reversed, in_first, true),
        };
        let looks_cleared =
            !excess.builds_on_lower || (!keeps_errors && excess.errors_from_zero > excess.errors_from_more);
        let is_sudden = !keeps_errors && excess.errors_from_zero >= MANY_COUNTERS;
        match by_file {
            Some(order) if looks_cleared || !keeps_errors => order,
            None if looks_cleared && excess.errors_from_zero > 0 && (is_first_higher || is_sudden) => {
                Self::Doubtful { is_first_higher }
            }
            _ => by_counts,
        }
    }
}

pub struct Ordered<T> {
    /// The earliest comes first.
    pub readings: Vec<T>,
    /// Why a reading was left out. Of two whose order is in doubt, the higher is kept, so that no error is lost.
    pub doubt: Option<Gap>,
}

/// The order of two readings need not agree with that of a third, which `sort_by` may punish with a panic.
pub fn in_order<'a, T: Copy>(
    given: impl IntoIterator<Item = T>,
    origin: impl Fn(T) -> &'a Origin,
    compare: impl Fn(T, T) -> Comparison,
) -> Ordered<T> {
    let order = |first: T, second: T| Order::of(origin(first), origin(second), || compare(first, second));
    let (mut readings, mut doubt) = (Vec::<T>::new(), None);
    for next in given {
        let Some((latest, earlier)) = readings.split_last_mut() else {
            readings.push(next);
            continue;
        };
        match order(*latest, next) {
            Order::AsGiven => readings.push(next),
            Order::Reversed => {
                let at = earlier.partition_point(|placed| matches!(order(*placed, next), Order::AsGiven));
                readings.insert(at, next);
            }
            Order::Doubtful { is_first_higher } => {
                let (lower, higher) = if is_first_higher { (next, *latest) } else { (*latest, next) };
                let why = format!(
                    "{} is either older than {} or taken after a clear; put the output of `date` above each reading",
                    origin(lower).file.name,
                    origin(higher).file.name
                );
                (*latest, doubt) = (higher, Some(Gap::undecided(why)));
            }
        }
    }
    Ordered { readings, doubt }
}
