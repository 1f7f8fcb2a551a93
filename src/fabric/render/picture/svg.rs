//! Draws a diagram, with each mark as a link to its finding.

use maud::{Markup, html};

use super::diagram::{Diagram, Line, SwitchBox};
use super::geometry::{Bundle, CHAR_WIDTH, PADDING, PlacedBox, Plan, Point, ROW_HEIGHT, Rect, Route};
use super::label::{line_text, usual_links};
use super::marks::Mark;
use super::{levels, ring};
use crate::engine::Finding;
use crate::text::{counted, excerpt};

const MAX_TOOLTIP_CHARS: usize = 200;
/// Where a label is tried along its line. Lines cross most often in the middle.
const SHARES: [f64; 9] = [0.25, 0.4, 0.12, 0.6, 0.75, 0.5, 0.32, 0.68, 0.88];
const STRANDS: u8 = 60;
/// With more lines, each is fainter.
const FEW_LINES: usize = 30;

pub fn box_anchor(shown: &SwitchBox) -> String {
    format!("switch-{}", shown.id)
}

/// `listed` are the findings that the page has in full.
pub fn finding_anchor(number: usize, listed: &[Finding]) -> String {
    if number <= listed.len() { format!("finding-{number}") } else { "more-findings".into() }
}

pub fn figure(diagram: &Diagram, listed: &[Finding]) -> Markup {
    let plan = if ring::suits(diagram) { ring::plan(diagram) } else { levels::plan(diagram) };
    let mut painter = Painter { diagram, plan: &plan, listed, taken: plan.boxes.iter().map(|it| it.rect).collect() };
    let usual = usual_links(plan.routes.iter().map(|route| &diagram.lines[route.line]));
    let bundle_labels = html! { @for bundle in &plan.bundles { (painter.bundle_label(bundle)) } };
    let line_labels = html! { @for route in &plan.routes { (painter.line_label(route, usual)) } };
    let (width, height) = (plan.width.ceil(), plan.height.ceil());
    // On a narrow screen it shrinks only while its text is legible, and then scrolls.
    let size = format!("max-width:{width}px;min-width:{:.0}px", width * 0.85);
    html! {
        div.scroller tabindex="0" {
            svg.crowded[plan.routes.len() > FEW_LINES] viewBox={ "0 0 " (width) " " (height) } style=(size)
                role="group" aria-label="The switches and their links" {
                @for bundle in &plan.bundles { (painter.bundle(bundle)) }
                (painter.frames())
                // Those that stand out come first, and so are drawn last.
                @for route in plan.routes.iter().rev() { (painter.line(route)) }
                @for (shown, placed) in diagram.boxes.iter().zip(&plan.boxes) { (painter.switch_box(shown, placed)) }
                (bundle_labels)
                (line_labels)
            }
        }
        @if let Some(links @ 2..) = usual { p.small.dim { "Most lines stand for " (links) " links each." } }
    }
}

struct Painter<'a> {
    diagram: &'a Diagram,
    plan: &'a Plan,
    listed: &'a [Finding],
    /// Where no further label may go.
    taken: Vec<Rect>,
}

