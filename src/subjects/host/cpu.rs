//! CPU frequency policy and idle states.

use schemars::JsonSchema;
use serde::Serialize;

use crate::fact::{Cause, Evidence, Fact, Gap, List};
use crate::reader::{Node, garbled};
use crate::source::Observation;
use crate::text::ranges;

const FOLDER: &str = "/sys/devices/system/cpu";
/// What the kernel reports while nobody asks for a limit.
const NO_LATENCY_LIMIT: u32 = 2_000_000_000;

/// Online CPUs that share a frequency policy.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Cpu {
    /// As in `cpu0-15`.
    pub name: String,
    /// Their numbers, as in `0-15`.
    pub list: String,
    /// How many they are.
    pub count: usize,
    /// Linux sets their clock. In a guest, or where the firmware does, it does not.
    pub has_cpufreq: Fact<bool>,
    /// The scaling driver.
    pub driver: Fact<String>,
    /// The driver picks the clock itself, so that `powersave` means "on demand".
    pub driver_is_active: Fact<bool>,
    /// The governor.
    pub governor: Fact<String>,
    /// The energy performance preference, or the empty string where there is none.
    pub energy_preference: Fact<String>,
    /// The clock of the first of them, when it was read.
    pub current_mhz: Fact<u64>,
    /// Its highest clock.
    pub max_mhz: Fact<u64>,
}

pub fn policies(node: &Node) -> List<Cpu> {
    let mut groups: List<(Vec<u64>, Cpu)> = List::default();
    let online = online(node);
    groups.add_gap(online.gap.as_ref());
    let words = |file: &str| {
        let paths = Vec::from_iter(online.items.iter().map(|number| format!("{FOLDER}/cpu{number}/cpufreq/{file}")));
        node.parse_each(&paths, |text| is_word(text).then(|| text.to_owned()))
    };
    let settings =
        words("scaling_driver").into_iter().zip(words("scaling_governor")).zip(words("energy_performance_preference"));
    for (&number, ((driver, governor), preference)) in online.items.iter().zip(settings) {
        let cpu = Cpu::of(node, number, driver, governor, preference);
        match groups.items.iter_mut().find(|(_, first)| first.policy() == cpu.policy()) {
            Some((numbers, _)) => numbers.push(number),
            None => groups.items.push((vec![number], cpu)),
        }
    }
    if groups.items.is_empty() {
        groups.add_gap(Some(&Gap::new(Cause::Missing, format!("{FOLDER}/cpu0"))));
    }
    let named = groups.items.into_iter().map(|(numbers, cpu)| {
        let megahertz = |file: &str| {
            node.number::<u64>(&format!("{FOLDER}/cpu{}/cpufreq/{file}", numbers[0])).map(|kilohertz| kilohertz / 1000)
        };
        let list = ranges(&numbers);
        Cpu {
            name: format!("cpu{list}"),
            list,
            count: numbers.len(),
            current_mhz: megahertz("scaling_cur_freq"),
            max_mhz: megahertz("cpuinfo_max_freq"),
            ..cpu
        }
    });
    List { items: named.collect(), gap: groups.gap }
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
    /// All but what describes a whole group.
    fn of(node: &Node, number: u64, driver: Fact<String>, governor: Fact<String>, preference: Fact<String>) -> Self {
        Self {
            name: String::new(),
            list: String::new(),
            count: 1,
            has_cpufreq: driver
                .map(|_| true)
                .uncited()
                .or_on_any_gap(|| node.exists(&format!("{FOLDER}/cpu{number}/cpufreq"))),
            driver_is_active: driver
                .map(|driver| ["intel_pstate", "amd_pstate_epp"].contains(&driver.replace('-', "_").as_str())),
            governor,
            energy_preference: preference.assume_if_absent(String::new()),
            current_mhz: Fact::known(0),
            max_mhz: Fact::known(0),
            driver,
        }
    }

    fn policy(&self) -> (Option<&bool>, [Option<&String>; 3]) {
        (self.has_cpufreq.get(), [&self.driver, &self.governor, &self.energy_preference].map(Fact::get))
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
    /// The time to wake from it.
    pub deepest_latency_us: Fact<u32>,
    /// A latency request, such as tuned's, keeps CPUs out of that state.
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

/// For all CPUs, and for the first alone. A request blocks deep states while their `disable` stays 0.
fn latency_limits(node: &Node) -> [Fact<u32>; 2] {
    let for_all = node.observe(&Observation::CpuLatencyRequest).and_then(|seen| match seen.text.trim().parse() {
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
