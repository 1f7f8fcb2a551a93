//! The name under which a line of `qos-ulps` appears among a level's users.

use std::ops::RangeInclusive;

/// As in `SRP with target-port-guid 0x1234`.
pub fn label(protocol: &str, criterion: Option<&str>, ranges: &[RangeInclusive<u64>]) -> String {
    let name = match protocol {
        "default" => "the policy's default".into(),
        "ipoib" => "IPoIB".into(),
        "iser" => "iSER".into(),
        "any" => "traffic".into(),
        other => other.to_uppercase(),
    };
    let (Some(criterion), Some(first)) = (criterion, ranges.first()) else { return name };
    let value = if criterion == "port-num" { first.start().to_string() } else { format!("{:#x}", first.start()) };
    format!(
        "{name} with {criterion} {value}{}",
        if ranges.len() > 1 || first.start() != first.end() { " and more" } else { "" }
    )
}
