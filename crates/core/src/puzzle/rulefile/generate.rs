//! Chooses queries that catch the derived mistakes and spread over the answers.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};

use rustc_hash::FxHashSet;

use super::queries::Engine;
use super::query::Query;
use super::sample::{Sampler, all_queries};
use super::set::Set;
use super::solve::Effort;
use crate::parallel;
use crate::puzzle::distance::Distance;
use crate::puzzle::rules::{Hunt, Instance, Key};
use crate::puzzle::spread::spread;
use crate::puzzle::{MoveRange, Oversized, Recipe, RecipeError};

/// The fewest walks of each length in a sweep.
const WALKS: usize = 16;
const LONGEST_WALK: usize = 200;
const MOST_SWEEPS: usize = 8;

/// How many queries of each answer are tried under every mistake.
const TRIED: usize = 16;

/// As [`TRIED`], for queries with no solution. Few of those are just past the limit.
const TRIED_UNSOLVED: usize = 400;

/// The files that a hunt begins with.
const REVEALING: usize = 20;

/// A hunt ends after so many random queries in a row that are of no use.
const PATIENCE: usize = 200;

pub(super) fn generate(
    engine: Engine,
    recipe: &Recipe,
    count: usize,
    taken: &FxHashSet<Key>,
) -> Result<Vec<Box<dyn Instance>>, RecipeError> {
    let wanted = count.saturating_mul(engine.game.format.queries_per_file());
    let mut pools = Pools::new(engine, recipe, wanted, taken)?;
    let files = pools.revealing(count).into_iter();
    Ok(files.map(|queries| engine.case(queries)).collect())
}

pub(super) fn hunt(engine: Engine, recipe: &Recipe) -> Result<Hunt, RecipeError> {
    let per_file = engine.game.format.queries_per_file();
    let mut pools = Pools::new(engine, recipe, REVEALING * per_file, &FxHashSet::default())?;
    let total = (pools.is_complete && per_file == 1).then(|| pools.size() as u64);
    let first = pools.revealing(REVEALING);
    let rest = std::iter::from_fn(move || {
        let queries: Vec<Query> = (0..per_file).map_while(|_| pools.draw()).collect();
        (!queries.is_empty()).then_some(queries)
    });
    let files = first.into_iter().chain(rest);
    Ok(Hunt {
        cases: Box::new(files.map(move |queries| engine.case(queries))),
        total,
    })
}

/// The queries that a recipe allows, by their answers.
struct Pools {
    engine: Engine,
    range: Option<MoveRange>,
    sampler: Sampler,
    by_answer: BTreeMap<Distance, VecDeque<Query>>,
    /// Whether they are all that there are.
    is_complete: bool,
    /// The most moves that any query was seen to need.
    hardest: Option<u32>,
    /// The longest walk whose queries are quick to solve.
    reach: usize,
    /// The answer of the query that was drawn last.
    drawn: Option<Distance>,
}

impl Pools {
    fn new(
        engine: Engine,
        recipe: &Recipe,
        wanted: usize,
        taken: &FxHashSet<Key>,
    ) -> Result<Self, RecipeError> {
        if recipe.rows.is_some() || recipe.cols.is_some() || recipe.density.is_some() {
            return Err(RecipeError::FixedShape);
        }
        // Cases that are taken may have come from this very seed, so their number changes it.
        let mut pools = Self {
            engine,
            range: recipe.moves,
            sampler: Sampler::new(engine.game, recipe.seed ^ (taken.len() as u64) << 32),
            by_answer: BTreeMap::new(),
            is_complete: false,
            hardest: None,
            reach: LONGEST_WALK,
            drawn: None,
        };
        if let Some(mut all) = all_queries(engine.game) {
            pools.sampler.dice.shuffle(&mut all);
            if pools.add(all, Effort::Whole, taken) > 0 {
                return Err(Oversized::Search.into());
            }
            pools.is_complete = true;
        } else {
            for _ in 0..MOST_SWEEPS {
                pools.sweep(WALKS.max(wanted.min(1 << 20) / 8), taken);
                if pools.size() >= wanted {
                    break;
                }
            }
            for pool in pools.by_answer.values_mut() {
                pools.sampler.dice.shuffle(pool.make_contiguous());
            }
        }
        if pools.by_answer.is_empty() {
            let most = pools.hardest.unwrap_or(0);
            return Err(RecipeError::NoSuchAnswer { least: 0, most });
        }
        Ok(pools)
    }

    fn size(&self) -> usize {
        self.by_answer.values().map(VecDeque::len).sum()
    }

    fn allows(&self, answer: Distance) -> bool {
        match self.range {
            Some(range) => range.contains(answer),
            None => answer != Distance::Unsolvable || !self.engine.game.wording.promises_a_solution,
        }
    }

    /// Adds ever longer walks until their queries get slow to solve. If they never do, it also adds
    /// boards at random.
    fn sweep(&mut self, walks: usize, taken: &FxHashSet<Key>) {
        let mut length = 0usize;
        while length <= self.reach {
            let queries = (0..walks).filter_map(|_| self.sampler.walked(length));
            let queries: Vec<Query> = queries.collect();
            if self.add(queries, Effort::Brief, taken) > walks / 8 {
                self.reach = length.saturating_sub(1);
            }
            length += 1 + length / 24 * 5;
        }
        if self.reach == LONGEST_WALK {
            let queries = (0..8 * walks).filter_map(|_| self.sampler.scattered());
            let queries: Vec<Query> = queries.collect();
            self.add(queries, Effort::Brief, taken);
        }
    }

