//! Stable sorts that share one copy of the sorting code.
//!
//! Each call of a slice's own `sort_by` compiles ten kilobytes. These sort the indexes instead, which
//! is fast enough for all but the cases of a large folder and a solver's boards.

use std::cmp::Ordering;

pub trait SharedSort<T> {
    /// As `sort_by`.
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// As `sort_by_cached_key`.
    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> SharedSort<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        for (a, b) in swaps(self.len(), &|a, b| compare(&self[a], &self[b])) {
            self.swap(a, b);
        }
    }

    fn order_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        let mut keys = Vec::new();
        for item in &*self {
            keys.push(key(item));
        }
        for (a, b) in swaps(self.len(), &|a, b| keys[a].cmp(&keys[b])) {
            self.swap(a, b);
        }
    }
}

/// The swaps that put `count` items in order.
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    let mut sources: Vec<usize> = (0..count).collect();
    sources.sort_by(|&a, &b| compare(a, b));
    let mut swaps = Vec::new();
    for start in 0..count {
        // Follows one cycle, and marks each of its places as settled.
        let mut place = start;
        while sources[place] != start {
            let source = std::mem::replace(&mut sources[place], place);
            if source == place {
                break;
            }
            swaps.push((place, source));
            place = source;
        }
        sources[place] = place;
    }
    swaps
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::SharedSort;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn the_order_is_that_of_a_stable_sort(items: Vec<(u8, u8)>) {
            let [mut expected, mut compared, mut keyed] = [(); 3].map(|()| items.clone());
            expected.sort_by_key(|it| it.0 % 8);
            compared.order_by(|a, b| (a.0 % 8).cmp(&(b.0 % 8)));
            keyed.order_by_key(|it| it.0 % 8);
            prop_assert_eq!([&compared, &keyed], [&expected; 2]);
        }
    }
}
