//! The rule files that gridjudge ships, and the tables that any rule file consists of.
//!
//! It is a part of the crate `gridjudge`, which is the one to depend on. Only what that crate
//! exports stays the same from release to release.

mod syntax;

pub use syntax::*;

pub const TOYS: &str = include_str!("../toys.toml");
pub const FLIP: &str = include_str!("../flip.toml");
pub const MAGIC: &str = include_str!("../magic.toml");
pub const CLOCKS: &str = include_str!("../clocks.toml");
pub const ROTATION: &str = include_str!("../rotation.toml");
