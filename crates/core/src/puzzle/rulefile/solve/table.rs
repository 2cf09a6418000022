//! The exact distances of the positions nearest to the goals, found by searching backwards.

use std::thread;

use super::move_table::MoveTable;
use super::packed::Packed;

/// A table starts with this many slots, and doubles as it fills.
pub(super) const FEWEST_SLOTS: usize = 1 << 10;

/// The most moves that are tried between two rounds of insertions.
const BATCH_MOVES: usize = 1 << 20;

/// Fewer positions than this are not worth a thread.
const SHARE: usize = 2048;

/// How many positions fit in so many slots.
pub(super) const fn capacity(slots: usize) -> usize {
    slots / 8 * 5
}

/// Where a table stops growing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extent {
    /// A power of two.
    pub(super) slots: usize,
    pub(super) radius: Option<u32>,
    pub(super) nodes: u64,
}

/// A hash table with linear probing, in bytes that can be stored as they are. A slot holds a
/// position and two bytes: its distance plus 1, or 0 if the slot is free.
pub(super) struct Table<const W: usize> {
    bytes: Vec<u8>,
    /// The base-2 logarithm of the number of slots.
    order: u32,
    /// No position that is missing is nearer than this. `None` if none of them reaches a goal.
    pub(super) beyond: Option<u32>,
}

impl<const W: usize> Table<W> {
    pub(super) const SLOT_BYTES: usize = 8 * W + 2;

    fn empty(order: u32) -> Self {
        Self {
            bytes: vec![0; Self::SLOT_BYTES << order],
            order,
            beyond: Some(0),
        }
    }

    pub(super) fn size_in_bytes(&self) -> usize {
        self.bytes.len()
    }

    pub(super) fn into_bytes(mut self) -> Vec<u8> {
        self.bytes.reserve_exact(4);
        let beyond = self.beyond.unwrap_or(u32::MAX);
        self.bytes.extend(beyond.to_le_bytes());
        self.bytes
    }

    pub(super) fn from_bytes(mut bytes: Vec<u8>) -> Option<Self> {
        let beyond = u32::from_le_bytes(*bytes.last_chunk::<4>()?);
        bytes.truncate(bytes.len() - 4);
        let order = (bytes.len() / Self::SLOT_BYTES).checked_ilog2()?;
        (order > 0 && bytes.len() == Self::SLOT_BYTES << order).then_some(Self {
            bytes,
            order,
            beyond: (beyond < u32::MAX).then_some(beyond),
        })
    }

    #[inline]
    fn slot(&self, index: usize) -> (Packed<W>, u16) {
        let slot = &self.bytes[index * Self::SLOT_BYTES..][..Self::SLOT_BYTES];
        let words = std::array::from_fn(|word| {
            let mut bytes = [0; 8];
            bytes.copy_from_slice(&slot[8 * word..][..8]);
            u64::from_le_bytes(bytes)
        });
        (
            Packed(words),
            u16::from_le_bytes([slot[8 * W], slot[8 * W + 1]]),
        )
    }

    /// The slot that holds `state` or would hold it, and that slot's mark.
    #[inline]
    fn probe(&self, state: Packed<W>) -> (usize, u16) {
        let mut index = (state.mixed() >> (u64::BITS - self.order)) as usize;
        loop {
            let (held, mark) = self.slot(index);
            if mark == 0 || held == state {
                return (index, mark);
            }
            index = (index + 1) & ((1usize << self.order) - 1);
        }
    }

    #[inline]
    pub(super) fn distance(&self, state: Packed<W>) -> Option<u32> {
        u32::from(self.probe(state).1).checked_sub(1)
    }

