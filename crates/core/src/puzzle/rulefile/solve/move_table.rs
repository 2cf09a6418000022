//! Moves compiled to masks and shifts on packed positions.

use super::packed::{Demand, Field, Layout, Packed};
use crate::puzzle::rulefile::board::Symbol;
use crate::puzzle::rulefile::moves::{Move, MoveId, Step};
use crate::puzzle::rulefile::set::Set;

/// Fields that go from one word to one word, all by the same distance.
struct Shift {
    from: usize,
    to: usize,
    rotation: u32,
    mask: u64,
}

/// A symbol whose change takes a look-up.
struct Change {
    from: Field,
    to: Field,
    becomes: Vec<Symbol>,
}

struct Compiled<const W: usize> {
    demand: Demand<W>,
    /// The conditions that allow several symbols.
    choices: Vec<(Field, Set)>,
    /// The fields that stay where they are.
    kept: Packed<W>,
    /// The bits that flip, whatever the position.
    flipped: Packed<W>,
    shifts: Vec<Shift>,
    changes: Vec<Change>,
}

impl<const W: usize> Compiled<W> {
    fn new(it: &Move, layout: &Layout) -> Self {
        let mut compiled = Self {
            demand: Demand::NONE,
            choices: Vec::new(),
            kept: Packed([u64::MAX; W]),
            flipped: Packed::ZERO,
            shifts: Vec::new(),
            changes: Vec::new(),
        };
        if let Some(turn) = layout.turn {
            compiled.demand.add(turn, layout.ones, it.side.into());
            compiled.flipped.flip(turn, (it.side ^ it.next_side).into());
        }
        for step in &it.steps {
            compiled.add(step, layout);
        }
        compiled
    }

    fn add(&mut self, step: &Step, layout: &Layout) {
        let (from, to) = (layout.cells[step.from], layout.cells[step.to]);
        if let Some(symbol) = step.allowed.only() {
            self.demand.add(from, layout.ones, symbol as u64);
            self.kept.flip(to, layout.ones);
            self.flipped.flip(to, step.image(symbol) as u64);
            return;
        }
        if step.allowed.size() < step.becomes.len() {
            self.choices.push((from, step.allowed));
        }
        let mut differences = step.allowed.members().map(|it| it ^ step.image(it));
        let difference = differences.next().unwrap_or(0);
        if differences.any(|other| other != difference) {
            self.kept.flip(to, layout.ones);
            let becomes = step.becomes.clone();
            self.changes.push(Change { from, to, becomes });
            return;
        }
        self.flipped.flip(to, difference as u64);
        if step.from != step.to {
            self.kept.flip(to, layout.ones);
            self.add_shift(Shift {
                from: from.word,
                to: to.word,
                rotation: to.shift.wrapping_sub(from.shift) % u64::BITS,
                mask: layout.ones << from.shift,
            });
        }
    }

    fn add_shift(&mut self, new: Shift) {
        let way = |shift: &Shift| (shift.from, shift.to, shift.rotation);
        match self.shifts.iter().position(|old| way(old) == way(&new)) {
            Some(index) => self.shifts[index].mask |= new.mask,
            None => self.shifts.push(new),
        }
    }
}

/// Finds the one blank of a board, and with it the few moves that may be legal.
struct BlankIndex<const W: usize> {
    /// The blank in every cell.
    blanks: Packed<W>,
    /// The lowest and the highest bit of every cell.
    lows: Packed<W>,
    highs: Packed<W>,
    /// The moves for the blank in each cell, at the index of that cell's highest bit.
    moves: Vec<Vec<MoveId>>,
}

impl<const W: usize> BlankIndex<W> {
    fn new(moves: &[Move], layout: &Layout, blank: usize) -> Option<Self> {
        let everywhere =
            |value: usize| layout.pack::<W>(&vec![value as Symbol; layout.cells.len()], 0);
        let mut lists = vec![Vec::new(); 64 * W];
        for (id, it) in moves.iter().enumerate() {
            let field = layout.cells[it.step_of(blank)?.from];
            lists[64 * field.word + (field.shift + layout.bits - 1) as usize].push(id as MoveId);
        }
        Some(Self {
            blanks: everywhere(blank),
            lows: everywhere(1),
            highs: everywhere(1 << (layout.bits - 1)),
            moves: lists,
        })
    }

    /// Taking 1 from every field first borrows at the lowest field that is 0.
    #[inline]
    fn moves_at(&self, state: Packed<W>) -> &[MoveId] {
        for (word, fields) in state.xor(self.blanks).0.into_iter().enumerate() {
            let zeros = fields.wrapping_sub(self.lows.0[word]) & !fields & self.highs.0[word];
            if zeros != 0 {
                return &self.moves[64 * word + zeros.trailing_zeros() as usize];
            }
        }
        &[]
    }
}

pub(super) struct MoveTable<const W: usize> {
    ones: u64,
    moves: Vec<Compiled<W>>,
    all: Vec<MoveId>,
    index: Option<BlankIndex<W>>,
}

impl<const W: usize> MoveTable<W> {
    /// `lone_blank` is a symbol that stands on just one cell of every board.
    pub(super) fn new(moves: &[Move], layout: &Layout, lone_blank: Option<usize>) -> Self {
        Self {
            ones: layout.ones,
            moves: moves.iter().map(|it| Compiled::new(it, layout)).collect(),
            all: (0..moves.len() as MoveId).collect(),
            index: lone_blank.and_then(|blank| BlankIndex::new(moves, layout, blank)),
        }
    }

    pub(super) fn size(&self) -> usize {
        self.all.len()
    }

    /// The legal moves in their order, each with the position that it leads to.
    #[inline]
    pub(super) fn onward(&self, state: Packed<W>) -> impl Iterator<Item = (MoveId, Packed<W>)> {
        let candidates = self.candidates(state).iter();
        candidates.filter_map(move |&id| Some((id, self.play(id, state)?)))
    }

    /// The moves that may be legal, in their order.
    #[inline]
    pub(super) fn candidates(&self, state: Packed<W>) -> &[MoveId] {
        match &self.index {
            Some(index) => index.moves_at(state),
            None => &self.all,
        }
    }

    #[inline]
    pub(super) fn play(&self, id: MoveId, state: Packed<W>) -> Option<Packed<W>> {
        let it = &self.moves[usize::from(id)];
        let allows = |&(field, allowed): &(Field, Set)| allowed.has(state.get(field, self.ones));
        if !it.demand.is_met(state) || !it.choices.iter().all(allows) {
            return None;
        }
        let mut next = state.masked(it.kept).xor(it.flipped);
        for shift in &it.shifts {
            let fields = state.0[shift.from % W] & shift.mask;
            next.0[shift.to % W] ^= fields.rotate_left(shift.rotation);
        }
        for change in &it.changes {
            let symbol = change.becomes[state.get(change.from, self.ones)];
            next.flip(change.to, symbol.into());
        }
        Some(next)
    }
}
