//! Positions as a few machine words.
//!
//! Each cell has a field of as many bits as the symbols need, the first cell lowest. The side to
//! move has one more field. No field lies across two words.

use crate::puzzle::rulefile::board::Symbol;
use crate::puzzle::rulefile::moves::Mechanics;

/// Where a field lies.
#[derive(Clone, Copy)]
pub(super) struct Field {
    pub(super) word: usize,
    pub(super) shift: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Packed<const W: usize>(pub(super) [u64; W]);

impl<const W: usize> Packed<W> {
    pub(super) const ZERO: Self = Self([0; W]);

    /// The symbol in `field`. `ones` is [`Layout::ones`].
    #[inline]
    pub(super) fn get(self, field: Field, ones: u64) -> usize {
        ((self.0[field.word % W] >> field.shift) & ones) as usize
    }

    /// Flips the bits of `value` in `field`, which writes it if the field was 0.
    #[inline]
    pub(super) fn flip(&mut self, field: Field, value: u64) {
        self.0[field.word % W] ^= value << field.shift;
    }

    #[inline]
    pub(super) fn masked(self, mask: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & mask.0[word]))
    }

    #[inline]
    pub(super) fn xor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] ^ other.0[word]))
    }

    /// A hash whose high bits are the best mixed.
    #[inline]
    pub(super) fn mixed(self) -> u64 {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        self.0.iter().fold(0u64, |hash, &word| {
            let product = (hash ^ word).wrapping_mul(GOLDEN_RATIO);
            (product ^ (product >> 32)).wrapping_mul(GOLDEN_RATIO)
        })
    }
}

/// The values that some fields must have.
#[derive(Clone, Copy)]
pub(super) struct Demand<const W: usize> {
    mask: Packed<W>,
    value: Packed<W>,
}

impl<const W: usize> Demand<W> {
    pub(super) const NONE: Self = Self {
        mask: Packed::ZERO,
        value: Packed::ZERO,
    };

    pub(super) fn add(&mut self, field: Field, ones: u64, value: u64) {
        self.mask.flip(field, ones);
        self.value.flip(field, value);
    }

    #[inline]
    pub(super) fn is_met(&self, state: Packed<W>) -> bool {
        state.masked(self.mask) == self.value
    }
}

/// The fields of one puzzle.
#[derive(Clone)]
pub(super) struct Layout {
    pub(super) bits: u32,
    /// A field with all its bits set.
    pub(super) ones: u64,
    pub(super) cells: Vec<Field>,
    /// `None` if there is only one side.
    pub(super) turn: Option<Field>,
}

impl Layout {
    pub(super) fn new(mechanics: &Mechanics) -> Self {
        let values = mechanics.symbols.max(mechanics.sides.into());
        let bits = values.next_power_of_two().ilog2().max(1);
        let per_word = (u64::BITS / bits) as usize;
        let field = |index: usize| Field {
            word: index / per_word,
            shift: (index % per_word) as u32 * bits,
        };
        Self {
            bits,
            ones: (1 << bits) - 1,
            cells: (0..mechanics.cells).map(field).collect(),
            turn: (mechanics.sides > 1).then(|| field(mechanics.cells)),
        }
    }

    pub(super) fn words(&self) -> usize {
        let last = self.turn.or(self.cells.last().copied());
        last.map_or(1, |field| field.word + 1)
    }

    pub(super) fn pack<const W: usize>(&self, board: &[Symbol], side: u8) -> Packed<W> {
        let mut state = Packed::ZERO;
        for (&field, &symbol) in self.cells.iter().zip(board) {
            state.flip(field, symbol.into());
        }
        if let Some(turn) = self.turn {
            state.flip(turn, side.into());
        }
        state
    }
}
