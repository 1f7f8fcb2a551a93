//! The facts about one module parameter that some line sets.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::Serialize;

use super::known::{self, Adjustment};
use super::settings::{Setting, Settings};
use super::value::{integer, same};
use super::{DROP_IN_NAME, ko2iblnd};
use crate::fact::{Cause, Evidence, Fact, Gap};
use crate::text::{file_name, nearest};

/// A parameter of an RDMA or storage module that modprobe's configuration sets.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Parameter {
    /// As in `ko2iblnd.peer_credits`.
    pub name: String,
    /// The module.
    pub module: String,
    /// The parameter's own name.
    pub key: String,
    /// The module can be loaded, and would be given this parameter.
    pub is_configured: Fact<bool>,
    /// The value that the next load would be given.
    pub configured: Fact<String>,
    /// That value as the kernel reads a number, so `0x20` is 32.
    pub configured_number: Fact<i64>,
    /// The file and line of that value.
    pub configured_at: Fact<String>,
    /// That file was written by a script from `advisor fix`.
    pub is_set_by_fix: Fact<bool>,
    /// The module is loaded and shows this parameter in sysfs.
    pub is_running: Fact<bool>,
    /// The value in /sys/module.
    pub running: Fact<String>,
    /// It can be changed while the module is loaded.
    pub is_writable: Fact<bool>,
    /// The running value is not the configured one, allowing for spelling and the driver's rounding.
    pub differs_from_running: Fact<bool>,
    /// The module is in an initramfs that is older than the configured value's file.
    pub initramfs_is_stale: Fact<bool>,
    /// The module has a parameter of this name.
    pub exists: Fact<bool>,
    /// The closest real name, or the empty string.
    pub nearest_key: String,
    /// The last word that sets it stands after a `#`.
    pub is_after_hash: bool,
    /// It is set only by such words.
    pub is_only_after_hash: bool,
    /// `FILE:LINE (VALUE)` for each other value that the configured one overrides, vendor defaults aside.
    pub overridden: Fact<Vec<String>>,
    /// Each word for this parameter that makes the kernel refuse the module.
    pub invalid: Fact<Vec<String>>,
    /// What the kernel accepts, in words.
    pub expects: Fact<String>,
    /// It is set on an alias that the module is not loaded through.
    pub is_on_unused_alias: Fact<bool>,
    /// That alias as written, or the empty string.
    pub alias: String,
    /// The value on that alias.
    pub alias_value: Fact<String>,
    /// The value on that alias is the configured or the running one anyway.
    pub alias_value_is_in_force: Fact<bool>,
    /// The value is on `ko2iblnd-opa`, and is not the one that Lustre shipped there.
    pub is_edited_opa_value: bool,
}

impl Parameter {
    pub fn of(
        settings: &Settings,
        key: &str,
        edited_opa: &BTreeSet<String>,
        initramfs_is_stale: impl FnOnce(&str) -> Fact<bool>,
    ) -> Self {
        let name = format!("{}.{key}", settings.module);
        let all = settings.of_parameter(key);
        let winner = settings.winner(key);
        let set = |describe: fn(&Setting) -> String| {
            winner.and_then(|winner| {
                winner.map_or_else(
                    || Fact::undecided(format!("{name} is not configured")),
                    |setting| Fact::known(describe(setting)),
                )
            })
        };
        let configured = set(|setting| setting.value().to_owned());
        let running = settings.running(key);
        let differs = differs(settings, key, &configured, &running);
        let on_alias = all.iter().rfind(|setting| setting.is_on_unused_alias());
        let alias_value = on_alias.map_or_else(
            || Fact::undecided(format!("{name} is not set on an alias")),
            |setting| Fact::known(setting.value().to_owned()).citing([setting.argument.evidence()]),
        );
        let equals_alias = |value: &Fact<String>| alias_value.zip(value, |left, right| same(left, right) == Some(true));

        Self {
            is_configured: is_configured(settings, all, &winner),
            configured_number: configured.and_then(|text| {
                let number = integer(text).and_then(|number| i64::try_from(number).ok());
                number.map_or_else(|| Fact::undecided(format!("{name} is not set to a number")), Fact::known)
            }),
            configured_at: set(|setting| setting.argument.line.place()),
            is_set_by_fix: winner.map(|winner| winner.is_some_and(is_fix)),
            is_running: settings.is_in_sysfs(key),
            is_writable: is_writable(settings, key),
            initramfs_is_stale: differs.and_then(|&differs| match winner.get() {
                // The kernel command line needs no rebuild.
                Some(Some(setting)) if differs && setting.argument.line.number.is_some() => {
                    initramfs_is_stale(&setting.argument.line.path)
                }
                _ => Fact::known(false),
            }),
            differs_from_running: differs,
            exists: exists(settings, key),
            nearest_key: nearest_key(settings, key),
            is_after_hash: all
                .iter()
                .rfind(|setting| setting.reaches_kernel())
                .is_some_and(|setting| setting.argument.follows_hash),
            is_only_after_hash: all.iter().all(|setting| setting.argument.follows_hash),
            overridden: winner.and_then(|winner| overridden(all, *winner, edited_opa)),
            invalid: invalid(settings, key, &running),
            expects: known::kind(&settings.module, key)
                .map_or_else(|| Fact::undecided("its type is not known"), |kind| Fact::known(kind.expectation())),
            is_on_unused_alias: if on_alias.is_some() {
                winner.map(|_| true).uncited().because(&alias_value)
            } else {
                settings.config.if_complete(Fact::known(false))
            },
            alias: on_alias
                .and_then(|setting| setting.argument.line.text.split_whitespace().nth(1))
                .unwrap_or_default()
                .to_owned(),
            alias_value_is_in_force: Fact::any([
                winner.and_then(|winner| if winner.is_some() { equals_alias(&configured) } else { Fact::known(false) }),
                equals_alias(&running).assume_if_absent(false),
            ]),
            is_edited_opa_value: edited_opa.contains(key),
            module: settings.module.clone(),
            key: key.to_owned(),
            name,
            configured,
            running,
            alias_value,
        }
    }
}

