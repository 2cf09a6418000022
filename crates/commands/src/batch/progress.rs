//! How a caller follows a run.

use std::path::Path;

/// Is told how far a run has come. `()` ignores it.
pub trait Progress: Sync {
    /// The run begins, and has `total` cases if that is known. Generating cases has several phases,
    /// and each begins anew.
    fn start(&self, _total: Option<u64>) {}

    /// One more case is done.
    fn advance(&self) {}

    /// Answers are about to be replaced, and their copies go to `folder`. A run that fails or is
    /// interrupted tells this in no other way.
    fn saves_in(&self, _folder: &Path) {}
}

impl Progress for () {}
