//! `fifteen`: slide tiles into the blank of a 4×4 board until they read 1 to 15, with the blank last.
//!
//! A board of the wrong parity is answered without a search. One near the goal is searched under
//! the bound in [`manhattan`], and any other under the tables in [`patterns`], which are cached.

mod board;
mod case;
mod generate;
mod manhattan;
mod mistakes;
mod patterns;
mod pool;
mod position;

mod solver;
mod table;

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use super::layout::{Count, Layout};
use super::rules::{Hunt, Instance, Key, Parsed};
use super::{Mistake, Options, Recipe, RecipeError, Rules};
use crate::text::{Alphabet, ReadError};
use board::{Board, CELLS, SIDE};
use case::Positions;
use solver::TileSolver;

static TILES: LazyLock<Alphabet> = LazyLock::new(|| {
    Alphabet::flowing(
        "0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15".split(' ').collect(),
        ",",
    )
});

pub(super) struct Fifteen;

impl Rules for Fifteen {
    fn name(&self) -> &'static str {
        "fifteen"
    }

    fn alphabet(&self) -> &'static Alphabet {
        &TILES
    }

    fn fits(&self, width: usize) -> bool {
        matches!(width, SIDE | CELLS)
    }

    fn read(&self, text: &str, options: Options) -> Result<Parsed, ReadError> {
        let layout = Layout {
            alphabet: &TILES,
            area: CELLS,
            columns: SIDE,
            pieces: &[1; CELLS],
            count: Count::Allowed,
            group: 1,
            most: None,
            expects_runs: false,
        };
        let file = layout.read(text)?;
        let boards = file
            .boards()
            .map(|(tiles, _)| Board::from_tiles(tiles))
            .collect();
        Ok(file.into_parsed(boxed(boards, TileSolver(options.tables))))
    }

    fn mistakes(&self) -> Vec<Mistake> {
        mistakes::MODELS.iter().map(|model| model.mistake).collect()
    }

    fn generate(
        &self,
        recipe: &Recipe,
        options: Options,
        count: usize,
        taken: FxHashSet<Key>,
    ) -> Result<Vec<Box<dyn Instance>>, RecipeError> {
        let solver = TileSolver(options.tables);
        let boards = generate::revealing(recipe, solver, count, &taken)?;
        let alone = |board| boxed(vec![board], solver);
        Ok(boards.into_iter().map(alone).collect())
    }

    fn hunt(&self, recipe: &Recipe, options: Options) -> Result<Hunt, RecipeError> {
        let solver = TileSolver(options.tables);
        let Hunt { cases, total } = generate::hunt(recipe, solver)?;
        let cases = Box::new(cases.map(move |board| boxed(vec![board], solver)));
        Ok(Hunt { cases, total })
    }
}

fn boxed(boards: Vec<Board>, solver: TileSolver) -> Box<dyn Instance> {
    Box::new(Positions { boards, solver })
}
