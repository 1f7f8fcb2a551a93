//! A module parameter's three values, and every line that sets it.

use crate::fact::Evidence;
use crate::report::layout::{BOLD, DIM, Layout, PLAIN};
use crate::subjects::modprobe::Explanation;

pub fn story_text(story: &Explanation, mut out: Layout) -> String {
    out.sentence(&story.parameter, BOLD);
    let layers = [
        ("configured", &story.configured, &story.configured_note),
        ("running", &story.running, &story.running_note),
        ("effective", &story.effective, &story.effective_note),
    ];
    let shown = |value: &Option<String>| {
        value.as_deref().map_or("-", |value| if value.is_empty() { "\"\"" } else { value }).to_owned()
    };
    out.table(&layers.map(|(layer, value, note)| ("", format!("{layer:10}  {}", shown(value)), note.clone())), PLAIN);
    for setting in &story.settings {
        out.blank();
        let place = Evidence::new(&setting.path, setting.line, "").place();
        let (label, style) = if setting.applies { ("applies", BOLD) } else { ("not used", PLAIN) };
        out.paragraph(
            if setting.reason.starts_with("unknown") { "unknown" } else { label },
            style,
            &format!("{place} sets {}", setting.value),
            style,
        );
        out.paragraph("", PLAIN, &setting.text, DIM);
        out.paragraph("", PLAIN, &setting.reason, PLAIN);
    }
    let none = story.settings.is_empty().then(|| "No line that could be read sets it.".to_owned());
    for (index, note) in none.iter().chain(&story.notes).enumerate() {
        if index == 0 {
            out.blank();
        }
        out.sentence(note, PLAIN);
    }
    out.finish()
}
