//! Checks conditions and templates against the facts' types when a rule loads.
//!
//! A misspelt name or value would otherwise make a rule that quietly never fires.
//! What cannot be checked is rejected.

use std::cell::Cell;

use minijinja::machinery::ast::{BinOpKind, CallArg, CompareOpKind, Expr, Stmt, UnaryOpKind};
use minijinja::machinery::{Token, parse, parse_expr, tokenize};
use minijinja::value::ValueKind;

use super::functions::regex;
use super::schema::{Field, Type};
use crate::text::{compare_versions, suggestion};

#[derive(Debug)]
pub struct Mistake {
    /// The offending word, by which its line is found; may be empty.
    pub word: String,
    pub cause: String,
}

type Checked<T = Type> = Result<T, Mistake>;

fn mistake<T>(word: &str, cause: impl Into<String>) -> Checked<T> {
    Err(Mistake { word: word.to_owned(), cause: cause.into() })
}

const FILTERS: [&str; 17] = [
    "abs",
    "first",
    "float",
    "int",
    "join",
    "last",
    "length",
    "list",
    "lower",
    "map",
    "max",
    "min",
    "rejectattr",
    "round",
    "selectattr",
    "sum",
    "upper",
];
const TESTS: [&str; 5] = ["endingwith", "known", "matching", "older_than", "startingwith"];
/// The parser recurses on operators without a limit. Lists of values may be as long as they like.
const MAX_WORDS: usize = 1000;
/// So does the compiler, and a chain such as `a or b or c` nests.
const MAX_DEPTH: usize = 256;

#[derive(Clone)]
pub struct Scope {
    names: Vec<Field>,
    in_template: bool,
    depth: Cell<usize>,
}

/// An expression with its type. Finding the type once for each use would take time exponential in the nesting.
struct Operand<'a, 'source> {
    expression: &'a Expr<'source>,
    kind: Type,
}

impl Scope {
    /// `each` names a list, and then stands for one of its items.
    pub fn new(facts: &[Field], each: Option<&str>) -> Checked<Self> {
        let mut scope = Self { names: facts.to_vec(), in_template: false, depth: Cell::new(0) };
        if let Some(each) = each {
            let lists = || facts.iter().filter(|field| matches!(field.kind, Type::List(_)));
            let Some(Type::List(item)) = lists().find(|field| field.name == each).map(|field| &field.kind) else {
                let names: Vec<&str> = lists().map(|field| field.name.as_str()).collect();
                return mistake(each, format!("`each` cannot be `{each}`; it is one of {}", names.join(", ")));
            };
            scope.bind(each, item);
        }
        Ok(scope)
    }

    pub fn bind(&mut self, name: &str, kind: &Type) {
        self.names.insert(0, Field { name: name.to_owned(), about: String::new(), kind: kind.clone() });
    }

    pub fn check_condition(&self, source: &str) -> Checked<()> {
        if source.trim_start().starts_with("{{") {
            return mistake("{{", "write a condition without `{{ }}`");
        }
        check_length(source, true)?;
        self.expect(&parse_expr(source).or_else(|error| syntax_error(source, &error))?, &Type::Boolean, "a condition")
    }

    pub fn check_template(&self, source: &str) -> Checked<()> {
        check_length(source, false)?;
        let scope = Self { in_template: true, ..self.clone() };
        scope.statements(&[parse(source, "", Default::default()).or_else(|error| syntax_error(source, &error))?])
    }

    fn statements(&self, statements: &[Stmt]) -> Checked<()> {
        statements.iter().try_for_each(|statement| self.deeper(|| self.statement(statement)))
    }

    fn deeper<T>(&self, check: impl FnOnce() -> Checked<T>) -> Checked<T> {
        let depth = self.depth.replace(self.depth.get() + 1);
        let outcome =
            if depth < MAX_DEPTH { check() } else { mistake("", "it nests or chains more than 256 operations") };
        self.depth.set(depth);
        outcome
    }

