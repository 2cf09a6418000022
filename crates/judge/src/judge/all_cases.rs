//! Judges all cases of a task side by side.

use rayon::prelude::*;

use super::{Judge, Outcome, Solver};
use crate::error::Error;
use crate::files::FileReader;
use crate::problem::{CaseFile, Entry, Task};

/// The most cases whose files are read in one go.
const READ_AHEAD: usize = 128;

impl Judge {
    /// An outcome for each entry of `task`. `advance` is called after each.
    /// Each case is dropped once it is judged, so memory stays small.
    pub fn judge_all(
        &self,
        task: &Task,
        solvers: &[Solver],
        advance: &(dyn Fn() + Sync),
    ) -> Result<Vec<Outcome>, Error> {
        let size = cases_per_job(task, solvers);
        let judge_chunk =
            |reader: &mut FileReader, (entries, outcomes): (&[Entry], &mut [Outcome])| {
                if entries.len() > 1 {
                    reader.read_ahead(
                        entries
                            .iter()
                            .filter_map(Entry::case)
                            .flat_map(CaseFile::files),
                    );
                }
                for (entry, outcome) in entries.iter().zip(outcomes) {
                    let solver = entry
                        .case()
                        .map_or(&Solver::BuiltIn, |case| &solvers[case.folder.group]);
                    *outcome = self.outcome(entry, &self.prepare(entry, task, reader)?, solver)?;
                    advance();
                }
                Ok::<_, Error>(())
            };
        let unfilled = task
            .entries
            .par_iter()
            .map(|_| Outcome::new(String::new(), None));
        let mut outcomes: Vec<Outcome> = unfilled.collect();
        let chunks = task
            .entries
            .par_chunks(size)
            .zip(outcomes.par_chunks_mut(size));
        chunks
            .with_max_len(1)
            .try_for_each_init(FileReader::default, judge_chunk)?;
        Ok(outcomes)
    }
}

pub fn all_passed(outcomes: &[Outcome]) -> bool {
    outcomes.par_iter().all(Outcome::passed)
}

/// How many cases a thread takes at a time.
pub fn cases_per_job(task: &Task, solvers: &[Solver]) -> usize {
    // Programs take long and uneven times, so their cases are handed to the threads one by one.
    let runs_programs = solvers.iter().any(|it| !it.is_built_in())
        || task
            .groups
            .iter()
            .any(|it| it.settings.jury().next().is_some());
    let share = task.entries.len() / (64 * rayon::current_num_threads());
    share.clamp(1, if runs_programs { 1 } else { READ_AHEAD })
}
