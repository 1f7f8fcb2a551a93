//! Runs a rule's cases: constructed nodes with a few raw files changed, and the outcome to expect.

mod case_file;
mod constructed_fabric;
mod expectation;
mod fabric;
mod fleet;
mod node;
mod setting;
mod verdicts;

pub use expectation::CaseResult;
pub use fabric::run as run_fabric;
pub use fleet::run as run_fleet;
#[cfg(any(test, fuzzing))]
pub use node::cases;
pub use node::run;
pub use setting::run as run_setting;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::load_rules;
    use crate::engine::{RuleKind, Rules};

    #[test]
    fn every_built_in_rule_has_its_three_cases_and_passes_them() {
        let (rules, fleet_rules) = (load_rules(&[]).unwrap(), crate::fleet::rules::load_from(&[], &[]).unwrap());
        let of_nodes = rules.iter().map(|rule| (&rule.id, run(rule, &rules)));
        let of_fleets = fleet_rules.iter().map(|rule| (&rule.id, run_fleet(rule)));
        let fabric_rules = Rules::load(RuleKind::Fabric, Default::default(), crate::fabric::VOCABULARY).unwrap();
        let of_fabrics = fabric_rules.iter().map(|rule| (&rule.id, run_fabric(rule, &fabric_rules)));
        let settings = crate::tune::Settings::load(Default::default()).unwrap();
        let of_settings = settings.iter().map(|setting| (&setting.id, run_setting(setting, &settings)));
        let (mut failures, mut ids) = (Vec::new(), Vec::new());
        for (id, results) in of_nodes.chain(of_fleets).chain(of_fabrics).chain(of_settings) {
            for result in results.unwrap_or_else(|error| panic!("{error}")) {
                failures.extend(result.failure.map(|failure| format!("{id}: {}: {failure}", result.name)));
            }
            ids.push(id.as_str());
        }
        assert!(failures.is_empty(), "{}", failures.join("\n"));
        for (id, _) in case_file::BUILT_IN {
            assert!(ids.contains(id), "{id} has tests but no rule");
        }
    }
}
