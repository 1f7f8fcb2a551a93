//! CPU frequency policy and idle states.

use schemars::JsonSchema;
use serde::Serialize;

use super::inputs;
use crate::fact::{Cause, Evidence, Fact, Gap, List};
use crate::reader::{Node, garbled};
use crate::text::ranges;

const FOLDER: &str = "/sys/devices/system/cpu";
/// What the kernel reports while nobody asks for a limit.
const NO_LATENCY_LIMIT: u32 = 2_000_000_000;

/// Online CPUs that share a frequency policy.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Cpu {
    /// The group's name, as in `cpu0-15`.
    pub name: String,
    /// The numbers of the CPUs, as in `0-15`.
    pub list: String,
    /// How many CPUs the group has.
    pub count: usize,
    /// Linux sets the clock of these CPUs. It does not in a guest, or where the firmware sets it.
    pub has_cpufreq: Fact<bool>,
    /// The scaling driver.
    pub driver: Fact<String>,
    /// The driver picks the clock itself, so that `powersave` means "on demand".
    pub driver_is_active: Fact<bool>,
    /// The frequency governor.
    pub governor: Fact<String>,
    /// The energy performance preference, or the empty string where there is none.
    pub energy_preference: Fact<String>,
    /// The clock of the group's first CPU, at the time of the check.
    pub current_mhz: Fact<u64>,
    /// The highest clock of the group's first CPU.
    pub max_mhz: Fact<u64>,
}

/// One CPU's frequency settings.
struct Policy {
    has_cpufreq: Fact<bool>,
    driver: Fact<String>,
    governor: Fact<String>,
    energy_preference: Fact<String>,
}

impl Policy {
    /// The policy of each of these CPUs.
    fn read_each(node: &Node, numbers: &[u64]) -> Vec<Self> {
        let setting_of_each = |file: &str| {
            let paths = Vec::from_iter(numbers.iter().map(|number| format!("{FOLDER}/cpu{number}/cpufreq/{file}")));
            node.parse_each(&paths, |text| is_word(text).then(|| text.to_owned()))
        };
        let drivers = setting_of_each("scaling_driver");
        let governors = setting_of_each("scaling_governor");
        let preferences = setting_of_each("energy_performance_preference");
        let mut policies = Vec::new();
        for (index, number) in numbers.iter().enumerate() {
            let has_folder = || node.exists(&format!("{FOLDER}/cpu{number}/cpufreq"));
            policies.push(Self {
                has_cpufreq: drivers[index].map(|_| true).uncited().or_on_any_gap(has_folder),
                driver: drivers[index].clone(),
                governor: governors[index].clone(),
                energy_preference: preferences[index].clone().assume_if_absent(String::new()),
            });
        }
        policies
    }

    fn is_same_as(&self, other: &Self) -> bool {
        self.has_cpufreq.get() == other.has_cpufreq.get()
            && self.driver.get() == other.driver.get()
            && self.governor.get() == other.governor.get()
            && self.energy_preference.get() == other.energy_preference.get()
    }
}

/// The online CPUs, grouped by their frequency policy.
pub fn policies(node: &Node) -> List<Cpu> {
    let online = online(node);
    let mut groups: Vec<(Policy, Vec<u64>)> = Vec::new();
    for (policy, &number) in Policy::read_each(node, &online.items).into_iter().zip(&online.items) {
        match groups.iter_mut().find(|(shared, _)| shared.is_same_as(&policy)) {
            Some((_, numbers)) => numbers.push(number),
            None => groups.push((policy, vec![number])),
        }
    }
    let items = groups.into_iter().map(|(policy, numbers)| Cpu::of(node, policy, &numbers)).collect();
    let mut cpus = List { items, gap: online.gap };
    if cpus.items.is_empty() {
        cpus.add_gap(Some(&Gap::new(Cause::Missing, format!("{FOLDER}/cpu0"))));
    }
    cpus
}

fn online(node: &Node) -> List<u64> {
    let mut online = List::default();
    let names = node.names(FOLDER);
    let numbers: Vec<u64> =
        online.needs(&names).into_iter().flatten().filter_map(|name| name.strip_prefix("cpu")?.parse().ok()).collect();
    let paths = Vec::from_iter(numbers.iter().map(|number| format!("{FOLDER}/cpu{number}/online")));
    for (number, state) in numbers.into_iter().zip(node.parse_each(&paths, |text| text.parse::<u8>().ok())) {
        // The boot CPU has no `online`.
        if online.needs(&state.is(1).assume_if_absent(true)) == Some(&true) {
            online.items.push(number);
        }
    }
    online
}

