//! Compares nodes: one over time, and many across a fleet.

pub mod facts;
pub mod status;

/// Real reports have one in 18 bytes. Each may take a hundred times the memory that its text does.
const MAX_VALUES: usize = 1_250_000;

/// To be asked of a stored report before it is parsed.
pub fn check_values(json: &str) -> Result<(), String> {
    if json.len() > MAX_VALUES && memchr::memchr3_iter(b',', b'[', b'{', json.as_bytes()).count() > MAX_VALUES {
        return Err("more than 1,250,000 values".into());
    }
    Ok(())
}
