//! What a node's description tells. It is free text, so these are only conventions.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use super::graph::NodeKind;
use crate::text::nodeset;

/// Parts of the texts that devices have until someone names them.
const FACTORY_WORDS: [&str; 6] =
    ["Mellanox Technologies", "ConnectX", "BlueField", "InfiniHost", "Infiniband HCA", "NVIDIA Corporation"];
const SWITCH_WORDS: [&str; 5] = ["MF0;", "Switch", "Quantum", "Infiniscale", "InfiniScale"];
/// How drivers and udev begin the name of a card.
const CARD_PREFIXES: [&str; 8] = ["mlx4_", "mlx5_", "hca-", "qib", "hfi1_", "mthca", "ibp", "ipath"];

/// Many nodes may have such a description.
pub fn is_generic(description: &str) -> bool {
    let first_word = description.split_whitespace().next().unwrap_or_default();
    nodeset::is_no_name(&nodeset::short_name(first_word).to_ascii_lowercase())
        || FACTORY_WORDS.iter().any(|word| description.contains(word))
}

pub fn suggests_switch(description: &str) -> bool {
    SWITCH_WORDS.iter().any(|word| description.contains(word)) && !is_aggregation_node(description)
}

pub fn is_aggregation_node(description: &str) -> bool {
    description.ends_with("Aggregation Node")
}

/// The host, without its domain, in an adapter's `HOST mlx5_0`, `HOST HCA-1` or `HOST`.
pub fn host_of(description: &str) -> Option<&str> {
    let mut words = description.split_whitespace();
    let host = words.next()?;
    let is_host_name = host.starts_with(|c: char| c.is_ascii_alphanumeric())
        && host.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
    let follows_convention = match (words.next(), words.next()) {
        // A host that has no name yet leaves only the card's.
        (None, _) => !is_card(host),
        (Some(card), None) => card.contains(|c: char| c.is_ascii_digit()),
        (Some(card), Some(_)) => is_card(card),
    };
    (is_host_name && follows_convention && !is_generic(description)).then(|| nodeset::short_name(host))
}

fn is_card(word: &str) -> bool {
    let word = word.to_ascii_lowercase();
    let mut numbers = CARD_PREFIXES.iter().filter_map(|prefix| word.strip_prefix(prefix));
    numbers.any(|number| number.starts_with(|c: char| c.is_ascii_digit()))
}

/// The name and the chip in a managed switch's `MF0;NAME:MODEL/CHIP`. A director's chip is like `L16/U2`.
fn name_and_chip(description: &str) -> Option<(&str, &str)> {
    let (name, hardware) = description.strip_prefix("MF0;")?.rsplit_once(':')?;
    Some((name, hardware.split_once('/')?.1)).filter(|_| !name.trim().is_empty())
}

/// `leaf1` for `MF0;leaf1:MQM8700/U1`, and `core/L16/U2` for a chip of a director.
pub fn short_name(description: &str) -> Cow<'_, str> {
    match name_and_chip(description) {
        Some((name, "U1")) => name.into(),
        Some((name, chip)) => format!("{name}/{chip}").into(),
        None if description.contains("  ") => Vec::from_iter(description.split_whitespace()).join(" ").into(),
        None => description.into(),
    }
}

pub struct Described<'a> {
    pub kind: NodeKind,
    pub description: &'a str,
    /// Tells it from nodes with the same description.
    pub mark: String,
}

pub fn unique_names(nodes: &[Described]) -> Vec<String> {
    let chips = nodes.iter().filter_map(|node| name_and_chip(node.description));
    let with_more_chips: HashSet<&str> = chips.filter(|(_, chip)| *chip != "U1").map(|(name, _)| name).collect();
    let short_names = Vec::from_iter(nodes.iter().map(|node| match name_and_chip(node.description) {
        Some((name, chip)) if with_more_chips.contains(name) => format!("{name}/{chip}").into(),
        _ if node.kind == NodeKind::AggregationNode => "aggregation node".into(),
        _ => short_name(node.description),
    }));
    let mut uses: HashMap<&str, usize> = HashMap::new();
    short_names.iter().for_each(|name| *uses.entry(name).or_default() += 1);
    let mut taken = HashSet::new();
    let mut names = Vec::new();
    for (node, short) in nodes.iter().zip(&short_names) {
        if uses[&**short] == 1 && !short.is_empty() {
            names.push(short.to_string());
            continue;
        }
        let mut name = format!("{short} {}", node.mark).trim_start().to_owned();
        while uses.contains_key(&*name) || !taken.insert(name.clone()) {
            name += &format!(" ({})", names.len());
        }
        names.push(name);
    }
    names
}
