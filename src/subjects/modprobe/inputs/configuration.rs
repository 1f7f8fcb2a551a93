//! What is kept of modprobe's configuration: the lines about watched modules, mistakes included.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::prose::{Prose, Rest};
use crate::source::declared::Watchlist;
use crate::source::filters::decoded;
use crate::source::recording::Recording;
use crate::source::{ContextFilter, Source};
use crate::text::{file_name, nearest, pattern};

const FOLDERS: [&str; 5] =
    ["/etc/modprobe.d", "/run/modprobe.d", "/usr/local/lib/modprobe.d", "/usr/lib/modprobe.d", "/lib/modprobe.d"];
const LEGACY_FILE: &str = "/etc/modprobe.conf";
const COMMANDS: [&str; 7] = ["alias", "blacklist", "install", "options", "remove", "softdep", "weakdep"];
/// Stands for the first line about another module, since a file without any line is taken to mask another on purpose.
const FOREIGN_LINE: &str = "blacklist left_out";
const PLAIN_SHELL_WORDS: [&str; 9] =
    ["modprobe", "true", "false", ":", "-i", "--ignore-install", "-q", "-v", "$CMDLINE_OPTS"];

static SHELL_WORD: LazyLock<Regex> = LazyLock::new(|| pattern(r"[^\s;&|\\]+"));

pub fn is_configuration(path: &str) -> bool {
    path == LEGACY_FILE || path.contains("/modprobe.d/") || path.starts_with("/etc/modprobe/")
}

pub fn has_suffix_that_is_read(path: &str) -> bool {
    path.ends_with(".conf") || path.ends_with(".alias")
}

/// Whether what was kept of a file says anything: it has a line about a watched module, or is damaged.
pub fn says_anything(path: &str, kept: &[u8]) -> bool {
    let text = decoded(kept);
    let says_nothing = |line: &str| line.replace(FOREIGN_LINE, "").chars().all(|c| !c.is_alphanumeric());
    !text.lines().all(says_nothing) || (has_suffix_that_is_read(path) && text.contains(is_damage))
}

fn is_damage(c: char) -> bool {
    c.is_ascii_control() && !c.is_ascii_whitespace()
}

/// Lines with those that a backslash joins to them.
fn logical_lines(text: &str) -> impl Iterator<Item = &str> {
    let mut is_escaped = false;
    text.split_inclusive(move |c| {
        let is_end = c == '\n' && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        is_end
    })
}

fn words(line: &str) -> Vec<String> {
    let joined = line.replace("\\\n", "").replace('\\', "").replace('-', "_");
    let is_blank = |c: char| c.is_whitespace() || c == '\u{feff}' || c == '\0';
    joined.split(is_blank).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// The watched module that a name stands for, also where it was written as a file's name or as Lustre's alias.
fn watched<'a>(name: &'a str, watchlist: &Watchlist) -> Option<&'a str> {
    let module = name.split(".ko").next().unwrap_or(name).trim_end_matches("_opa");
    watchlist.has_module(module).then_some(module)
}

/// Keeps line ends, the backslashes before them, and what makes a file count as damaged.
fn emptied(text: &str) -> String {
    let mut kept = String::new();
    for line in text.split_inclusive('\n') {
        let content = line.trim_end_matches('\n');
        if content.contains(is_damage) {
            kept.extend(content.chars().map(|c| if is_damage(c) { '\0' } else { ' ' }));
        }
        let backslashes = content.len() - content.trim_end_matches('\\').len();
        kept += if backslashes % 2 == 1 { "\\" } else { "" };
        kept += &line[content.len()..];
    }
    kept
}

/// Whether a line matters depends on the aliases and soft dependencies in all files.
pub struct ConfigurationFilter<'a> {
    /// Each alias of a watched module, and that module.
    aliases: HashMap<String, String>,
    /// What watched modules depend on. A line that defines one of these cancels their install commands.
    dependencies: HashSet<String>,
    prose: Prose<'a>,
    watchlist: &'a Watchlist,
}

impl<'a> ConfigurationFilter<'a> {
    pub fn read(source: &'a dyn Source, watchlist: &'a Watchlist) -> Self {
        let (mut aliases, mut dependencies) = (HashMap::new(), HashSet::new());
        let mut prose = Prose::new(source, watchlist);
        let mut options = Vec::new();
        let mut paths = vec![LEGACY_FILE.to_owned()];
        for folder in FOLDERS {
            let names = source.list(folder).content().unwrap_or_default();
            paths.extend(names.iter().map(|name| format!("{folder}/{name}")));
        }
        for path in paths.iter().filter(|path| has_suffix_that_is_read(path)) {
            let text = decoded(&source.read(path).content().unwrap_or_default());
            for line in logical_lines(&text) {
                match &words(line)[..] {
                    [command, alias, module, ..] if command == "alias" && watched(module, watchlist).is_some() => {
                        aliases.insert(alias.clone(), module.clone());
                    }
                    [command, module, others @ ..] if command == "softdep" && watchlist.may_match_module(module) => {
                        dependencies.extend(others.iter().cloned());
                    }
                    [command, module, ..] if command == "options" => options.push((module.clone(), line.to_owned())),
                    _ => {}
                }
            }
        }
        options.retain(|(module, _)| watched(module, watchlist).is_some() || aliases.contains_key(module));
        options.iter().for_each(|(_, line)| prose.note_options(line));
        Self { aliases, dependencies, prose, watchlist }
    }

