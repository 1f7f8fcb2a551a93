//! Turns a source's answers into facts. Collectors read the node through this alone.

pub mod inputs;
pub mod kernel_log;
pub mod keyfile;
pub mod mounts;
pub mod processes;

use std::cell::OnceCell;
use std::str::FromStr;

use crate::fact::{Cause, Evidence, Fact, Gap, List};
use crate::source::declared::{Command, NamedFile, Observation, Watchlist, fill};
use crate::source::log::Log;
use crate::source::{Answer, InputSet, Observed, Source, Stat};
use crate::text::{excerpt, file_name, natural_order, parent};

pub struct Node<'a> {
    pub source: &'a dyn Source,
    inputs: InputSet,
    kernel_log: OnceCell<Result<Log, Gap>>,
    processes: OnceCell<List<ProcessName>>,
}

pub struct ProcessName {
    pub id: String,
    pub name: Fact<String>,
}

/// `None` if absent.
pub fn optional<T>(answer: Answer<T>) -> Fact<Option<T>> {
    match answer {
        Answer::Content(content) => Fact::known(Some(content)),
        Answer::Absent => Fact::known(None),
        Answer::Unknown(gap) => Fact::unknown(gap),
    }
}

/// Unknown if absent.
pub fn required<T>(path: &str, answer: Answer<T>) -> Fact<T> {
    match answer {
        Answer::Content(content) => Fact::known(content),
        Answer::Absent => Fact::unknown(Gap::new(Cause::Missing, path)),
        Answer::Unknown(gap) => Fact::unknown(gap),
    }
}

pub fn garbled<T>(path: &str, text: &str) -> Fact<T> {
    Fact::unknown(Gap::new(Cause::Garbled, format!("{path} holds {:?}", excerpt(text.trim(), 40))))
}

/// Parses a file that holds one value, and cites it.
pub fn parse_value<T>(path: &str, answer: Answer<Vec<u8>>, parse: impl FnOnce(&str) -> Option<T>) -> Fact<T> {
    let mut evidence = None;
    let parsed =
        parse_text(path, answer, |text| parse(text).inspect(|_| evidence = Some(Evidence::new(path, None, text))));
    parsed.citing(evidence)
}

/// Parses a file that the kernel wrote, without citing it.
pub fn parse_text<T>(path: &str, answer: Answer<Vec<u8>>, parse: impl FnOnce(&str) -> Option<T>) -> Fact<T> {
    match required(path, answer).into_value().and_then(|bytes| text_of(path, bytes)) {
        Ok(text) => parse(text.trim_matches(is_padding)).map_or_else(|| garbled(path, &text), Fact::known),
        Err(gap) => Fact::unknown(gap),
    }
}

fn is_padding(c: char) -> bool {
    c.is_whitespace() || c == '\0'
}

fn text_of(path: &str, bytes: Vec<u8>) -> Result<String, Gap> {
    // In a copied tree, an empty file stands for a read that failed.
    if bytes.is_empty() {
        return Err(Gap::new(Cause::Garbled, format!("{path} is empty")));
    }
    let text = String::from_utf8_lossy(&bytes).into_owned();
    let is_binary = |c: char| c == char::REPLACEMENT_CHARACTER || (c.is_control() && !c.is_whitespace());
    if text.trim_matches(is_padding).contains(is_binary) { garbled(path, &text).into_value() } else { Ok(text) }
}

/// A value that is never empty.
pub fn one_line(text: &str) -> Option<String> {
    (!text.is_empty() && !text.contains('\n')).then(|| text.to_owned())
}

pub fn hex(text: &str) -> Option<u32> {
    u32::from_str_radix(text.strip_prefix("0x")?, 16).ok()
}

impl<'a> Node<'a> {
    pub fn new(source: &'a dyn Source, inputs: InputSet) -> Self {
        Self { source, inputs, kernel_log: OnceCell::new(), processes: OnceCell::new() }
    }

    pub fn inputs(&self) -> &InputSet {
        &self.inputs
    }

    pub fn watchlist(&self) -> &Watchlist {
        &self.inputs.watchlist
    }

    fn is_declared(&self, path: &str) -> bool {
        self.inputs.declaration(path).is_some() || self.inputs.is_rule_file(path)
    }

    fn read(&self, path: &str) -> Answer<Vec<u8>> {
        debug_assert!(self.is_declared(path), "no subject declares {path} in its inputs");
        self.explain_missing_settings(path, self.source.read(path))
    }

    /// A capture may list a file of settings and lack it, as when it is a link to a place that was left out.
    /// That is no omission, after which a default could be assumed.
    fn explain_missing_settings(&self, path: &str, answer: Answer<Vec<u8>>) -> Answer<Vec<u8>> {
        let Answer::Unknown(gap) = &answer else { return answer };
        if path.starts_with("/sys/") || path.starts_with("/proc/") {
            return answer;
        }
        let names = || self.source.list(parent(path)).content().unwrap_or_default();
        // That is how a file is masked, and no capture holds the device.
        if self.source.link(path).content().is_some_and(|target| target.ends_with("/dev/null")) {
            Answer::Content(Vec::new())
        } else if gap.cause == Cause::NotCaptured && names().iter().any(|name| name == file_name(path)) {
            Answer::unknown(Cause::Refused, format!("{path} (its name was captured, but not its content)"))
        } else {
            answer
        }
    }

