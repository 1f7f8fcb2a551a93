//! Kernel modules: what modprobe would pass to each, and what runs.

mod allowance;
mod arguments;
mod cmdline;
mod complaints;
mod config;
pub mod explanation;
mod info;
mod initramfs;
pub mod inputs;
mod known;
mod ko2iblnd;
mod lines;
mod load;
#[cfg(test)]
mod oracle_tests;
mod parameter;
mod plan;
mod settings;
mod syntax;
mod value;

pub use self::explain as story;
pub use explanation::Explanation;
pub use ko2iblnd::{Ko2iblnd, MIN_PARAMETERS as MIN_KO2IBLND_PARAMETERS};
pub use lines::ModprobeLine;
pub use parameter::Parameter;
pub use value::integer;

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::Serialize;

use crate::fact::{Cause, Evidence, Fact, Gap, List};
use crate::reader::Node;
use config::Config;
use info::ModuleInfo;
use initramfs::Initramfs;
use settings::{Setting, Settings};
use syntax::{Directive, Fate};

/// In the names of the files that scripts from `advisor fix` write.
pub const DROP_IN_NAME: &str = "advisor";
/// Each takes several passes over all lines.
const MAX_MODULES: usize = 128;

/// An RDMA or storage module that is loaded or configured.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Module {
    /// With underscores, never dashes.
    pub name: String,
    /// It is loaded, or built into the kernel.
    pub is_loaded: Fact<bool>,
    /// The running value of each parameter, as text.
    pub running: Fact<BTreeMap<String, Fact<String>>>,
    /// The value that the next load would give each parameter, as text.
    pub configured: Fact<BTreeMap<String, String>>,
    /// It is blacklisted, which stops udev from loading it but not a load by name.
    pub is_blacklisted: Fact<bool>,
    /// It cannot be loaded at all: by `install /bin/false`, an alias or `module_blacklist=`.
    pub is_forbidden: Fact<bool>,
    /// An install command that starts with a program's full path runs in place of the load.
    pub has_install_program: Fact<bool>,
    /// That program, or the empty string.
    pub install_program: String,
    /// That program exists.
    pub install_program_exists: Fact<bool>,
    /// Each name and value that the next load would be given, in order.
    #[serde(skip)]
    pub passed: Fact<Vec<(String, String, Evidence)>>,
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

#[derive(Debug, Serialize, JsonSchema)]
pub struct Modules {
    pub module: List<Module>,
    pub parameter: List<Parameter>,
    pub modprobe_line: List<ModprobeLine>,
    pub ko2iblnd: Ko2iblnd,
    /// Every loaded module, watched or not.
    #[serde(skip)]
    loaded: Fact<Vec<String>>,
}

impl Modules {
    /// `devices` are the names in /sys/class/infiniband.
    pub fn collect(node: &Node, kernel: &Fact<String>, devices: &Fact<Vec<String>>) -> Self {
        let mut config = Config::read(node, kernel);
        let loaded = node.names("/sys/module");
        let aliases = lines::aliases(&config);
        let mut names: BTreeSet<String> =
            config.lines.items.iter().filter_map(|line| lines::module_of(&aliases, line)).collect();
        names.extend(config.kernel_blacklist.iter().filter(|name| known::is_watched(name)).cloned());
        if names.len() > MAX_MODULES {
            names.clear();
            let gap = allowance::exceeded("modprobe's configuration", "names more than 128 RDMA and storage modules");
            config.lines.add_gap(Some(&gap));
        }
        let loaded_names = loaded.get().into_iter().flatten().map(|name| known::configured_name(name));
        names.extend(loaded_names.filter(|name| known::is_watched(name)).map(str::to_owned));

        let settings_of = |name: &str| Settings::of(node, &config, name, &loaded, devices);
        let all: BTreeMap<String, Settings> = names.iter().map(|name| (name.clone(), settings_of(name))).collect();
        let initramfs = Initramfs::new(node, kernel);
        let mut module = List { items: all.values().map(Module::of).collect(), gap: config.lines.gap.clone() };
        module.needs(&loaded);

        Self {
            module,
            parameter: List {
                items: all.values().flat_map(|settings| parameters(settings, &initramfs)).collect(),
                gap: config.lines.gap.clone(),
            },
            modprobe_line: lines::collect(&config, &all),
            ko2iblnd: all
                .get(ko2iblnd::MODULE)
                .map_or_else(|| Ko2iblnd::of(&settings_of(ko2iblnd::MODULE)), Ko2iblnd::of),
            loaded,
        }
    }

    pub fn is_loaded(&self, module: &str) -> Fact<bool> {
        self.loaded.and_then(|names| {
            let found = names.iter().find(|name| known::configured_name(name) == module);
            Fact::known(found.is_some())
                .citing(found.map(|name| Evidence::new(&format!("/sys/module/{name}"), None, "loaded")))
        })
    }

    pub fn get(&self, module: &str) -> Option<&Module> {
        self.module.items.iter().find(|found| found.name == module)
    }

    /// Only for parameters that sysfs shows. A module that is neither loaded nor configured has none.
    pub fn has_parameter(&self, node: &Node, module: &str, parameter: &str) -> Fact<bool> {
        match self.get(module) {
            Some(found) if found.is_loaded.holds(true) => found.running.map(|values| values.contains_key(parameter)),
            Some(_) => ModuleInfo::read(node, module).map(|info| info.parameters.contains_key(parameter)),
            None => self.module.includes(false),
        }
    }

