//! Loads, checks and evaluates YAML rules and settings. It reads nothing from the node and knows nothing of RDMA.

mod action;
mod arithmetic;
mod condition;
mod evaluate;
mod expectation;
mod filtered;
mod finding;
mod functions;
mod judge;
mod logic;
mod nodes;
pub mod pattern;
mod placeholders;
pub mod policy;
mod read;
mod rule;
mod rule_files;
mod rules;
pub mod schema;
mod setting;
mod syntax;
pub mod sysctl;
mod tags;
mod texts;
mod typecheck;
mod verdict;
mod view;
mod waiver;
mod words;

pub use action::{Action, Kind as ActionKind};
pub use evaluate::{BeyondFacts, NODE, evaluate, reads_of};
pub use filtered::{FilteredList, OtherKey, Sought, looks_for_names};
pub use finding::{Finding, Fix, fold};
pub use placeholders::with_placeholders;
pub use read::Read;
pub use rule::Rule;
pub use rule_files::{RuleFile, RuleFolders, RuleKind, TESTS_FOLDER, is_yaml, yaml_files};
pub use rules::{Rules, Vocabulary};
pub use setting::{ROLE, Setting, SettingOutcome, Suggestion, TUNE, fold_suggestions, load_settings, suggest};
pub use tags::{DRAIN, has_tag, is_selected, refuse_unknown_tags};
pub use texts::Texts;
#[cfg(any(test, fuzzing))]
pub use typecheck::{Scope, check_template};
pub use verdict::{Outcome, Verdict};
pub use words::{Basis, Severity, TakesEffect, word};