    pub fn parse<T>(&self, path: &str, parse: impl FnOnce(&str) -> Option<T>) -> Fact<T> {
        parse_value(path, self.read(path), parse)
    }

    /// The same file of each CPU or process.
    pub fn parse_each<T>(&self, paths: &[String], parse: impl Fn(&str) -> Option<T>) -> Vec<Fact<T>> {
        debug_assert!(paths.iter().all(|path| self.is_declared(path)), "no subject declares {paths:?} in its inputs");
        paths.iter().zip(self.source.read_each(paths)).map(|(path, answer)| parse_value(path, answer, &parse)).collect()
    }

    pub fn required_line(&self, path: &str) -> Fact<String> {
        self.parse(path, one_line)
    }

    pub fn number<T: FromStr>(&self, path: &str) -> Fact<T> {
        self.parse(path, |text| text.parse().ok())
    }

    pub fn hex(&self, path: &str) -> Fact<u32> {
        self.parse(path, hex)
    }

    /// A file of many values. The caller cites the lines that it uses.
    pub fn required_text(&self, path: &str) -> Fact<String> {
        parse_text(path, self.read(path), |text| Some(text.to_owned()))
    }

    pub fn required_bytes(&self, path: &str) -> Fact<Vec<u8>> {
        required(path, self.read(path))
    }

    /// A file that people edit: it may be absent, empty, or in any encoding.
    pub fn text_or_empty(&self, path: &str) -> Fact<String> {
        optional(self.read(path)).map(|bytes| String::from_utf8_lossy(bytes.as_deref().unwrap_or_default()).into())
    }

    /// Such a file, where a setting or a daemon's argument gives its path; `None` if absent.
    pub fn named_file(&self, kind: &NamedFile, path: &str) -> Fact<Option<Vec<u8>>> {
        optional(self.explain_missing_settings(path, self.source.read_named(path, kind)))
    }

    /// A file that a rule declares. Where a subject filters it, a capture has only a part, by which no rule may judge.
    pub fn rule_file(&self, path: &str) -> Answer<Vec<u8>> {
        let is_filtered = self.inputs.declaration(path).is_some_and(|(_, files)| !files.keep.is_whole());
        match self.read(path) {
            Answer::Content(_) if is_filtered && path.starts_with("/sys/") && self.source.is_excerpt() => {
                Answer::unknown(Cause::NotCaptured, path)
            }
            answer => answer,
        }
    }

    /// The names in a folder, `ib2` before `ib10`. A folder that does not exist has none.
    pub fn names(&self, folder: &str) -> Fact<Vec<String>> {
        let mut names = optional(self.source.list(folder)).into_value().map(Option::unwrap_or_default);
        names.iter_mut().for_each(|names| names.sort_by(|a, b| natural_order(a, b)));
        names.into()
    }

    pub fn stat(&self, path: &str) -> Fact<Stat> {
        required(path, self.source.stat(path))
    }

    pub fn exists(&self, path: &str) -> Fact<bool> {
        optional(self.source.stat(path)).map(Option::is_some)
    }

    /// The last part of a link's target, which need not exist; `None` if there is no link.
    pub fn link_name(&self, path: &str) -> Fact<Option<String>> {
        optional(self.source.link(path)).and_then(|target| {
            let name = target.as_deref().map(|target| file_name(target.trim_end_matches('/')).to_owned());
            Fact::known(name.clone()).citing(name.map(|name| Evidence::new(path, None, name)))
        })
    }

    pub fn resolve(&self, path: &str) -> Fact<String> {
        required(path, self.source.resolve(path))
    }

    pub fn output(&self, command: &'static Command) -> Fact<Observed> {
        self.output_for(command, &[])
    }

    /// `arguments` fill the command's placeholders, in their order. Unknown if one is not a plain name.
    pub fn output_for(&self, command: &'static Command, arguments: &[&str]) -> Fact<Observed> {
        let Some(what) = Observation::new(command, arguments) else {
            let line = excerpt(&fill(command.line, command.line, arguments), 80);
            return Fact::unknown(Gap::undecided(format!("{line:?} is not asked, since a name in it is unusual")));
        };
        required(&what.origin(), self.source.observe(&what))
    }

    /// Where the device of a class's entry lies in /sys/devices. A capture may have the link and leave out its target.
    pub fn device_path(&self, entry: &str) -> Fact<String> {
        let link = format!("{entry}/device");
        let own = self.resolve(entry);
        if own.get().is_some_and(|path| path.starts_with("/sys/devices/")) {
            return own;
        }
        self.resolve(&link).or_else(|| required(&link, self.source.link(&link)))
    }
}
