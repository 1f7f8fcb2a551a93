//! Random trees with random faults. `FABRIC_SEEDS=100-199` tries others.

use std::collections::BTreeSet;

use super::dice::Dice;
use super::faults::{Kind, Planted};
use super::tools::Tools;
use super::tree::{Plan, Tree, guid, id};
use super::verdict::{items, mistakes, text, traced};

/// The file, and the command that makes it.
const TOPOLOGIES: [(&str, &str); 4] = [
    ("discovered", "ibnetdiscover"),
    ("ports", "ibnetdiscover --ports"),
    ("links", "iblinkinfo"),
    ("lines", "iblinkinfo --line"),
];
const OTHER_OUTPUTS: [(&str, &str); 3] = [("tables", "dump_fts"), ("manager", "sminfo"), ("groups", "saquery -g")];
const SEEDS: [u64; 2] = [1, 18];

fn seeds() -> std::ops::RangeInclusive<u64> {
    let Ok(range) = std::env::var("FABRIC_SEEDS") else { return SEEDS[0]..=SEEDS[1] };
    let (first, last) = range.split_once('-').expect("FABRIC_SEEDS is FIRST-LAST");
    first.parse().unwrap()..=last.parse().unwrap()
}

/// Every sixth has no fault.
fn planted(seed: u64, levels: usize) -> (Planted, Dice) {
    let mut dice = Dice::new(seed * 10 + levels as u64);
    let tree = Tree::new(Plan::random(&mut dice, levels));
    let count = if seed.is_multiple_of(6) { 0 } else { dice.roll(1..=8) };
    let kinds = Vec::from_iter((0..count).map(|_| dice.pick(&Kind::ALL)));
    (Planted::new(tree, &kinds, &mut dice), dice)
}

/// Each form of the topology alone, and then all of them.
fn sets_of_files(planted: &Planted) -> Vec<Vec<&'static str>> {
    let mut sets = Vec::from(TOPOLOGIES.map(|(name, _)| vec![name, "tables"]));
    // OpenSM wrote these before any host fell silent.
    if planted.cables_with(&[Kind::SilentHost]).is_empty() {
        sets.push(vec!["opensm-subnet.lst", "opensm-lfts.dump"]);
    }
    sets.push(BTreeSet::from_iter(sets.concat()).into_iter().collect());
    sets
}

fn mistakes_on(planted: &Planted, dice: &mut Dice) -> Vec<String> {
    let Planted { tree, script, .. } = planted;
    let mut tools = Tools::start(tree, &[]);
    tools.save_readings(script);
    for (name, command) in TOPOLOGIES.into_iter().chain(OTHER_OUTPUTS) {
        tools.save(name, command);
    }
    tools.save_managers_files();
    let has_fallen_back = !tools.simulator.manager_log().contains(&format!("{} tables configured", tree.plan.engine));

    let (sets, adapters) = (sets_of_files(planted), planted.live_adapters());
    let mut pairs = Vec::new();
    for _ in &sets {
        let from = dice.pick(&adapters);
        let to = dice.pick(&Vec::from_iter(adapters.iter().copied().filter(|&other| other != from)));
        pairs.extend([[from, to], [to, from]]);
    }
    let traces = tools.trace(tree, &pairs);

    let mut all = Vec::new();
    for (at, files) in sets.iter().enumerate() {
        let ([from, to], there_and_back) = (pairs[2 * at].map(|adapter| tree.host(adapter)), &traces[2 * at..][..2]);
        let arguments =
            [files, &["before", "after", "manager", "groups", "opensm.log", "--path", from, to][..]].concat();
        let report = tools.report(&arguments);
        let mut consequences = Vec::from_iter(has_fallen_back.then_some("fabric-engine-fallback"));
        if tree.plan.seems_below_its_best() && files.iter().any(|file| ["links", "lines"].contains(file)) {
            consequences.push("fabric-links-slower-as-group");
        }
        let mut found = mistakes(planted, &report, &consequences);
        if traced(&report) != there_and_back {
            found.push(format!("ibtracert's path is {there_and_back:?}, and not {:?}", traced(&report)));
        }
        if !found.is_empty() {
            let command = format!("cd {} && advisor fabric {}", tools.keep_files(), arguments.join(" "));
            all.push(format!("{command}\n  {}", found.join("\n  ")));
        }
    }
    all
}

fn finds_what_is_planted(levels: usize) {
    let mut all = Vec::new();
    for seed in seeds() {
        let (planted, mut dice) = planted(seed, levels);
        all.extend(mistakes_on(&planted, &mut dice).into_iter().map(|mistake| format!("seed {seed}: {mistake}")));
    }
    assert!(all.is_empty(), "{}", all.join("\n"));
}

#[test]
fn two_levels_give_just_the_planted_faults_and_the_paths_of_ibtracert() {
    finds_what_is_planted(2);
}

#[test]
fn three_levels_give_just_the_planted_faults_and_the_paths_of_ibtracert() {
    finds_what_is_planted(3);
}

#[test]
fn the_seeds_plant_each_kind_of_fault_at_both_depths_and_break_ftree() {
    for levels in [2, 3] {
        let fabrics = Vec::from_iter((SEEDS[0]..=SEEDS[1]).map(|seed| planted(seed, levels).0));
        for kind in Kind::ALL {
            let times: usize = fabrics.iter().map(|planted| planted.cables_with(&[kind]).len()).sum();
            assert!(times >= 3, "{kind:?} is planted {times} times on {levels} levels");
        }
        let lacks_cable = |planted: &Planted| !planted.cables_with(&[Kind::Missing]).is_empty();
        assert!(fabrics.iter().any(|planted| planted.tree.plan.engine == "ftree" && lacks_cable(planted)));
    }
}

/// OpenSM never finishes a sweep with a duplicate, so the second adapter joins a fabric that is up.
#[test]
fn a_duplicate_guid_is_one_finding_that_names_both_switch_ports() {
    for levels in [2, 3] {
        let tree = Tree::new(Plan::random(&mut Dice::new(1), levels));
        let hosts = Vec::from_iter((0..tree.cables.len()).filter(|&cable| tree.level_of(cable) == 0));
        let [first, second] = [hosts[1], hosts[hosts.len() - 1]].map(|cable| &tree.cables[cable]);
        let (copy, original) = (id(second.lower.node), guid(first.lower.node));
        let mut tools = Tools::start(&tree, &[format!("Unlink \"{copy}\"[1]")]);
        tools.simulator.console(&[
            format!("Guid \"{copy}\" {original:#x}"),
            format!("Guid \"{copy}\"[1] {:#x}", original + 1),
            format!("ReLink \"{copy}\"[1]"),
        ]);
        tools.simulator.wait_for_log("Paths are:");
        tools.manager = None;
        tools.save_managers_files();
        for (name, command) in TOPOLOGIES {
            tools.save(name, command);
            let report = tools.report(&[name, "opensm.log"]);
            let [finding] = items(&report["findings"]) else {
                panic!("{}/{name}: {}", tools.keep_files(), report["findings"])
            };
            assert_eq!(finding["rule"], "fabric-duplicate-guid");
            for cable in [first, second] {
                assert!(text(&finding["summary"]).contains(&tree.port_label(cable.upper)), "{name}: {finding}");
            }
        }
    }
}
