//! A fabric's report as text, as a page and for Graphviz.

mod answers;
mod dot;
mod html;
mod overview;
mod picture;
mod text;

pub use dot::render as dot;
pub use html::render as html;
pub use text::render as text;
