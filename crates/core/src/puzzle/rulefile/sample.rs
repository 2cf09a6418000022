//! Finds queries to make cases from: all of them where they are few, and otherwise by random walks.

use rustc_hash::FxHashSet;

use super::board::{Board, Census, Pattern, Symbol, arrangements, census};
use super::game::Game;
use super::moves::{Move, Position};
use super::query::Query;
use crate::puzzle::dice::Dice;

/// The most queries that are listed when they share their tables.
const MOST_LISTED: u64 = 1 << 19;

/// The most queries that are listed when each goal needs tables of its own.
const MOST_GOALS: u64 = 1 << 10;

/// Each goal that a case gives needs tables of its own, so random queries share this many at a time.
const GOALS_AT_A_TIME: usize = 24;

/// The chance that a query replaces one of those.
const NEW_GOAL: f64 = 1.0 / 64.0;

/// The counts of the boards that make sense, if they all have the same.
fn usual_census(game: &Game) -> Option<Census> {
    if !game.mechanics.keeps_census {
        return game.counts.clone().filter(|_| game.start.is_none());
    }
    let fixed = match game.goals.as_slice() {
        [goal] => goal.pattern.board(),
        _ => game.start.clone(),
    };
    let fixed = fixed.map(|board| census(&board, game.mechanics.symbols));
    game.counts.clone().or(fixed)
}

/// Every query, if there are few enough to solve them all.
pub(super) fn all_queries(game: &Game) -> Option<Vec<Query>> {
    let (cells, symbols) = (game.mechanics.cells, game.mechanics.symbols);
    let usual = usual_census(game);
    let is_partly_fixed = usual.is_none() && game.start.is_none() && !game.quota.0.is_empty();
    let stocks = match &usual {
        Some(counts) => vec![counts.clone()],
        None if is_partly_fixed => game.quota.censuses(cells, symbols, MOST_GOALS as usize)?,
        None => vec![vec![cells; symbols]],
    };
    let boards = match usual.is_some() || is_partly_fixed {
        true => stocks
            .iter()
            .map(|it| arrangements(it.iter().copied()))
            .fold(0, u64::saturating_add),
        false => (symbols as u64).saturating_pow(cells as u32),
    };
    let are_distinct = usual.as_ref().is_some_and(|it| it.iter().all(|&n| n == 1));
    let most = match (&game.start, game.goals.is_empty()) {
        (None, true) => 0,
        (Some(_), true) if !are_distinct => MOST_GOALS,
        _ => MOST_LISTED,
    };
    if boards > most {
        return None;
    }
    let mut queries = Vec::new();
    let mut add = |board: &[Symbol]| {
        queries.push(Query {
            start: game.start.clone().unwrap_or_else(|| board.to_vec()),
            goal: game.start.is_some().then(|| board.to_vec()),
        });
        true
    };
    for stock in stocks {
        Pattern(vec![None; cells]).each_board(&stock, &mut add);
    }
    Some(queries)
}

/// Makes random queries, each of them once.
pub(super) struct Sampler {
    game: &'static Game,
    pub(super) dice: Dice,
    usual: Option<Census>,
    backwards: Vec<Move>,
    seen: FxHashSet<Query>,
    goals: Vec<Board>,
}

impl Sampler {
    pub(super) fn new(game: &'static Game, seed: u64) -> Self {
        Self {
            game,
            dice: Dice::new(seed),
            usual: usual_census(game),
            backwards: game.mechanics.moves.iter().map(Move::inverse).collect(),
            seen: FxHashSet::default(),
            goals: Vec::new(),
        }
    }

    /// A query whose start and goal are a walk of up to `length` moves apart.
    pub(super) fn walked(&mut self, length: usize) -> Option<Query> {
        let game = self.game;
        let query = if game.goals.is_empty() && !self.shares_goals() {
            let start = self.start()?;
            let side = self.dice.pick(game.mechanics.openers.iter().copied());
            let board = start.clone();
            let from = Position { board, side };
            let goal = Some(walk(&game.mechanics.moves, from, length, &mut self.dice));
            Query { start, goal }
        } else {
            let board = match game.goals.len() {
                0 => self.shared_goal()?,
                goals => {
                    let goal = &game.goals[self.dice.below(goals)];
                    self.filled(&goal.pattern)?
                }
            };
            let goal = game.goals.is_empty().then(|| board.clone());
            let side = self.dice.below(game.mechanics.sides.into()) as u8;
            let from = Position { board, side };
            let start = walk(&self.backwards, from, length, &mut self.dice);
            Query { start, goal }
        };
        self.admit(query)
    }

