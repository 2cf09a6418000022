//! Test data that is made from a plan, and pinned by `gridjudge.lock`.
//!
//! `bless` writes the planned files into their folders. Every other command calls [`supply()`], which
//! writes nothing there.

mod lock;
mod maker;
mod supply;

pub(crate) use lock::{Locks, Pin};
pub(crate) use maker::{Made, Maker};
pub(crate) use supply::supply;
