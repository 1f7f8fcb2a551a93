//! Finds the configuration behind a value in effect, which tells an edit from a change that nobody asked for.

use serde_json::Value;

use super::row::Row;
use super::table::item_fact;
use crate::text::json::items;

/// A fact as it is compared and shown. `None` if it is unknown.
pub fn as_text(value: &Value) -> Option<String> {
    match value {
        Value::Null => None,
        Value::String(text) => Some(text.clone()),
        Value::Number(number) => number.as_f64().map(|number| number.to_string()),
        Value::Array(all) if all.is_empty() => Some("none".into()),
        Value::Array(_) => Some(texts(value)?.join(" ")),
        other => Some(other.to_string()),
    }
}

fn texts(list: &Value) -> Option<Vec<String>> {
    Some(list.as_array()?.iter().filter_map(as_text).collect())
}

/// The empty string if nothing configures the row's fact for this item, and `None` if that is unknown.
pub fn behind(row: &Row, item: &Value, facts: &Value) -> Option<String> {
    match row.list() {
        "ipoib" => of_ipoib(item, row.path()),
        "srp_host" => of_srp_host(item, row.path(), facts),
        "lnet_interface" => of_lnet_interface(item, facts),
        _ => None,
    }
}

fn of_ipoib(ipoib: &Value, setting: &str) -> Option<String> {
    if item_fact(ipoib, &format!("ipoib.saved.has_{setting}")) == false {
        return Some(String::new());
    }
    as_text(item_fact(ipoib, &format!("ipoib.saved.{setting}")))
}

fn of_srp_host(host: &Value, setting: &str, facts: &Value) -> Option<String> {
    let mut options = texts(item_fact(host, "srp_host.configured_options"))?;
    // The options of the module set the size of the scatter/gather table too.
    if setting == "sg_tablesize"
        && let Some(module) = items(&facts["module"]).find(|module| module["name"] == "ib_srp")
    {
        for (key, value) in item_fact(module, "module.configured").as_object().into_iter().flatten() {
            options.extend(as_text(value).map(|value| format!("{key}={value}")));
        }
    }
    Some(options.join(","))
}

/// The interface's own tunables, or else the options of ko2iblnd.
fn of_lnet_interface(interface: &Value, facts: &Value) -> Option<String> {
    let named = |name: &Value| items(&facts["o2ib_tuning"]).find(|tuning| tuning["name"] == *name);
    let tuning = named(&interface["name"]).or_else(|| named(&"ko2iblnd".into()))?;
    Some(texts(item_fact(tuning, "o2ib_tuning.written"))?.join(" "))
}