    /// Solves and adds `queries`, and tells how many took more than `effort`.
    fn add(&mut self, queries: Vec<Query>, effort: Effort, taken: &FxHashSet<Key>) -> usize {
        let engine = self.engine;
        let solve = |query: &Query| engine.solve(query, effort).ok().map(|it| it.distance());
        let answers: Vec<Option<Distance>> = parallel::map(&queries, solve);
        for (query, answer) in queries.into_iter().zip(&answers) {
            if let Some(Distance::Moves(moves)) = *answer {
                self.hardest = self.hardest.max(Some(moves));
            }
            if let Some(answer) = answer.filter(|&answer| self.allows(answer)) {
                let pool = self.by_answer.entry(answer).or_default();
                let is_new = taken.is_empty() || !taken.contains(&engine.key(&query));
                pool.extend(is_new.then_some(query));
            }
        }
        answers.iter().filter(|answer| answer.is_none()).count()
    }

    /// Takes out up to `count` files. The queries are dealt in turn, so the answers in a file differ.
    fn revealing(&mut self, count: usize) -> Vec<Vec<Query>> {
        let wanted = count.saturating_mul(self.engine.game.format.queries_per_file());
        let wanted = wanted.min(self.size());
        let capacities: Vec<usize> = self.by_answer.values().map(VecDeque::len).collect();
        let shares = spread(wanted, &capacities);
        let mut takes = self.bring_catchers_forward(wanted, &shares);
        for _ in takes.iter().sum::<usize>()..wanted {
            let open = (0..takes.len()).filter(|&pool| takes[pool] < shares[pool]);
            if let Some(pool) = open.max_by_key(|&pool| shares[pool] - takes[pool]) {
                takes[pool] += 1;
            }
        }
        let mut files: Vec<Vec<Query>> = vec![Vec::new(); count.min(wanted)];
        let pools = self.by_answer.values_mut().zip(takes);
        for (nth, query) in pools
            .flat_map(|(pool, take)| pool.drain(..take))
            .enumerate()
        {
            files[nth % count.min(wanted)].push(query);
        }
        for file in &mut files {
            self.sampler.dice.shuffle(file);
        }
        files
    }

    /// Puts up to `wanted` queries that together catch the most mistakes at the fronts of their
    /// pools, and tells how many each pool has of them.
    fn bring_catchers_forward(&mut self, wanted: usize, shares: &[usize]) -> Vec<usize> {
        let engine = self.engine;
        let tried = |(answer, pool): (&Distance, &VecDeque<Query>)| -> Vec<Set> {
            let most = match answer {
                Distance::Unsolvable => TRIED_UNSOLVED,
                Distance::Moves(_) => TRIED,
            };
            parallel::times(most.min(pool.len()), |place| catches(engine, &pool[place]))
        };
        let mut offers: Vec<Vec<Set>> = self.by_answer.iter().map(tried).collect();
        let mut pools: Vec<&mut VecDeque<Query>> = self.by_answer.values_mut().collect();
        let (mut takes, mut caught) = (vec![0usize; pools.len()], Set::default());
        for _ in 0..wanted {
            let gain = |pool: usize, place: usize| caught.with(offers[pool][place]).size();
            let places = (0..offers.len())
                .flat_map(|pool| (0..offers[pool].len()).map(move |place| (pool, place)));
            let best = places
                .filter(|&(pool, place)| gain(pool, place) > caught.size())
                .max_by_key(|&(pool, place)| {
                    (
                        gain(pool, place),
                        takes[pool] < shares[pool],
                        Reverse(place),
                    )
                });
            let Some((pool, place)) = best else { break };
            caught = caught.with(offers[pool][place]);
            offers[pool].swap(takes[pool], place);
            pools[pool].swap(takes[pool], place);
            takes[pool] += 1;
        }
        takes
    }

    /// A query of each answer in turn, and new random ones once the pools are empty.
    fn draw(&mut self) -> Option<Query> {
        self.by_answer.retain(|_, pool| !pool.is_empty());
        let mut answers = self.by_answer.keys().copied();
        let next = answers.clone().find(|&answer| Some(answer) > self.drawn);
        if let Some(answer) = next.or_else(|| answers.next()) {
            self.drawn = Some(answer);
            return self.by_answer.get_mut(&answer)?.pop_front();
        }
        let tries = if self.is_complete { 0 } else { PATIENCE };
        (0..tries).find_map(|_| {
            let length = self.sampler.dice.below(self.reach + 1);
            let query = if self.reach == LONGEST_WALK && self.sampler.dice.chance(0.25) {
                self.sampler.scattered()?
            } else {
                self.sampler.walked(length)?
            };
            let answer = self.engine.solve(&query, Effort::Brief).ok()?.distance();
            self.allows(answer).then_some(query)
        })
    }
}

/// The mistakes that go wrong on `query`, by their index.
fn catches(engine: Engine, query: &Query) -> Set {
    let Ok(right) = engine.solve(query, Effort::Brief) else {
        return Set::default();
    };
    let models = engine.mistakes.iter().enumerate();
    let wrong = models.filter(|(_, model)| engine.solve_wrongly(model, query, &right).is_some());
    wrong.map(|(index, _)| index).collect()
}
