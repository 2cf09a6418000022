//! The small values that flags, settings and results are made of.

mod points;
mod shard;
mod units;

pub use points::{Points, Share};
pub use shard::Shard;
pub use units::{BadValue, Mebibytes, Seconds};
pub use units::{as_flag, name_of};
