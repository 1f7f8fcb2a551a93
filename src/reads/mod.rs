//! What a rule reads beyond the facts.
