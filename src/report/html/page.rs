//! The frame and the small parts that all pages share.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::check::Status;
use crate::text::printable;

const STYLE: &str = include_str!("page.css");
/// The page carries this itself, since a saved file has no server to send it as a header.
pub const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

pub struct Section {
    title: &'static str,
    content: Markup,
}

impl Section {
    /// Leaves out those that have nothing to show.
    pub fn present(all: impl IntoIterator<Item = (&'static str, Option<Markup>)>) -> Vec<Self> {
        all.into_iter().filter_map(|(title, content)| Some(Self { title, content: content? })).collect()
    }

    fn anchor(&self) -> String {
        self.title.to_lowercase().replace(' ', "-")
    }
}

pub fn render(title: &str, status: Status, verdict: &str, sections: Vec<Section>) -> String {
    render_with_badge(title, status.name(), badge(status.name()), verdict, sections)
}

/// `word` is what the badge says.
pub fn render_with_badge(title: &str, word: &str, badge: Markup, verdict: &str, sections: Vec<Section>) -> String {
    whole(title, word, badge, verdict, sections, "")
}

/// `style` is CSS that only this page needs.
pub fn render_with_style(title: &str, status: Status, verdict: &str, sections: Vec<Section>, style: &str) -> String {
    whole(title, status.name(), badge(status.name()), verdict, sections, style)
}

fn whole(title: &str, word: &str, badge: Markup, verdict: &str, sections: Vec<Section>, own_style: &str) -> String {
    let body = html! {
        header {
            div.title { h1 { (title) } (badge) }
            p { (verdict) }
            nav { @for section in &sections { a href={ "#" (section.anchor()) } { (section.title) } } }
        }
        main {
            @for section in &sections {
                section id=(section.anchor()) { h2 { (section.title) } (section.content) }
            }
        }
        footer { "advisor " (env!("CARGO_PKG_VERSION")) ". It only looks, and has changed nothing." }
    };
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(CONTENT_SECURITY_POLICY);
                meta name="viewport" content="width=device-width, initial-scale=1";
                // Keeps the browser from asking for /favicon.ico.
                link rel="icon" href="data:,";
                title { (printable(title)) ": " (word) " - advisor" }
                style { (PreEscaped(STYLE)) (PreEscaped(own_style)) }
            }
            // maud has escaped the markup. Our own has no control character, so any that is left came from a node.
            body { (PreEscaped(printable(&body.into_string()))) }
        }
    };
    page.into_string() + "\n"
}

/// `status` is a severity, `ok` or `unknown`.
pub fn badge(status: &str) -> Markup {
    html! { span class={ "badge " (status) } { (status) } }
}

pub fn bar(part: f64, whole: f64) -> Markup {
    let percent = (part * 100.0 / whole).clamp(0.0, 100.0);
    html! { span.bar.over[part > whole] { i style=(format!("width:{percent:.1}%")) {} } }
}

/// Shows the first few items, and the rest on a click.
pub fn first_few<T>(items: &[T], limit: usize, show: impl Fn(&T) -> Markup) -> Markup {
    // A single extra item takes no more room than the words "1 more".
    let (first, rest) = items.split_at(if items.len() <= limit + 1 { items.len() } else { limit });
    html! {
        @for item in first { (show(item)) }
        @if !rest.is_empty() {
            details { summary { (rest.len()) " more" } @for item in rest { (show(item)) } }
        }
    }
}

/// A text of a rule, in which backticks mark a command.
pub fn prose(text: &str) -> Markup {
    let is_paired = text.matches('`').count().is_multiple_of(2);
    html! {
        @if is_paired {
            @for (index, part) in text.split('`').enumerate() {
                @if index % 2 == 0 { (part) } @else { code { (part) } }
            }
        } @else {
            (text)
        }
    }
}
