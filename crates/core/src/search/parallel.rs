//! One search on several threads.
//!
//! Each pass lists the top of its tree level by level, until a level is wide enough. The threads
//! then take the subtrees below that frontier in move order. A solution cancels the subtrees after
//! its own, but those before it are finished, so the first solution in move order wins.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;

use super::recursive::Pass;
use super::{Solution, Space, bounds, deepen};

/// Subtrees differ widely in size. With this many, none keeps the other threads waiting for long.
const SUBTREES_PER_THREAD: usize = 1024;

/// Finds the solution that [`shortest`](super::shortest) finds, on the current rayon pool.
///
/// Each move takes a frame of the call stack, so a solution must have at most some hundreds.
pub(crate) fn shortest_in_parallel<S>(
    space: &S,
    starts: &[S::State],
    limit: Option<u32>,
) -> Option<Solution<S::State>>
where
    S: Space + Sync,
    S::State: Send + Sync,
{
    let threads = rayon::current_num_threads();
    deepen(bounds(space, starts), limit, |threshold| {
        let mut pass = Pass::new(threshold);
        let top = Top::grow(space, starts, &mut pass, threads * SUBTREES_PER_THREAD);
        let queue = Queue {
            next: AtomicUsize::new(0),
            end: AtomicUsize::new(top.frontier.len()),
        };
        let outcomes: Vec<BranchResult<S::State>> = (0..threads.min(top.frontier.len()))
            .into_par_iter()
            .map(|_| queue.work(space, &top, threshold))
            .collect();
        let cuts = outcomes.iter().filter_map(|outcome| outcome.least_cut);
        let least_cut = cuts.chain(pass.least_cut()).min();
        let found = outcomes.into_iter().filter_map(|outcome| outcome.found);
        match found.min_by_key(|found| found.subtree) {
            Some(first) => ControlFlow::Break(top.complete(first)),
            None => ControlFlow::Continue(least_cut),
        }
    })
}

/// A state in the top of the tree.
struct Node<State> {
    state: State,
    /// An index into the level above. A start has none, and its value means nothing.
    parent: usize,
}

/// The first levels of a pass, each in move order.
struct Top<State> {
    above: Vec<Vec<Node<State>>>,
    frontier: Vec<Node<State>>,
}

impl<State: Copy> Top<State> {
    /// Adds levels until one has `width` states, or none, or a goal.
    fn grow<S: Space<State = State>>(
        space: &S,
        starts: &[State],
        pass: &mut Pass,
        width: usize,
    ) -> Self {
        let mut above = Vec::new();
        let mut frontier: Vec<Node<State>> = starts
            .iter()
            .filter(|&&state| pass.admits(space, state, 0))
            .map(|&state| Node { state, parent: 0 })
            .collect();
        while (1..width).contains(&frontier.len())
            && !frontier.iter().any(|node| space.is_goal(node.state))
        {
            let moves = above.len() as u32 + 1;
            let mut below = Vec::with_capacity(2 * frontier.len());
            for (parent, node) in frontier.iter().enumerate() {
                for state in space.successors(node.state) {
                    if pass.admits(space, state, moves) {
                        below.push(Node { state, parent });
                    }
                }
            }
            above.push(std::mem::replace(&mut frontier, below));
        }
        Self { above, frontier }
    }

    /// Joins what was found in a subtree to the way from a start to that subtree.
    fn complete(&self, found: Found<State>) -> Solution<State> {
        let mut states = found.backwards;
        let mut parent = self.frontier[found.subtree].parent;
        for level in self.above.iter().rev() {
            states.push(level[parent].state);
            parent = level[parent].parent;
        }
        states.reverse();
        Solution { states }
    }
}

/// The first solution in one subtree.
struct Found<State> {
    subtree: usize,
    /// The states from the goal back to the subtree's root.
    backwards: Vec<State>,
}

/// What one thread learnt in a pass.
struct BranchResult<State> {
    found: Option<Found<State>>,
    least_cut: Option<u32>,
}

/// The subtrees that are still to be searched.
struct Queue {
    next: AtomicUsize,
    /// The first subtree that is known to hold a solution, or else the number of subtrees.
    end: AtomicUsize,
}

