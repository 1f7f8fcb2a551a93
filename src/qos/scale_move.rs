//! Which of the wanted levels Storage Scale could use, and the `verbsPorts` for that.

use super::want::Want;
use crate::facts::Facts;
use crate::subjects::hca::Fabric;
use crate::subjects::opensm::User;
use crate::subjects::storage::scale::Entry;

pub struct ScaleMove {
    pub level: u8,
    /// Scale has that level already, so the others that it has were chosen on purpose.
    keeps_own_levels: bool,
}

impl ScaleMove {
    /// `None` if no level above 0 is wanted, or if Scale has one of its own and the wanted ones are other users'.
    pub fn towards(wanted: &[Want], users: &[User]) -> Option<Self> {
        let raised = || wanted.iter().map(|want| want.service_level).filter(|&level| level > 0);
        let is_own = |level: &u8| users.iter().any(|user| user.is_scale() && user.level.holds(*level));
        let is_free = |level: &u8| !users.iter().any(|user| user.level.holds(*level));
        let shared = raised().next().filter(|_| !(1..16).any(|level| is_own(&level)));
        let level = raised().find(is_own).or(raised().find(is_free)).or(shared)?;
        Some(Self { level, keeps_own_levels: is_own(&level) })
    }

    /// The node's list with the level put in. Without one, the ports are left for the administrator to name.
    pub fn verbs_ports(&self, facts: &Facts) -> String {
        let scale = &facts.storage.scale;
        let is_roce = |entry: &Entry| {
            let name = format!("{}/{}", entry.device, entry.port);
            facts.port.items.iter().any(|port| port.link.name == name && port.link.fabric.holds(Fabric::Roce))
        };
        let kept_level = |word: &String| {
            let port = scale.scale_port.items.iter().find(|port| port.name == *word)?;
            port.service_level.get().copied().filter(|&level| level > 0 && self.keeps_own_levels)
        };
        let with_level = |word: &String| match Entry::parse(word) {
            Ok(entry) if !is_roce(&entry) => entry.at(kept_level(word).unwrap_or(self.level)),
            _ => word.clone(),
        };
        let words: Vec<String> = scale.scale.verbs_ports.get().into_iter().flatten().map(with_level).collect();
        if words.is_empty() { format!("DEVICE/PORT/FABRIC/{}", self.level) } else { words.join(" ") }
    }
}
