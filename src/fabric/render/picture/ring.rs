//! Places a few switches that form no tree around an ellipse, so that no line crosses a box.

use super::diagram::Diagram;
use super::geometry::{PADDING, PlacedBox, Plan, Point, Route, box_width, name_columns};

const MAX_BOXES: usize = 32;
const MAX_LINES: usize = 150;
const LEAST_COLUMNS: usize = 20;
const GAP: f64 = 14.0;

pub fn suits(diagram: &Diagram) -> bool {
    !diagram.is_tree && diagram.boxes.len() <= MAX_BOXES && (1..=MAX_LINES).contains(&diagram.lines.len())
}

/// The first half of the boxes goes down the left side, and the second up the right.
pub fn plan(diagram: &Diagram) -> Plan {
    let columns = name_columns(&diagram.boxes).max(LEAST_COLUMNS);
    let mut boxes = Vec::from_iter(diagram.boxes.iter().map(|shown| PlacedBox::new(shown, columns)));
    let (count, rows) = (boxes.len(), boxes.len().div_ceil(2));
    let row_of = |index: usize| if index < rows { index } else { count - 1 - index };
    let mut heights = vec![0.0_f64; rows];
    for (index, placed) in boxes.iter().enumerate() {
        heights[row_of(index)] = heights[row_of(index)].max(placed.rect.height + GAP);
    }
    let radius = (50.0 + 30.0 * rows as f64).min(270.0);
    let (width, height) = (2.0 * (radius + box_width(columns) + PADDING), heights.iter().sum::<f64>());
    let centre = Point { x: width / 2.0, y: height / 2.0 };

    let mut inner_edges = Vec::new();
    for (index, PlacedBox { rect, .. }) in boxes.iter_mut().enumerate() {
        let row = row_of(index);
        let y = heights[..row].iter().sum::<f64>() + heights[row] / 2.0;
        let reach = radius * (1.0 - (y / centre.y - 1.0).powi(2)).sqrt();
        let x = if index < rows { centre.x - reach } else { centre.x + reach };
        (rect.x, rect.y) = (if index < rows { x - rect.width } else { x }, y - rect.height / 2.0);
        inner_edges.push(Point { x, y });
    }
    let mut routes = Vec::new();
    for (line, ends) in diagram.lines.iter().map(|line| line.ends).enumerate() {
        let [from, to] = ends.map(|end| inner_edges[end]);
        let mut control = Point { x: (from.x + to.x) / 2.0, y: (from.y + to.y) / 2.0 };
        if (ends[0] < rows) == (ends[1] < rows) {
            // Between boxes of one side it bows inwards, the more the further it goes.
            let inwards = 30.0 + (from.y - to.y).abs() / 4.0;
            control.x = if ends[0] < rows { from.x.max(to.x) + inwards } else { from.x.min(to.x) - inwards };
        }
        routes.push(Route { line, leads: [vec![from], vec![to]], control });
    }
    Plan { width, height, boxes, routes, ..Plan::default() }
}
