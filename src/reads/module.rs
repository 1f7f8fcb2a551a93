//! A rule's question whether a kernel module is loaded.

use schemars::JsonSchema;
use serde::Serialize;

use crate::fact::{Cause, Evidence, Fact, Gap};
use crate::reader::inputs::LSMOD;
use crate::reader::{Node, parse_text, required};
use crate::source::Answer;
use crate::subjects::modprobe::canonical_name;
use crate::text::file_name;

const FOLDER: &str = "/sys/module";
const PROC_MODULES: &str = "/proc/modules";
/// The kernel's `MODULE_NAME_LEN`, less the final NUL.
const MAX_NAME_BYTES: usize = 55;

#[derive(Serialize, JsonSchema)]
pub struct ModuleFacts {
    /// The module is loaded, or built into the kernel.
    is_loaded: Fact<bool>,
}

pub fn check(name: &str) -> Result<(), String> {
    let is_name = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
    if is_name && (1..=MAX_NAME_BYTES).contains(&name.len()) {
        return Ok(());
    }
    Err("write one module's name as lsmod shows it, as in nvidia_peermem".into())
}

impl ModuleFacts {
    pub fn read(node: &Node, kernel: &Fact<String>, written: &str) -> Self {
        let name = canonical_name(written);
        let is_loaded = is_listed(node, &name);
        if !is_loaded.holds(false) {
            return Self { is_loaded };
        }
        let is_built_in = is_built_in(node, kernel, &name);
        // Few copies have the list, and without this assumption no module could be found missing in them.
        if is_built_in.is_omitted() {
            let caveat = format!("missing or not captured, so {name} is assumed not to be built in");
            return Self { is_loaded: is_loaded.citing([Evidence::new("modules.builtin", None, caveat)]) };
        }
        Self { is_loaded: if is_built_in.holds(false) { is_loaded } else { is_built_in } }
    }
}

/// Whether /sys/module has it, or on the node from which a tree was copied, had it.
fn is_listed(node: &Node, name: &str) -> Fact<bool> {
    let listing = required(FOLDER, node.source.list(FOLDER)).into_value();
    let names = match listing {
        // Every kernel has entries here, but some sandboxes show the folder without them.
        Ok(names) if names.is_empty() => Err(Gap::new(Cause::Missing, format!("{FOLDER}/* (the folder is empty)"))),
        other => other,
    };
    let names = match names {
        Ok(names) => names,
        Err(gap) => return Fact::unknown(gap).or_else(|| is_in_module_list(node, name)),
    };
    if let Some(found) = names.iter().find(|found| canonical_name(found) == name) {
        return Fact::known(true).citing([Evidence::new(&format!("{FOLDER}/{found}"), None, "loaded")]);
    }
    // Only a capture that was made with such a rule has this answer, and with it the list of built-in modules.
    if let Some(gap) = node.resolve(FOLDER).gap() {
        return Fact::unknown(Gap::new(gap.cause, format!("whether {name} is loaded")));
    }
    let not_loaded = Fact::known(false).citing([Evidence::new(&format!("{FOLDER}/{name}"), None, "not loaded")]);
    // A copied tree does not vouch for what lies below a missing folder. A whole node does.
    if node.exists(&format!("{FOLDER}/{name}/initstate")).holds(false) {
        return not_loaded;
    }
    match is_in_module_list(node, name) {
        answer if !answer.is_omitted() => answer,
        _ if has_module_without_parameters(node, &names) => not_loaded,
        _ => Fact::unknown(Gap::new(Cause::NotCaptured, format!("all of {FOLDER}, or {PROC_MODULES}"))),
    }
}

/// Every kernel has such a module. A tree without one was copied for some parameters' sake, and lacks other modules.
fn has_module_without_parameters(node: &Node, names: &[String]) -> bool {
    names.iter().any(|name| match node.source.list(&format!("{FOLDER}/{name}")) {
        Answer::Content(entries) => !entries.iter().any(|entry| entry == "parameters"),
        _ => false,
    })
}

/// By /proc/modules, or by `lsmod` where a sosreport has only that.
fn is_in_module_list(node: &Node, name: &str) -> Fact<bool> {
    let file = parse_text(PROC_MODULES, node.rule_file(PROC_MODULES), |text| Some(text.to_owned()));
    if file.is_omitted()
        && let Ok(lsmod) = node.output(&LSMOD).into_value()
        // Without its heading, the output is a complaint.
        && lsmod.text.split_whitespace().next() == Some("Module")
    {
        return starts_a_line(name, &lsmod.text, LSMOD.line);
    }
    file.and_then(|text| starts_a_line(name, text, PROC_MODULES))
}

/// procfs's `KernelModules` refuses a line that has only the name, which is all that a capture keeps.
fn starts_a_line(name: &str, list: &str, origin: &str) -> Fact<bool> {
    let is_listed =
        list.lines().filter_map(|line| line.split_whitespace().next()).any(|found| canonical_name(found) == name);
    let state = if is_listed { "loaded" } else { "not loaded" };
    Fact::known(is_listed).citing([Evidence::new(origin, None, format!("{name} is {state}"))])
}

/// A built-in module is in /sys/module only if it has parameters or a version.
fn is_built_in(node: &Node, kernel: &Fact<String>, name: &str) -> Fact<bool> {
    let is_ours = |line: &str| file_name(line).strip_suffix(".ko").is_some_and(|found| canonical_name(found) == name);
    kernel.clone().uncited().and_then(|release| {
        let path = format!("/lib/modules/{release}/modules.builtin");
        required(&path, node.rule_file(&path)).and_then(|list| {
            let is_listed = String::from_utf8_lossy(list).lines().any(is_ours);
            Fact::known(is_listed).citing(is_listed.then(|| Evidence::new(&path, None, format!("{name} is built in"))))
        })
    })
}
