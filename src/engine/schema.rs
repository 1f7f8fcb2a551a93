//! The types of the facts, as rules see them.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::Value;

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    Boolean,
    Number,
    Text,
    OneOf(Vec<String>),
    List(Box<Type>),
    /// Any text is a key.
    Map(Box<Type>),
    Record(Vec<Field>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub name: String,
    pub about: String,
    pub kind: Type,
}

impl Field {
    /// A field without a description.
    pub fn new(name: &str, kind: Type) -> Self {
        Self { name: name.into(), about: String::new(), kind }
    }
}

/// The top-level fields of a type.
pub fn of<T: JsonSchema>() -> Vec<Field> {
    let settings = SchemaSettings::default().for_serialize().with(|settings| settings.inline_subschemas = true);
    fields(settings.into_generator().into_root_schema_for::<T>().as_value())
}

/// The facts, and the same again under `baseline`.
pub fn with_baseline(mut all: Vec<Field>) -> Vec<Field> {
    let earlier = all.iter().cloned().chain([Field::new("exists", Type::Boolean)]).collect();
    all.push(Field::new("baseline", Type::Record(earlier)));
    all
}

fn fields(schema: &Value) -> Vec<Field> {
    let field = |(name, schema): (&String, &Value)| {
        let about = schema["description"].as_str().or(schema["items"]["description"].as_str()).unwrap_or_default();
        Field { name: name.clone(), about: about.replace('\n', " "), kind: Type::of(schema) }
    };
    schema["properties"].as_object().into_iter().flatten().map(field).collect()
}

impl Type {
    fn of(schema: &Value) -> Self {
        if let Some(values) = schema["enum"].as_array() {
            return Self::OneOf(values.iter().filter_map(Value::as_str).map(str::to_owned).collect());
        }
        // A fact that may be unknown has the type `[T, "null"]`.
        match schema["type"].as_str().or(schema["type"][0].as_str()) {
            Some("boolean") => Self::Boolean,
            Some("integer" | "number") => Self::Number,
            Some("array") => Self::List(Self::of(&schema["items"]).into()),
            Some("object") if schema["additionalProperties"].is_object() => {
                Self::Map(Self::of(&schema["additionalProperties"]).into())
            }
            Some("object") => Self::Record(fields(schema)),
            _ => Self::Text,
        }
    }

    /// With its article, for messages.
    pub fn description(&self) -> &'static str {
        match self {
            Self::Boolean => "true or false",
            Self::Number => "a number",
            Self::Text | Self::OneOf(_) => "a text",
            Self::List(_) => "a list",
            Self::Map(_) | Self::Record(_) => "a group of facts",
        }
    }
}
