//! `soldier`: the routes from a grid's top row to its bottom row, moving right, left or down.

mod count;
mod generate;
mod grid;
mod listing_size;
mod mistakes;
mod options;
mod plan;
mod plant;
mod read;
mod route_list;
mod routes;

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use rustc_hash::FxHashSet;

pub use options::{AnswerKind, DepthLimit};

use super::distance::Distance;
use super::rules::{Cases, Departure, Hunt, Instance, Key, Parsed, WrongAnswer};
use super::{Drawing, Frame, Mistake, Options, Oversized, Recipe, RecipeError, Rules};
use crate::search::{self, Solution};
use crate::text::{Alphabet, ReadError};
use grid::Grid;
use route_list::RouteList;
use routes::{Routes, Step};

const ALPHABET: &Alphabet = &Alphabet::new("01");

/// The limit of a grid that is given none.
const DEFAULT_LIMIT: u32 = 5;

pub(super) struct Soldier;

impl Rules for Soldier {
    fn name(&self) -> &'static str {
        "soldier"
    }

    fn alphabet(&self) -> &'static Alphabet {
        ALPHABET
    }

    fn fits(&self, _: usize) -> bool {
        true
    }

    fn read(&self, text: &str, options: Options) -> Result<Parsed, ReadError> {
        let mut file = read::read(text)?;
        let given = file.header.and_then(|h| h.limit).or(options.depth_limit);
        if given.is_none()
            && let Some(shortest) = routes::fewest_moves(&file.grid)
            && shortest > DEFAULT_LIMIT
        {
            file.warnings.push(format!(
                "the default limit of {DEFAULT_LIMIT} moves hides every route; the shortest has \
                 {shortest}. Set a limit in the header, with --depth-limit or in gridjudge.toml"
            ));
        }
        let case = GridCase {
            grid: file.grid,
            limit: given.unwrap_or(DepthLimit::Moves(DEFAULT_LIMIT)),
            kind: options.answer,
        };
        Ok(Parsed {
            instance: Box::new(case),
            header_line: file.header.map(|header| header.place.line),
            warnings: file.warnings,
            departure: file
                .header
                .filter(|header| header.limit == Some(DepthLimit::None))
                .map(|header| (header.last_word, Departure::NoLimit)),
        })
    }

    fn mistakes(&self) -> Vec<Mistake> {
        mistakes::all()
    }

    fn generate(
        &self,
        recipe: &Recipe,
        options: Options,
        count: usize,
        taken: FxHashSet<Key>,
    ) -> Result<Vec<Box<dyn Instance>>, RecipeError> {
        let cases = generate::revealing(recipe, options, count, taken)?;
        Ok(cases.into_iter().map(GridCase::boxed).collect())
    }

    fn hunt(&self, recipe: &Recipe, options: Options) -> Result<Hunt, RecipeError> {
        let cases = Box::new(generate::hunt(recipe, options)?.map(GridCase::boxed));
        Ok(Hunt { cases, total: None })
    }
}

/// A grid, with the question asked about it.
#[derive(Clone)]
struct GridCase {
    grid: Grid,
    limit: DepthLimit,
    kind: AnswerKind,
}

impl GridCase {
    fn boxed(self) -> Box<dyn Instance> {
        Box::new(self)
    }

    fn shortest(&self) -> Option<Solution<Step>> {
        let starts: Vec<Step> = self.grid.starts().map(Step::start).collect();
        search::shortest(&Routes::new(&self.grid), &starts, self.limit.moves())
    }

    fn solve(&self) -> Result<String, Oversized> {
        match self.kind {
            AnswerKind::Count => Ok(format!("{}\n", count::count(&self.grid, self.limit)?)),
            AnswerKind::Shortest => Ok(Distance::of(self.shortest()).line()),
            AnswerKind::Routes | AnswerKind::Transcript => self.list(),
        }
    }

    fn list(&self) -> Result<String, Oversized> {
        if listing_size::has_too_many_routes(self) {
            return Err(Oversized::Listing);
        }
        let routes = Routes::new(&self.grid);
        if listing_size::has_too_many_branches(self, &routes) {
            return Err(Oversized::Listing);
        }
        let mut listing = RouteList::new(&self.grid, self.kind);
        for start in self.grid.starts() {
            listing.start(start);
            let add = |route: &[Step]| listing.route(route.iter().map(|step| step.cell));
            let limit = self.limit.moves();
            if let ControlFlow::Break(oversized) =
                search::for_each_solution(&routes, &[Step::start(start)], limit, add)
            {
                return Err(oversized);
            }
        }
        listing.finish()
    }
}

impl Instance for GridCase {
    fn answer(&self) -> Result<(String, Duration), Oversized> {
        let start = Instant::now();
        Ok((self.solve()?, start.elapsed()))
    }

    /// Each cell of the route shows the move that leaves it, and the last one a `*`.
    fn drawings(&self) -> Vec<Drawing> {
        let mut picture = self.grid.picture();
        let caption = match (self.shortest(), self.limit) {
            (None, DepthLimit::None) => "no route".to_owned(),
            (None, limit) => format!("no route within the limit of {limit}"),
            (Some(route), _) => {
                let mut mark = b'*';
                for step in route.states().iter().rev() {
                    picture.mark(step.cell, mark);
                    mark = step.heading.arrow();
                }
                format!("shortest route, of length {}", route.moves())
            }
        };
        let frame = Frame {
            caption,
            rows: picture.rows(),
            cell_width: 1,
            moved: None,
        };
        vec![Drawing {
            title: String::new(),
            frames: vec![frame],
            is_spaced: true,
        }]
    }

    fn answers_with_a_list(&self) -> bool {
        self.kind == AnswerKind::Routes
    }

    fn text(&self) -> String {
        let (rows, cols) = (self.grid.rows(), self.grid.cols());
        format!(
            "{rows} {cols} {}\n{}",
            self.limit,
            self.grid.picture().text("\n")
        )
    }

    fn keys(&self) -> Vec<Key> {
        vec![self.grid.key()]
    }

    fn wrong_answers(&self) -> Vec<WrongAnswer> {
        mistakes::wrong_answers(self)
    }

    /// Without one row, without one column, with a lower limit, or without one enemy.
    fn simpler(&self, recipe: &Recipe, options: Options) -> Cases<'_> {
        let Self { grid, limit, kind } = self;
        let removable = |fixed: bool, side: usize| 0..if fixed || side == 1 { 0 } else { side };
        let rows = removable(recipe.rows.is_some(), grid.rows()).map(|row| grid.without_row(row));
        let cols = removable(recipe.cols.is_some(), grid.cols()).map(|col| grid.without_col(col));
        let freed = grid
            .cells()
            .filter(|&cell| !grid.is_free(cell))
            .map(|cell| grid.freeing(cell));

        let may_lower = options.depth_limit.is_none();
        let lower = limit
            .moves()
            .and_then(|moves| moves.checked_sub(1))
            .filter(|_| may_lower);
        let limits = lower.map(DepthLimit::Moves).into_iter().chain([*limit]);
        let smaller = rows
            .chain(cols)
            .flat_map(move |grid| limits.clone().map(move |l| (grid.clone(), l)));
        let lowered = lower.map(|moves| (grid.clone(), DepthLimit::Moves(moves)));
        let all = smaller
            .chain(lowered)
            .chain(freed.map(|grid| (grid, *limit)));
        Box::new(all.map(|(grid, limit)| {
            Self {
                grid,
                limit,
                kind: *kind,
            }
            .boxed()
        }))
    }
}
