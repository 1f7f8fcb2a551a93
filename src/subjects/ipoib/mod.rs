//! IP over InfiniBand interfaces.

mod bond;
mod hardware_address;
pub mod inputs;
mod interface;
mod located;
mod mode;
pub mod port_interfaces;
mod saved;

pub use bond::Bond;
pub use interface::Interface;
pub use located::Interfaces;
pub use mode::Mode;
pub use saved::{Owner, has_lost_fabric};
