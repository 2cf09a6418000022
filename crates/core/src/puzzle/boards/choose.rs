//! Chooses the boards that catch the most mistakes, spread evenly over their answers.
//!
//! First each mistake gets a board. Then come the boards that the most variants of a family fail:
//! a real program is none of the variants, but is likely to fail where they do. The places that
//! are left go to boards at random.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Board, Pool};
use crate::parallel;
use crate::puzzle::distance::Distance;
use crate::puzzle::rules::Key;
use crate::puzzle::spread::{even_shares, spread};
use crate::sorting::SharedSort;

/// How many boards of each answer are usually tried under every mistake.
pub(super) const SAMPLE: usize = 160;

/// No more boards are sought for a variant of a family once it fails on this many.
const ENOUGH: u32 = 5;

/// A place that no mistake needs goes to the best of this many boards. More would make the sets
/// of different seeds alike.
const RIVALS: usize = 4;

/// A board, with its right answer.
pub(super) type Answered<B> = (B, Distance);

/// Up to `count` boards, no two of one class, in ascending order of their answers. The first
/// `sample` boards of each pool are tried under every mistake.
pub(super) fn revealing<B: Board>(
    pools: &[Pool<B>],
    count: usize,
    sample: usize,
    taken: &FxHashSet<Key>,
) -> Vec<Answered<B>> {
    let groups: Vec<Group<B>> = parallel::map(pools, |pool| Group::new(pool, count, sample, taken));
    let mut choice = Choice::new(groups, count);
    choice.cover_mistakes();
    choice.cover_variants();
    choice.fill()
}

/// One wrong program: its mistake's index in [`Board::MISTAKES`], and its number there.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Variant {
    mistake: usize,
    number: usize,
}

/// A set of mistakes, by their index in [`Board::MISTAKES`].
#[derive(Clone, Copy, Default)]
struct Catches(u64);

impl Catches {
    fn has(self, mistake: usize) -> bool {
        (self.0 >> mistake) & 1 == 1
    }

    /// How many of these are not in `others`.
    fn beyond(self, others: Self) -> u32 {
        (self.0 & !others.0).count_ones()
    }
}

/// A board that was tried under every mistake.
struct Offer<B> {
    board: B,
    catches: Catches,
    /// The variants of families that fail on it.
    variants: Vec<Variant>,
}

impl<B: Board> Offer<B> {
    fn new(board: B, right: Distance) -> Self {
        let (mut catches, mut variants) = (Catches::default(), Vec::new());
        for (mistake, model) in B::MISTAKES.iter().enumerate() {
            let answers = model.answers(&[board], &[right]);
            for number in (0..answers.len()).filter(|&number| answers[number][0] != right) {
                catches.0 |= 1 << mistake;
                variants.extend(model.is_family().then_some(Variant { mistake, number }));
            }
        }
        Self {
            board,
            catches,
            variants,
        }
    }
}

/// The boards of one answer.
struct Group<B> {
    answer: Distance,
    offered: Vec<Offer<B>>,
    /// The boards beyond the sample.
    untried: Vec<B>,
    chosen: Vec<B>,
    /// The places that it is sure of. It may get one of the spare places too.
    share: usize,
}

impl<B: Board> Group<B> {
    fn new(pool: &Pool<B>, count: usize, sample: usize, taken: &FxHashSet<Key>) -> Self {
        let mut classes = FxHashSet::default();
        let is_new = |board: &B| {
            classes.insert(board.class()) && (taken.is_empty() || !taken.contains(&board.key()))
        };
        let fresh = pool.boards.iter().copied().filter(is_new);
        let mut boards: Vec<B> = fresh.take(count.max(sample)).collect();
        let untried = boards.split_off(sample.min(boards.len()));
        let offer = |board: B| Offer::new(board, pool.answer);
        Self {
            answer: pool.answer,
            offered: parallel::map(&boards, |&board| offer(board)),
            untried,
            chosen: Vec::new(),
            share: 0,
        }
    }

    fn capacity(&self) -> usize {
        self.chosen.len() + self.offered.len() + self.untried.len()
    }

    /// How many more boards it takes if it gets `extra` places beyond its share.
    fn room(&self, extra: usize) -> usize {
        (self.share + extra).saturating_sub(self.chosen.len())
    }

