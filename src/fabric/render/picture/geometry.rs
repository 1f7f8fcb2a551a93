//! A diagram with a place for each part, in pixels.

use super::diagram::SwitchBox;
use super::label::{TextRow, box_text};

/// What the page has room for.
pub const MAX_WIDTH: f64 = 1020.0;
/// Of the 12 px monospace font.
pub const CHAR_WIDTH: f64 = 7.25;
pub const ROW_HEIGHT: f64 = 15.0;
pub const PADDING: f64 = 6.0;

#[derive(Clone, Copy)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

#[derive(Clone, Copy, Default)]
pub struct Rect {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Rect {
    pub fn around(centre: Point, width: f64, height: f64) -> Self {
        Self { x: centre.x - width / 2.0, y: centre.y - height / 2.0, width, height }
    }

    pub fn right(&self) -> f64 {
        self.x + self.width
    }

    pub fn bottom(&self) -> f64 {
        self.y + self.height
    }

    pub fn centre(&self) -> Point {
        Point { x: self.x + self.width / 2.0, y: self.y + self.height / 2.0 }
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.x < other.right() && other.x < self.right() && self.y < other.bottom() && other.y < self.bottom()
    }
}

#[derive(Default)]
pub struct PlacedBox {
    pub rect: Rect,
    pub rows: Vec<TextRow>,
}

impl PlacedBox {
    /// At the origin, with room for `columns` characters.
    pub fn new(shown: &SwitchBox, columns: usize) -> Self {
        let rows = box_text(shown, columns);
        let height = rows.len() as f64 * ROW_HEIGHT + 2.0 * PADDING;
        Self { rect: Rect { width: box_width(columns), height, ..Rect::default() }, rows }
    }
}

pub fn box_width(columns: usize) -> f64 {
    columns as f64 * CHAR_WIDTH + 2.0 * PADDING
}

/// The characters that the names of these boxes need, within reason.
pub fn name_columns(boxes: &[SwitchBox]) -> usize {
    let single = boxes.iter().filter(|shown| shown.switch_count == 1);
    single.map(|shown| shown.name.chars().count()).max().unwrap_or_default().clamp(14, 30)
}

/// The way of a line: out of one box, along a curve through free space, and into the other.
pub struct Route {
    /// An index into the diagram's lines.
    pub line: usize,
    /// Each leads from its box to one end of the curve.
    pub leads: [Vec<Point>; 2],
    /// Of the quadratic curve.
    pub control: Point,
}

impl Route {
    /// The point at `share` of the curve, from 0 to 1.
    pub fn at(&self, share: f64) -> Point {
        let [start, end] = self.leads.each_ref().map(|lead| *lead.last().unwrap_or(&self.control));
        let mix =
            |a: f64, b: f64, c: f64| (1.0 - share).powi(2) * a + 2.0 * share * (1.0 - share) * b + share * share * c;
        Point { x: mix(start.x, self.control.x, end.x), y: mix(start.y, self.control.y, end.y) }
    }
}

/// The links between two frames, where they are too many to draw.
pub struct Bundle {
    /// Indexes into the frames.
    pub frames: [usize; 2],
    pub links: usize,
}

/// The boxes of one level, or of one pod in it.
pub struct Frame {
    pub rect: Rect,
    pub level: u8,
    pub is_drawn: bool,
}

#[derive(Default)]
pub struct Plan {
    pub width: f64,
    pub height: f64,
    /// In the order of the diagram's.
    pub boxes: Vec<PlacedBox>,
    pub frames: Vec<Frame>,
    pub routes: Vec<Route>,
    pub bundles: Vec<Bundle>,
}
