//! Draws the progress of slow work on standard error, if that is a terminal, and erases it afterwards.

use std::sync::LazyLock;
use std::time::Duration;

use indicatif::{MultiProgress, ProgressBar, ProgressStyle};

const REDRAW_INTERVAL: Duration = Duration::from_millis(100);
const SPINNER_TEMPLATE: &str = "{spinner} {wide_msg}";

/// All that is being drawn. It draws nothing unless standard error is a terminal that can move its cursor.
static SCREEN: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// Erases what is drawn while `write` writes to the terminal.
pub fn suspend<T>(write: impl FnOnce() -> T) -> T {
    SCREEN.suspend(write)
}

fn style(template: &str) -> ProgressStyle {
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    style.progress_chars("=> ").tick_chars("-\\|/ ")
}

/// A line can be erased only if its width is known, which is certain only for printable ASCII.
fn ascii(text: &str) -> String {
    text.replace(|character: char| !character.is_ascii_graphic() && character != ' ', "?")
}

/// Names the current step of work whose length is not known, until it is dropped.
pub struct Spinner(ProgressBar);

impl Spinner {
    pub fn start(step: &str) -> Self {
        let spinner = SCREEN.add(ProgressBar::new_spinner().with_style(style(SPINNER_TEMPLATE)));
        spinner.set_message(ascii(step));
        if !spinner.is_hidden() {
            spinner.enable_steady_tick(REDRAW_INTERVAL);
        }
        Self(spinner)
    }
}

impl Drop for Spinner {
    fn drop(&mut self) {
        erase(&self.0);
    }
}

fn erase(bar: &ProgressBar) {
    bar.finish_and_clear();
    SCREEN.remove(bar);
}