    /// The watched module, or the pattern for one, that a line is about.
    fn module_of(&self, words: &[String]) -> Option<String> {
        let module = |name: &String| {
            watched(name, self.watchlist).map(str::to_owned).or_else(|| self.aliases.get(name).cloned())
        };
        match words {
            [command, _, target, ..] if command == "alias" && watched(target, self.watchlist).is_some() => {
                module(target)
            }
            [command, name, ..] if ["alias", "install", "softdep"].contains(&command.as_str()) => {
                module(name).or_else(|| self.watchlist.may_match_module(name).then(|| name.clone()))
            }
            _ => words.iter().take(2).find_map(module),
        }
    }

    /// A comment swallows what follows a backslash or a lone carriage return, and that may be a line that matters.
    fn comment(&mut self, line: &str) -> String {
        let mut kept = String::new();
        for part in line.split_inclusive(['\n', '\r']) {
            let words = words(part);
            let command = words.first().filter(|word| COMMANDS.contains(&word.as_str()));
            if let Some((command, module)) = command.zip(self.module_of(&words)) {
                kept += &self.directive(part, command, &module, false);
                continue;
            }
            if kept.is_empty() {
                kept += part.split_inclusive('#').next().filter(|start| start.ends_with('#')).unwrap_or("#");
            }
            kept += &emptied(part);
            kept += if part.ends_with('\r') { "\r" } else { "" };
        }
        kept
    }

    /// `first` is the line's first word, which may be a misspelt command or none.
    fn directive(&mut self, line: &str, first: &str, module: &str, is_read: bool) -> String {
        let is_in_force = is_read && COMMANDS.contains(&first);
        let (leading, rest) = match nearest(first, COMMANDS) {
            Some("install" | "remove") if COMMANDS.contains(&first) => {
                return without_shell_arguments(line, self.watchlist);
            }
            Some("options" | "softdep") if is_in_force => (2, Rest::InForce),
            Some("options") => (2, Rest::Doubtful),
            Some("alias") if first == "alias" => (3, Rest::Prose),
            Some(_) => (2, Rest::Prose),
            None => (0, Rest::Prose),
        };
        let kept = self.prose.removed(line, module, leading, rest);
        // The line may have named its module by an alias.
        if leading == 0 && !first.contains('=') && self.module_of(&words(&kept)).is_none() {
            return format!("{module}{}", emptied(line));
        }
        kept
    }
}

impl ContextFilter for ConfigurationFilter<'_> {
    fn kept(&mut self, path: &str, text: &str) -> String {
        let mut kept = String::new();
        // A line of bare options is taken to belong to the line above.
        let mut module_above = None;
        let mut stand_in = FOREIGN_LINE;
        for line in logical_lines(text) {
            let words = words(line);
            let Some(first) = words.first() else {
                kept += line;
                continue;
            };
            let is_command = COMMANDS.contains(&first.as_str());
            if first.starts_with('#') {
                kept += &self.comment(line);
                continue;
            }
            let module = match self.module_of(&words) {
                _ if !is_command && !has_suffix_that_is_read(path) => None,
                None if first.contains('=') => module_above.clone(),
                module => module,
            };
            kept += &match (&module, words.get(1)) {
                (Some(module), _) => self.directive(line, first, module, has_suffix_that_is_read(path)),
                (None, Some(name))
                    if ["alias", "install", "remove"].contains(&first.as_str()) && self.dependencies.contains(name) =>
                {
                    format!("remove {name} left_out{}", emptied(line))
                }
                (None, _) => format!("{}{}", std::mem::take(&mut stand_in), emptied(line)),
            };
            module_above = module;
        }
        kept
    }

    fn kept_of_log(&self, excerpt: &str, recording: &Recording) -> String {
        let command_line = recording.files.get("/proc/cmdline").map(|kept| String::from_utf8_lossy(kept));
        self.prose.removed_from_log(excerpt, &command_line.unwrap_or_default())
    }
}

/// A check needs the program of an `install` line, and whether it does more than load the module.
fn without_shell_arguments(line: &str, watchlist: &Watchlist) -> String {
    let mut position = 0;
    let kept = |word: &Captures| {
        let word = &word[0];
        position += 1;
        let is_program = position == 3 && !word.contains('=');
        let is_plain = PLAIN_SHELL_WORDS.contains(&file_name(word)) || watchlist.has_module(&word.replace('-', "_"));
        if position < 3 || is_program || is_plain { word.to_owned() } else { "left_out".to_owned() }
    };
    SHELL_WORD.replace_all(line, kept).into()
}
