//! The locked-memory limits that RDMA programs really run under. limits.conf covers logins only.

use schemars::JsonSchema;
use serde::Serialize;

use crate::fact::{Cause, Fact, List};
use crate::reader::processes::{Named, field};
use crate::reader::{Node, optional};
use crate::text::file_name;

/// Daemons whose limits jobs inherit: Slurm, PBS, Grid Engine and LSF.
pub const JOB_LAUNCHERS: [&str; 4] = ["slurmd", "pbs_mom", "sge_execd", "sbatchd"];
const CAP_IPC_LOCK: u64 = 1 << 14;

/// Processes of one name that have an RDMA device open, or that start jobs.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Process {
    /// The command's name.
    pub name: String,
    /// It is a scheduler's daemon, whose limits jobs inherit.
    pub launches_jobs: bool,
    /// The limit on locked memory binds it, or its jobs: it is finite, and CAP_IPC_LOCK outside a user namespace does not lift it.
    pub memlock_is_limited: Fact<bool>,
    /// That limit, for the process of this name that has the lowest.
    pub memlock_kib: Fact<u64>,
    /// The systemd service that it runs in, or the empty string.
    pub service: Fact<String>,
}

pub fn collect(node: &Node) -> List<Process> {
    let all = node.processes();
    let mut found: List<Process> = List { items: Vec::new(), gap: all.gap.clone() };
    let launches_jobs =
        |process: &&Named| process.name.get().is_some_and(|name| JOB_LAUNCHERS.contains(&name.as_str()));
    let (launchers, others): (Vec<&Named>, Vec<&Named>) = all.items.iter().partition(launches_jobs);
    let users = verbs_users(node, &others);
    found.add_gap(users.gap.as_ref());
    for process in launchers.iter().chain(&users.items) {
        let read = |name: &String| Process::read(node, &process.id, name, launches_jobs(process));
        found.items.extend(process.name.get().map(read));
    }
    // The worst of each name stands for all: a known low limit, then an unknown one.
    found.items.sort_by_key(|process| {
        (
            process.name.clone(),
            process.memlock_is_limited.holds(false),
            process.memlock_kib.get().copied().unwrap_or(u64::MAX),
        )
    });
    for unread in found.items.iter().filter_map(|process| process.memlock_is_limited.gap().cloned()).collect::<Vec<_>>()
    {
        found.add_gap(Some(&unread));
    }
    found.items.dedup_by(|later, first| later.name == first.name);
    found
}

fn verbs_users<'a>(node: &Node, processes: &[&'a Named]) -> List<&'a Named> {
    let folders = Vec::from_iter(processes.iter().map(|process| format!("/proc/{}/fd", process.id)));
    let mut users = List::default();
    for (process, open_files) in processes.iter().zip(node.source.links_in_each(&folders)) {
        let open_files = optional(open_files);
        if users
            .needs(&open_files)
            .into_iter()
            .flatten()
            .flatten()
            .any(|file| file.starts_with("/dev/infiniband/uverbs"))
        {
            users.items.push(*process);
        }
    }
    users
}

/// The kernel honours CAP_IPC_LOCK only in the first user namespace, so root in a rootless container is bound.
fn may_lock_any_amount(node: &Node, id: &str) -> Fact<bool> {
    let status = format!("/proc/{id}/status");
    let capabilities = field(node, &status, "CapEff:", |mask| u64::from_str_radix(mask, 16).ok());
    capabilities.uncited().and_then(|mask| {
        if mask & CAP_IPC_LOCK == 0 {
            return Fact::known(false);
        }
        let is_first_namespace = node.parse(&format!("/proc/{id}/uid_map"), |map| {
            let numbers: Vec<u32> = map.split_whitespace().map(|word| word.parse().ok()).collect::<Option<_>>()?;
            (numbers.len() >= 3).then(|| numbers == [0, 0, u32::MAX])
        });
        // A capture may lack the file. Root is then taken to be real, but another user's capabilities may be a container's.
        let is_uncaptured = is_first_namespace.gap().is_some_and(|gap| gap.cause == Cause::NotCaptured);
        if is_uncaptured && field(node, &status, "Uid:", |user| Some(user != "0")).holds(true) {
            return is_first_namespace;
        }
        // A kernel without user namespaces has no such file.
        is_first_namespace.assume_if_absent(true)
    })
}

impl Process {
    fn read(node: &Node, id: &str, name: &str, launches_jobs: bool) -> Self {
        let soft_limit = |text: &str| {
            if text == "unlimited" { Some(None) } else { text.parse::<u64>().ok().map(Some) }
        };
        let limit = field(node, &format!("/proc/{id}/limits"), "Max locked memory", soft_limit);
        // A launcher runs as root, but its jobs do not.
        let is_exempt = if launches_jobs { Fact::known(false) } else { may_lock_any_amount(node, id) };
        let service = node.required_text(&format!("/proc/{id}/cgroup")).map(|groups| {
            let mut units = groups.lines().filter(|line| line.contains("/system.slice/")).map(file_name);
            units.find(|unit| unit.ends_with(".service")).unwrap_or_default().to_owned()
        });
        Self {
            name: name.to_owned(),
            launches_jobs,
            memlock_is_limited: limit.map(Option::is_some).and(!is_exempt),
            memlock_kib: limit.and_then(|bytes| {
                bytes.map_or_else(|| Fact::undecided(format!("{name} has no limit")), |bytes| Fact::known(bytes / 1024))
            }),
            service,
        }
    }
}
