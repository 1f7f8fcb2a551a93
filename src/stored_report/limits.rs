//! Keeps a stored report from filling the memory.

/// Real reports have one value in 18 bytes. Once parsed, a value may take a hundred times the memory that its text does.
const MAX_VALUES: usize = 1_250_000;

/// Refuses JSON with too many values. Call it before parsing.
pub fn check_values(json: &str) -> Result<(), String> {
    if json.len() > MAX_VALUES && memchr::memchr3_iter(b',', b'[', b'{', json.as_bytes()).count() > MAX_VALUES {
        return Err("more than 1,250,000 values".into());
    }
    Ok(())
}
