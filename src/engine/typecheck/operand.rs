//! The types that operators take and give, and those of a fact's parts.

use minijinja::machinery::ast::{BinOpKind, Expr};

use super::mistake::{Checked, mistake};
use crate::engine::schema::{Field, Type};
use crate::engine::syntax::{last_word, literal};
use crate::text::suggestion;

/// An expression with its type. Finding the type once for each use would take time exponential in the nesting.
pub struct Operand<'a, 'source> {
    pub expression: &'a Expr<'source>,
    pub kind: Type,
}

impl Operand<'_, '_> {
    /// `role` says what the expression is in its place, as in "an index".
    pub fn must_be(&self, wanted: &Type, role: &str) -> Checked<()> {
        if self.kind.description() == wanted.description() {
            return Ok(());
        }
        let word = last_word(self.expression);
        let hint = if self.kind == Type::Text && *wanted == Type::Number {
            "; use `| int`, or for versions `is older_than(\"2.10\")`"
        } else {
            ""
        };
        let subject = if word.is_empty() { "this".into() } else { format!("`{word}`") };
        mistake(
            word,
            format!("{role} must be {}, but {subject} is {}{hint}", wanted.description(), self.kind.description()),
        )
    }

    pub fn can_equal(&self, other: &Type) -> Checked<()> {
        is_among_values(other, self.expression)?;
        self.must_be(other, "the other side")
    }
}

fn is_among_values(kind: &Type, expression: &Expr) -> Checked<()> {
    match (kind, literal(expression)) {
        (Type::OneOf(values), Some(value)) if !values.iter().any(|known| known == value) => {
            let near = suggestion(value, values.iter().map(String::as_str));
            mistake(value, format!("\"{value}\" is not one of {}{near}", values.join(", ")))
        }
        _ => Ok(()),
    }
}

/// The type of the operation's result.
pub fn binary(operator: &BinOpKind, left: &Operand, right: &Operand) -> Checked<Type> {
    let both = |kind: Type| left.must_be(&kind, "each side").and(right.must_be(&kind, "each side"));
    match operator {
        BinOpKind::ScAnd | BinOpKind::ScOr => both(Type::Boolean).map(|()| Type::Boolean),
        BinOpKind::Lt | BinOpKind::Lte | BinOpKind::Gt | BinOpKind::Gte => both(Type::Number).map(|()| Type::Boolean),
        BinOpKind::Eq | BinOpKind::Ne => {
            right.can_equal(&left.kind).and(left.can_equal(&right.kind)).map(|()| Type::Boolean)
        }
        BinOpKind::In => match (&right.kind, right.expression) {
            (Type::List(kind), Expr::List(list)) => {
                let item = |expression| Operand { expression, kind: (**kind).clone() };
                list.items.iter().try_for_each(|expression| item(expression).can_equal(&left.kind))
            }
            (Type::List(item), _) => left.can_equal(item),
            (Type::Text | Type::Map(_), _) => left.must_be(&Type::Text, "what is looked for"),
            (other, list) => {
                mistake(last_word(list), format!("`in` needs a list or a text, not {}", other.description()))
            }
        }
        .map(|()| Type::Boolean),
        BinOpKind::Concat => Ok(Type::Text),
        _ => both(Type::Number).map(|()| Type::Number),
    }
}

pub fn field(fields: &[Field], owner: &str, name: &str) -> Checked<Type> {
    let Some(found) = fields.iter().find(|field| field.name == name) else {
        let full = if owner.is_empty() { name.to_owned() } else { format!("{owner}.{name}") };
        let near = suggestion(name, fields.iter().map(|field| field.name.as_str()));
        return mistake(name, format!("there is no fact `{full}`{near}"));
    };
    Ok(found.kind.clone())
}

pub fn member(kind: &Type, owner: &str, name: &str) -> Checked<Type> {
    match kind {
        Type::Map(item) => Ok((**item).clone()),
        Type::Record(fields) => field(fields, owner, name),
        Type::List(_) => {
            mistake(name, format!("`{owner}` is a list; add `each: {owner}` to judge its items one by one"))
        }
        other => mistake(name, format!("`{owner}` is {} and has no `{name}`", other.description())),
    }
}
