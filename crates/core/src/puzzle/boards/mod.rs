//! What the puzzles on a fixed square board share. Such a puzzle implements [`Board`], and gets
//! reading, answering, drawing, generation and hacking from here.

mod choose;
mod files;
mod format;
mod layers;
mod model;

use std::hash::Hash;
use std::marker::PhantomData;
use std::time::{Duration, Instant};

use rustc_hash::FxHashSet;

pub(super) use format::Format;
pub(super) use layers::{by_layer, distances, layers};
pub(super) use model::Model;

use super::dice::Dice;
use super::distance::Distance;
use super::layout::Count;
use super::rules::{Cases, Hunt, Instance, Key, Parsed, WrongAnswer};
use super::{Drawing, Frame, Mistake, Options, Oversized, Recipe, RecipeError, Rules};
use crate::parallel;
use crate::search::Solution;
use crate::text::{Alphabet, ReadError};

/// A position on a fixed square board, whose answer is the fewest moves.
pub(super) trait Board: Copy + Ord + Hash + Send + Sync + 'static {
    const NAME: &str;
    const FORMAT: &Format;
    const MISTAKES: &[Model<Self>];
    /// Whether [`Board::pools`] holds every board that there is.
    const POOLS_ARE_COMPLETE: bool;
    /// Whether the statement rules out boards that cannot be solved.
    const PROMISES_A_SOLUTION: bool = false;
    /// How many boards of each answer are tried under every mistake before a hunt begins.
    const HUNT_SAMPLE: usize = choose::SAMPLE;

    /// The state of the search.
    type State: Copy + Into<Self>;

    /// The board with these values, row by row. They have the format's numbers of pieces.
    fn from_cells(cells: &[u8]) -> Self;

    /// The value of the cell at `index`, counted row by row.
    fn cell(self, index: usize) -> u8;

    fn solve(self) -> Option<Solution<Self::State>>;

    /// The boards to generate from, in ascending order of their answers. An answer with too many
    /// boards to list gets a random sample, which grows with the boards that are `wanted`.
    fn pools(dice: &mut Dice, wanted: usize) -> Vec<Pool<Self>>;

    /// One board that stands for all that count as the same test.
    fn class(self) -> Self {
        self
    }

    fn distance(self) -> Distance {
        Distance::of(self.solve())
    }

    /// The symbols of the cells, row by row.
    fn rows(self) -> Vec<String> {
        let Format { side, alphabet, .. } = Self::FORMAT;
        let symbol = |index| alphabet.symbol(self.cell(index));
        let row = |row| (row * side..(row + 1) * side).map(symbol).collect();
        (0..*side).map(row).collect()
    }

    fn key(self) -> Key {
        Key(self.class().rows().concat())
    }
}

/// The boards that have one answer.
pub(super) struct Pool<B> {
    pub(super) answer: Distance,
    pub(super) boards: Vec<B>,
}

/// The [`Rules`] of the puzzle played on `B`.
pub(super) struct BoardRules<B>(PhantomData<B>);

impl<B> BoardRules<B> {
    pub(super) const NEW: Self = Self(PhantomData);
}

impl<B: Board> Rules for BoardRules<B> {
    fn name(&self) -> &'static str {
        B::NAME
    }

    fn alphabet(&self) -> &'static Alphabet {
        &B::FORMAT.alphabet
    }

    fn fits(&self, width: usize) -> bool {
        B::FORMAT.layout().fits(width)
    }

    fn read(&self, text: &str, _: Options) -> Result<Parsed, ReadError> {
        format::parse::<B>(text)
    }

    fn mistakes(&self) -> Vec<Mistake> {
        B::MISTAKES.iter().map(|model| model.mistake).collect()
    }

    fn generate(
        &self,
        recipe: &Recipe,
        _: Options,
        count: usize,
        taken: FxHashSet<Key>,
    ) -> Result<Vec<Box<dyn Instance>>, RecipeError> {
        let wanted = count.saturating_mul(B::FORMAT.most_boards);
        let pools = files::shuffled_pools::<B>(recipe, wanted.saturating_add(taken.len()))?;
        let chosen = files::revealing(&pools, count, choose::SAMPLE, &taken);
        Ok(chosen.into_iter().map(boxed).collect())
    }

    fn hunt(&self, recipe: &Recipe, _: Options) -> Result<Hunt, RecipeError> {
        let pools = files::shuffled_pools::<B>(recipe, 0)?;
        let boards: usize = pools.iter().map(|pool| pool.boards.len()).sum();
        let is_exhaustive = B::POOLS_ARE_COMPLETE && B::FORMAT.most_boards == 1;
        Ok(Hunt {
            total: is_exhaustive.then_some(boards as u64),
            cases: Box::new(files::hunting_order(pools).map(boxed)),
        })
    }
}

