//! Writes the cases and answers of a plan into their folders, and pins them in the lock.

use std::path::Path;
use std::sync::Mutex;

use blake3::Hash;
use rustc_hash::FxHashMap;

use super::bless::{Action, Blessing};
use super::progress::Progress;
use super::replace::Replacer;
use crate::error::{CaseError, Error};
use crate::files::create_new;
use crate::judge::Judge;
use crate::parallel::{self, locked};
use crate::plan::{Locks, Made, Maker, Pin};
use crate::problem::{PlannedCase, Task};
use crate::settings::{Layers, Plan};
use crate::text::shown;

/// What was done about each planned case, by its name.
pub(super) type PlanBlessings = FxHashMap<String, Blessing>;

/// Without a `replacer`, stale files are left. Warnings are added to `warnings`.
pub(super) fn bless_plan(
    task: &mut Task<Layers>,
    judge: &Judge,
    replacer: Option<&Replacer>,
    progress: &dyn Progress,
    warnings: &mut Vec<CaseError>,
) -> Result<PlanBlessings, Error> {
    let planned = std::mem::take(&mut task.planned);
    if planned.is_empty() {
        return Ok(PlanBlessings::default());
    }
    progress.start(Some(planned.len() as u64));
    let writer = PlanWriter {
        pinned: Locks::read(&planned)?,
        locks: Mutex::new(Locks::read(&planned)?),
        maker: Maker::new(&planned.iter().collect::<Vec<_>>(), task, judge, false)?,
        replacer,
        progress,
    };
    let blessings = parallel::try_map(&planned, |case| {
        let name = &task.entries[case.index].name;
        let blessing = writer.bless(case, name)?;
        progress.advance();
        Ok::<_, Error>((name.clone(), blessing))
    });
    let mut locks = locked(&writer.locks);
    let dropped = blessings
        .is_ok()
        .then(|| locks.unpin_dropped())
        .into_iter()
        .flatten();
    let left = dropped.filter(|it| it.extension().is_some_and(|it| it == "in") && it.exists());
    warnings.extend(left.map(|it| {
        CaseError::new(
            &it,
            "no longer planned; it stays as an ordinary case until you delete it",
        )
    }));
    // What was written before a failure is pinned too, so that it is still known as the plan's.
    let written = locks.write();
    let blessings = blessings?;
    written.map(|()| blessings.into_iter().collect())
}

struct PlanWriter<'a> {
    maker: Maker<'a>,
    /// The locks as they were read, and as they will be written.
    pinned: Locks,
    locks: Mutex<Locks>,
    replacer: Option<&'a Replacer>,
    progress: &'a dyn Progress,
}

/// One file of a case: what is there, what the plan makes now, and what the lock says to that.
struct Change<'a> {
    path: &'a Path,
    present: Option<Hash>,
    pin: Pin,
    new: Made,
}

impl Change<'_> {
    fn is_foreign(&self) -> bool {
        self.pin == Pin::Absent && self.present.is_some_and(|it| it != self.new.digest)
    }

    fn staleness(&self, plan: &Plan) -> Option<String> {
        let cause = match self.pin {
            Pin::Differs => plan.mismatch(),
            _ if self.present.is_some_and(|it| it != self.new.digest) => {
                format!("it differs from {}", plan.lock_name())
            }
            _ => return None,
        };
        Some(CaseError::new(self.path, cause).to_string())
    }
}

impl<'a> PlanWriter<'a> {
    fn bless(&self, case: &'a PlannedCase, name: &str) -> Result<Blessing, Error> {
        let present = [Made::found(&case.paths[0])?, Made::found(&case.paths[1])?];
        let input = self.maker.case(case, present[0].as_ref())?;
        let answer = self.maker.answer(case, &input, present[1].as_ref())?;
        let is_blank = answer
            .data
            .bytes()
            .is_some_and(|it| it.trim_ascii().is_empty());
        let doubt = (is_blank && self.maker.runs_reference(case))
            .then(|| CaseError::new(case.path(), "the reference printed nothing"));
        let (action, detail) = self.write(case, &present, [input, answer])?;
        let mut blessing = Blessing::new(name, action, detail);
        blessing.warnings.extend(doubt.map(|it| it.to_string()));
        Ok(blessing)
    }

    /// A case and its answer are written together, or neither is.
    fn write(
        &self,
        case: &PlannedCase,
        present: &[Option<Made>; 2],
        [input, answer]: [Made; 2],
    ) -> Result<(Action, String), Error> {
        let pins = [
            self.pinned.compare(case, 0, &input)?,
            self.pinned.compare(case, 1, &answer)?,
        ];
        let changes = [(0, input), (1, answer)].map(|(part, new): (usize, _)| Change {
            path: &case.paths[part],
            present: present[part].as_ref().map(|it| it.digest),
            pin: pins[part],
            new,
        });
        if let Some(foreign) = changes.iter().find(|it| it.is_foreign()) {
            let cause =
                "the plan did not make it, so it is not replaced; move it, or rename the entry";
            return Ok((
                Action::Error,
                CaseError::new(foreign.path, cause).to_string(),
            ));
        }
        let lock = case.plan.lock_name();
        let staleness = changes.iter().find_map(|it| it.staleness(&case.plan));
        if !case.plan.owns_its_lock() && pins != [Pin::Holds; 2] {
            let cause = format!(
                "it does not come out as {lock} has it, and only that judge's own tool rewrites {lock}"
            );
            return Ok((
                Action::Error,
                CaseError::new(case.path(), cause).to_string(),
            ));
        }
        if let (Some(staleness), None) = (&staleness, self.replacer) {
            return Ok((Action::Stale, staleness.clone()));
        }
        let absent = changes.iter().filter(|it| it.present.is_none());
        let absent: Vec<_> = absent.map(|it| (it.path, &it.new.data)).collect();
        let outdated = changes
            .iter()
            .filter(|it| it.present.is_some_and(|digest| digest != it.new.digest));
        for (change, replacer) in outdated.zip(std::iter::from_fn(|| self.replacer)) {
            replacer.replace_planned(change.path, &change.new.data, self.progress)?;
        }
        if !create_new(&absent)? {
            return Err(Error::invalid(
                case.path(),
                "another run is writing it; bless again when that has ended",
            ));
        }
        let mut locks = locked(&self.locks);
        changes
            .iter()
            .enumerate()
            .for_each(|(part, it)| locks.pin(case, part, it.new.digest));
        Ok(match (staleness, absent.first()) {
            (Some(staleness), _) => (Action::Rewritten, staleness),
            (None, Some((path, _))) => (Action::Written, shown(path)),
            (None, None) => (Action::Unchanged, String::new()),
        })
    }
}
