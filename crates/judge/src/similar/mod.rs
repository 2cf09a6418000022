//! Finds sources that are alike.
//!
//! ```text
//! source ─ tokens ─▶ words and signs ─ dead ─▶ live code ─ features ─▶ a set ─ compared in pairs
//! ```
//!
//! A feature counts for more the fewer sources have it, and for nothing if most of the class does.

mod dead;
mod features;
mod tokens;

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use crate::judge::Excerpt;
use crate::parallel;
use crate::sorting::SharedSort;
use features::{Feature, HandedOut};

/// Pairs that are less alike are not listed.
const LEAST_SIMILARITY: f32 = 0.1;
/// Nor are more than so many for each source.
const PAIRS_PER_SOURCE: usize = 25;
/// In a smaller class, what most share may well be one copied program.
const SMALLEST_CLASS: usize = 6;
/// A feature that more sources have is common in a class of any size. This keeps the work linear.
const MOST_HOLDERS: usize = 500;
/// A source with less of its own than so many rare features cannot be wholly like another.
const LEAST_FEATURES: f32 = 20.0;

/// The files of one program, each with its name.
pub(crate) type Files = [(String, Excerpt)];

/// The indexes of two programs, the lower first.
#[derive(Clone, Copy, Debug)]
pub struct Pair {
    pub programs: [usize; 2],
    /// From 0 to 1.
    pub similarity: f32,
}

/// The programs of one task, ready to be compared.
pub struct Comparer<'a> {
    programs: Vec<&'a Files>,
    handed_out: HandedOut,
    /// Each feature with a program that has it, in order.
    holders: Vec<(u64, u32)>,
    class_size: usize,
}

impl<'a> Comparer<'a> {
    /// `template` is the code that was handed out.
    pub fn new(programs: Vec<&'a Files>, template: &Files) -> Self {
        let handed_out = HandedOut::of(template);
        let own = |index: usize| {
            features::of(programs[index], &handed_out)
                .iter()
                .map(|it| (it.hash, index as u32))
                .collect::<Vec<_>>()
        };
        let mut holders = parallel::times(programs.len(), own).concat();
        holders.sort_unstable();
        let class_size = programs.iter().filter(|it| !it.is_empty()).count();
        Self {
            programs,
            handed_out,
            holders,
            class_size,
        }
    }

    fn weight(&self, holders: usize) -> f32 {
        let is_common = holders > MOST_HOLDERS
            || (self.class_size >= SMALLEST_CLASS && 2 * holders > self.class_size);
        if is_common {
            0.0
        } else {
            ((self.class_size + 1) as f32 / holders.max(2) as f32).ln()
        }
    }

    /// The most alike come first.
    pub fn pairs(&self) -> Vec<Pair> {
        let count = self.programs.len();
        // For each program: its weight in all, and for each feature the later programs that share it.
        let (mut masses, mut shared) = (vec![0.0f32; count], vec![Vec::new(); count]);
        for group in self.holders.chunk_by(|a, b| a.0 == b.0) {
            let weight = self.weight(group.len());
            for (place, &(_, program)) in group.iter().enumerate().filter(|_| weight > 0.0) {
                masses[program as usize] += weight;
                shared[program as usize]
                    .extend((place + 1 < group.len()).then(|| (weight, &group[place + 1..])));
            }
        }
        let least_mass = LEAST_FEATURES * self.weight(2);
        let pairs_of = |one: usize| {
            let mut common = vec![0.0f32; count];
            for &(weight, others) in &shared[one] {
                others
                    .iter()
                    .for_each(|&(_, other)| common[other as usize] += weight);
            }
            let pair = |other: usize| {
                let (less, more) = (
                    masses[one].min(masses[other]),
                    masses[one].max(masses[other]),
                );
                // The smaller counts for more, so that padding a copy does not hide it.
                let size = (less.powf(0.75) * more.powf(0.25)).max(least_mass);
                Pair {
                    programs: [one, other],
                    similarity: (common[other] / size).min(1.0),
                }
            };
            let pairs = (one + 1..count).filter(|&it| common[it] > 0.0).map(pair);
            most_alike(
                pairs
                    .filter(|it| it.similarity >= LEAST_SIMILARITY)
                    .collect(),
                MOST_HOLDERS,
            )
        };
        most_alike(
            parallel::times(count, pairs_of).concat(),
            PAIRS_PER_SOURCE * count,
        )
    }

    /// For each of the two programs, the files' indexes and lines of what only they and few others share.
    pub fn shared_lines(&self, pair: Pair) -> [FxHashSet<(u16, u32)>; 2] {
        let features = pair
            .programs
            .map(|it| features::of(self.programs[it], &self.handed_out));
        let hashes = features
            .each_ref()
            .map(|all| all.iter().map(|it| it.hash).collect::<FxHashSet<_>>());
        let holders = |hash: u64| {
            self.holders.partition_point(|it| it.0 <= hash)
                - self.holders.partition_point(|it| it.0 < hash)
        };
        let is_telling = |it: &&Feature| {
            hashes.iter().all(|all| all.contains(&it.hash)) && self.weight(holders(it.hash)) > 0.0
        };
        features.each_ref().map(|all| {
            all.iter()
                .filter(is_telling)
                .flat_map(|it| it.lines.into_iter().flatten().map(|line| (it.file, line)))
                .collect()
        })
    }
}

fn most_alike(mut pairs: Vec<Pair>, most: usize) -> Vec<Pair> {
    // The bits of numbers that are not negative are in their order.
    pairs.order_by_key(|it| Reverse(it.similarity.to_bits()));
    pairs.truncate(most);
    pairs
}
