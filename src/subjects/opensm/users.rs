//! Who sends on which service level.

use std::collections::HashSet;

use crate::fact::{Fact, List};
use crate::subjects::storage::scale::{self, ScaleFacts};

/// Something that sends on a service level.
#[derive(Clone, Debug)]
pub struct User {
    pub name: String,
    pub level: Fact<u8>,
    pub is_storage: bool,
    /// Nothing else may choose its level.
    pub is_certain: bool,
}

impl User {
    pub fn is_scale(&self) -> bool {
        self.name.starts_with(scale::STACK.name)
    }
}

/// Storage Scale chooses a level for each of its InfiniBand ports itself, in `verbsPorts`.
pub fn with_scale(mut users: List<User>, scale: &ScaleFacts) -> List<User> {
    users.add_gap(scale.scale_port.gap.as_ref());
    for port in &scale.scale_port.items {
        if users.needs(&port.is_infiniband) == Some(&true) && users.needs(&port.service_level).is_some() {
            let name = format!("{} on {}", scale::STACK.name, port.port.get().unwrap_or(&port.name));
            let level = port.service_level.clone();
            users.items.push(User { name, level, is_storage: true, is_certain: port.is_level_certain });
        }
    }
    users
}

/// Level 0 is always in use: it is what a program gets that asks for none.
pub fn levels_in_use(users: &[User]) -> Vec<u8> {
    (0..16).filter(|&level| level == 0 || users.iter().any(|user| user.level.holds(level))).collect()
}

pub fn users_of_level(users: &[User], level: u8) -> Fact<Vec<String>> {
    let mut names = if level == 0 { vec!["all that set no level".to_owned()] } else { Vec::new() };
    let (mut cited, mut seen) = (Fact::known(()), HashSet::new());
    for user in users.iter().filter(|user| user.level.holds(level)) {
        if seen.insert(&user.name) {
            names.push(user.name.clone());
            cited = cited.because(&user.level);
        }
    }
    cited.map(|()| names)
}
