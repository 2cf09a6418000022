//! A bound from how far each piece has to travel, where symbols only change places.
//!
//! A piece needs at least as many moves as it would on its own, to the nearest cell on which some
//! goal allows its symbol. A move takes each piece that it carries at most one such move nearer. So
//! the sum over the pieces, divided by the most that one move carries, never overestimates. The
//! blank is left out of both numbers.
//!
//! Where every move takes a lone blank from an even distance to an odd one or back, its cell tells
//! whether a solution's moves are odd or even. Any bound of the other parity can then go up by one.

use super::packed::{Field, Packed};
use super::target::Target;
use crate::puzzle::rulefile::moves::{Move, Step};
use crate::puzzle::rulefile::set::Set;

/// The way of a piece that cannot get home. It is more than all others together.
const ENDLESS: u32 = 1 << 16;

/// Is added to the sum of the ways by a blank that is an odd number of moves from home.
const ODD: u32 = 1 << 31;

/// Neighbouring fields of at most eight bits, and the sum of the ways for each value of those.
struct Span {
    first: Field,
    sums: [u32; 256],
}

pub(super) struct Travel {
    spans: Vec<Span>,
    most_carried: u32,
    knows_parity: bool,
}

/// What travel tells of a position's distance.
#[derive(Clone, Copy, Default)]
pub(super) struct Estimate {
    pub(super) bound: u32,
    is_odd: Option<bool>,
}

impl Estimate {
    /// The best bound, given another.
    #[inline]
    pub(super) fn with(self, other: u32) -> u32 {
        let bound = self.bound.max(other);
        match self.is_odd {
            Some(is_odd) if is_odd != (bound % 2 == 1) => bound + 1,
            _ => bound,
        }
    }
}

impl Travel {
    /// `None` if it does not apply, or would always be 0.
    pub(super) fn new(target: &Target) -> Option<Self> {
        let (mechanics, blank) = (target.mechanics, target.blank());
        if !mechanics.keeps_census {
            return None;
        }
        let mut ways: Vec<Vec<u32>> = (0..mechanics.symbols)
            .map(|symbol| ways_home(target, symbol))
            .collect();
        let knows_parity = target.lone_blank().is_some_and(|blank| {
            let (way, mut steps) = (&ways[blank], mechanics.steps());
            steps.all(|it| !it.allowed.has(blank) || way[it.from] % 2 != way[it.to] % 2)
        });
        for way in blank.map(|blank| &mut ways[blank]).into_iter().flatten() {
            *way = if knows_parity { *way % 2 * ODD } else { 0 };
        }
        let carries =
            |step: &&Step| step.from != step.to && Some(step.allowed) != blank.map(Set::of);
        let carried = |it: &Move| it.steps.iter().filter(carries).count() as u32;
        let most_carried = mechanics.moves.iter().map(carried).max()?.max(1);
        let is_of_use = ways.iter().flatten().any(|&way| way > 0);
        is_of_use.then(|| Self {
            spans: spans(target, &ways),
            most_carried,
            knows_parity,
        })
    }

    /// `None` if no goal can be reached.
    #[inline]
    pub(super) fn estimate<const W: usize>(&self, state: Packed<W>) -> Option<Estimate> {
        let spans = self.spans.iter();
        let total: u32 = spans.map(|it| it.sums[state.get(it.first, 0xff)]).sum();
        let sum = total % ODD;
        (sum < ENDLESS).then(|| Estimate {
            bound: match self.most_carried {
                1 => sum,
                most => sum.div_ceil(most),
            },
            is_odd: self.knows_parity.then_some(total >= ODD),
        })
    }
}

/// For each cell, the moves that `symbol` needs from there.
fn ways_home(target: &Target, symbol: usize) -> Vec<u32> {
    let mechanics = target.mechanics;
    let at_first = |cell: usize| {
        let mut wanted = target.goals.iter().map(|goal| goal.0[cell]);
        let is_home = wanted.any(|it| it.is_none_or(|it| usize::from(it) == symbol));
        if is_home { 0 } else { ENDLESS }
    };
    let mut ways: Vec<u32> = (0..mechanics.cells).map(at_first).collect();
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for step in mechanics.steps().filter(|step| step.allowed.has(symbol)) {
            if ways[step.to] + 1 < ways[step.from] {
                ways[step.from] = ways[step.to] + 1;
                has_changed = true;
            }
        }
    }
    ways
}

/// `ways` has a list for each symbol. Values that no position has get a sum that means nothing.
fn spans(target: &Target, ways: &[Vec<u32>]) -> Vec<Span> {
    let layout = &target.layout;
    let cells: Vec<(usize, Field)> = layout.cells.iter().copied().enumerate().collect();
    let span = |cells: &[(usize, Field)]| {
        let first = cells[0].1;
        let sum = |value: usize| {
            let way = |&(cell, field): &(usize, Field)| {
                let symbol = (value >> (field.shift - first.shift)) & layout.ones as usize;
                ways.get(symbol).map_or(0, |ways| ways[cell])
            };
            cells.iter().map(way).fold(0, u32::wrapping_add)
        };
        let sums = std::array::from_fn(sum);
        Span { first, sums }
    };
    let words = cells.chunk_by(|a, b| a.1.word == b.1.word);
    let per_span = 8 / layout.bits as usize;
    words.flat_map(|it| it.chunks(per_span)).map(span).collect()
}