/// The boards of one file.
struct Boards<B>(Vec<B>);

fn boxed<B: Board>(boards: Vec<B>) -> Box<dyn Instance> {
    Box::new(Boards(boards))
}

impl<B: Board> Instance for Boards<B> {
    fn answer(&self) -> Result<(String, Duration), Oversized> {
        // Each chunk is timed apart: a clock held across parallel work also counts stolen tasks.
        let answer_chunk = |boards: &[B]| {
            let start = Instant::now();
            let mut text = String::with_capacity(3 * boards.len());
            for board in boards {
                board.distance().write_line(&mut text);
            }
            (text, start.elapsed())
        };
        if self.0.len() == 1 {
            return Ok(answer_chunk(&self.0));
        }
        let chunk = self.0.len().div_ceil(64 * rayon::current_num_threads());
        let chunks: Vec<_> = self.0.chunks(chunk).collect();
        let parts = parallel::map(&chunks, |chunk| answer_chunk(chunk));
        let text = parts.iter().map(|(text, _)| text.as_str()).collect();
        Ok((text, parts.iter().map(|(_, time)| time).sum()))
    }

    fn drawings(&self) -> Vec<Drawing> {
        let draw = |(index, &board): (usize, &B)| Drawing {
            title: if self.0.len() == 1 {
                String::new()
            } else {
                format!("board {}", index + 1)
            },
            frames: frames(board),
            is_spaced: false,
        };
        parallel::times(self.0.len(), |index| draw((index, &self.0[index])))
    }

    fn breaks_promise(&self) -> bool {
        B::PROMISES_A_SOLUTION
            && self
                .0
                .iter()
                .any(|board| board.distance() == Distance::Unsolvable)
    }

    fn text(&self) -> String {
        let row_end = if B::FORMAT.one_line { "" } else { "\n" };
        let boards = self.0.iter().map(|board| board.rows().join(row_end) + "\n");
        let count = (B::FORMAT.count == Count::Usual).then(|| format!("{}\n", self.0.len()));
        count.into_iter().chain(boards).collect()
    }

    fn keys(&self) -> Vec<Key> {
        self.0.iter().map(|board| board.key()).collect()
    }

    fn wrong_answers(&self) -> Vec<WrongAnswer> {
        let right: Vec<Distance> = self.0.iter().map(|board| board.distance()).collect();
        let wrong = |model: &Model<B>| {
            let mistake = model.mistake;
            let mut answers = model.answers(&self.0, &right);
            answers.retain(|given| *given != right);
            answers.sort_unstable();
            answers.dedup();
            answers.into_iter().map(move |given| WrongAnswer {
                mistake,
                answer: given.into_iter().map(Distance::line).collect(),
            })
        };
        B::MISTAKES.iter().flat_map(wrong).collect()
    }

    /// One of the boards alone, or all but one.
    fn simpler(&self, _: &Recipe, _: Options) -> Cases<'_> {
        let boards = self.0.as_slice();
        let places = 0..if boards.len() > 1 { boards.len() } else { 0 };
        let alone = places.clone().map(move |place| vec![boards[place]]);
        let without = places.map(move |place| [&boards[..place], &boards[place + 1..]].concat());
        Box::new(alone.chain(without).map(boxed))
    }
}

/// The start and the board after each move.
fn frames<B: Board>(start: B) -> Vec<Frame> {
    let frame = |caption: &str, board: B, moved| Frame {
        caption: caption.to_owned(),
        rows: board.rows(),
        cell_width: 1,
        moved,
    };
    let Some(solution) = start.solve() else {
        return vec![frame("no solution", start, None)];
    };
    let boards: Vec<B> = solution
        .states()
        .iter()
        .map(|&state| state.into())
        .collect();
    let steps = (1..).zip(boards.windows(2)).map(|(number, pair)| {
        let mut changed =
            (0..B::FORMAT.side.pow(2)).filter(|&cell| pair[0].cell(cell) != pair[1].cell(cell));
        let moved = changed.find(|&cell| pair[0].cell(cell) == B::FORMAT.blank);
        frame(
            &format!("move {number} of {}", solution.moves()),
            pair[1],
            moved,
        )
    });
    let caption = if solution.moves() == 0 {
        "solved from the start"
    } else {
        "start"
    };
    std::iter::once(frame(caption, start, None))
        .chain(steps)
        .collect()
}