    /// Adds `state` unless it is there, and tells whether it was new.
    fn insert(&mut self, state: Packed<W>, mark: u16) -> bool {
        let (index, old) = self.probe(state);
        if old == 0 {
            let slot = &mut self.bytes[index * Self::SLOT_BYTES..][..Self::SLOT_BYTES];
            for (word, value) in state.0.into_iter().enumerate() {
                slot[8 * word..][..8].copy_from_slice(&value.to_le_bytes());
            }
            slot[8 * W..].copy_from_slice(&mark.to_le_bytes());
        }
        old == 0
    }

    fn doubled(&self) -> Self {
        let mut larger = Self::empty(self.order + 1);
        let slots = (0..1usize << self.order).map(|index| self.slot(index));
        for (state, mark) in slots.filter(|&(_, mark)| mark > 0) {
            larger.insert(state, mark);
        }
        larger
    }

    /// The positions one move before `states` that are not here yet, in one list for each thread.
    /// Their order does not depend on the number of threads.
    fn unseen(&self, states: &[Packed<W>], backwards: &MoveTable<W>) -> Vec<Vec<Packed<W>>> {
        let expand = |states: &[Packed<W>]| -> Vec<Packed<W>> {
            let before = states.iter().flat_map(|&state| backwards.onward(state));
            let before = before.map(|(_, state)| state);
            before.filter(|&state| self.probe(state).1 == 0).collect()
        };
        if states.len() < 2 * SHARE {
            return vec![expand(states)];
        }
        let threads = thread::available_parallelism().map_or(1, usize::from);
        let shares = states.chunks(states.len().div_ceil(threads).max(SHARE));
        thread::scope(|scope| {
            let workers: Vec<_> = shares.map(|it| scope.spawn(move || expand(it))).collect();
            let lists = workers.into_iter().map(|worker| worker.join());
            lists
                .map(|list| list.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .collect()
        })
    }
}

/// A table in the making. It is given the goals, and then spreads from them layer by layer.
pub(super) struct Builder<const W: usize> {
    table: Table<W>,
    extent: Extent,
    held: usize,
    /// The distance that is being added, and the positions found at it so far.
    distance: u16,
    layer: Vec<Packed<W>>,
    is_full: bool,
}

impl<const W: usize> Builder<W> {
    pub(super) fn new(extent: Extent) -> Self {
        Self {
            table: Table::empty(FEWEST_SLOTS.ilog2()),
            extent,
            held: 0,
            distance: 0,
            layer: Vec::new(),
            is_full: false,
        }
    }

    /// Adds a position to the current layer, and tells whether there was room.
    pub(super) fn add(&mut self, state: Packed<W>) -> bool {
        let slots = 1usize << self.table.order;
        if self.held == capacity(slots) {
            if slots >= self.extent.slots {
                self.is_full |= self.table.distance(state).is_none();
                return !self.is_full;
            }
            self.table = self.table.doubled();
        }
        if self.table.insert(state, self.distance + 1) {
            self.held += 1;
            self.layer.push(state);
        }
        true
    }

    pub(super) fn spread(mut self, backwards: &MoveTable<W>, progress: &dyn Fn(f64)) -> Table<W> {
        let mut nodes = 0u64;
        while !self.is_full && !self.layer.is_empty() {
            let layer = std::mem::take(&mut self.layer);
            let is_at_edge = self.extent.radius == Some(self.distance.into());
            self.distance += 1;
            self.is_full = is_at_edge || self.distance == u16::MAX;
            for batch in layer.chunks(BATCH_MOVES / backwards.size()) {
                self.is_full |= nodes > self.extent.nodes;
                if self.is_full {
                    break;
                }
                nodes += (batch.len() * backwards.candidates(batch[0]).len()) as u64;
                for state in self.table.unseen(batch, backwards).into_iter().flatten() {
                    if !self.add(state) {
                        break;
                    }
                }
                progress(self.held as f64 / capacity(self.extent.slots) as f64);
            }
        }
        // Every layer before the current one is whole.
        self.table.beyond = self.is_full.then_some(u32::from(self.distance));
        self.table
    }
}
