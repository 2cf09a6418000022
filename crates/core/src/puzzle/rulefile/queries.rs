//! The content of one case file.

use std::time::{Duration, Instant};

use super::game::Game;
use super::mistakes::Modelled;
use super::query::{Query, SearchResult};
use super::solve::{Effort, Solvers};
use super::{answer_text, case_text, draw, replay};
use crate::parallel;
use crate::puzzle::rules::{Cases, Instance, Key, WrongAnswer};
use crate::puzzle::{Drawing, Options, Oversized, Recipe, TableStore};

/// A game with all that solves it: its solvers, and the store of their tables.
#[derive(Clone, Copy)]
pub(super) struct Engine {
    pub(super) game: &'static Game,
    pub(super) solvers: &'static Solvers,
    pub(super) mistakes: &'static [Modelled],
    pub(super) tables: &'static dyn TableStore,
}

impl Engine {
    pub(super) fn solve(self, query: &Query, effort: Effort) -> Result<SearchResult, Oversized> {
        let found = self.solvers.with(self.game, query, |solver, start| {
            solver.solve(start, effort, self.tables)
        })?;
        let is_beyond = |moves: usize| {
            self.game
                .wording
                .limit
                .is_some_and(|most| moves > most as usize)
        };
        Ok(match found {
            None => SearchResult::Unsolved,
            Some(path) if is_beyond(path.len()) => SearchResult::Beyond,
            Some(path) => SearchResult::Solved(path),
        })
    }

    /// What a program with the mistake `model` finds, if it is known not to be `right`.
    pub(super) fn solve_wrongly(
        self,
        model: &Modelled,
        query: &Query,
        right: &SearchResult,
    ) -> Option<SearchResult> {
        model.outcome(self.game, self.solvers, query, right, self.tables)
    }

    pub(super) fn key(self, query: &Query) -> Key {
        Key(case_text::write_query(self.game, query))
    }

    pub(super) fn case(self, queries: Vec<Query>) -> Box<dyn Instance> {
        Box::new(Queries {
            engine: self,
            queries,
        })
    }
}

struct Queries {
    engine: Engine,
    queries: Vec<Query>,
}

impl Queries {
    fn outcomes(&self) -> Option<Vec<SearchResult>> {
        let solve = |query: &Query| self.engine.solve(query, Effort::Whole).ok();
        self.queries.iter().map(solve).collect()
    }

    fn words(&self, outcomes: &[SearchResult]) -> String {
        let mut text = String::new();
        for (index, (query, outcome)) in self.queries.iter().zip(outcomes).enumerate() {
            answer_text::write(self.engine.game, index, query, outcome, &mut text);
        }
        text
    }
}

impl Instance for Queries {
    fn answer(&self) -> Result<(String, Duration), Oversized> {
        let size = self
            .queries
            .len()
            .div_ceil(64 * rayon::current_num_threads());
        // Each chunk is timed apart: a clock held across parallel work also counts stolen queries.
        let answer_chunk = |(chunk, queries): (usize, &[Query])| {
            let (start, mut text) = (Instant::now(), String::new());
            for (index, query) in (chunk * size..).zip(queries) {
                let outcome = self.engine.solve(query, Effort::Whole)?;
                answer_text::write(self.engine.game, index, query, &outcome, &mut text);
            }
            Ok::<_, Oversized>((text, start.elapsed()))
        };
        if self.queries.len() <= 1 {
            return answer_chunk((0, self.queries.as_slice()));
        }
        let chunks: Vec<_> = self.queries.chunks(size).enumerate().collect();
        let parts = parallel::try_map(&chunks, |&chunk| answer_chunk(chunk))?;
        let text = parts.iter().map(|(text, _)| text.as_str()).collect();
        Ok((text, parts.iter().map(|(_, time)| time).sum()))
    }

    fn drawings(&self) -> Vec<Drawing> {
        let drawing = |(index, query): (usize, &Query)| Drawing {
            title: match self.queries.len() {
                1 => String::new(),
                _ => format!("board {}", index + 1),
            },
            frames: draw::frames(
                self.engine.game,
                query,
                self.engine.solve(query, Effort::Whole),
            ),
            is_spaced: false,
        };
        parallel::times(self.queries.len(), |index| {
            drawing((index, &self.queries[index]))
        })
    }

    fn has_free_wording(&self) -> bool {
        true
    }

    fn text(&self) -> String {
        case_text::write(self.engine.game, &self.queries)
    }

    fn keys(&self) -> Vec<Key> {
        self.queries
            .iter()
            .map(|query| self.engine.key(query))
            .collect()
    }

    fn wrong_answers(&self) -> Vec<WrongAnswer> {
        let Some(right) = self.outcomes() else {
            return Vec::new();
        };
        let right_answer = self.words(&right);
        let wrong = self.engine.mistakes.iter().map(|model| {
            let outcome = |(query, right): (&Query, &SearchResult)| {
                let wrong = self.engine.solve_wrongly(model, query, right);
                wrong.unwrap_or_else(|| right.clone())
            };
            let outcomes: Vec<SearchResult> =
                self.queries.iter().zip(&right).map(outcome).collect();
            WrongAnswer {
                mistake: model.mistake,
                answer: self.words(&outcomes),
            }
        });
        wrong.filter(|it| it.answer != right_answer).collect()
    }

    fn replay(&self, output: &[u8]) -> Option<Result<(), String>> {
        let game = self.engine.game;
        if !game.wording.solved.lists_moves() {
            return None;
        }
        let (outcomes, output) = (self.outcomes()?, String::from_utf8_lossy(output));
        Some(replay::replay(game, &self.queries, &outcomes, &output))
    }

    /// One of the boards alone, or all but one.
    fn simpler(&self, _: &Recipe, _: Options) -> Cases<'_> {
        let (engine, queries) = (self.engine, self.queries.as_slice());
        let places = 0..if queries.len() > 1 { queries.len() } else { 0 };
        let alone = places
            .clone()
            .map(move |place| vec![queries[place].clone()]);
        let without = places.map(move |place| [&queries[..place], &queries[place + 1..]].concat());
        Box::new(
            alone
                .chain(without)
                .map(move |queries| engine.case(queries)),
        )
    }
}