impl Cpu {
    fn of(node: &Node, Policy { has_cpufreq, driver, governor, energy_preference }: Policy, numbers: &[u64]) -> Self {
        let megahertz = |file: &str| {
            node.number::<u64>(&format!("{FOLDER}/cpu{}/cpufreq/{file}", numbers[0])).map(|kilohertz| kilohertz / 1000)
        };
        let list = ranges(numbers);
        Self {
            name: format!("cpu{list}"),
            list,
            count: numbers.len(),
            has_cpufreq,
            driver_is_active: driver
                .map(|driver| ["intel_pstate", "amd_pstate_epp"].contains(&driver.replace('-', "_").as_str())),
            driver,
            governor,
            energy_preference,
            current_mhz: megahertz("scaling_cur_freq"),
            max_mhz: megahertz("cpuinfo_max_freq"),
        }
    }
}

fn is_word(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte))
}

/// The idle states of the first CPU, which is taken to stand for all.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Idle {
    /// Linux chooses the idle states.
    pub has_states: Fact<bool>,
    /// The deepest state that is not disabled.
    pub deepest_state: Fact<String>,
    /// The time that a CPU takes to wake from the deepest enabled state.
    pub deepest_latency_us: Fact<u32>,
    /// A latency request, such as tuned's, keeps CPUs out of the deepest enabled state.
    pub is_held_awake: Fact<bool>,
}

impl Idle {
    pub fn read(node: &Node) -> Self {
        let folder = format!("{FOLDER}/cpu0/cpuidle");
        let states = node
            .names(&folder)
            .map(|names| names.iter().filter(|name| name.starts_with("state")).cloned().collect::<Vec<_>>());
        let enabled = states.and_then(|states| {
            Fact::every(states.iter().map(|state| {
                let is_enabled = node.number::<u8>(&format!("{folder}/{state}/disable")).is(0).assume_if_absent(true);
                let latency = node.number::<u32>(&format!("{folder}/{state}/latency"));
                is_enabled
                    .zip(&latency, |&is_enabled, &microseconds| is_enabled.then(|| (microseconds, state.clone())))
                    .uncited()
            }))
        });
        let deepest = enabled.and_then(|enabled| match enabled.iter().flatten().max() {
            Some((latency, state)) => Fact::known((*latency, state.clone())).citing([Evidence::new(
                &format!("{folder}/{state}/latency"),
                None,
                latency.to_string(),
            )]),
            None => Fact::undecided("no idle state is enabled"),
        });
        let latency = deepest.map(|(latency, _)| *latency);
        Self {
            has_states: enabled.map(|enabled| enabled.iter().any(Option::is_some)),
            deepest_state: deepest.and_then(|(_, state)| node.required_line(&format!("{folder}/{state}/name"))),
            is_held_awake: latency.clone().uncited().and_then(|&latency| {
                latency_limits(node)
                    .into_iter()
                    .map(|limit| limit.map(|&limit| limit < latency))
                    .fold(Fact::known(false), Fact::or)
            }),
            deepest_latency_us: latency,
        }
    }
}

/// The wake-up latencies that were requested for all CPUs, and for the first alone. A request keeps CPUs out of slower
/// idle states although their `disable` files stay 0.
fn latency_limits(node: &Node) -> [Fact<u32>; 2] {
    let for_all = node.output(&inputs::CPU_LATENCY_REQUEST).and_then(|seen| match seen.text.trim().parse() {
        Ok(NO_LATENCY_LIMIT) => {
            Fact::known(NO_LATENCY_LIMIT).citing([Evidence::new(&seen.origin, None, "no limit requested")])
        }
        Ok(limit) => Fact::known(limit).citing([Evidence::new(&seen.origin, None, limit.to_string())]),
        Err(_) => garbled(&seen.origin, &seen.text),
    });
    let for_one = node.parse(&format!("{FOLDER}/cpu0/power/pm_qos_resume_latency_us"), |text| match text {
        "n/a" => Some(0),
        "0" => Some(NO_LATENCY_LIMIT),
        limit => limit.parse().ok(),
    });
    [for_all, for_one.assume_if_absent(NO_LATENCY_LIMIT).uncited()]
}
