//! Carries a fact's evidence and gap into the rule engine.

use std::sync::Arc;

use minijinja::value::{Object, ObjectRepr, Serde, Value, serializing_for_value};
use serde::{Serialize, Serializer};

use super::evidence::Evidence;
use super::gap::Gap;

/// How a fact or list appears in the tree that rules read.
#[derive(Debug)]
pub struct Traced {
    /// None if unknown. A list with a gap still has the items that were found.
    pub value: Value,
    pub evidence: Vec<Arc<Evidence>>,
    pub gap: Option<Gap>,
}

impl Object for Traced {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Plain
    }
}

/// A plain value or null in JSON, and [`Traced`] for the rule engine.
pub fn serialize_traced<S: Serializer>(
    value: Option<&impl Serialize>,
    evidence: &[Arc<Evidence>],
    gap: Option<&Gap>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    if !serializing_for_value() {
        return value.serialize(serializer);
    }
    Value::from_object(Traced { value: Serde(value).into(), evidence: evidence.to_vec(), gap: gap.cloned() })
        .serialize(serializer)
}
