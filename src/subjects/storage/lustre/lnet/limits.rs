//! What a card allows one connection: by `ibv_devinfo`, and by what ko2iblnd has logged.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use super::inputs::{COMPLETION_QUEUE_REFUSED, DEPTH_CUT, QUEUE_PAIR_REFUSED, USES_FAST_REGISTRATION, USES_FMR};
use super::syntax::is_same_network;
use crate::fact::{Evidence, Fact};
use crate::source::Observed;
use crate::subjects::hca::inputs::VERBS_DEVICES;
use crate::subjects::hca::{Driver, Hca};
use crate::subjects::traffic::Context;

/// mlx5 builds its send queue from blocks of this size.
const MLX5_BLOCK_BYTES: i64 = 64;
const MLX5_REQUEST_BYTES: i64 = 132;
const MLX5_SCATTER_ENTRY_BYTES: i64 = 16;
/// An mlx5 driver that reports this `max_qp_wr` or more counts blocks. Newer ones report a quarter of the blocks.
const MLX5_FEWEST_BLOCKS: i64 = 16_384;

pub struct Limits<'a> {
    context: &'a Context<'a>,
    devinfo: OnceCell<Fact<Observed>>,
    log: OnceCell<Log>,
    logs_fast_registration: OnceCell<Fact<bool>>,
}

/// A number from the kernel log, with its line.
pub struct Logged {
    pub number: i64,
    line: Evidence,
}

impl Logged {
    pub fn fact(&self) -> Fact<i64> {
        Fact::known(self.number).citing([self.line.clone()])
    }
}

/// The sizes that ko2iblnd could not get. It is empty where the kernel log cannot be read.
#[derive(Default)]
pub struct Log {
    /// The greatest depth that each network's connections were cut to. Want of memory can cut single ones further.
    cut_to: BTreeMap<String, Logged>,
    /// The least depth at which a queue pair was refused.
    pub refused_depth: Option<Logged>,
    /// The fewest entries of a completion queue that were refused.
    pub refused_completions: Option<Logged>,
}

fn number_after(line: &str, text: &str) -> Option<i64> {
    leading_number(line.split_once(text)?.1)
}

fn leading_number(text: &str) -> Option<i64> {
    let digits = text.split(|c: char| !c.is_ascii_digit()).next()?;
    digits.parse::<i32>().ok().map(i64::from)
}

impl Log {
    fn add(&mut self, line: &Evidence) {
        let text = line.value.as_str();
        let keep_least = |least: &mut Option<Logged>, number: Option<i64>| {
            if let Some(number) = number.filter(|number| least.as_ref().is_none_or(|least| *number <= least.number)) {
                *least = Some(Logged { number, line: line.clone() });
            }
        };
        if let Some(sizes) = DEPTH_CUT.rest_of(text) {
            let peer = text.strip_suffix(sizes).unwrap_or(text);
            let network = peer.rsplit_once('@').and_then(|(_, rest)| rest.split(' ').next()).unwrap_or_default();
            let greatest = self.cut_to.get(network).map_or(0, |depth| depth.number);
            if let Some(depth) = number_after(sizes, " to ").filter(|depth| *depth >= greatest) {
                self.cut_to.insert(network.to_owned(), Logged { number: depth, line: line.clone() });
            }
        } else if QUEUE_PAIR_REFUSED.rest_of(text).is_some() {
            // A connection posts two receives for each credit, and two more.
            keep_least(&mut self.refused_depth, number_after(text, "recv_wr: ").map(|receives| (receives - 2) / 2));
        } else if text.contains("CQEs: -22") {
            keep_least(&mut self.refused_completions, COMPLETION_QUEUE_REFUSED.rest_of(text).and_then(leading_number));
        }
    }

    /// The least depth that connections were cut to, on any network but `others`.
    pub fn depth(&self, others: &[&str]) -> Option<&Logged> {
        let is_ours = |network: &str| !others.iter().any(|other| is_same_network(other, network));
        self.cut_to.iter().filter(|(network, _)| is_ours(network)).map(|(_, cut)| cut).min_by_key(|depth| depth.number)
    }
}

impl<'a> Limits<'a> {
    pub fn new(context: &'a Context<'a>) -> Self {
        Self { context, devinfo: OnceCell::new(), log: OnceCell::new(), logs_fast_registration: OnceCell::new() }
    }