    /// A query that may have no solution.
    pub(super) fn scattered(&mut self) -> Option<Query> {
        let game = self.game;
        let query = if self.shares_goals() {
            let goal = self.shared_goal()?;
            let start = self.scrambled(goal.clone());
            Query {
                start,
                goal: Some(goal),
            }
        } else {
            let start = self.start()?;
            let goal = game.goals.is_empty().then(|| self.scrambled(start.clone()));
            Query { start, goal }
        };
        self.admit(query)
    }

    /// Whether cases give both boards, and any start that leads to a goal is a valid one.
    fn shares_goals(&self) -> bool {
        let game = self.game;
        game.goals.is_empty()
            && game.start.is_none()
            && (game.mechanics.keeps_census || game.quota.0.is_empty())
    }

    fn shared_goal(&mut self) -> Option<Board> {
        let place = self.dice.below(GOALS_AT_A_TIME).min(self.goals.len());
        if place == self.goals.len() || self.dice.chance(NEW_GOAL) {
            let goal = self.start()?;
            self.goals
                .resize(self.goals.len().max(place + 1), Board::new());
            self.goals[place] = goal;
        }
        Some(self.goals[place].clone())
    }

    /// A random board, with the same counts if the moves keep them.
    fn scrambled(&mut self, mut board: Board) -> Board {
        let mechanics = &self.game.mechanics;
        if mechanics.keeps_census {
            self.dice.shuffle(&mut board);
        } else {
            board.fill_with(|| self.dice.below(mechanics.symbols) as Symbol);
        }
        board
    }

    fn admit(&mut self, query: Query) -> Option<Query> {
        let is_valid = self.game.quota.allows(&Pattern::exactly(&query.start));
        (is_valid && self.seen.insert(query.clone())).then_some(query)
    }

    fn start(&mut self) -> Option<Board> {
        let game = self.game;
        let open = Pattern(vec![None; game.mechanics.cells]);
        game.start.clone().or_else(|| self.filled(&open))
    }

    /// A random board that matches `pattern`.
    fn filled(&mut self, pattern: &Pattern) -> Option<Board> {
        let mechanics = &self.game.mechanics;
        let mut bag: Vec<Symbol> = Vec::new();
        match self.usual.as_ref().map(|counts| pattern.rest_of(counts)) {
            Some(Some(rest)) => {
                for (symbol, count) in rest.into_iter().enumerate() {
                    bag.extend(std::iter::repeat_n(symbol as Symbol, count));
                }
                self.dice.shuffle(&mut bag);
            }
            Some(None) if mechanics.keeps_census => return None,
            None if !self.game.quota.0.is_empty() => {
                let quota = &self.game.quota;
                bag = quota.lacking(pattern).unwrap_or_default();
                let free: Vec<usize> = (0..mechanics.symbols)
                    .filter(|&it| quota.of(it).is_none())
                    .collect();
                let open = pattern.0.iter().filter(|it| it.is_none()).count();
                bag.resize_with(open, || {
                    free.get(self.dice.below(free.len().max(1)))
                        .map_or(0, |&it| it as Symbol)
                });
                self.dice.shuffle(&mut bag);
            }
            _ => bag.resize_with(mechanics.cells, || {
                self.dice.below(mechanics.symbols) as Symbol
            }),
        }
        let cells = pattern.0.iter();
        cells.map(|wanted| wanted.or_else(|| bag.pop())).collect()
    }
}

/// Where a random walk ends that never returns to a position.
fn walk(moves: &[Move], mut at: Position, length: usize, dice: &mut Dice) -> Board {
    let mut visited = FxHashSet::default();
    for _ in 0..length {
        visited.insert(at.clone());
        let mut legal: Vec<&Move> = moves.iter().filter(|it| it.is_legal(&at)).collect();
        dice.shuffle(&mut legal);
        let mut onward = legal.into_iter().filter_map(|it| it.play(&at));
        let Some(next) = onward.find(|next| !visited.contains(next)) else {
            break;
        };
        at = next;
    }
    at.board
}
