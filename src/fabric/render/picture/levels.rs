//! Places each level as a band of boxes, the top level first, and leads the lines between them.

use std::collections::BTreeMap;

use super::diagram::{Diagram, Line, SwitchBox};
use super::geometry::{Bundle, Frame, MAX_WIDTH, PlacedBox, Plan, Point, Rect, Route, box_width, name_columns};

const MARGIN: f64 = 10.0;
/// For the level's name.
const LEFT_MARGIN: f64 = 22.0;
/// Between boxes, with room for lines.
const GUTTER: f64 = 10.0;
const ROW_GAP: f64 = 8.0;
/// Boxes that have the room are this many characters wide.
const ROOMY_COLUMNS: usize = 22;
/// With more, those that do not stand out are bundled.
const MAX_PLAIN_LINES: usize = 120;
/// Further findings are marked in the boxes only.
const MAX_LINES_STANDING_OUT: usize = 40;
/// Of a line between two boxes of one level.
const ARC_HEIGHT: f64 = 45.0;

/// Where a box is among the others.
#[derive(Clone, Copy, Default)]
struct Seat {
    frame: usize,
    is_in_first_row: bool,
    is_in_last_row: bool,
}

/// A box with a line that stands out sits in the row that is nearest to the line's other end.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Pull {
    Up,
    Neither,
    Down,
}

struct Placer<'a> {
    diagram: &'a Diagram,
    plan: Plan,
    seats: Vec<Seat>,
    pulls: Vec<Pull>,
    /// How many lines each gutter has, by frame and position.
    lanes: BTreeMap<(usize, i64), usize>,
}

pub fn plan(diagram: &Diagram) -> Plan {
    let levels = Vec::from_iter(diagram.boxes.chunk_by(|a, b| a.level == b.level));
    let roomy =
        |level: &&[SwitchBox]| level.len() as f64 * (box_width(name_columns(level).max(ROOMY_COLUMNS)) + 2.0 * GUTTER);
    let width = (levels.iter().map(roomy).fold(0.0, f64::max) + LEFT_MARGIN + GUTTER).min(MAX_WIDTH);
    let boxes = diagram.boxes.iter().map(|_| PlacedBox::default()).collect();
    let (plan, seats) = (Plan { width, boxes, ..Plan::default() }, vec![Seat::default(); diagram.boxes.len()]);
    let mut placer = Placer { diagram, plan, seats, pulls: pulls(diagram), lanes: BTreeMap::new() };

    let mut end = diagram.boxes.len();
    for level in levels.iter().rev() {
        let start = end - level.len();
        let top = placer.plan.height + space_above(diagram, start, end);
        placer.place_level(start, level, top);
        end = start;
    }
    placer.plan.height += MARGIN;
    placer.lead_lines();
    placer.plan
}

fn pulls(diagram: &Diagram) -> Vec<Pull> {
    let mut pulls = vec![Pull::Neither; diagram.boxes.len()];
    for [lower, upper] in diagram.lines.iter().filter(|line| line.stands_out()).map(|line| line.ends) {
        pulls[lower] = Pull::Up;
        // Within a level, a line arcs over the top.
        pulls[upper] = if diagram.boxes[lower].level == diagram.boxes[upper].level { Pull::Up } else { Pull::Down };
    }
    pulls
}

/// Above the level that has the boxes from `start` to `end`. Lines that stand out need room for their labels.
fn space_above(diagram: &Diagram, start: usize, end: usize) -> f64 {
    let lines = Vec::from_iter(diagram.lines.iter().filter(|line| (start..end).contains(&line.ends[0])));
    if end == diagram.boxes.len() {
        return if lines.is_empty() { MARGIN } else { ARC_HEIGHT + 15.0 };
    }
    110.0 + 5.0 * lines.iter().filter(|line| line.stands_out()).take(24).count() as f64
}

