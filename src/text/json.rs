//! Reads JSON whose shape may differ from ours, such as the facts of a stored report.

use serde_json::Value;

/// The items of a list; none if it is null or no list.
pub fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// The value at a dotted path; null where there is none.
pub fn at<'a>(value: &'a Value, path: &str) -> &'a Value {
    path.split('.').fold(value, |value, name| &value[name])
}
