//! A fact as a fleet rule names it: `hca.firmware` of the item at hand, or `module.lnet.running.accept_port`.

use serde::Serialize;
use serde_json::Value;

use crate::engine::schema::{Field, Type};
use crate::text::json::at;
use crate::text::json::items;
use crate::text::suggestion;

#[derive(Serialize)]
#[serde(transparent)]
pub struct FactName {
    pub written: String,
    #[serde(skip)]
    kind: Type,
    /// The first name, which is that of a list or a group.
    #[serde(skip)]
    top: String,
    #[serde(skip)]
    start: Start,
    /// The names that lead from `start` to the fact.
    #[serde(skip)]
    path: String,
}

enum Start {
    /// The item of the rule's `each`.
    Item,
    /// The item of this name in another list.
    Named(String),
    Group,
}

fn field<'a>(fields: &'a [Field], name: &str, written: &str) -> Result<&'a Type, String> {
    let near = || suggestion(name, fields.iter().map(|field| field.name.as_str()));
    let found = fields.iter().find(|field| field.name == name);
    found.map(|field| &field.kind).ok_or_else(|| format!("`{written}`: there is no fact `{name}`{}", near()))
}

impl FactName {
    /// A misspelt name would otherwise be unknown on every node.
    pub fn checked(written: &str, each: Option<&str>, facts: &[Field]) -> Result<Self, String> {
        let mut names = written.split('.');
        let top = names.next().unwrap_or_default();
        let (start, mut kind) = match field(facts, top, written)? {
            Type::List(item) if each == Some(top) => (Start::Item, &**item),
            Type::List(item) => (Start::Named(names.next().unwrap_or_default().into()), &**item),
            kind => (Start::Group, kind),
        };
        let path = Vec::from_iter(names);
        if path.is_empty() && matches!(start, Start::Named(_)) {
            return Err(format!("`{written}`: add `each: {top}`, or name one item, as in `{top}.NAME.FACT`"));
        }
        for name in &path {
            kind = match kind {
                Type::Record(fields) => field(fields, name, written)?,
                Type::Map(value) => value,
                _ => return Err(format!("`{written}`: {} has no part `{name}`", kind.description())),
            };
        }
        let single = if let Type::List(item) = kind { item } else { kind };
        if matches!(single, Type::Record(_) | Type::Map(_)) {
            return Err(format!("`{written}` is a group of facts; name one of them"));
        }
        Ok(Self { written: written.into(), kind: kind.clone(), top: top.into(), start, path: path.join(".") })
    }

    /// What must be kept of a report.
    pub fn needs(&self) -> impl Iterator<Item = String> {
        let name = matches!(self.start, Start::Named(_)).then(|| format!("{}.name", self.top));
        name.into_iter().chain([format!("{}.{}", self.top, self.path)])
    }

    /// Null if unknown.
    pub fn read<'a>(&self, facts: &'a Value, item: &'a Value) -> &'a Value {
        let start = match &self.start {
            Start::Item => item,
            Start::Named(name) => items(&facts[&self.top]).find(|item| item["name"] == *name).unwrap_or(&Value::Null),
            Start::Group => &facts[&self.top],
        };
        at(start, &self.path)
    }

    /// Whether the fact can have this value at all.
    pub fn admits(&self, value: &Value) -> Result<(), String> {
        let (fits, wanted) = match &self.kind {
            Type::Boolean => (value.is_boolean(), "true or false".into()),
            Type::Number => (value.is_number(), "a number".into()),
            Type::OneOf(words) => (words.iter().any(|word| value == word), format!("one of {}", words.join(", "))),
            // YAML reads a bare 2.10 as 2.1.
            _ => (value.is_string() || value.is_i64(), "a text in quotes".into()),
        };
        if fits { Ok(()) } else { Err(format!("`{}` is {wanted}, not {value}", self.written)) }
    }
}
