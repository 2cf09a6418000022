//! A pass on the call stack. It allocates nothing, and suits spaces whose solutions are short.

use std::ops::ControlFlow;

use super::{Space, deepen};

const NOTHING_CUT: u32 = u32::MAX;

/// The number of moves in the solution that [`shortest`](super::shortest) finds. The moves from a
/// state whose bound [is exact](Space::is_exact) are counted without being searched for.
///
/// Each move takes a frame of the call stack, so a solution must have at most some hundreds.
#[inline]
pub(crate) fn fewest_moves<S: Space, const STARTS: usize>(
    space: &S,
    starts: [S::State; STARTS],
    limit: Option<u32>,
) -> Option<u32> {
    let bounds = starts.map(|start| space.bound(start));
    deepen(bounds.iter().copied(), limit, |threshold| {
        let mut pass = Pass::new(threshold);
        for (&start, &bound) in starts.iter().zip(&bounds) {
            if pass.has_solution(space, start, bound, 0) {
                return ControlFlow::Break(threshold);
            }
        }
        ControlFlow::Continue(pass.least_cut())
    })
}

/// A threshold, and the least cost that it has cut off.
pub(super) struct Pass {
    threshold: u32,
    least_cut: u32,
}

impl Pass {
    #[inline]
    pub(super) fn new(threshold: u32) -> Self {
        Self {
            threshold,
            least_cut: NOTHING_CUT,
        }
    }

    #[inline]
    pub(super) fn least_cut(&self) -> Option<u32> {
        (self.least_cut != NOTHING_CUT).then_some(self.least_cut)
    }

    /// Whether a solution that is at `state` after `moves` moves may stay within the threshold.
    #[inline]
    pub(super) fn admits<S: Space>(&mut self, space: &S, state: S::State, moves: u32) -> bool {
        space.bound(state).is_some_and(|it| self.fits(moves, it))
    }

    #[inline]
    fn fits(&mut self, moves: u32, bound: u32) -> bool {
        let cost = moves.saturating_add(bound);
        if cost > self.threshold {
            self.least_cut = self.least_cut.min(cost);
            return false;
        }
        true
    }

    /// Whether a solution within the threshold is at `state`, which has `bound`, after `moves` moves.
    #[inline(always)]
    fn has_solution<S: Space>(
        &mut self,
        space: &S,
        state: S::State,
        bound: Option<u32>,
        moves: u32,
    ) -> bool {
        let Some(bound) = bound else {
            return false;
        };
        self.fits(moves, bound)
            && (space.is_exact(state, bound) || self.goes_on(space, state, moves))
    }

    #[inline(never)]
    fn goes_on<S: Space>(&mut self, space: &S, state: S::State, moves: u32) -> bool {
        for next in space.successors(state) {
            if self.has_solution(space, next, space.bound(next), moves + 1) {
                return true;
            }
        }
        false
    }

    /// Looks for the first solution that goes on from `state`, which was admitted after `moves`
    /// moves. If there is one, `trace` is given its states from the goal back to `state`.
    pub(super) fn solves<S: Space>(
        &mut self,
        space: &S,
        state: S::State,
        moves: u32,
        trace: &mut impl FnMut(S::State),
    ) -> bool {
        if space.is_goal(state) {
            trace(state);
            return true;
        }
        for next in space.successors(state) {
            if self.admits(space, next, moves + 1) && self.solves(space, next, moves + 1, trace) {
                trace(state);
                return true;
            }
        }
        false
    }
}