    pub fn log(&self) -> &Log {
        self.log.get_or_init(|| {
            let found = self.context.node.logged_lines(&[DEPTH_CUT, QUEUE_PAIR_REFUSED, COMPLETION_QUEUE_REFUSED]);
            let mut log = Log::default();
            found.get().into_iter().flat_map(|found| found.lines()).for_each(|line| log.add(line));
            log
        })
    }

    /// A limit by its name in `ibv_devinfo -v`.
    pub fn shown(&self, hca: &Hca, name: &str) -> Fact<i64> {
        let seen = self.devinfo.get_or_init(|| self.context.node.output(&VERBS_DEVICES));
        let shown = seen.and_then(|seen| {
            let is_heading = |line: &&str| line.trim_start().starts_with("hca_id:");
            let lines = seen
                .text
                .lines()
                .skip_while(|line| !is_heading(line) || line.split_whitespace().nth(1) != Some(&hca.name));
            let mut own = lines.skip(1).take_while(|line| !is_heading(line));
            match own.find_map(|line| line.trim().strip_prefix(name)?.strip_prefix(':')?.trim().parse::<i32>().ok()) {
                Some(limit) => Fact::known(limit.into()).citing([Evidence::new(
                    &seen.origin,
                    None,
                    format!("{} {name}: {limit}", hca.name),
                )]),
                None => Fact::undecided(format!("{} does not show the {name} of {}", seen.origin, hca.name)),
            }
        });
        // Soft-RoCE's limits are constants in the kernel, and the one on work requests was once far lower.
        let is_recent_rxe = hca.driver.holds(Driver::Rxe) && self.context.host.kernel_is_before("6.1").holds(false);
        if shown.get().is_some() || !is_recent_rxe {
            return shown;
        }
        let limit = if name == "max_cqe" { 32_767 } else { 1 << 20 };
        Fact::known(limit).citing([Evidence::new(
            hca.path("").trim_end_matches('/'),
            None,
            format!("Soft-RoCE has {name} {limit}"),
        )])
    }

    /// The work requests that a send queue of ko2iblnd's really holds. On mlx5 each takes several blocks.
    pub fn usable_requests(&self, hca: &Hca) -> Fact<i64> {
        let is_mlx5 = hca.driver.is(Driver::Mlx5).uncited();
        self.shown(hca, "max_qp_wr").zip(&is_mlx5, |&shown, &is_mlx5| {
            if !is_mlx5 {
                return shown;
            }
            let blocks = if shown >= MLX5_FEWEST_BLOCKS { shown } else { 4 * shown };
            let bytes = MLX5_REQUEST_BYTES + MLX5_SCATTER_ENTRY_BYTES * self.scatter_entries();
            shown.min(blocks / ((bytes + MLX5_BLOCK_BYTES - 1) / MLX5_BLOCK_BYTES))
        })
    }

    fn scatter_entries(&self) -> i64 {
        let option = self.context.modules.next_value("ko2iblnd", "wrq_sge");
        let entries = option.get().and_then(|text| text.as_ref()?.parse::<u8>().ok());
        entries.unwrap_or(2).into()
    }

    /// mlx5 has no FMR, nor has any card from Linux 5.8. Under an older version only the log tells.
    pub fn uses_fast_registration(&self, cards: &Fact<Vec<&Hca>>) -> Fact<bool> {
        let lacks_fmr = |hca: &&Hca| hca.driver.map(|driver| matches!(driver, Driver::Mlx5 | Driver::Rxe));
        let by_hardware = (!self.context.host.kernel_is_before("5.8"))
            .or(cards.and_then(|cards| Fact::any(cards.iter().map(lacks_fmr))));
        if by_hardware.holds(true) {
            return Fact::known(true);
        }
        let node = self.context.node;
        let logged = self.logs_fast_registration.get_or_init(|| match () {
            () if node.has_logged(&USES_FAST_REGISTRATION).holds(true) => Fact::known(true),
            () if node.has_logged(&USES_FMR).holds(true) => Fact::known(false),
            () => Fact::undecided("the kernel log does not say whether LNet uses FMR or FastReg"),
        });
        logged.clone()
    }
}
