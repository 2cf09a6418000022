//! Where tables that take long to build are kept from one run to the next.

/// Builds a table. It is given a function to call, from any thread, with the share that is done.
pub(crate) type BuildTable<'a> = dyn Fn(&(dyn Fn(f64) + Sync)) -> Vec<u8> + 'a;

/// Keeps large tables. Puzzles do no I/O, so they are given this.
pub trait TableStore: Sync + std::panic::RefUnwindSafe {
    /// The bytes that were stored under `description`, if they are there and whole. Otherwise those
    /// that `build` gives, which are then stored.
    ///
    /// `description` must cover all that the bytes depend on. `build` may start threads of its own,
    /// but must not use the caller's rayon pool, whose workers may be waiting for the table.
    fn table(&self, description: &str, build: &BuildTable<'_>) -> Vec<u8>;
}
