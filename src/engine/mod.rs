//! Loads, checks and evaluates YAML rules. It reads nothing from the node and knows nothing of RDMA.

mod action;
mod condition;
mod evaluate;
mod finding;
mod functions;
mod load;
mod logic;
mod nodes;
pub mod placeholders;
pub mod policy;
mod read;
mod rule;
pub mod schema;
pub mod sysctl;
mod texts;
mod typecheck;
mod view;
mod waiver;
mod words;

pub use action::{Action, Kind as ActionKind};
pub use evaluate::{Outcome, Verdict, evaluate};
pub use finding::{Finding, Fix, fold};
pub use load::{Rules, TESTS_FOLDER, is_yaml, top_yaml_files, yaml_files};
pub use placeholders::outline;
pub use read::Read;
pub use rule::{DRAIN, Rule, has_tag};
#[cfg(any(test, feature = "fuzzing"))]
pub use typecheck::Scope;
pub use words::{Severity, TakesEffect, word};
