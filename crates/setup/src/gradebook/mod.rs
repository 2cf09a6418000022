//! The teacher's own files: the class list that gets the totals, and changes to the marks.
//!
//! ```text
//! CSV ─ sheet ─┬─ roster ─ matching ─▶ each student's row ─ fill ─▶ gradebook.csv
//!              ╰─ adjust ─▶ each student's changes
//! ```

mod adjust;
mod columns;
mod matching;
mod roster;
mod sheet;

pub use adjust::{Adjustment, Adjustments, Applied};
pub use columns::number;
pub use roster::{Roster, RosterRow};
pub use sheet::rows_of;
