//! The positions of one file.

use std::time::{Duration, Instant};

use super::board::Board;
use super::mistakes::{MODELS, Model};
use super::solver::TileSolver;
use crate::parallel;
use crate::puzzle::distance::Distance;
use crate::puzzle::rules::{Instance, Key, WrongAnswer};
use crate::puzzle::{Drawing, Frame, Oversized};

/// The characters that a drawing gives each number.
const DIGITS: usize = 2;

pub(super) struct Positions {
    pub(super) boards: Vec<Board>,
    pub(super) solver: TileSolver,
}

impl Positions {
    /// Each board's answer, and the time that it took. A board that is alone gets all the threads.
    fn distances(&self) -> Vec<(Distance, Duration)> {
        let timed = |&board: &Board| {
            let start = Instant::now();
            let distance = if self.boards.len() == 1 {
                let moves = |boards: Vec<Board>| Distance::Moves(boards.len() as u32 - 1);
                let solution = self.solver.solution(board);
                solution.map_or(Distance::Unsolvable, moves)
            } else {
                self.solver.distance(board)
            };
            (distance, start.elapsed())
        };

        parallel::map(&self.boards, timed)
    }

    /// The start and the board after each move.
    fn frames(&self, start: Board) -> Vec<Frame> {
        let frame = |caption: &str, board: Board, moved: Option<usize>| Frame {
            caption: caption.to_owned(),
            rows: board.rows(DIGITS, ""),
            cell_width: DIGITS,
            moved,
        };
        let Some(boards) = self.solver.solution(start) else {
            return vec![frame("no solution", start, None)];
        };
        let moves = boards.len() - 1;
        let caption = match moves {
            0 => "solved from the start",
            _ => "start",
        };
        let mut frames = vec![frame(caption, start, None)];
        for (number, pair) in (1usize..).zip(boards.windows(2)) {
            let moved = Some(pair[0].blank());
            frames.push(frame(&format!("move {number} of {moves}"), pair[1], moved));
        }
        frames
    }
}

impl Instance for Positions {
    fn answer(&self) -> Result<(String, Duration), Oversized> {
        let (mut text, mut total) = (String::new(), Duration::ZERO);
        for (distance, time) in self.distances() {
            distance.write_line(&mut text);
            total += time;
        }
        Ok((text, total))
    }

    fn drawings(&self) -> Vec<Drawing> {
        let draw = |(index, &board): (usize, &Board)| Drawing {
            title: match self.boards.len() {
                1 => String::new(),
                _ => format!("board {}", index + 1),
            },
            frames: self.frames(board),
            is_spaced: false,
        };
        parallel::times(self.boards.len(), |index| {
            draw((index, &self.boards[index]))
        })
    }

    fn text(&self) -> String {
        let text = |board: &Board| board.rows(1, " ").join("\n") + "\n";
        self.boards.iter().map(text).collect::<Vec<_>>().join("\n")
    }

    fn keys(&self) -> Vec<Key> {
        self.boards.iter().map(|board| board.key()).collect()
    }

    fn wrong_answers(&self) -> Vec<WrongAnswer> {
        let right: Vec<Distance> = self.distances().iter().map(|timed| timed.0).collect();
        let wrong = |model: &Model| {
            let pairs = self.boards.iter().zip(&right);
            let given: Vec<Distance> = pairs.map(|(&b, &right)| model.answer(b, right)).collect();
            (given != right).then(|| WrongAnswer {
                mistake: model.mistake,
                answer: given.into_iter().map(Distance::line).collect(),
            })
        };
        MODELS.iter().filter_map(wrong).collect()
    }
}