fn is_configured(settings: &Settings, all: &[Setting], winner: &Fact<Option<&Setting>>) -> Fact<bool> {
    if settings.load.blocked_by.is_some() {
        return Fact::known(false);
    }
    // An unread file can change the value, but not take a line that names the module away.
    match all.iter().rfind(|setting| setting.reaches_kernel()) {
        Some(setting) if winner.gap().is_some_and(|gap| gap.cause != Cause::Undecided) => {
            Fact::known(true).citing([setting.argument.evidence()])
        }
        _ => winner.map(Option::is_some),
    }
}

fn differs(settings: &Settings, key: &str, configured: &Fact<String>, running: &Fact<String>) -> Fact<bool> {
    configured.and_then(|configured| {
        running.and_then(|running| {
            let expected = match known::adjustment(&settings.module, key, configured) {
                Adjustment::Unchanged => configured.clone(),
                Adjustment::To(adjusted) if same(configured, running) != Some(true) => adjusted,
                Adjustment::To(_) | Adjustment::Unpredictable => return Fact::known(false),
            };
            let through_alias = |setting: &&Setting| {
                setting.is_on_unused_alias()
                    && !setting.is_on_opa_alias()
                    && same(setting.value(), running) == Some(true)
            };
            match (same(&expected, running), settings.of_parameter(key).iter().find(through_alias)) {
                (Some(true), _) => Fact::known(false),
                (_, Some(setting)) => Fact::undecided(format!(
                    "the module may have been loaded through the alias at {}",
                    setting.argument.line.place()
                )),
                (Some(false), None) => Fact::known(true),
                (None, None) => {
                    Fact::undecided(format!("only the module can tell whether {configured} means {running}"))
                }
            }
        })
    })
}

fn is_writable(settings: &Settings, key: &str) -> Fact<bool> {
    if settings.module == ko2iblnd::MODULE {
        return Fact::known(ko2iblnd::WRITABLE.contains(&key));
    }
    let path = format!("{}/{key}", settings.folder);
    settings.node.stat(&path).and_then(|stat| {
        stat.is_writable.ok_or_else(|| Gap::new(Cause::NotCaptured, format!("the mode of {path}"))).into()
    })
}

pub fn exists(settings: &Settings, key: &str) -> Fact<bool> {
    let module = &settings.module;
    let in_sysfs = settings.is_in_sysfs(key);
    if in_sysfs.holds(true) || known::is_always_legal(module, key) {
        return Fact::known(true);
    }
    let logged = settings.complaints().and_then(|all| all.calls_unknown(key));
    let is_in_no_release = module == ko2iblnd::MODULE && !ko2iblnd::PARAMETERS.contains(&key);
    match settings.info().get() {
        // The module on disk may be newer than the one that complained.
        Some(info) if info.parameters.contains_key(key) => Fact::known(true),
        Some(info) if info.is_installed => Fact::known(false)
            .citing([Evidence::new(&format!("modinfo {module}"), None, format!("no parameter {key}"))])
            .because(&logged),
        _ if logged.holds(true) => !logged,
        _ if is_in_no_release => Fact::known(false),
        // Every parameter of ko2iblnd shows in sysfs, but a cut-down capture may lack some.
        _ if module == ko2iblnd::MODULE => {
            settings.values.and_then(|values| Fact::known(values.len() < ko2iblnd::MIN_PARAMETERS))
        }
        // Options for a module that this kernel lacks do no harm.
        Some(_) => Fact::known(true),
        // Sysfs omits parameters of mode 0, so it cannot say no.
        None => settings.info().map(|_| true),
    }
}

