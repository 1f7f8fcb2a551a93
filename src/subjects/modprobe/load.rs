//! Which options a module gets when it is next loaded, following the install commands that we understand.

use std::cell::RefCell;

use super::config::Config;
use super::info::ModuleInfo;
use super::plan::{Modprobe, Step};
use super::syntax::{Directive, Line};
use super::{ko2iblnd, limits};
use crate::fact::{Fact, Gap};
use crate::reader::Node;
use crate::text::{file_name, fnmatch};

pub struct NextLoad<'a> {
    /// The `options` lines that reach the module, in order, as far as we know.
    pub passed: Vec<&'a Line>,
    /// The install line that runs in place of the load.
    pub install: Option<&'a Line>,
    /// The line that keeps the module from loading even by name.
    pub blocked_by: Option<&'a Line>,
    /// Why `passed` may be wrong.
    pub gap: Option<Gap>,
    /// Whether `ko2iblnd-probe` asks for the Omni-Path alias.
    pub through_opa_alias: Fact<bool>,
}

impl<'a> NextLoad<'a> {
    /// `devices` are the names in /sys/class/infiniband.
    pub fn of(node: &Node, config: &'a Config, module: &str, devices: &Fact<Vec<String>>) -> Self {
        let names_module = |pattern: &String| fnmatch(pattern, module);
        // Softdeps matter here only because one that is installed cancels an install command.
        let has_install = config
            .active()
            .any(|line| matches!(&line.directive, Directive::Install { pattern, .. } if names_module(pattern)));
        let softdep_gap = RefCell::new(None);
        let counts_as_installed = |name: &str| {
            if name == module || !has_install {
                return name == module;
            }
            let installed = is_installed(node, name);
            softdep_gap.replace_with(|earlier| earlier.take().or(installed.gap().cloned()));
            installed.holds(true)
        };
        let modprobe = Modprobe::new(config, &counts_as_installed);

        let mut load = Self {
            passed: Vec::new(),
            install: None,
            blocked_by: None,
            gap: config.lines.gap.clone(),
            through_opa_alias: Fact::known(false),
        };
        match step_for(&modprobe, module, module, false) {
            Err(gap) => load.gap = Some(gap),
            // As in `alias ib_ipoib off`.
            Ok(None) => {
                load.blocked_by = config
                    .active()
                    .find(|line| matches!(&line.directive, Directive::Alias { pattern, .. } if names_module(pattern)));
            }
            Ok(Some(step)) => (load.passed, load.install) = (step.options, step.install),
        }
        let Some(line) = load.install else { return load };
        load.gap = load.gap.or(softdep_gap.take());
        match InstallCommand::of(line, module) {
            InstallCommand::Nothing => load.blocked_by = Some(line),
            InstallCommand::SameModule => {}
            InstallCommand::Ko2iblndProbe => load.follow_ko2iblnd_probe(&modprobe, config, devices),
            InstallCommand::Other => {
                let why = format!("the install command at {} decides what {module} is loaded with", line.place());
                load.gap = load.gap.or(Some(Gap::undecided(why)));
            }
        }
        load
    }

    fn follow_ko2iblnd_probe(&mut self, modprobe: &Modprobe<'a, '_>, config: &'a Config, devices: &Fact<Vec<String>>) {
        self.through_opa_alias = ko2iblnd::probe_selects_alias(devices);
        if !self.through_opa_alias.holds(true) {
            return;
        }
        match step_for(modprobe, ko2iblnd::MODULE, ko2iblnd::OPA_ALIAS, true) {
            Err(gap) => self.gap = Some(gap),
            Ok(Some(step)) => self.passed = step.options,
            // The alias is missing or blacklisted, so the script's modprobe finds nothing to load.
            Ok(None) => self.blocked_by = config.blacklisting(ko2iblnd::MODULE).or(self.install),
        }
    }
}

/// The step of `modprobe NAME` that loads `module`, if there is one.
fn step_for<'a>(
    modprobe: &Modprobe<'a, '_>,
    module: &str,
    name: &str,
    ignore_install: bool,
) -> Result<Option<Step<'a>>, Gap> {
    let steps = modprobe.plan(name, ignore_install);
    if modprobe.hit_limit() {
        return Err(limits::exceeded(module, "leads to more than 256 aliases and softdeps"));
    }
    Ok(steps.into_iter().find(|step| step.module == module))
}

fn is_installed(node: &Node, module: &str) -> Fact<bool> {
    node.exists(&format!("/sys/module/{module}")).or(ModuleInfo::read(node, module).map(|info| info.is_installed))
}

enum InstallCommand {
    /// `/bin/true` and its like, the usual way to forbid a module.
    Nothing,
    /// Starts with `modprobe --ignore-install` on the same module, as Red Hat's mlx4 wrapper does.
    SameModule,
    Ko2iblndProbe,
    Other,
}

impl InstallCommand {
    fn of(line: &Line, module: &str) -> Self {
        let Directive::Install { command, .. } = &line.directive else { return Self::Other };
        let words = first_command(command);
        let Some((program, arguments)) = words.split_first() else { return Self::Nothing };
        let is_alone = !command.contains([';', '&', '|']);
        let is_ignore = |word: &String| word == "-i" || word == "--ignore-install";
        let mut others =
            arguments.iter().filter(|word| !is_ignore(word) && !["-q", "-v", "$CMDLINE_OPTS"].contains(&word.as_str()));
        match file_name(program) {
            "true" | "false" | ":" if is_alone => Self::Nothing,
            "ko2iblnd-probe" if is_alone && module == ko2iblnd::MODULE => Self::Ko2iblndProbe,
            "modprobe"
                if arguments.iter().any(is_ignore)
                    && others.next().is_some_and(|name| name.replace('-', "_") == module)
                    && others.next().is_none() =>
            {
                Self::SameModule
            }
            _ => Self::Other,
        }
    }
}

/// The words of a shell line's first command. A carriage return stays, as it does for the shell.
pub fn first_command(command: &str) -> Vec<String> {
    let first = command.split([';', '&', '|']).next().unwrap_or_default();
    shlex::split(first).unwrap_or_else(|| vec![first.to_owned()])
}
