//! Checks conditions and templates against the facts' types when a rule loads.
//!
//! A misspelt name or value would otherwise make a rule that quietly never fires.
//! What cannot be checked is rejected.

mod filters;
mod mistake;
mod operand;
mod parse;
mod scope;
mod template;

pub use mistake::Mistake;
pub use scope::Scope;
pub use template::check_template;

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
