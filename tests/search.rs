//! The search core, on spaces small enough to reason about.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ops::ControlFlow;

use gridjudge::search::{self, Space};

/// Climbs to `top` by one or two steps, guided by no bound at all.
struct Stairs {
    top: u32,
    broken_step: Option<u32>,
}

impl Space for Stairs {
    type State = u32;

    fn successors(&self, step: u32) -> impl Iterator<Item = u32> {
        (step + 1..=step + 2).filter(|&next| next <= self.top)
    }

    fn bound(&self, step: u32) -> Option<u32> {
        (Some(step) != self.broken_step).then_some(0)
    }

    fn is_goal(&self, step: u32) -> bool {
        step == self.top
    }
}

/// Counts down to 0. An odd number passes it by, and comes to a halt at -1.
struct ByTwos;

impl Space for ByTwos {
    type State = i32;

    fn successors(&self, n: i32) -> impl Iterator<Item = i32> {
        (n > 0).then_some(n - 2).into_iter()
    }

    fn bound(&self, n: i32) -> Option<u32> {
        Some(n.unsigned_abs() / 2)
    }

    fn is_goal(&self, n: i32) -> bool {
        n == 0
    }
}

fn stairs(top: u32) -> Stairs {
    let broken_step = None;
    Stairs { top, broken_step }
}

fn solutions(stairs: &Stairs, starts: &[u32], limit: Option<u32>) -> Vec<Vec<u32>> {
    let mut all = Vec::new();
    let _: ControlFlow<()> = search::for_each_solution(stairs, starts, limit, |states| {
        all.push(states.to_vec());
        ControlFlow::Continue(())
    });
    all
}

#[test]
fn the_shortest_solution_may_come_from_any_start() {
    let solution = search::shortest(&stairs(9), &[0, 5, 1], None).unwrap();
    assert_eq!(solution.states(), [5, 7, 9]);
    assert_eq!(solution.moves(), 2);
}

#[test]
fn the_limit_is_inclusive() {
    assert!(search::shortest(&stairs(8), &[0], Some(4)).is_some());
    assert!(search::shortest(&stairs(8), &[0], Some(3)).is_none());
    assert_eq!(solutions(&stairs(4), &[0], Some(2)), [[0, 2, 4]]);
}

#[test]
fn solutions_are_listed_in_start_and_move_order() {
    let expected: [&[u32]; 4] = [&[3], &[0, 1, 2, 3], &[0, 1, 3], &[0, 2, 3]];
    assert_eq!(solutions(&stairs(3), &[3, 0], None), expected);
}

#[test]
fn a_dead_state_is_never_entered() {
    let mut stairs = stairs(4);
    stairs.broken_step = Some(2);
    assert_eq!(solutions(&stairs, &[0, 2], None), [[0, 1, 3, 4]]);
}

#[test]
fn the_search_ends_when_a_pass_cuts_nothing_off() {
    assert_eq!(search::shortest(&ByTwos, &[11], None), None);
    assert_eq!(search::shortest(&ByTwos, &[], None), None);
}

#[test]
fn a_solution_of_millions_of_moves_needs_no_call_stack() {
    let solution = search::shortest(&ByTwos, &[10_000_000], None).unwrap();
    assert_eq!(solution.moves(), 5_000_000);
}

thread_local!(static ALLOCATIONS: Cell<u64> = const { Cell::new(0) });

struct Counting;

#[allow(unsafe_code)]
// SAFETY: every call goes to the system allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller upholds the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller upholds the same contract.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn nodes_cost_no_allocations() {
    let before = ALLOCATIONS.get();
    let mut count = 0;
    let _: ControlFlow<()> = search::for_each_solution(&stairs(25), &[0], None, |_| {
        count += 1;
        ControlFlow::Continue(())
    });
    assert_eq!(count, 121_393, "the 26th Fibonacci number");
    assert!(ALLOCATIONS.get() - before <= 4);
}
