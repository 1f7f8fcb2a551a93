//! The facts about one module: whether it is loaded, can be loaded, and with which options.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::settings::{Setting, Settings};
use super::syntax::{Directive, Line};
use super::{cmdline, load, validity};
use crate::fact::{Evidence, Fact};

/// An RDMA or storage module that is loaded or configured.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Module {
    /// The module's name, with underscores for dashes.
    pub name: String,
    /// The module is loaded, or built into the kernel.
    pub is_loaded: Fact<bool>,
    /// The running value of each parameter, as text.
    pub running: Fact<BTreeMap<String, Fact<String>>>,
    /// The value that the next load would give each parameter, as text.
    pub configured: Fact<BTreeMap<String, String>>,
    /// The module is blacklisted, which stops udev from loading it but not a load by name.
    pub is_blacklisted: Fact<bool>,
    /// The module cannot be loaded at all, because of `install /bin/false`, an alias or `module_blacklist=`.
    pub is_forbidden: Fact<bool>,
    /// An install command that starts with a program's full path runs in place of the load.
    pub has_install_program: Fact<bool>,
    /// The program that the install command runs, or the empty string.
    pub install_program: String,
    /// The program that the install command runs exists.
    pub install_program_exists: Fact<bool>,
    /// The options that the next load would be given, in order.
    #[serde(skip)]
    pub options: Fact<Vec<PassedOption>>,
}

/// One `name=value` that modprobe would pass to the kernel.
#[derive(Debug)]
pub struct PassedOption {
    pub name: String,
    pub value: String,
    pub evidence: Evidence,
}

impl Module {
    pub(super) fn of(settings: &Settings) -> Self {
        let (name, config) = (&settings.module, settings.config);
        let is_shown_by = |evidence: Option<Evidence>| match evidence {
            Some(evidence) => Fact::known(true).citing([evidence]),
            None => config.if_complete(Fact::known(false)),
        };
        let refused_by_kernel = config
            .kernel_blacklist
            .contains(name)
            .then(|| Evidence::new(cmdline::PATH, None, format!("module_blacklist={name}")));
        let program = InstallProgram::of(settings);
        let exists = match &program {
            Some(program) => settings.node.exists(&program.path),
            None => Fact::undecided(format!("{name} has no install program")),
        };
        // If neither the program nor the module is installed, the line is left over from a package and blocks nothing.
        let is_left_over = exists.holds(false) && settings.info().get().is_some_and(|info| !info.is_installed);
        let program = program.filter(|_| !is_left_over);

        Self {
            name: name.clone(),
            is_loaded: settings.is_loaded.clone(),
            running: settings.values.clone(),
            configured: configured_values(settings),
            is_blacklisted: is_shown_by(config.blacklisting(name).map(Line::evidence)),
            is_forbidden: is_shown_by(refused_by_kernel.or(settings.load.blocked_by.map(Line::evidence))),
            has_install_program: is_shown_by(program.as_ref().map(|program| program.line.evidence())),
            install_program: program.map(|program| program.path).unwrap_or_default(),
            install_program_exists: if exists.holds(true) { config.if_complete(exists) } else { exists },
            options: passed_options(settings),
        }
    }
}

/// The program that an `install` line runs in place of the load, where the line gives its full path.
struct InstallProgram<'a> {
    line: &'a Line,
    path: String,
}

impl<'a> InstallProgram<'a> {
    fn of(settings: &Settings<'a>) -> Option<Self> {
        let line = settings.load.install.filter(|_| settings.load.blocked_by.is_none())?;
        let Directive::Install { command, .. } = &line.directive else { return None };
        let path = load::first_command(command).into_iter().next()?;
        let is_literal_path = path.starts_with('/') && !path.contains(['$', '`', '*']);
        // A node that loads modules has modprobe, whatever a capture of it left out.
        (is_literal_path && !path.ends_with("/modprobe")).then_some(Self { line, path })
    }
}

fn configured_values(settings: &Settings) -> Fact<BTreeMap<String, String>> {
    // The words of a trailing comment are passed too, but they set nothing.
    let is_prose = |key: &str| {
        settings.of_parameter(key).iter().all(|setting| setting.argument.follows_hash)
            && !validity::exists(settings, key).holds(true)
    };
    let pairs = settings
        .parameters()
        .filter(|key| !is_prose(key))
        .map(|key| settings.configured(key).map(|value| Some((key.to_owned(), value.clone()?))));
    settings.config.if_complete(Fact::every(pairs).map(|pairs| pairs.iter().flatten().cloned().collect()))
}

fn passed_options(settings: &Settings) -> Fact<Vec<PassedOption>> {
    let mut passed: Vec<&Setting> = settings.all().filter(|setting| setting.reaches_kernel()).collect();
    passed.sort_by_key(|setting| setting.position);
    let options = passed.into_iter().map(|setting| PassedOption {
        name: setting.argument.name.clone(),
        value: setting.value().into(),
        evidence: setting.argument.evidence(),
    });
    // The list is known only if the value of every parameter is.
    let winners = Fact::every(settings.parameters().map(|key| settings.winner(key))).uncited();
    settings.config.if_complete(winners.map(|_| options.collect()))
}
