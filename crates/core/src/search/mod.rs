//! The minimum-bound depth-first search that every puzzle runs on.
//!
//! A branch is cut as soon as its moves so far, plus a lower bound on the moves still needed,
//! exceed a threshold. [`shortest`] raises that threshold pass by pass (iterative deepening, or
//! IDA\*), and [`for_each_solution`] makes one pass with the threshold at the limit.
//!
//! The search keeps its own stack, so a solution may be millions of moves long, and it allocates
//! only when that stack grows.
//!
//! ```
//! # use gridjudge_core as gridjudge;
//! use gridjudge::search::{self, Space};
//!
//! /// Reach 0 by taking away 5 or 3.
//! struct Countdown;
//!
//! impl Space for Countdown {
//!     type State = u32;
//!
//!     fn successors(&self, n: u32) -> impl Iterator<Item = u32> {
//!         [5, 3].into_iter().filter_map(move |step| n.checked_sub(step))
//!     }
//!
//!     fn bound(&self, n: u32) -> Option<u32> {
//!         Some(n.div_ceil(5)) // no move takes away more than 5
//!     }
//!
//!     fn is_goal(&self, n: u32) -> bool {
//!         n == 0
//!     }
//! }
//!
//! let solution = search::shortest(&Countdown, &[14], None).unwrap();
//! assert_eq!(solution.states(), [14, 9, 6, 3, 0]);
//! assert!(search::shortest(&Countdown, &[7], None).is_none());
//! ```

mod parallel;
mod recursive;

use std::ops::ControlFlow;

pub(crate) use parallel::shortest_in_parallel;
pub(crate) use recursive::fewest_moves;

/// The states of a puzzle and the moves between them. Every move costs one.
pub trait Space {
    /// A position, with whatever else decides the next moves, such as whose turn it is.
    type State: Copy;

    /// The states one move away, in the order in which they are tried.
    fn successors(&self, state: Self::State) -> impl Iterator<Item = Self::State>;

    /// A lower bound on the moves from `state` to a goal, or `None` if no goal can be reached.
    ///
    /// The bound must never exceed the true number of moves, so it is `Some(0)` at a goal. One
    /// that overestimates loses solutions; one that underestimates only costs time.
    fn bound(&self, state: Self::State) -> Option<u32>;

    /// Whether `state` is solved. The search never moves on from a goal.
    fn is_goal(&self, state: Self::State) -> bool;

    /// Whether `bound`, which is that of `state`, is known to be its true number of moves.
    ///
    /// A search that only counts moves stops there. By default that is known only at a goal.
    #[inline]
    fn is_exact(&self, state: Self::State, bound: u32) -> bool {
        bound == 0 && self.is_goal(state)
    }
}

/// A way from a start to a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution<State> {
    states: Vec<State>,
}

impl<State> Solution<State> {
    /// The start, then the state after each move.
    pub fn states(&self) -> &[State] {
        &self.states
    }

    /// The number of moves.
    pub fn moves(&self) -> u32 {
        (self.states.len() - 1) as u32
    }
}

/// Finds a shortest solution of at most `limit` moves: the first one, in start and move order.
///
/// The search gives up once a pass cuts nothing off. It does not remember where it has been, so
/// a space with cycles and no reachable goal needs a `limit`, or a bound that knows dead states.
pub fn shortest<S: Space>(
    space: &S,
    starts: &[S::State],
    limit: Option<u32>,
) -> Option<Solution<S::State>> {
    let mut stack = Stack::new();
    deepen(bounds(space, starts), limit, |threshold| {
        let stop = |_: &[S::State]| ControlFlow::Break(());
        stack.pass(space, |s| space.successors(s), starts, threshold, stop)
    })?;
    Some(Solution { states: stack.path })
}

fn bounds<S: Space>(space: &S, starts: &[S::State]) -> impl Iterator<Item = Option<u32>> {
    starts.iter().map(|&start| space.bound(start))
}

/// Makes a `pass` at each threshold in turn, from the least of the starts' `bounds`, until one breaks
/// with what it found. A pass that finds nothing gives the least cost that it cut off, which is the
/// next threshold.
///
/// No solution is shorter than the threshold, so all that a pass finds have just that many moves.
#[inline]
fn deepen<Found>(
    bounds: impl IntoIterator<Item = Option<u32>>,
    limit: Option<u32>,
    mut pass: impl FnMut(u32) -> ControlFlow<Found, Option<u32>>,
) -> Option<Found> {
    let mut threshold = bounds.into_iter().flatten().min()?;
    while limit.is_none_or(|limit| threshold <= limit) {
        match pass(threshold) {
            ControlFlow::Break(found) => return Some(found),
            ControlFlow::Continue(least_cut) => threshold = least_cut?,
        }
    }
    None
}

/// Calls `visit` with the states of every solution of at most `limit` moves, in start and move
/// order, until it breaks. A space with cycles needs a `limit`.
pub fn for_each_solution<S: Space, B>(
    space: &S,
    starts: &[S::State],
    limit: Option<u32>,
    visit: impl FnMut(&[S::State]) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let threshold = limit.unwrap_or(u32::MAX);
    Stack::new().pass(space, |s| space.successors(s), starts, threshold, visit)?;
    ControlFlow::Continue(())
}

/// The path being explored and, for each state on it, the successors not yet tried.
struct Stack<State, Successors> {
    path: Vec<State>,
    untried: Vec<Successors>,
}

impl<State: Copy, Successors: Iterator<Item = State>> Stack<State, Successors> {
    fn new() -> Self {
        const USUAL_DEPTH: usize = 16;
        Self {
            path: Vec::with_capacity(USUAL_DEPTH),
            untried: Vec::with_capacity(USUAL_DEPTH),
        }
    }

    /// Visits the solutions within `threshold`, and returns the least cost that was cut off.
    /// If `visit` breaks, `path` is left holding its solution.
    ///
    /// `expand` is `space.successors`, passed in because its return type has no name.
    #[inline]
    fn pass<B>(
        &mut self,
        space: &impl Space<State = State>,
        expand: impl Fn(State) -> Successors,
        starts: &[State],
        threshold: u32,
        mut visit: impl FnMut(&[State]) -> ControlFlow<B>,
    ) -> ControlFlow<B, Option<u32>> {
        let mut least_cut = u64::MAX;
        let mut fits = |moves: usize, state: &State| {
            let Some(bound) = space.bound(*state) else {
                return false;
            };
            let cost = moves as u64 + u64::from(bound);
            let fits = cost <= u64::from(threshold);
            if !fits {
                least_cut = least_cut.min(cost);
            }
            fits
        };
        for start in starts {
            let mut next = Some(*start).filter(|start| fits(0, start));
            while let Some(state) = next.take() {
                self.path.push(state);
                if space.is_goal(state) {
                    visit(&self.path)?;
                    self.path.pop();
                } else {
                    self.untried.push(expand(state));
                }
                while let Some(untried) = self.untried.last_mut() {
                    let moves = self.path.len();
                    next = untried.find(|successor| fits(moves, successor));
                    if next.is_some() {
                        break;
                    }
                    self.untried.pop();
                    self.path.pop();
                }
            }
        }
        ControlFlow::Continue(u32::try_from(least_cut).ok())
    }
}
