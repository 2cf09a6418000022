//! What all back ends keep to as they watch a running program.

use std::time::Duration;

use super::Limit;

/// How often a program is looked at.
pub(super) const TICK: Duration = Duration::from_millis(5);
/// Adding up the sizes of its files is slow, so only one look in so many does it.
pub(super) const LOOKS_PER_FILE_SUM: u32 = 4;
/// A longer gap between two looks means that the machine was suspended or starved.
pub(super) const LONGEST_GAP: Duration = Duration::from_millis(100);

/// Which limits a program has passed.
pub(super) struct Broken {
    pub(super) files: bool,
    pub(super) memory: bool,
    pub(super) cpu: bool,
    pub(super) wall: bool,
}

impl Broken {
    /// The one to report. Too much of files or memory also costs time, so those come first.
    pub(super) fn first(self) -> Option<Limit> {
        let in_order = [
            (Limit::Files, self.files),
            (Limit::Memory, self.memory),
            (Limit::Cpu, self.cpu),
            (Limit::Wall, self.wall),
        ];
        in_order
            .into_iter()
            .find_map(|(limit, is_broken)| is_broken.then_some(limit))
    }
}

/// How long a program may go on after its partner has rejected it, to say its last words and end.
pub(super) const TIME_TO_LEAVE: Duration = Duration::from_millis(200);