    fn statement(&self, statement: &Stmt) -> Checked<()> {
        match statement {
            Stmt::Template(template) => self.statements(&template.children),
            Stmt::EmitRaw(_) => Ok(()),
            Stmt::EmitExpr(emit) => match self.type_of(&emit.expr)? {
                kind @ (Type::List(_) | Type::Map(_) | Type::Record(_)) => mistake(
                    last_word(&emit.expr),
                    format!(
                        "`{}` is {}; print a part of it, or use `| join`",
                        last_word(&emit.expr),
                        kind.description()
                    ),
                ),
                _ => Ok(()),
            },
            Stmt::IfCond(branch) => {
                self.type_of(&branch.expr)?;
                self.statements(&branch.true_body).and(self.statements(&branch.false_body))
            }
            Stmt::ForLoop(each) if each.filter_expr.is_none() => {
                let (Expr::Var(name), Type::List(item)) = (&each.target, self.type_of(&each.iter)?) else {
                    return mistake("for", "`for` takes one name and a list");
                };
                let mut inner = self.clone();
                inner.bind(name.id, &item);
                inner.statements(&each.body).and(self.statements(&each.else_body))
            }
            _ => mistake("{%", "only `if` and a plain `for` can be used in a rule's text"),
        }
    }

    fn expect(&self, expression: &Expr, wanted: &Type, role: &str) -> Checked<()> {
        self.operand(expression)?.must_be(wanted, role)
    }

    fn operand<'a, 'source>(&self, expression: &'a Expr<'source>) -> Checked<Operand<'a, 'source>> {
        Ok(Operand { expression, kind: self.type_of(expression)? })
    }

    fn type_of(&self, expression: &Expr) -> Checked {
        self.deeper(|| self.type_by_parts(expression))
    }

    fn type_by_parts(&self, expression: &Expr) -> Checked {
        match expression {
            Expr::Var(variable) => field(&self.names, "", variable.id),
            Expr::GetAttr(access) => member(&self.type_of(&access.expr)?, last_word(&access.expr), access.name),
            Expr::GetItem(access) => match self.type_of(&access.expr)? {
                Type::List(item) => self.expect(&access.subscript_expr, &Type::Number, "an index").map(|()| *item),
                Type::Map(item) => self.expect(&access.subscript_expr, &Type::Text, "a key").map(|()| *item),
                other => member(&other, last_word(&access.expr), literal(&access.subscript_expr).unwrap_or_default()),
            },
            Expr::Const(constant) => match constant.value.kind() {
                ValueKind::Bool => Ok(Type::Boolean),
                ValueKind::Number => Ok(Type::Number),
                ValueKind::String => Ok(Type::Text),
                _ => mistake("none", "`none` cannot be used: a missing fact makes the rule unknown by itself"),
            },
            Expr::List(list) => match list.items.split_first() {
                Some((first, rest)) => {
                    let kind = self.type_of(first)?;
                    rest.iter().try_for_each(|item| self.expect(item, &kind, "each item"))?;
                    Ok(Type::List(kind.into()))
                }
                None => mistake("[]", "instead of an empty list, use `| length == 0`"),
            },
            Expr::UnaryOp(operation) => {
                let kind = if matches!(operation.op, UnaryOpKind::Not) { Type::Boolean } else { Type::Number };
                self.expect(&operation.expr, &kind, "the operand").map(|()| kind)
            }
            Expr::BinOp(operation) => {
                binary(&operation.op, &self.operand(&operation.left)?, &self.operand(&operation.right)?)
            }
            Expr::Compare(chain) => {
                let mut left = self.operand(&chain.expr)?;
                for link in &chain.ops {
                    let operator = match link.op {
                        CompareOpKind::Eq | CompareOpKind::Ne => BinOpKind::Eq,
                        CompareOpKind::In | CompareOpKind::NotIn => BinOpKind::In,
                        _ => BinOpKind::Lt,
                    };
                    let right = self.operand(&link.expr)?;
                    binary(&operator, &left, &right)?;
                    left = right;
                }
                Ok(Type::Boolean)
            }
            Expr::IfExpr(choice) => {
                self.expect(&choice.test_expr, &Type::Boolean, "a condition")?;
                let kind = self.type_of(&choice.true_expr)?;
                let Some(other) = &choice.false_expr else {
                    return mistake(" if ", "`if` needs an `else` here");
                };
                self.expect(other, &kind, "the `else` value")
                    .map(|()| if matches!(kind, Type::OneOf(_)) { Type::Text } else { kind })
            }
            Expr::Filter(filter) => match &filter.expr {
                Some(input) => self.filter(filter.name, input, &filter.args),
                None => mistake(filter.name, "a filter needs an input"),
            },
            Expr::Test(test) => self.test(test.name, &test.expr, &test.args).map(|()| Type::Boolean),
            _ => mistake("", "calls, slices, tuples and maps cannot be used in a rule"),
        }
    }

