//! The steps from each known layer to the next, and the one that loses most.

use crate::fact::Fact;
use crate::measure::benchmarks::run::Layer;

/// The bandwidth of one layer.
#[derive(Clone)]
pub struct LayerRate {
    pub layer: Layer,
    pub bytes_per_second: Fact<f64>,
}

#[derive(Debug)]
pub struct Step {
    pub from: Layer,
    pub to: Layer,
    /// The bandwidth of `to`, as a percentage of that of `from`.
    pub percent: Fact<f64>,
}

/// Rounded to a whole percent.
pub fn percent(part: &Fact<f64>, whole: &Fact<f64>) -> Fact<f64> {
    part.zip(whole, |part, whole| (part * 100.0 / whole.max(1.0)).round())
}

/// Of `layers`, which are known and go from the top down. `None` if no step loses anything.
pub fn worst_step(layers: &[LayerRate]) -> Option<Step> {
    let mut worst: Option<Step> = None;
    for (upper, lower) in layers.iter().zip(layers.iter().skip(1)) {
        let percent = percent(&lower.bytes_per_second, &upper.bytes_per_second);
        if percent.get() < worst.as_ref().map_or(Some(&100.0), |worst| worst.percent.get()) {
            worst = Some(Step { from: upper.layer, to: lower.layer, percent });
        }
    }
    worst
}
