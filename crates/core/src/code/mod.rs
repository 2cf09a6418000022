//! Reads just enough of a source to tell its comments, its words and the files that it names.

mod comments;
pub mod scan;
mod tokens;

pub use comments::Syntax;
pub use tokens::tokens;
