//! A list so long that copying it for the rule engine would cost more than all the rest.

use std::fmt::Debug;
use std::sync::Arc;

use minijinja::value::{Enumerator, Object, ObjectRepr, Serde, Value, serializing_for_value};
use serde::{Serialize, Serializer};

use super::list::List;
use super::traced::Traced;

/// Like a [`List`], but an item is copied only when a rule reads it.
#[derive(Debug)]
pub struct LongList<T>(Arc<List<T>>);

impl<T> From<List<T>> for LongList<T> {
    fn from(list: List<T>) -> Self {
        Self(Arc::new(list))
    }
}

impl<T: Debug + Serialize + Send + Sync + 'static> Object for List<T> {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Seq
    }

    fn get_value(self: &Arc<Self>, index: &Value) -> Option<Value> {
        Some(Serde(self.items.get(index.as_usize()?)?).into())
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Seq(self.items.len())
    }
}

impl<T: Debug + Serialize + Send + Sync + 'static> Serialize for LongList<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !serializing_for_value() || self.0.items.is_empty() {
            return self.0.serialize(serializer);
        }
        let value = Value::from_dyn_object(self.0.clone());
        Value::from_object(Traced { value, evidence: Vec::new(), gap: self.0.gap.clone() }).serialize(serializer)
    }
}
