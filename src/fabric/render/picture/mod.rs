//! The picture of a fabric: what it shows, where each part goes, and its SVG.

mod diagram;
mod folding;
mod geometry;
mod label;
mod legend;
mod levels;
mod marks;
mod ring;
mod svg;

pub use diagram::{Diagram, diagrams};
pub use label::{box_text, line_text, usual_links};
pub use legend::legend;
pub use marks::Mark;
pub use svg::{box_anchor, figure, finding_anchor};