impl Queue {
    /// Searches one subtree after another, until one has a solution or none is left.
    fn work<S: Space>(
        &self,
        space: &S,
        top: &Top<S::State>,
        threshold: u32,
    ) -> BranchResult<S::State> {
        let moves = top.above.len() as u32;
        let mut pass = Pass::new(threshold);
        let mut backwards = Vec::new();
        let found = loop {
            let subtree = self.next.fetch_add(1, Relaxed);
            if subtree >= self.end.load(Relaxed) {
                break None;
            }
            let below = Subtree {
                space,
                number: subtree,
                end: &self.end,
            };
            let root = top.frontier[subtree].state;
            if pass.solves(&below, root, moves, &mut |state| backwards.push(state)) {
                self.end.fetch_min(subtree, Relaxed);
                break Some(Found { subtree, backwards });
            }
        };
        BranchResult {
            found,
            least_cut: pass.least_cut(),
        }
    }
}

/// A space in which every state is dead once an earlier subtree has a solution.
struct Subtree<'a, S> {
    space: &'a S,
    number: usize,
    end: &'a AtomicUsize,
}

impl<S: Space> Space for Subtree<'_, S> {
    type State = S::State;

    #[inline]
    fn successors(&self, state: Self::State) -> impl Iterator<Item = Self::State> {
        self.space.successors(state)
    }

    #[inline]
    fn bound(&self, state: Self::State) -> Option<u32> {
        if self.number > self.end.load(Relaxed) {
            return None;
        }
        self.space.bound(state)
    }

    #[inline]
    fn is_goal(&self, state: Self::State) -> bool {
        self.space.is_goal(state)
    }
}

#[cfg(test)]
mod tests {
    use rayon::ThreadPoolBuilder;

    use super::*;
    use crate::search::{fewest_moves, shortest};

    /// A binary tree, numbered level by level from 1. Goals and dead states are scattered over it.
    struct Tree {
        seed: u64,
        depth: u32,
    }

    impl Tree {
        fn is_one_in(&self, odds: u64, node: u64) -> bool {
            let mixed = (node ^ (self.seed << 32)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            let mixed = (mixed ^ (mixed >> 29)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            (mixed >> 32).is_multiple_of(odds)
        }
    }

    impl Space for Tree {
        type State = u64;

        fn successors(&self, node: u64) -> impl Iterator<Item = u64> {
            let has_children = node.ilog2() <= self.depth;
            (2 * node..2 * node + 2).filter(move |_| has_children)
        }

        fn bound(&self, node: u64) -> Option<u32> {
            let is_dead = self.is_one_in(31, node);
            (!is_dead).then(|| self.depth.saturating_sub(node.ilog2()) / 2)
        }

        fn is_goal(&self, node: u64) -> bool {
            node.ilog2() >= self.depth && self.is_one_in(1009, node)
        }
    }

    #[test]
    fn every_search_finds_what_the_serial_one_does() {
        let starts: [&[u64]; 3] = [&[1], &[5, 3, 4], &[]];
        let (mut solved, mut unsolved) = (0, 0);
        for threads in [1, 2, 5] {
            let pool = ThreadPoolBuilder::new().num_threads(threads).build();
            let pool = pool.unwrap();
            for seed in 0..36u64 {
                let depth = seed as u32 / 2;
                let tree = Tree { seed, depth };
                for starts in starts {
                    for limit in [None, Some(13)] {
                        let serial = shortest(&tree, starts, limit);
                        let parallel = pool.install(|| shortest_in_parallel(&tree, starts, limit));
                        assert_eq!(parallel, serial, "{seed} {starts:?} {limit:?}");
                        let moves = serial.map(|solution| solution.moves());
                        let counted = match *starts {
                            [a, b, c] => fewest_moves(&tree, [a, b, c], limit),
                            [only] => fewest_moves(&tree, [only], limit),
                            _ => fewest_moves(&tree, [], limit),
                        };
                        assert_eq!(counted, moves);
                        solved += u32::from(moves.is_some());
                        unsolved += u32::from(moves.is_none());
                    }
                }
            }
        }
        assert!(solved > 50 && unsolved > 50, "{solved} and {unsolved}");
    }

    #[test]
    fn a_start_may_be_a_goal() {
        let tree = Tree { seed: 0, depth: 0 };
        let is_live_goal = |&node: &u64| tree.is_goal(node) && tree.bound(node).is_some();
        let goal = (1..1_000_000).find(is_live_goal).unwrap();
        let solution = shortest_in_parallel(&tree, &[goal], None).unwrap();
        assert_eq!(solution.states(), [goal]);
    }
}
