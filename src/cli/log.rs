//! Writes `tracing`'s events to standard error, one printable line each.
//!
//! Errors, warnings and info are always shown. `-v` adds debug, and `-vv` trace.

use std::fmt::{Debug, Write as _};
use std::io::{self, Write};

use tracing::field::Field;
use tracing::{Event, Level, Subscriber};
use tracing_subscriber::filter::LevelFilter;
use tracing_subscriber::layer::{Context, Layer, SubscriberExt};

use super::progress;
use crate::text::printable;

/// `verbosity` is how often `-v` was given.
pub fn init(verbosity: u8) {
    let level = match verbosity {
        0 => LevelFilter::INFO,
        1 => LevelFilter::DEBUG,
        _ => LevelFilter::TRACE,
    };
    let subscriber = tracing_subscriber::registry().with(level).with(StandardError { is_journal: is_journal() });
    // It fails only if this process has a subscriber already.
    let _ = tracing::subscriber::set_global_default(subscriber);
}

/// Whether standard error is systemd's journal. The variable alone does not say so, since it outlives a redirection.
fn is_journal() -> bool {
    let Ok(journal) = std::env::var("JOURNAL_STREAM") else { return false };
    nix::sys::stat::fstat(io::stderr()).is_ok_and(|stream| journal == format!("{}:{}", stream.st_dev, stream.st_ino))
}

struct StandardError {
    is_journal: bool,
}

impl<S: Subscriber> Layer<S> for StandardError {
    fn on_event(&self, event: &Event<'_>, _: Context<'_, S>) {
        let mut text = String::new();
        event.record(&mut |field: &Field, value: &dyn Debug| {
            let _ = match field.name() {
                "message" => write!(text, "{value:?}"),
                name => write!(text, " {name}={value:?}"),
            };
        });
        // The journal takes a leading `<N>` as the line's syslog priority, and removes it.
        let (priority, label) = match *event.metadata().level() {
            Level::ERROR => ("<3>", ""),
            Level::WARN => ("<4>", ""),
            Level::INFO => ("<6>", ""),
            Level::DEBUG => ("<7>", "debug: "),
            Level::TRACE => ("<7>", "trace: "),
        };
        let priority = if self.is_journal { priority } else { "" };
        let line = format!("{priority}advisor: {label}{}\n", printable(&text));
        let _ = progress::suspend(|| io::stderr().write_all(line.as_bytes()));
    }
}
