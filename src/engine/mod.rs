//! Loads, checks and evaluates YAML rules. It reads nothing from the node and knows nothing of RDMA.

mod action;
mod condition;
mod evaluate;
mod finding;
mod functions;
mod load;
mod logic;
pub mod placeholders;
pub mod policy;
mod rule;
pub mod schema;
mod typecheck;
mod view;

pub use action::{Action, Kind as ActionKind};
pub use evaluate::{Outcome, Verdict, evaluate};
pub use finding::{Finding, Fix, fold};
pub use load::{Rules, TESTS_FOLDER, is_yaml, top_yaml_files, yaml_files};
pub use placeholders::outline;
pub use rule::{DRAIN, Rule, Severity, TakesEffect, has_tag};
#[cfg(any(test, feature = "fuzzing"))]
pub use typecheck::Scope;
