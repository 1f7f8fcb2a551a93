//! Which facts are compared, and what differs in them on one node at two times.
//!
//! It works on the facts' JSON, so that a stored report of any release can be either side.

mod change;
mod compared_values;
mod configuration;
mod device_names;
mod notes;
pub mod row;
pub mod table;

pub use change::{Change, between};
pub use device_names::PresentNames;
pub use notes::{add_notes, facts_beyond_changes, gives_notes};
pub use row::Kind;
pub use table::is_compared;
