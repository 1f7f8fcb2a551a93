//! The facts of a stored report, which may have passed through other tools.

use std::sync::LazyLock;

use serde_json::Value;

use crate::engine::schema::Type;
use crate::text::excerpt;

static FACTS: LazyLock<Type> = LazyLock::new(|| Type::Record(crate::facts::schema()));

/// Turns back the numbers and booleans that a template has quoted. The error names a fact whose text is neither.
pub fn restore_types(facts: &mut Value) -> Result<(), String> {
    restore(facts, &FACTS).map_err(|cause| format!("facts{cause}"))
}

fn restore(value: &mut Value, kind: &Type) -> Result<(), String> {
    let within = |name: &str, cause: String| format!(".{name}{cause}");
    match (&mut *value, kind) {
        (Value::String(text), Type::Number | Type::Boolean) => {
            let is_right =
                |parsed: &Value| if *kind == Type::Number { parsed.is_number() } else { parsed.is_boolean() };
            let parsed = serde_json::from_str(&text.to_lowercase()).ok().filter(is_right);
            *value = parsed.ok_or_else(|| format!(" is {:?}, not {}", excerpt(text, 40), kind.description()))?;
        }
        (Value::Array(items), Type::List(kind)) => items.iter_mut().try_for_each(|item| restore(item, kind))?,
        (Value::Object(entries), Type::Map(kind)) => {
            for (name, entry) in entries {
                restore(entry, kind).map_err(|cause| within(name, cause))?;
            }
        }
        (Value::Object(entries), Type::Record(fields)) => {
            for field in fields {
                if let Some(entry) = entries.get_mut(&field.name) {
                    restore(entry, &field.kind).map_err(|cause| within(&field.name, cause))?;
                }
            }
        }
        _ => {}
    }
    Ok(())
}
