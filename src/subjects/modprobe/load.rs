//! Which options a module gets when it is next loaded, following the install commands that we understand.

use std::cell::RefCell;

use super::config::Config;
use super::info::ModuleInfo;
use super::plan::{Modprobe, Step};
use super::syntax::{Directive, Line};
use super::{allowance, ko2iblnd};
use crate::fact::{Cause, Fact, Gap};
use crate::reader::Node;
use crate::text::{file_name, fnmatch};

pub struct Load<'a> {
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

impl<'a> Load<'a> {
    /// `devices` are the names in /sys/class/infiniband.
    pub fn of(node: &Node, config: &'a Config, module: &str, devices: &Fact<Vec<String>>) -> Self {
        let unsure = RefCell::new(None);
        let is_installed = |name: &str| {
            name == module || {
                let installed = node
                    .exists(&format!("/sys/module/{name}"))
                    .or(ModuleInfo::read(node, name).map(|info| info.is_installed));
                unsure.replace_with(|earlier| earlier.take().or(installed.gap().cloned()));
                installed.holds(true)
            }
        };
        // Softdeps matter here only because they cancel an install command.
        let has_install = config
            .active()
            .any(|line| matches!(&line.directive, Directive::Install { pattern, .. } if fnmatch(pattern, module)));
        let resolves = |name: &str| if has_install { is_installed(name) } else { name == module };
        let modprobe = Modprobe::new(config, &resolves);
        let own_step = |name: &str, ignore_install| {
            modprobe.plan(name, ignore_install).into_iter().find(|step| step.module == module)
        };

        let mut load = Self {
            passed: Vec::new(),
            install: None,
            blocked_by: None,
            gap: config.lines.gap.clone(),
            through_opa_alias: Fact::known(false),
        };
        let step = own_step(module, false);
        let too_many = || allowance::exceeded(module, "leads to more than 256 aliases and softdeps");
        if modprobe.gave_up() {
            load.gap = Some(too_many());
            return load;
        }
        let Some(Step { install, options, .. }) = step else {
            // As in `alias ib_ipoib off`.
            load.blocked_by = config
                .active()
                .find(|line| matches!(&line.directive, Directive::Alias { pattern, .. } if fnmatch(pattern, module)));
            return load;
        };
        load.passed = options;
        let Some(line) = install else { return load };
        load.install = Some(line);
        load.gap = load.gap.or(unsure.take());
        match Script::of(line, module) {
            Script::Nothing => load.blocked_by = Some(line),
            Script::SameModule => {}
            Script::Ko2iblndProbe => {
                load.through_opa_alias = ko2iblnd::probe_selects_alias(devices);
                if load.through_opa_alias.holds(true) {
                    match own_step(ko2iblnd::OPA_ALIAS, true) {
                        _ if modprobe.gave_up() => load.gap = Some(too_many()),
                        Some(step) => load.passed = step.options,
                        // The alias is missing or blacklisted, so the script's modprobe finds nothing to load.
                        None => load.blocked_by = config.blacklisting(module).or(Some(line)),
                    }
                }
            }
            Script::Other => {
                let why = format!("the install command at {} decides what {module} is loaded with", line.place());
                load.gap = load.gap.or(Some(Gap::new(Cause::Undecided, why)));
            }
        }
        load
    }
}

enum Script {
    /// `/bin/true` and its like, the usual way to forbid a module.
    Nothing,
    /// Starts with `modprobe --ignore-install` on the same module, as Red Hat's mlx4 wrapper does.
    SameModule,
    Ko2iblndProbe,
    Other,
}

impl Script {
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
