//! Maps in parallel on the current rayon pool, keeping the order.
//!
//! Each use of a rayon iterator compiles its own copy of the scheduler, which made up an eighth of
//! this crate's code. These functions share one copy. They cost a lock for each item, so the few
//! loops whose items take well under a microsecond use rayon directly.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;

/// Up to so many items, each is a job of its own, so that none waits behind a slow one.
const MOST_JOBS: usize = 4096;

/// A panic in another thread ends the run anyway, so a poisoned lock is used as it is.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn for_each_index(count: usize, work: &(dyn Fn(usize) + Sync)) {
    let indexes = (0..count).into_par_iter();
    indexes
        .with_max_len(count.div_ceil(MOST_JOBS))
        .for_each(work);
}

/// What `work` gives for each index below `count`.
pub fn times<R: Send>(count: usize, work: impl Fn(usize) -> R + Sync) -> Vec<R> {
    let mut slots = Vec::new();
    slots.resize_with(count, || Mutex::new(None));
    for_each_index(count, &|index| {
        let result = Some(work(index));
        *locked(&slots[index]) = result;
    });
    let mut results = Vec::with_capacity(count);
    for slot in slots {
        if let Ok(Some(result)) = slot.into_inner() {
            results.push(result);
        }
    }
    results
}

/// As [`times`], but no more work is started after an error.
pub fn try_times<R: Send, E: Send>(
    count: usize,
    work: impl Fn(usize) -> Result<R, E> + Sync,
) -> Result<Vec<R>, E> {
    let has_failed = AtomicBool::new(false);
    let attempt = |index| {
        let result = (!has_failed.load(Relaxed)).then(|| work(index))?;
        Some(result.inspect_err(|_| has_failed.store(true, Relaxed)))
    };
    let mut results = Vec::with_capacity(count);
    for result in times(count, attempt) {
        let Some(result) = result else { continue };
        results.push(result?);
    }
    Ok(results)
}

pub fn map<'a, T: Sync, R: Send>(items: &'a [T], work: impl Fn(&'a T) -> R + Sync) -> Vec<R> {
    times(items.len(), |index| work(&items[index]))
}

pub fn try_map<'a, T: Sync, R: Send, E: Send>(
    items: &'a [T],
    work: impl Fn(&'a T) -> Result<R, E> + Sync,
) -> Result<Vec<R>, E> {
    try_times(items.len(), |index| work(&items[index]))
}

/// As [`map`], for work that uses up its item.
pub fn map_owned<T: Send, R: Send>(items: Vec<T>, work: impl Fn(T) -> R + Sync) -> Vec<R> {
    let slots: Vec<_> = items
        .into_iter()
        .map(|item| Mutex::new(Some(item)))
        .collect();
    let take = |slot: &Mutex<Option<T>>| slot.lock().ok()?.take();
    map(&slots, |slot| {
        work(take(slot).expect("each item is taken once"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_their_order_and_an_error_is_not_lost() {
        for count in [0, 1, 10_000] {
            let numbers: Vec<usize> = (0..count).collect();
            assert_eq!(map_owned(numbers.clone(), |it| it), numbers);
            assert_eq!(try_map(&numbers, |&it| Ok::<_, ()>(it)), Ok(numbers));
        }
        assert_eq!(
            try_times(100, |it| if it == 70 { Err(it) } else { Ok(()) }),
            Err(70)
        );
    }
}