impl Placer<'_> {
    fn place_level(&mut self, mut first: usize, level: &[SwitchBox], top: f64) {
        let groups = Vec::from_iter(level.chunk_by(|a, b| a.group == b.group));
        let share = (self.plan.width - LEFT_MARGIN + GUTTER) / groups.len() as f64;
        let first_frame = self.plan.frames.len();
        for (index, group) in groups.iter().enumerate() {
            let rect = Rect { x: LEFT_MARGIN + index as f64 * share, y: top, width: share - GUTTER - 1.0, height: 0.0 };
            self.place_frame(first, group, rect, groups.len() > 1);
            first += group.len();
        }
        let bottoms = self.plan.frames[first_frame..].iter().map(|frame| frame.rect.bottom());
        self.plan.height = bottoms.fold(top, f64::max);
    }

    fn place_frame(&mut self, first: usize, boxes: &[SwitchBox], mut rect: Rect, has_neighbours: bool) {
        let (room, mut columns) = (rect.width - GUTTER, name_columns(boxes));
        let most_in_row = ((room / (box_width(columns) + GUTTER)) as usize).max(1);
        let row_count = boxes.len().div_ceil(most_in_row);
        let per_row = boxes.len().div_ceil(row_count);
        let pitch = room / per_row as f64;
        while columns < ROOMY_COLUMNS && box_width(columns + 1) + GUTTER <= pitch {
            columns += 1;
        }
        let is_drawn = has_neighbours || row_count > 1;
        let margin = if is_drawn { ROW_GAP } else { 0.0 };
        let mut y = rect.y + margin;
        let mut order = Vec::from_iter(first..first + boxes.len());
        if row_count > 1 {
            order.sort_by_key(|&index| self.pulls[index]);
        }
        for (row_index, row) in order.chunks(per_row).enumerate() {
            let placed = Vec::from_iter(row.iter().map(|&index| PlacedBox::new(&self.diagram.boxes[index], columns)));
            let height = placed.iter().map(|placed| placed.rect.height).fold(0.0, f64::max);
            for (column, mut placed) in placed.into_iter().enumerate() {
                let x = rect.x + (GUTTER + pitch - placed.rect.width) / 2.0 + column as f64 * pitch;
                placed.rect = Rect { x, y, height, ..placed.rect };
                let index = row[column];
                self.plan.boxes[index] = placed;
                self.seats[index] = Seat {
                    frame: self.plan.frames.len(),
                    is_in_first_row: row_index == 0,
                    is_in_last_row: (row_index + 1) * per_row + column >= boxes.len(),
                };
            }
            y += height + ROW_GAP;
        }
        rect.height = y - ROW_GAP + margin - rect.y;
        self.plan.frames.push(Frame { rect, level: boxes[0].level, is_drawn });
    }

    /// Between two frames, the plain lines are all drawn, or all bundled.
    fn lead_lines(&mut self) {
        let lines = &self.diagram.lines;
        let mut by_frames: BTreeMap<[usize; 2], Vec<usize>> = BTreeMap::new();
        for (index, line) in lines.iter().enumerate() {
            by_frames.entry(line.ends.map(|end| self.seats[end].frame)).or_default().push(index);
        }
        let mut drawn = Vec::from_iter((0..lines.len()).filter(|&index| lines[index].stands_out()));
        drawn.sort_by_key(|&index| (!lines[index].is_on_path(), lines[index].findings.first()));
        drawn.truncate(MAX_LINES_STANDING_OUT);
        for (frames, between) in by_frames {
            if between.len() <= MAX_PLAIN_LINES && between.iter().all(|&index| self.is_direct(&lines[index])) {
                let others = Vec::from_iter(between.into_iter().filter(|index| !drawn.contains(index)));
                drawn.extend(others);
            } else {
                frames.iter().for_each(|&frame| self.show_frame(frame));
                self.plan.bundles.push(Bundle { frames, links: between.iter().map(|&index| lines[index].links).sum() });
            }
        }
        self.plan.routes = drawn.into_iter().map(|index| self.route(index)).collect();
    }

    /// A bundle ends at a frame, and not at a box.
    fn show_frame(&mut self, index: usize) {
        let Frame { rect, is_drawn, .. } = &mut self.plan.frames[index];
        if !*is_drawn {
            (rect.y, rect.height, *is_drawn) = (rect.y - ROW_GAP, rect.height + 2.0 * ROW_GAP, true);
        }
    }

    fn is_level(&self, line: &Line) -> bool {
        self.diagram.boxes[line.ends[0]].level == self.diagram.boxes[line.ends[1]].level
    }

    /// No other box is in its way.
    fn is_direct(&self, line: &Line) -> bool {
        let [lower, upper] = line.ends.map(|end| self.seats[end]);
        lower.is_in_first_row && if self.is_level(line) { upper.is_in_first_row } else { upper.is_in_last_row }
    }

    fn route(&mut self, index: usize) -> Route {
        let line = &self.diagram.lines[index];
        let ([lower, upper], is_level) = (line.ends, self.is_level(line));
        let leads = [self.lead(lower, upper, true), self.lead(upper, lower, is_level)];
        let [from, to] = leads.each_ref().map(|lead| lead[lead.len() - 1]);
        let bow = if is_level { (40.0 + (from.x - to.x).abs() / 8.0).min(2.0 * ARC_HEIGHT) } else { 0.0 };
        Route { line: index, leads, control: Point { x: (from.x + to.x) / 2.0, y: (from.y + to.y) / 2.0 - bow } }
    }

    /// From a box to its frame's edge: straight, or along the gutter on its left.
    fn lead(&mut self, own: usize, other: usize, goes_up: bool) -> Vec<Point> {
        let (seat, rect) = (self.seats[own], self.plan.boxes[own].rect);
        let frame = self.plan.frames[seat.frame].rect;
        let edge = if goes_up { frame.y } else { frame.bottom() };
        let is_at_edge = if goes_up { seat.is_in_first_row } else { seat.is_in_last_row };
        if is_at_edge {
            // The lines of a box fan out towards their other ends.
            let towards = (self.plan.boxes[other].rect.centre().x - rect.centre().x) / self.plan.width;
            let x = rect.centre().x + towards * rect.width / 2.0;
            return vec![Point { x, y: if goes_up { rect.y } else { rect.bottom() } }, Point { x, y: edge }];
        }
        let used = self.lanes.entry((seat.frame, rect.x as i64)).or_default();
        let (x, y) = (rect.x - 3.5 - 3.0 * (*used % 2) as f64, rect.y + 13.0);
        *used += 1;
        vec![Point { x: rect.x, y }, Point { x, y }, Point { x, y: edge }]
    }
}
