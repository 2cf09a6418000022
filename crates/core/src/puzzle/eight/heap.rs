//! A binary heap that breaks ties as GCC's `std::priority_queue` does.
//!
//! The order of ties decides where a wrong A* fails. The standard `BinaryHeap` promises no such
//! order, so generated cases could change with the compiler.

/// Items with their keys. The least key comes out first.
pub(super) struct Heap<T>(Vec<(u64, T)>);

impl<T> Heap<T> {
    pub(super) fn with_capacity(capacity: usize) -> Self {
        Self(Vec::with_capacity(capacity))
    }

    pub(super) fn push(&mut self, key: u64, item: T) {
        self.0.push((key, item));
        self.raise(self.0.len() - 1);
    }

    /// The last item takes the top's place, sinks all the way, and rises again as far as it must.
    pub(super) fn pop(&mut self) -> Option<T> {
        if self.0.is_empty() {
            return None;
        }
        let (_, top) = self.0.swap_remove(0);
        let mut place = 0;
        while 2 * place + 1 < self.0.len() {
            let (left, right) = (2 * place + 1, 2 * place + 2);
            let goes_right = right < self.0.len() && self.0[right].0 <= self.0[left].0;
            let child = left + usize::from(goes_right);
            self.0.swap(place, child);
            place = child;
        }
        self.raise(place);
        Some(top)
    }

    fn raise(&mut self, mut place: usize) {
        while place > 0 {
            let parent = (place - 1) / 2;
            if self.0[parent].0 <= self.0[place].0 {
                break;
            }
            self.0.swap(parent, place);
            place = parent;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Heap;

    #[test]
    fn items_come_out_by_key_and_ties_as_from_a_priority_queue() {
        let mut heap = Heap::with_capacity(0);
        for (item, key) in [2, 1, 2, 2, 1, 0, 2, 1, 2].into_iter().enumerate() {
            heap.push(key, item);
        }
        let order: Vec<usize> = std::iter::from_fn(|| heap.pop()).collect();
        assert_eq!(order, [5, 1, 4, 7, 6, 2, 8, 0, 3]);
    }
}
