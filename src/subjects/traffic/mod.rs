//! Which stack's traffic goes through which port. No stack is named here: each declares its own [`Stack`].

mod connections;
mod context;
mod flows;
pub mod inputs;
mod route;
pub mod sockets;
mod stack;

pub use connections::Connections;
pub use context::Context;
pub use flows::{Flow, Traffic, Via};
pub use route::{Hints, Route};
pub use stack::Stack;
