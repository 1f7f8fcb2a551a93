//! Settings: formulas that say what a value should be, where a rule says what is wrong.

mod adviser;
mod check;
mod evaluate;
mod format;
mod formula;
mod load;
mod suggestion;

pub use evaluate::suggest;
pub use format::{ROLE, Setting, TUNE};
pub use load::load as load_settings;
pub use suggestion::{SettingOutcome, Suggestion, fold as fold_suggestions};
