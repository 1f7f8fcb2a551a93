//! Runs each page's code blocks in order, in one sandbox.

use regex::{Regex, escape};
use serde_yaml::Value;

use super::page::{Block, Page};
use super::sandbox::Sandbox;

fn run(page: &Page) -> Result<(), String> {
    let sandbox = Sandbox::new();
    let mut rule = None;
    for block in &page.blocks {
        let outcome = match block.language.as_str() {
            "yaml" if block.mark.is_empty() => load(&sandbox, &block.text, &mut rule),
            _ => run_commands(&sandbox, block),
        };
        outcome.map_err(|cause| format!("{}:{}: {cause}", page.path, block.line))?;
    }
    rule.map_or(Ok(()), |rule| Err(format!("{}: {} has no cases", page.path, rule.id)))
}

/// A rule whose cases are still to come.
struct Rule {
    id: String,
    folder: &'static str,
    test: &'static str,
}

/// Its keys tell what it is.
fn load(sandbox: &Sandbox, text: &str, rule: &mut Option<Rule>) -> Result<(), String> {
    let yaml: Value = serde_yaml::from_str(text).map_err(|cause| cause.to_string())?;
    let command = match (rule.take(), yaml["id"].as_str()) {
        (Some(Rule { id, folder, test }), _) => {
            sandbox.write(&format!("{folder}/tests/{id}.yaml"), text);
            format!("advisor {test} --rules {folder}")
        }
        (None, Some(id)) => {
            let (folder, test) =
                if yaml["same"].is_null() { ("site-rules", "rules test") } else { ("fleet.d", "fleet --test-rules") };
            sandbox.write(&format!("{folder}/{id}.yaml"), text);
            *rule = Some(Rule { id: id.into(), folder, test });
            return Ok(());
        }
        (None, None) => {
            let (config, waivers) = if yaml.is_sequence() { ("waivers: [waivers.d]", text) } else { (text, "") };
            sandbox.write("advisor.yaml", config);
            sandbox.write("waivers.d/site.yaml", waivers);
            "advisor check --config advisor.yaml".into()
        }
    };
    sandbox.run(&command).map(drop)
}

fn run_commands(sandbox: &Sandbox, block: &Block) -> Result<(), String> {
    let is_run = match block.mark.split_once(": ") {
        None if block.mark.is_empty() => true,
        Some(("not run", _reason)) => false,
        Some(("node", manifest)) => {
            sandbox.replace_node(&manifest.replace("; ", "\n"));
            true
        }
        _ => return Err(format!("the mark `{}` means nothing", block.mark)),
    };
    if !is_run {
        return Ok(());
    }
    for (line, shown) in block.commands().ok_or("an example is `sh`, `yaml`, or `console` that starts with `$ `")? {
        let printed = sandbox.run(line).map_err(|cause| format!("{line}: {cause}"))?;
        if shown.is_some_and(|shown| !matches(shown, &printed)) {
            return Err(format!("{line}: it prints\n{printed}"));
        }
    }
    Ok(())
}

/// `...` stands for any lines, or within a line for any text.
fn matches(shown: &str, printed: &str) -> bool {
    let line = |line: &str| match line {
        "..." => r"(.*\n)*".to_owned(),
        _ => Vec::from_iter(line.split("...").map(escape)).join(".*") + r" *\n",
    };
    Regex::new(&format!("^{}$", String::from_iter(shown.lines().map(line)))).unwrap().is_match(printed)
}

#[test]
fn every_example_works_as_shown() {
    let pages = Vec::from_iter(Page::all().into_iter().filter(|page| !page.blocks.is_empty()));
    assert!(pages.len() >= 10, "the examples were not found");
    let failures = Vec::from_iter(pages.iter().filter_map(|page| run(page).err()));
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn an_example_that_is_wrong_or_not_understood_fails() {
    let rule = "```yaml\n{id: a, severity: info, when: host.is_guest, summary: b}\n```\n";
    for (markdown, complaint) in [
        ("```console\n$ advisor demo\n...\nAll is well.\n...\n```", "it prints"),
        ("```console\n$ advisor demo\nThis is a constructed ...\n```", "it prints"),
        ("```sh\nadvisor explain no-such-rule\n```", "there is no rule"),
        ("```sh\nsudo no-such-program\n```", "not found"),
        ("```sh\nadvisor serve --config none\n```", "needs the real machine"),
        ("```sh\nless /dev/null\n```", "a path of this machine"),
        ("<!-- not run -->\n```sh\nadvisor demo\n```", "means nothing"),
        ("```python\nprint()\n```", "an example is"),
        ("    advisor demo", "an example is"),
        ("```yaml\nfail_in: never\n```", "fail_in"),
        ("```yaml\n- {rule: no-such-rule, reason: a}\n```", "there is no rule"),
        (rule, "has no cases"),
        (&format!("{rule}```yaml\n{{base: vm, cases: [{{name: c, expect: pass}}]}}\n```"), "FAILED"),
    ] {
        let failure = run(&Page::parse("planted", markdown)).expect_err(markdown);
        assert!(failure.contains(complaint), "{markdown}: {failure}");
    }
}
