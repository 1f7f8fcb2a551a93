//! What the value of an expression has to do with one list of facts.

/// Which of the list's items an expression is about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Items {
    /// The item of the rule's `each`.
    Subject,
    Present,
    Baseline,
}

#[derive(Clone, Debug)]
pub enum Origin {
    Unrelated,
    /// `baseline` or `all`, which has the list as a field.
    Owner(Items),
    /// The list, a selection from it, or one item.
    Item(Items),
    /// The key of one item, or a list of them.
    Key {
        items: Items,
        key: &'static str,
        /// It is one text, in which `in` looks for a part, and not a list.
        is_text: bool,
        /// It has another form by now, as after `| upper`.
        is_changed: bool,
    },
    /// The variable of a loop over this other list.
    LoopOver(String),
}

impl Origin {
    /// Of a value that is made from two others.
    pub fn or(self, other: Self) -> Self {
        if matches!(self, Self::Key { .. } | Self::Item(_)) { self } else { other.unless_loop() }
    }

    fn unless_loop(self) -> Self {
        if matches!(self, Self::LoopOver(_)) { Self::Unrelated } else { self }
    }

    /// Of one element of a list, or of the text that joins them all.
    pub fn of_one(self) -> Self {
        self.with_text(true).unless_loop()
    }

    pub fn with_text(self, is_text: bool) -> Self {
        match self {
            Self::Key { items, key, is_changed, .. } => Self::Key { items, key, is_text, is_changed },
            other => other,
        }
    }

    pub fn changed(self) -> Self {
        match self {
            Self::Key { items, key, .. } => Self::Key { items, key, is_text: true, is_changed: true },
            _ => Self::Unrelated,
        }
    }
}