    fn filter(&self, name: &str, input: &Expr, arguments: &[CallArg]) -> Checked {
        let path = |item: &Type, argument: &Expr| match literal(argument) {
            Some(path) => path.split('.').try_fold(item.clone(), |kind, name| member(&kind, last_word(input), name)),
            None => mistake(name, format!("`{name}` takes a fact's name in quotes")),
        };
        match (name, self.type_of(input)?, arguments) {
            ("length", Type::List(_) | Type::Map(_) | Type::Text, [])
            | ("int" | "float", Type::Text | Type::Number, []) => Ok(Type::Number),
            ("abs" | "round", Type::Number, []) => Ok(Type::Number),
            ("round", Type::Number, [CallArg::Pos(digits)]) => {
                self.expect(digits, &Type::Number, "the precision").map(|()| Type::Number)
            }
            ("lower" | "upper", Type::Text | Type::OneOf(_), []) => Ok(Type::Text),
            ("list", list @ Type::List(_), []) => Ok(list),
            ("first" | "last", Type::List(item), []) => Ok(*item),
            ("min" | "max" | "sum", Type::List(item), []) if *item == Type::Number => Ok(Type::Number),
            ("join", Type::List(item), [CallArg::Pos(separator)]) if !matches!(*item, Type::Record(_)) => {
                self.expect(separator, &Type::Text, "the separator").map(|()| Type::Text)
            }
            ("map", Type::List(item), [CallArg::Kwarg("attribute", fact)]) => Ok(Type::List(path(&item, fact)?.into())),
            ("selectattr" | "rejectattr", Type::List(item), [CallArg::Pos(fact)])
                if path(&item, fact)? == Type::Boolean =>
            {
                Ok(Type::List(item))
            }
            (
                "selectattr" | "rejectattr",
                Type::List(item),
                [CallArg::Pos(fact), CallArg::Pos(test), CallArg::Pos(value)],
            ) if literal(test) == Some("eq") => {
                self.operand(value)?.can_equal(&path(&item, fact)?).map(|()| Type::List(item))
            }
            (_, kind, _) if FILTERS.contains(&name) => {
                mistake(name, format!("`{name}` cannot be used on {} with these arguments", kind.description()))
            }
            _ => mistake(name, format!("there is no filter `{name}`; a rule can use {}", FILTERS.join(", "))),
        }
    }

    fn test(&self, name: &str, input: &Expr, arguments: &[CallArg]) -> Checked<()> {
        match (name, arguments) {
            ("known", []) if self.in_template => self.type_of(input).map(drop),
            ("known", _) => mistake(
                name,
                "`is known` is for texts only: in a condition it would turn an unread fact into a verdict",
            ),
            (_, [CallArg::Pos(argument)]) if TESTS.contains(&name) => {
                self.expect(input, &Type::Text, "what is tested")?;
                self.expect(argument, &Type::Text, "the argument")?;
                match (name, literal(argument)) {
                    ("matching", Some(pattern)) => {
                        regex(pattern).map(drop).or_else(|cause| mistake(name, format!("bad pattern: {cause}")))
                    }
                    ("older_than", Some(version)) if compare_versions(version, version).is_none() => {
                        mistake(version, format!("\"{version}\" is not a version"))
                    }
                    _ => Ok(()),
                }
            }
            _ if TESTS.contains(&name) => mistake(name, format!("`{name}` takes one argument")),
            _ => mistake(name, format!("there is no test `{name}`; a rule can use {}", TESTS.join(", "))),
        }
    }
}