    /// The value that the next load would be given, or the running one where a capture lacks the configuration.
    pub fn next_value(&self, module: &str, parameter: &str) -> Fact<Option<String>> {
        let Some(found) = self.get(module) else { return self.value(module, parameter) };
        let configured = found.passed.and_then(|passed| {
            let last = passed.iter().rfind(|(name, ..)| name == parameter);
            Fact::known(last.map(|(_, value, _)| value.clone())).citing(last.map(|(.., evidence)| evidence.clone()))
        });
        let running = self.value(module, parameter);
        if running.holds(None) { configured } else { configured.or_else(|| running) }
    }

    /// A parameter's running value, or where its module is not loaded the configured one.
    pub fn value(&self, module: &str, parameter: &str) -> Fact<Option<String>> {
        let Some(module) = self.get(module) else {
            return self.module.gap.clone().map_or(Ok(None), Err).into();
        };
        if module.is_loaded.holds(true) {
            return module.running.and_then(|values| {
                values.get(parameter).map_or(Fact::known(None), |value| value.map(|value| Some(value.clone())))
            });
        }
        module
            .is_loaded
            .clone()
            .assume_if_absent(false)
            .and_then(|_| module.configured.map(|values| values.get(parameter).cloned()))
    }
}

/// The story of any module's parameter, watched or not. `effective` is what its stack makes of it, and how that is known.
pub fn explain(
    node: &Node,
    kernel: &Fact<String>,
    devices: &Fact<Vec<String>>,
    (module, parameter): (&str, &str),
    effective: Option<(Fact<String>, &str)>,
) -> Explanation {
    let mut config = Config::read(node, kernel);
    // A capture keeps only the lines about watched modules.
    if node.source.is_excerpt() && !known::is_watched(module) {
        config.lines.add_gap(Some(&Gap::new(Cause::NotCaptured, format!("the configuration of {module}"))));
    }
    Explanation::of(&Settings::of(node, &config, module, &node.names("/sys/module"), devices), parameter, effective)
}

/// The name under which modprobe's configuration knows what a user may call the module.
pub fn canonical_name(module: &str) -> String {
    let name = module.replace('-', "_");
    if name == ko2iblnd::OPA_ALIAS { ko2iblnd::MODULE.into() } else { known::configured_name(&name).into() }
}

fn parameters(settings: &Settings, initramfs: &Initramfs) -> Vec<Parameter> {
    let edited = ko2iblnd::edited_parameters(settings);
    let is_read =
        |key: &&str| settings.of_parameter(key).iter().any(|setting| setting.argument.line.fate == Fate::Read);
    settings
        .parameters()
        .filter(is_read)
        .map(|key| Parameter::of(settings, key, &edited, |file| initramfs.is_stale(&settings.module, file)))
        .collect()
}

fn passed(settings: &Settings) -> Fact<Vec<(String, String, Evidence)>> {
    let mut all: Vec<&Setting> = settings.all().filter(|setting| setting.reaches_kernel()).collect();
    all.sort_by_key(|setting| setting.position);
    let told = |setting: &Setting| (setting.argument.name.clone(), setting.value().into(), setting.argument.evidence());
    let is_settled = Fact::every(settings.parameters().map(|key| settings.winner(key))).uncited();
    settings.config.if_complete(is_settled.map(|_| all.into_iter().map(told).collect()))
}

impl Module {
    fn of(settings: &Settings) -> Self {
        let (name, load, config) = (&settings.module, &settings.load, settings.config);
        let stated = |evidence: Option<Evidence>| match evidence {
            Some(evidence) => Fact::known(true).citing([evidence]),
            None => config.if_complete(Fact::known(false)),
        };
        let refused_by_kernel = config
            .kernel_blacklist
            .contains(name)
            .then(|| Evidence::new(cmdline::PATH, None, format!("module_blacklist={name}")));
        let program = load.install.filter(|_| load.blocked_by.is_none()).and_then(|line| match &line.directive {
            Directive::Install { command, .. } => Some((
                line,
                load::first_command(command)
                    .into_iter()
                    .next()
                    .filter(|word| word.starts_with('/') && !word.contains(['$', '`', '*']))?,
            )),
            _ => None,
        });
        // A node that loads modules has modprobe, whatever a capture of it left out.
        let program = program.filter(|(_, path)| !path.ends_with("/modprobe"));
        let exists = program.as_ref().map_or_else(
            || Fact::undecided(format!("{name} has no install program")),
            |(_, path)| settings.node.exists(path),
        );
        // A line that outlived its package stops nothing.
        let program =
            program.filter(|_| !exists.holds(false) || settings.info().get().is_none_or(|info| info.is_installed));
        // The words of a trailing comment are passed too, but they set nothing.
        let is_prose = |key: &str| {
            settings.of_parameter(key).iter().all(|setting| setting.argument.follows_hash)
                && !parameter::exists(settings, key).holds(true)
        };
        let configured = settings
            .parameters()
            .filter(|key| !is_prose(key))
            .map(|key| settings.configured(key).map(|value| Some((key.to_owned(), value.clone()?))));

        Self {
            passed: passed(settings),
            options: passed(settings).map(|all| {
                all.iter().cloned().map(|(name, value, evidence)| PassedOption { name, value, evidence }).collect()
            }),
            name: name.clone(),
            is_loaded: settings.is_loaded.clone(),
            running: settings.values.clone(),
            configured: config
                .if_complete(Fact::every(configured).map(|pairs| pairs.iter().flatten().cloned().collect())),
            is_blacklisted: stated(config.blacklisting(name).map(syntax::Line::evidence)),
            is_forbidden: stated(refused_by_kernel.or(load.blocked_by.map(syntax::Line::evidence))),
            has_install_program: stated(program.as_ref().map(|(line, _)| line.evidence())),
            install_program_exists: if exists.holds(true) { config.if_complete(exists) } else { exists },
            install_program: program.map(|(_, path)| path).unwrap_or_default(),
        }
    }
}
