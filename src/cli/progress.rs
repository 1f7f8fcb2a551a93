//! Draws the progress of slow work on standard error, if that is a terminal, and erases it afterwards.

use std::io::{self, IsTerminal};
use std::sync::LazyLock;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{HumanBytes, MultiProgress, ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::source::progress::{self, Length, Meter};

/// Work that ends sooner, such as reading a small archive, draws nothing.
const BAR_DELAY: Duration = Duration::from_millis(300);
const REDRAW_INTERVAL: Duration = Duration::from_millis(100);
// The message comes last, since it is what a narrow window cuts off.
const BAR_TEMPLATE: &str = "[{bar:16}] {percent:>3}% {wide_msg}";
const SPINNER_TEMPLATE: &str = "{spinner} {wide_msg}";

/// All that is being drawn. It draws nothing unless standard error is a terminal that can move its cursor.
static SCREEN: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// From now on, samples and archives show a bar.
pub fn enable_bars() {
    if io::stderr().is_terminal() {
        progress::show_with(|label, length| Box::new(Bar::start(label, length)));
    }
}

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

struct Bar {
    bar: ProgressBar,
    stop: Sender<()>,
    drawer: Option<JoinHandle<()>>,
}

impl Bar {
    fn start(label: &str, length: Length) -> Self {
        let (total, message) = match length {
            Length::Bytes(bytes) => (bytes, format!("{label} ({})", HumanBytes(bytes))),
            Length::Time(period) => (period.as_millis() as u64, format!("{label} for {} s", period.as_secs_f64())),
        };
        let bar = ProgressBar::with_draw_target(Some(total), ProgressDrawTarget::hidden())
            .with_style(style(BAR_TEMPLATE))
            .with_message(ascii(&message));
        let (stop, stopped) = mpsc::channel();
        let drawn = bar.clone();
        // A thread draws, since the work itself sleeps or waits for a disk.
        let drawer = thread::Builder::new().spawn(move || {
            let is_running_after = |wait| stopped.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
            if !is_running_after(BAR_DELAY - REDRAW_INTERVAL) {
                return;
            }
            let bar = SCREEN.add(drawn);
            while is_running_after(REDRAW_INTERVAL) {
                match length {
                    Length::Time(_) => bar.set_position(bar.elapsed().as_millis() as u64),
                    Length::Bytes(_) => bar.tick(),
                }
            }
            erase(&bar);
        });
        Self { bar, stop, drawer: drawer.ok() }
    }
}

impl Meter for Bar {
    fn add_bytes(&self, count: u64) {
        self.bar.inc(count);
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        let _ = self.stop.send(());
        // The bar must be gone before anything else is printed.
        let _ = self.drawer.take().map(JoinHandle::join);
    }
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
