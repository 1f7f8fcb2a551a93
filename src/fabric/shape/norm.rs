//! How many cables a switch should have to each switch above it, judged by its twins. A row holds one twin's numbers of
//! cables, with a column for each upper switch.

use std::collections::{BTreeMap, BTreeSet};

/// Of values that are equally common, the greatest: cables go missing, and do not appear.
pub fn commonest<T: Ord>(values: impl IntoIterator<Item = T>) -> Option<T> {
    let mut counts: BTreeMap<T, usize> = BTreeMap::new();
    values.into_iter().for_each(|value| *counts.entry(value).or_default() += 1);
    counts.into_iter().max_by_key(|(_, count)| *count).map(|(value, _)| value)
}

pub struct Norm {
    per_upper: Vec<usize>,
    /// It is not the sum of `per_upper` where uplinks are dealt over the spines in turn.
    total: usize,
    /// Each column's sum.
    downlinks: Vec<usize>,
    /// Nearly all twins with the usual total spread it as `per_upper` does.
    is_uniform: bool,
    /// Rows that leave out several upper switches, and that too many twins share for it to be chance.
    smaller_designs: BTreeSet<Vec<usize>>,
}

pub struct Expected {
    pub per_upper: Vec<usize>,
    /// The number of missing cables is known, but not which upper switches lack them.
    pub is_guess: bool,
}

fn total(row: &[usize]) -> usize {
    row.iter().sum()
}

impl Norm {
    pub fn of(rows: &[Vec<usize>]) -> Self {
        let usual = commonest(rows.iter().flatten().copied().filter(|&cables| cables > 0)).unwrap_or_default();
        let (mut per_upper, mut downlinks) = (Vec::new(), Vec::new());
        for upper in 0..rows.first().map_or(0, Vec::len) {
            let column = Vec::from_iter(rows.iter().map(|row| row[upper]).filter(|&cables| cables > 0));
            let own = commonest(column.iter().copied()).unwrap_or_default();
            // A bad spine may lack cables to most of its leaves.
            per_upper.push(if column.contains(&usual) { own.max(usual) } else { own });
            downlinks.push(total(&column));
        }
        let usual_total = usual_total(rows, &per_upper);
        let whole = Vec::from_iter(rows.iter().filter(|row| total(row) == usual_total));
        let is_uniform = whole.iter().filter(|row| ***row == per_upper).count() * 4 >= whole.len() * 3;
        Self { per_upper, total: usual_total, downlinks, is_uniform, smaller_designs: smaller_designs(rows) }
    }

    /// `None` if the row lacks nothing. `elsewhere` counts its uplinks to switches that have no column.
    pub fn expected(&self, row: &[usize], elsewhere: usize) -> Option<Expected> {
        let (least, most) = (*row.iter().min()?, *row.iter().max()?);
        let missing = self.total.saturating_sub(total(row) + elsewhere);
        // Equally many to every spine is a design, as for a storage leaf, unless just one short of the usual total.
        let is_even = least == most && least > 0 && missing != 1;
        if is_even || self.smaller_designs.contains(row) {
            return None;
        }
        let pairs = || row.iter().zip(&self.per_upper);
        let has_own_design = pairs().all(|(own, usual)| own < usual) || pairs().all(|(own, usual)| own > usual);
        let own_usual = commonest(row.iter().copied())?;
        if has_own_design && least < most && own_usual > 0 {
            // An even number of uplinks that does not divide by the spines leaves some with one fewer.
            let is_dealt = least > 0 && most - least == 1 && total(row).is_multiple_of(2);
            return (!is_dealt).then(|| Expected { per_upper: vec![own_usual; row.len()], is_guess: false });
        }
        if missing == 0 {
            return None;
        }
        if self.is_uniform && pairs().map(|(own, usual)| usual.saturating_sub(*own)).sum::<usize>() == missing {
            return Some(Expected { per_upper: self.per_upper.clone(), is_guess: false });
        }
        let mut per_upper = row.to_vec();
        for _ in 0..missing {
            let emptiest = (0..row.len()).min_by_key(|&upper| (per_upper[upper], self.downlinks[upper]))?;
            per_upper[emptiest] += 1;
        }
        Some(Expected { per_upper, is_guess: true })
    }
}

fn smaller_designs(rows: &[Vec<usize>]) -> BTreeSet<Vec<usize>> {
    let mut sparse = Vec::from_iter(rows.iter().filter(|row| row.iter().filter(|&&cables| cables == 0).count() > 1));
    sparse.sort();
    sparse.chunk_by(|one, other| one == other).filter(|same| same.len() >= 3).map(|same| same[0].clone()).collect()
}

/// The total of a twin with every cable, unless such twins are the rare exception to a smaller design.
fn usual_total(rows: &[Vec<usize>], per_upper: &[usize]) -> usize {
    let common_total = commonest(rows.iter().map(|row| total(row))).unwrap_or_default();
    let common = Vec::from_iter(rows.iter().filter(|row| total(row) == common_total));
    let complete = rows.iter().filter(|row| *row == per_upper).count();
    let lack_one_spine = (0..per_upper.len())
        .any(|upper| common_total + per_upper[upper] == total(per_upper) && common.iter().all(|row| row[upper] == 0));
    if complete > 0 && (common.len() <= 3 * complete || lack_one_spine) { total(per_upper) } else { common_total }
}