impl Operand<'_, '_> {
    fn must_be(&self, wanted: &Type, role: &str) -> Checked<()> {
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

    fn can_equal(&self, other: &Type) -> Checked<()> {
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

fn binary(operator: &BinOpKind, left: &Operand, right: &Operand) -> Checked {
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

fn check_length(source: &str, is_condition: bool) -> Checked<()> {
    let is_value = |token: &Token| {
        matches!(token, Token::Str(_) | Token::String(_) | Token::Int(_) | Token::Float(_) | Token::Comma)
    };
    let tokens = tokenize(source, is_condition, Default::default()).map_while(Result::ok);
    match tokens.filter(|(token, _)| !is_value(token)).nth(MAX_WORDS) {
        Some(_) => mistake("", "it has more than 1,000 names and operators"),
        None => Ok(()),
    }
}

fn field(fields: &[Field], owner: &str, name: &str) -> Checked {
    let Some(found) = fields.iter().find(|field| field.name == name) else {
        let full = if owner.is_empty() { name.to_owned() } else { format!("{owner}.{name}") };
        let near = suggestion(name, fields.iter().map(|field| field.name.as_str()));
        return mistake(name, format!("there is no fact `{full}`{near}"));
    };
    Ok(found.kind.clone())
}

fn member(kind: &Type, owner: &str, name: &str) -> Checked {
    match kind {
        Type::Map(item) => Ok((**item).clone()),
        Type::Record(fields) => field(fields, owner, name),
        Type::List(_) => {
            mistake(name, format!("`{owner}` is a list; add `each: {owner}` to judge its items one by one"))
        }
        other => mistake(name, format!("`{owner}` is {} and has no `{name}`", other.description())),
    }
}

fn literal<'a>(expression: &'a Expr) -> Option<&'a str> {
    if let Expr::Const(constant) = expression { constant.value.as_str() } else { None }
}

/// The name by which a person would know an expression.
pub fn last_word<'a>(expression: &'a Expr) -> &'a str {
    match expression {
        Expr::Var(variable) => variable.id,
        Expr::GetAttr(access) => access.name,
        Expr::GetItem(access) => last_word(&access.expr),
        Expr::Filter(filter) => filter.expr.as_ref().map_or("", last_word),
        _ => literal(expression).unwrap_or_default(),
    }
}

fn syntax_error<T>(source: &str, error: &minijinja::Error) -> Checked<T> {
    let detail = error.detail().unwrap_or("cannot be parsed");
    let hint = match detail {
        "unexpected character" if source.contains('\u{a0}') => "; it holds a no-break space",
        "unexpected character" if source.contains(['“', '”', '‘', '’']) => "; it holds curly quotation marks",
        _ => "",
    };
    mistake("", format!("syntax error: {detail}{hint}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_condition_that_could_never_work_is_rejected_with_the_cause() {
        let scope = Scope::new(&crate::facts::schema(), Some("ipoib")).unwrap();
        for (condition, cause) in [
            ("ipoib.mut <= 4092", "there is no fact `ipoib.mut`; did you mean `mtu`?"),
            ("true and ipoib.missing", "there is no fact `ipoib.missing`"),
            ("ipoib.mode == 'conected'", "did you mean `connected`?"),
            ("ipoib.mode not in ['datagram', 'cm']", "\"cm\" is not one of datagram, connected"),
            ("ipoib.mtu == '2044'", "must be a number"),
            ("ipoib.mtu", "a condition must be true or false"),
            ("host.kernel < '5.14'", "older_than"),
            ("port.state == 'active'", "add `each: port`"),
            ("ipoib.mtu | default(0) < 1", "there is no filter `default`"),
            ("ipoib.mtu is known", "for texts only"),
            ("ipoib.mtu == none", "`none` cannot be used"),
            ("ipoib.name is matching('(')", "bad pattern"),
            ("port | selectattr('state', 'eq', 'up') | length > 1", "\"up\" is not one of"),
            ("ipoib.mtu <", "syntax error"),
            ("ipoib.mtu\u{a0}< 1", "a no-break space"),
            ("ipoib.mode == “connected”", "curly quotation marks"),
        ] {
            let found = scope.check_condition(condition).unwrap_err().cause;
            assert!(found.contains(cause), "{condition}: {found}");
        }
    }
}
