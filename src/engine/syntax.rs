//! Small questions about a parsed expression.

use minijinja::machinery::ast::Expr;

/// The text of a string in quotes.
pub fn literal<'a>(expression: &'a Expr) -> Option<&'a str> {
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

/// The text of an expression within `source`. Where it starts or ends in brackets, those may not pair up.
pub fn source_of<'a>(expression: &Expr, source: &'a str) -> &'a str {
    source.get(start_of(expression)..expression.span().end_offset as usize).unwrap_or_default()
}

/// The parser's own span of a filter or a field leaves out what comes before the `|` or the dot.
fn start_of(expression: &Expr) -> usize {
    let first = match expression {
        Expr::GetAttr(access) => Some(&access.expr),
        Expr::GetItem(access) => Some(&access.expr),
        Expr::Filter(filter) => filter.expr.as_ref(),
        Expr::BinOp(operation) => Some(&operation.left),
        Expr::IfExpr(choice) => Some(&choice.true_expr),
        _ => None,
    };
    first.map_or(expression.span().start_offset as usize, start_of)
}
