//! What wrong programs answer, by one plain backtracking walk under changed rules.

use super::grid::Direction::{Down, Left, Right, Up};
use super::grid::{Cell, Direction, Grid};
use super::route_list::RouteList;
use super::{AnswerKind, DEFAULT_LIMIT, GridCase};
use crate::puzzle::Mistake;
use crate::puzzle::rules::WrongAnswer;

/// Larger grids are not walked.
pub(super) const MAX_AREA: usize = 400;

/// A walk that takes more steps is given up, and nothing is claimed about its mistake.
const MAX_STEPS: u32 = 50_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Change {
    LimitOff(i64),
    LimitIgnored,
    Moves(&'static [Direction]),
    OnlyFirstStart,
    WalksAlongBottom,
    StartsOnEnemies,
    NeverUnmarks,
}

const MODELS: [(&str, Change); 11] = [
    ("the limit is one too low", Change::LimitOff(-1)),
    ("the limit is one too high", Change::LimitOff(1)),
    ("the limit is always 5", Change::LimitIgnored),
    (
        "the soldier may move up",
        Change::Moves(&[Right, Left, Down, Up]),
    ),
    (
        "the soldier never moves left",
        Change::Moves(&[Right, Down]),
    ),
    (
        "the soldier never moves right",
        Change::Moves(&[Left, Down]),
    ),
    (
        "left is tried before right",
        Change::Moves(&[Left, Right, Down]),
    ),
    ("only the first start is tried", Change::OnlyFirstStart),
    (
        "the soldier walks on along the bottom row",
        Change::WalksAlongBottom,
    ),
    ("the soldier may start on an enemy", Change::StartsOnEnemies),
    (
        "a cell stays visited after backtracking",
        Change::NeverUnmarks,
    ),
];

pub(super) fn all() -> Vec<Mistake> {
    MODELS.iter().map(|&(text, _)| Mistake(text)).collect()
}

pub(super) fn wrong_answers(case: &GridCase) -> Vec<WrongAnswer> {
    let Some(Ok(right)) = (case.grid.area() <= MAX_AREA).then(|| case.solve()) else {
        return Vec::new();
    };
    let wrong = |&(text, change): &(&'static str, Change)| {
        let answer = Walk::answer(case, change).filter(|answer| *answer != right)?;
        Some(WrongAnswer {
            mistake: Mistake(text),
            answer,
        })
    };
    MODELS.iter().filter_map(wrong).collect()
}

struct Walk<'a> {
    grid: &'a Grid,
    change: Change,
    limit: i64,
    route: Vec<Cell>,
    visited: Vec<bool>,
    steps_left: u32,
    listing: RouteList<'a>,
}

impl<'a> Walk<'a> {
    fn answer(case: &'a GridCase, change: Change) -> Option<String> {
        let grid = &case.grid;
        let limit = i64::from(case.limit.moves().unwrap_or(u32::MAX));
        let mut walk = Self {
            grid,
            change,
            limit: match change {
                Change::LimitOff(by) => limit + by,
                Change::LimitIgnored => DEFAULT_LIMIT.into(),
                _ => limit,
            },
            route: Vec::new(),
            visited: vec![false; grid.area()],
            steps_left: MAX_STEPS,
            listing: RouteList::new(grid, case.kind),
        };
        if case.kind == AnswerKind::Transcript {
            walk.steps_left /= 10; // Each route draws the whole grid.
        }
        let top = grid.cells().take(grid.cols());
        let starts = top.filter(|&cell| grid.is_free(cell) || change == Change::StartsOnEnemies);
        for start in starts.take(if change == Change::OnlyFirstStart {
            1
        } else {
            grid.cols()
        }) {
            walk.visited.fill(false);
            walk.listing.start(start);
            walk.enter(start)?;
        }
        walk.listing.finish().ok()
    }

    /// Returns `None` when the walk is given up.
    fn enter(&mut self, cell: Cell) -> Option<()> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        let rows_to_go = self.grid.rows() - 1 - cell.row();
        if (self.route.len() + rows_to_go) as i64 > self.limit {
            return Some(());
        }
        self.route.push(cell);
        self.visited[self.grid.index(cell)] = true;
        if rows_to_go == 0 {
            self.listing
                .route(self.route.iter().copied())
                .continue_value()?;
        }
        let moves = match self.change {
            change if rows_to_go == 0 && change != Change::WalksAlongBottom => &[],
            Change::Moves(moves) => moves,
            _ => &Direction::LEGAL,
        };
        for next in moves
            .iter()
            .filter_map(|&way| self.grid.neighbour(cell, way))
        {
            if self.grid.is_free(next) && !self.visited[self.grid.index(next)] {
                self.enter(next)?;
            }
        }
        self.visited[self.grid.index(cell)] = self.change == Change::NeverUnmarks;
        self.route.pop();
        Some(())
    }
}
