//! Checks the statements of a rule's text.

use minijinja::machinery::ast::{Expr, Stmt};

use super::mistake::{Checked, mistake};
use super::parse;
use super::scope::Scope;
use crate::engine::schema::Type;
use crate::engine::syntax::last_word;

pub fn check_template(scope: &Scope, source: &str) -> Checked<()> {
    check_statements(&scope.for_template(), &[parse::template(source)?])
}

fn check_statements(scope: &Scope, statements: &[Stmt]) -> Checked<()> {
    statements.iter().try_for_each(|statement| scope.deeper(|| check_statement(scope, statement)))
}

fn check_statement(scope: &Scope, statement: &Stmt) -> Checked<()> {
    match statement {
        Stmt::Template(template) => check_statements(scope, &template.children),
        Stmt::EmitRaw(_) => Ok(()),
        Stmt::EmitExpr(emit) => match scope.type_of(&emit.expr)? {
            kind @ (Type::List(_) | Type::Map(_) | Type::Record(_)) => mistake(
                last_word(&emit.expr),
                format!("`{}` is {}; print a part of it, or use `| join`", last_word(&emit.expr), kind.description()),
            ),
            _ => Ok(()),
        },
        Stmt::IfCond(branch) => {
            scope.type_of(&branch.expr)?;
            check_statements(scope, &branch.true_body).and(check_statements(scope, &branch.false_body))
        }
        Stmt::ForLoop(each) if each.filter_expr.is_none() => {
            let (Expr::Var(name), Type::List(item)) = (&each.target, scope.type_of(&each.iter)?) else {
                return mistake("for", "`for` takes one name and a list");
            };
            let mut inner = scope.clone();
            inner.bind(name.id, &item);
            check_statements(&inner, &each.body).and(check_statements(scope, &each.else_body))
        }
        _ => mistake("{%", "only `if` and a plain `for` can be used in a rule's text"),
    }
}
