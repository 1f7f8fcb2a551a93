//! Keeps this boot's capture fresh, and compares each report with the last boot's.

use std::path::Path;
use std::time::{Duration, Instant};

use super::site::Site;
use super::{log, withheld};
use crate::check::{Check, Scope};
use crate::diff::{Diff, Side};
use crate::error::Result;
use crate::facts::Options;
use crate::history::{History, has_boot_id};
use crate::inputs;
use crate::report::Report;
use crate::source::public::{Permissions, Remembered};
use crate::source::{self, Liveness, Source};

/// Links and mounts come up after the first check, so that capture must not be the one that stays.
const REFRESH: Duration = Duration::from_secs(3600);

/// Why there is nothing to compare with.
#[derive(Clone)]
pub enum NoLastBoot {
    NotKept(&'static str),
    Unreadable(String),
}

#[derive(Default)]
pub struct Boots {
    recorded: Option<Instant>,
    failure: Option<String>,
    /// A failure stands until the next capture is written, so that it is not logged at every check.
    last_boot: Option<std::result::Result<Side, NoLastBoot>>,
}

impl Boots {
    /// Gives what changed since the last boot. With `must_withhold`, that boot is seen as any user could have seen it.
    pub fn follow(
        &mut self,
        source: &dyn Source,
        site: &Site,
        report: &Report,
        has_news: bool,
        permissions: &Permissions,
        must_withhold: bool,
    ) -> std::result::Result<Diff, NoLastBoot> {
        // A sosreport has a boot id too, and would push this node's own boots out.
        if source.liveness() == Liveness::Frozen {
            return Err(NoLastBoot::NotKept("a capture has no history of boots"));
        }
        if !has_boot_id(source) {
            return Err(NoLastBoot::NotKept("the boot id cannot be read, so boots cannot be told apart"));
        }
        let history = History::new(&site.state_directory);
        if has_news || self.recorded.is_none_or(|at| at.elapsed() >= REFRESH) {
            self.recorded = Some(Instant::now());
            let failure = history.record(source, &site.rules, permissions).err().map(|error| error.to_string());
            if let Some(failure) = failure.as_ref().filter(|_| self.failure.is_none()) {
                log(&format!("cannot keep this boot's capture: {failure}"));
            }
            self.failure = failure;
            self.last_boot.take_if(|last_boot| last_boot.is_err());
        }
        let public = must_withhold.then_some(permissions);
        let open = || history.last_sound_boot(source, log)?.map(|file| side_of(&file, site, public)).transpose();
        let old = self.last_boot.get_or_insert_with(|| match open() {
            Ok(side) => side.ok_or(NoLastBoot::NotKept("there is no capture of an earlier boot yet")),
            Err(error) => Err(NoLastBoot::Unreadable(error.to_string())),
        });
        old.as_ref().map(|old| Diff::of(old, &Side::of(report))).map_err(Clone::clone)
    }
}

fn side_of(file: &Path, site: &Site, public: Option<&Permissions>) -> Result<Side> {
    let Some(permissions) = public else { return Side::open(Some(file), &site.rules) };
    let capture = inputs::open(Some(file), &site.rules)?;
    let permissions = permissions.with_earlier(source::capture::private_in(&*capture));
    let (capture, options) = (Remembered::new(&*capture), Options::default());
    let full = Report::from(Check::run(Scope::Node, &capture, &site.rules, &options));
    Ok(Side::of(&withheld::public_report(full, &capture, &permissions, site, &options)))
}