    fn fill(mut self, extra: usize) -> Vec<Answered<B>> {
        let room = self.room(extra);
        let rivals = self.offered.len().min(room * RIVALS);
        self.offered[..rivals]
            .order_by_key(|offer| Reverse((offer.catches.0.count_ones(), offer.variants.len())));
        let offered = self.offered.iter().map(|offer| offer.board);
        let more = offered.chain(self.untried).take(room);
        let boards = self.chosen.into_iter().chain(more);
        boards.map(|board| (board, self.answer)).collect()
    }
}

/// The boards chosen so far, and what they catch.
struct Choice<B> {
    groups: Vec<Group<B>>,
    /// The places that do not divide evenly among the answers, and are still free.
    spare: usize,
    caught: Catches,
    failures: FxHashMap<Variant, u32>,
}

impl<B: Board> Choice<B> {
    fn new(mut groups: Vec<Group<B>>, count: usize) -> Self {
        let capacities: Vec<usize> = groups.iter().map(Group::capacity).collect();
        let mut spare = count;
        for (group, share) in groups.iter_mut().zip(even_shares(count, &capacities)) {
            group.share = share;
            spare -= share;
        }
        Self {
            groups,
            spare,
            caught: Catches::default(),
            failures: FxHashMap::default(),
        }
    }

    /// Finds a board for each mistake. The rarest go first, before others use up the room.
    fn cover_mistakes(&mut self) {
        let mut mistakes: Vec<usize> = (0..B::MISTAKES.len()).collect();
        mistakes.order_by_key(|&mistake| {
            let offered = self.groups.iter().flat_map(|group| &group.offered);
            offered.filter(|offer| offer.catches.has(mistake)).count()
        });
        for mistake in mistakes {
            if self.caught.has(mistake) {
                continue;
            }
            if let Some(place) = self.best(|offer| offer.catches.has(mistake)) {
                self.choose(place);
            }
        }
    }

    fn cover_variants(&mut self) {
        while let Some(place) = self.best(|offer| self.worth(offer) > 0) {
            self.choose(place);
        }
    }

    /// What `offer` adds for the families. A variant counts about half as much for each chosen
    /// board that it already fails on.
    fn worth(&self, offer: &Offer<B>) -> u32 {
        let worth = |variant: &Variant| {
            let failures = self.failures.get(variant).copied().unwrap_or(0);
            (1u32 << ENOUGH.saturating_sub(failures)) - 1
        };
        offer.variants.iter().map(worth).sum()
    }

    /// The group and the index of the `suitable` offer that adds the most, among those with room.
    fn best(&self, suitable: impl Fn(&Offer<B>) -> bool) -> Option<(usize, usize)> {
        let extra = self.spare.min(1);
        let groups = self.groups.iter().enumerate();
        let open = groups.filter(|(_, group)| group.room(extra) > 0);
        let places = open.flat_map(|(g, group)| (0..group.offered.len()).map(move |i| (g, i)));
        places
            .filter(|&(group, index)| suitable(&self.groups[group].offered[index]))
            .max_by_key(|&(group, index)| {
                let group = &self.groups[group];
                let offer = &group.offered[index];
                let new = offer.catches.beyond(self.caught);
                (new, self.worth(offer), group.room(extra), Reverse(index))
            })
    }

    fn choose(&mut self, (group, index): (usize, usize)) {
        let group = &mut self.groups[group];
        self.spare -= usize::from(group.room(0) == 0);
        let offer = group.offered.remove(index);
        group.chosen.push(offer.board);
        self.caught.0 |= offer.catches.0;
        for variant in offer.variants {
            *self.failures.entry(variant).or_default() += 1;
        }
    }

    /// Hands the spare places to answers that have none yet, and fills every place.
    fn fill(self) -> Vec<Answered<B>> {
        let may_grow = |group: &Group<B>| group.room(1) > 0 && group.capacity() > group.share;
        let open: Vec<usize> = self.groups.iter().map(may_grow).map(usize::from).collect();
        let extras = spread(self.spare, &open);
        let groups = self.groups.into_iter().zip(extras);
        groups
            .flat_map(|(group, extra)| group.fill(extra))
            .collect()
    }
}
