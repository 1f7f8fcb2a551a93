//! What `modprobe NAME` would do, step by step, leaving out the dependencies in modules.dep.

use std::cell::Cell;
use std::collections::HashSet;

use super::config::Config;
use super::syntax::{Directive, Line, underscores};
use crate::text::fnmatch;

/// One module to insert, or one install command to run in its place.
#[derive(Debug)]
pub struct Step<'a> {
    pub module: String,
    pub install: Option<&'a Line>,
    /// In the order in which they are passed.
    pub options: Vec<&'a Line>,
}

/// A module as kmod tracks it: once by name, and once more for each alias that led to it.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Target {
    module: String,
    alias: Option<String>,
}

/// Each lookup takes a pass over all lines. A real load needs a handful.
const MAX_LOOKUPS: usize = 256;

pub struct Modprobe<'a, 'b> {
    config: &'a Config,
    is_installed: &'b dyn Fn(&str) -> bool,
    lookups: Cell<usize>,
}

impl<'a, 'b> Modprobe<'a, 'b> {
    pub fn new(config: &'a Config, is_installed: &'b dyn Fn(&str) -> bool) -> Self {
        Self { config, is_installed, lookups: Cell::new(0) }
    }

    /// Aliases and softdeps led to too many names, so the plans are incomplete.
    pub fn hit_limit(&self) -> bool {
        self.lookups.get() > MAX_LOOKUPS
    }

    /// Returns whether the total is still within the limit.
    fn count_lookups(&self, lookups: usize) -> bool {
        self.lookups.set(self.lookups.get() + lookups);
        !self.hit_limit()
    }

    /// `ignore_install` is modprobe's `-i`, which skips the named module's softdeps too.
    pub fn plan(&self, name: &str, ignore_install: bool) -> Vec<Step<'a>> {
        let mut steps = Vec::new();
        for target in self.look_up(name) {
            // The blacklist stops a load through an alias, and no other.
            if target.alias.is_some() && self.config.blacklisting(&target.module).is_some() {
                continue;
            }
            if ignore_install {
                steps.push(self.step(&target, true));
            } else {
                self.visit(&target, &mut HashSet::new(), &mut steps);
            }
        }
        steps
    }

    /// Aliases shadow real modules. All that match are loaded, and they do not chain.
    fn look_up(&self, name: &str) -> Vec<Target> {
        let Some(name) = underscores(name).filter(|_| self.count_lookups(1)) else { return Vec::new() };
        let aliased = self.config.active().filter_map(|line| match &line.directive {
            Directive::Alias { pattern, module } if fnmatch(pattern, &name) => {
                Some(Target { module: module.replace('-', "_"), alias: Some(pattern.clone()) })
            }
            _ => None,
        });
        let mut targets: Vec<Target> = aliased.collect();
        if !self.count_lookups(targets.len()) {
            return Vec::new();
        }
        let has_command = || {
            let mut lines = self.config.active();
            lines.any(|line| matches!(&line.directive, Directive::Install { pattern, .. } | Directive::Remove { pattern } if *pattern == name))
        };
        if targets.is_empty() && ((self.is_installed)(&name) || has_command()) {
            targets.push(Target { module: name, alias: None });
        }
        targets
    }

    fn visit(&self, target: &Target, visited: &mut HashSet<Target>, steps: &mut Vec<Step<'a>>) {
        if self.hit_limit() || !visited.insert(target.clone()) {
            return;
        }
        let softdeps = self.config.active().find_map(|line| match &line.directive {
            Directive::Softdep { pattern, pre, post } if fnmatch(pattern, &target.module) => Some([pre, post]),
            _ => None,
        });
        let [pre, post] = softdeps.map_or_else(Default::default, |lists| {
            lists.map(|names| names.iter().flat_map(|name| self.look_up(name)).collect::<Vec<_>>())
        });
        for dependency in &pre {
            self.visit(dependency, visited, steps);
        }
        // A softdep that resolves cancels the install command.
        steps.push(self.step(target, !pre.is_empty() || !post.is_empty()));
        for dependency in &post {
            self.visit(dependency, visited, steps);
        }
    }

    fn step(&self, target: &Target, ignore_install: bool) -> Step<'a> {
        let installs = |matches: &dyn Fn(&str) -> bool| {
            self.config
                .active()
                .find(|line| matches!(&line.directive, Directive::Install { pattern, .. } if matches(pattern)))
        };
        // A name that is no module was found by its own install line, which an earlier glob does not displace.
        let own = installs(&|pattern| pattern == target.module)
            .filter(|_| target.alias.is_none() && !(self.is_installed)(&target.module));
        let install = own.or_else(|| installs(&|pattern| fnmatch(pattern, &target.module)));
        let is_named = |name: &String| *name == target.module || Some(name) == target.alias.as_ref();
        Step {
            module: target.module.clone(),
            install: install.filter(|_| !ignore_install),
            options: self
                .config
                .active()
                .filter(|line| matches!(&line.directive, Directive::Options { module, .. } if is_named(module)))
                .collect(),
        }
    }
}