impl Painter<'_> {
    fn frames(&self) -> Markup {
        let name = |level: u8| match level {
            1 => "Leaves".into(),
            2 => "Spines".into(),
            3 => "Core".into(),
            _ => format!("Level {level}"),
        };
        html! {
            @for frame in self.plan.frames.iter().filter(|frame| frame.is_drawn) { (rect("frame", frame.rect)) }
            @for level in self.plan.frames.chunk_by(|a, b| a.level == b.level).filter(|_| self.diagram.is_tree) {
                @let y = level[0].rect.y + (level[0].rect.height / 2.0).min(40.0);
                text.level transform=(format!("translate(13 {y:.0}) rotate(-90)")) { (name(level[0].level)) }
            }
        }
    }

    /// A band of faint strands from one frame to the other.
    fn bundle(&self, bundle: &Bundle) -> Markup {
        let [lower, upper] = bundle.frames.map(|frame| &self.plan.frames[frame]);
        let strand = |index: u8| {
            let x = |rect: Rect| rect.x + rect.width * f64::from(index) / f64::from(STRANDS);
            let ends =
                [Point { x: x(lower.rect), y: lower.rect.y }, Point { x: x(upper.rect), y: upper.rect.bottom() }];
            format!("M{}", points(&ends))
        };
        html! { @if lower.level != upper.level { path.bundle d=(String::from_iter((1..STRANDS).map(strand))) {} } }
    }

    fn bundle_label(&mut self, bundle: &Bundle) -> Markup {
        let [lower, upper] = bundle.frames.map(|frame| &self.plan.frames[frame]);
        let links = counted(bundle.links, "link");
        let (text, y) = if lower.level == upper.level {
            (format!("{links} between these switches"), lower.rect.y - 11.0)
        } else {
            (links, (lower.rect.y + upper.rect.bottom()) / 2.0)
        };
        let x = (lower.rect.centre().x + upper.rect.centre().x) / 2.0;
        self.label("count", &text, [0.0, -20.0, 20.0].map(|shift| Point { x, y: y + shift }))
    }

    fn line(&self, route: &Route) -> Markup {
        let line = &self.diagram.lines[route.line];
        let (d, worst) = (path_data(route), line.findings.first());
        let drawn = html! {
            @if line.is_on_path() { path.traced d=(d) {} }
            path.line.marked[worst.is_some()].missing[line.missing > 0] d=(d) { title { (self.describe(line)) } }
        };
        self.linked(worst.copied(), drawn)
    }

    fn describe(&self, line: &Line) -> String {
        let [lower, upper] = line.ends.map(|end| excerpt(&self.diagram.boxes[end].name, MAX_TOOLTIP_CHARS / 2));
        format!("{lower} to {upper}: {}", line.description())
    }

    fn line_label(&mut self, route: &Route, usual: Option<usize>) -> Markup {
        let line = &self.diagram.lines[route.line];
        let class = match line.findings.first() {
            Some(_) => "tag",
            None if line.is_on_path() => "tag traced",
            None => "count",
        };
        let text = line_text(line, usual.unwrap_or(line.links));
        if text.is_empty() {
            return html! {};
        }
        let label = self.label(class, &text, SHARES.map(|share| route.at(share)));
        // Lines lie under all boxes and labels, so this copy shows while the pointer is on the label.
        let highlight = html! { @if !line.findings.is_empty() { path.highlight d=(path_data(route)) {} } };
        self.linked(line.findings.first().copied(), html! { (highlight) (label) })
    }

    /// At the first of `places` that is free, or else nowhere.
    fn label(&mut self, class: &str, text: &str, places: impl IntoIterator<Item = Point>) -> Markup {
        let width = text.chars().count() as f64 * CHAR_WIDTH + 2.0 * PADDING;
        let within_sides = |x: f64| x.min(self.plan.width - width / 2.0 - 1.0).max(width / 2.0 + 1.0);
        let area_at = |Point { x, y }| Rect::around(Point { x: within_sides(x), y }, width, ROW_HEIGHT + 3.0);
        let mut areas = places.into_iter().map(area_at);
        let Some(area) = areas.find(|area| !self.taken.iter().any(|taken| taken.overlaps(area))) else {
            return html! {};
        };
        self.taken.push(area);
        let Point { x, y } = area.centre();
        html! { g class=(class) { (rect("", area)) text x=(x.round()) y=(y.round() + 4.0) { (text) } } }
    }

    fn switch_box(&self, shown: &SwitchBox, placed: &PlacedBox) -> Markup {
        let (area, worst) = (placed.rect, shown.findings.keys().next());
        let class = worst.map(|mark| format!(" marked {}", mark.severity.name())).unwrap_or_default();
        let names = [&shown.name, &shown.servers, &shown.hosts].into_iter().filter(|names| !names.is_empty());
        html! {
            g id=(box_anchor(shown)) class={ "switch" (class) } {
                title { (Vec::from_iter(names.map(|names| excerpt(names, MAX_TOOLTIP_CHARS))).join("; ")) }
                @if shown.is_on_path { (rect("traced", area)) }
                @if shown.switch_count > 1 { (rect("outline", Rect { x: area.x + 3.0, y: area.y + 3.0, ..area })) }
                (rect("outline", area))
                @for (index, row) in placed.rows.iter().enumerate() {
                    @let y = area.y + PADDING + (index + 1) as f64 * ROW_HEIGHT - 3.5;
                    (self.linked(row.mark, html! {
                        text class=(row.kind) x=((area.x + PADDING).round()) y=(y.round()) { (row.text) }
                    }))
                }
            }
        }
    }

    fn linked(&self, mark: Option<Mark>, content: Markup) -> Markup {
        let Some(Mark { number, severity }) = mark else { return content };
        html! {
            a href={ "#" (finding_anchor(number, self.listed)) } class=(severity.name()) {
                @if let Some(finding) = self.listed.get(number - 1) { title { (excerpt(&finding.summary, MAX_TOOLTIP_CHARS)) } }
                (content)
            }
        }
    }
}

fn rect(class: &str, area: Rect) -> Markup {
    let [x, y, width, height] = [area.x, area.y, area.width, area.height].map(f64::round);
    html! { rect class=[(!class.is_empty()).then_some(class)] x=(x) y=(y) width=(width) height=(height) rx="5" {} }
}

fn path_data(route: &Route) -> String {
    let way_in = Vec::from_iter(route.leads[1].iter().rev().copied());
    format!("M{}Q{}L{}", points(&route.leads[0]), points(&[route.control, way_in[0]]), points(&way_in))
}

fn points(points: &[Point]) -> String {
    Vec::from_iter(points.iter().map(|Point { x, y }| format!("{x:.0},{y:.0}"))).join(" ")
}