pub fn nearest_key(settings: &Settings, key: &str) -> String {
    if settings.is_in_sysfs(key).holds(true) {
        return String::new();
    }
    let in_sysfs = settings.values.get().into_iter().flat_map(|values| values.keys());
    let in_file = settings.info().get().into_iter().flat_map(|info| info.parameters.keys());
    let built_in = ko2iblnd::PARAMETERS.iter().copied().filter(|_| settings.module == ko2iblnd::MODULE);
    nearest(key, in_sysfs.chain(in_file).map(String::as_str).chain(built_in).filter(|name| *name != key))
        .unwrap_or_default()
        .to_owned()
}

fn is_fix(setting: &Setting) -> bool {
    file_name(&setting.argument.line.path).contains(&format!("-{DROP_IN_NAME}-"))
}

fn overridden(all: &[Setting], winner: Option<&Setting>, edited_opa: &BTreeSet<String>) -> Fact<Vec<String>> {
    // Words after a `#` have a rule of their own, and a fix overrides on purpose.
    let Some(winner) = winner.filter(|winner| !winner.argument.follows_hash && !is_fix(winner)) else {
        return Fact::known(Vec::new());
    };
    let is_default = |setting: &Setting| {
        let is_shipped_profile = setting.is_on_opa_alias() && !edited_opa.contains(&setting.argument.name);
        is_shipped_profile || ["/lib/", "/usr/lib/"].iter().any(|folder| setting.argument.line.path.starts_with(folder))
    };
    let losers: Vec<&Setting> = all
        .iter()
        .filter(|setting| setting.reaches_kernel() && !setting.argument.follows_hash && !is_default(setting))
        .filter(|setting| same(setting.value(), winner.value()) == Some(false))
        .collect();
    Fact::known(
        losers.iter().map(|setting| format!("{} ({})", setting.argument.line.place(), setting.value())).collect(),
    )
    .citing(losers.iter().map(|setting| setting.argument.evidence()))
}

/// A bad value fails the load even if a later one overrides it.
fn invalid(settings: &Settings, key: &str, running: &Fact<String>) -> Fact<Vec<String>> {
    let passed = settings.of_parameter(key).iter().filter(|setting| setting.reaches_kernel());
    let words = passed.map(|Setting { argument, .. }| {
        let value = argument.value.as_deref();
        let is_refused = is_refused(settings, key, value, running);
        let word = value.map_or_else(|| key.to_owned(), |value| format!("{key}={value}"));
        match is_refused.value() {
            Ok(true) => Fact::known(Some(word)).citing([argument.evidence()]).because(&is_refused),
            other => other.map(|_| None).into(),
        }
    });
    Fact::every(words).map(|words| words.iter().flatten().cloned().collect())
}

fn is_refused(settings: &Settings, key: &str, value: Option<&str>, running: &Fact<String>) -> Fact<bool> {
    let module = &settings.module;
    let is_running = value.zip(running.get()).is_some_and(|(value, running)| value == running);
    if is_running || known::is_always_legal(module, key) || exists(settings, key).holds(false) {
        return Fact::known(false);
    }
    let kind = known::kind(module, key).map(Fact::known).unwrap_or_else(|| {
        let has_own_parser = || Fact::undecided(format!("only {module} itself can tell which values {key} takes"));
        settings
            .info()
            .and_then(|info| info.parameters.get(key).copied().flatten().map_or_else(has_own_parser, Fact::known))
    });
    let complaint = || settings.complaints().and_then(|all| all.calls_invalid(key, value.unwrap_or_default()));
    match kind.value() {
        Ok(kind) if kind.accepts(value) => Fact::known(false),
        Ok(_) => Fact::known(true).because(&complaint()),
        Err(_) if settings.info().get().is_some_and(|info| !info.is_installed) => Fact::known(false),
        // Another spelling of what runs was evidently accepted.
        Err(_) if running.get().is_some_and(|running| same(value.unwrap_or("1"), running) == Some(true)) => {
            Fact::known(false)
        }
        Err(gap) => Fact::unknown(gap).or(complaint()),
    }
}
