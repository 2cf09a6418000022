//! Further cases from the generators of a plan, for `gen` and `hack`.

use std::sync::Arc;

use super::supply::{Candidate, Candidates, CaseSupply};
use crate::error::Error;
use crate::parallel;
use crate::settings::Plan;

/// What a run costs beside the size of its case, in bytes of that.
const COST_OF_A_RUN: u64 = 256;

/// One entry, and how far it has been drawn on.
struct Supplier {
    entry: usize,
    cost: u64,
    attempts: usize,
}

/// Each entry gets about the same number of bytes, so small cases come first and most often. `round`
/// chooses the seeds.
pub(super) fn draws(
    plan: &Arc<Plan>,
    supply: &CaseSupply,
    round: u64,
) -> Result<Candidates, Error> {
    let entries: Vec<usize> = (0..plan.entries.len())
        .filter(|&it| plan.entries[it].generator().is_some())
        .collect();
    let mut suppliers = parallel::try_map(&entries, |&entry| {
        let arguments = plan.entries[entry].further_arguments(round, 0);
        let first = supply.test(Candidate::Planned { entry, arguments })?;
        let size = first.input.size().map_err(Error::reading(&first.path))?;
        Ok::<_, Error>(Supplier {
            entry,
            cost: size + COST_OF_A_RUN,
            attempts: 0,
        })
    })?;
    let plan = Arc::clone(plan);
    Ok(Box::new(std::iter::from_fn(move || {
        let has_more = |it: &&mut Supplier| {
            plan.entries[it.entry]
                .variety()
                .is_none_or(|most| it.attempts < most)
        };
        let next = suppliers
            .iter_mut()
            .filter(has_more)
            .min_by_key(|it| it.cost.saturating_mul(it.attempts as u64 + 1))?;
        let arguments = plan.entries[next.entry].further_arguments(round, next.attempts);
        next.attempts += 1;
        Some(Candidate::Planned {
            entry: next.entry,
            arguments,
        })
    })))
}
