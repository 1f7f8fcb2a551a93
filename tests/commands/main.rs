//! Runs each command but `serve` as a user would.

mod capture;
#[path = "../common/mod.rs"]
mod common;
mod diff;
mod field_reports;
mod fix;
mod fleet;
mod links;
mod live;
mod lustre_captures;
mod manual;
mod nodes;
mod odd_files;
mod opensm;
mod output;
mod outside;
mod page;
mod policy;
mod probe;
mod qos;
mod reads;
mod redaction;
mod results;
mod roots;
mod scale;
mod site;
mod sosreport;
mod stack_limits;
mod stacks;
mod status;
mod writing;
