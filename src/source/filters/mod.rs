//! Building blocks for the filters with which subjects say what a capture keeps.

mod arguments;
mod comments;
pub mod keyfile;
mod lines;
pub mod yaml;

pub use arguments::daemon_arguments;
pub use comments::{CommentStart, without_comments};
pub use lines::{decoded, each_line, in_same_encoding, only, without_other_lines};
