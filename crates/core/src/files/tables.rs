//! Keeps the puzzles' large tables in the cache folder.

use std::sync::OnceLock;

use super::cache;
use crate::puzzle::{BuildTable, TableStore};

static WATCHER: OnceLock<fn(f64)> = OnceLock::new();

/// Has `watcher` told how far the build of a large table has come, from 0 to 1. Tables are shared by
/// all calls in a process, so the first watcher stays.
pub fn watch_tables(watcher: fn(f64)) {
    let _ = WATCHER.set(watcher);
}

pub struct TableCache;

impl TableStore for TableCache {
    fn table(&self, description: &str, build: &BuildTable<'_>) -> Vec<u8> {
        let key =
            blake3::hash(format!("table {} {description}", env!("CARGO_PKG_VERSION")).as_bytes());
        cache::load(key).unwrap_or_else(|| {
            let tell = |done: f64| WATCHER.get().iter().for_each(|watcher| watcher(done));
            let table = build(&|done| tell(done.min(0.999)));
            tell(1.0);
            // Without the cache, the next run only takes as long as this one.
            if cache::store(key, &table).is_ok() {
                cache::trim();
            }
            table
        })
    }
}
