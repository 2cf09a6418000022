//! Makes the planned files that are absent, away from their folder, and holds all of them to the lock.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Locks, Made, Maker, Pin};
use crate::error::{CaseError, Error};
use crate::files::{Scratch, folder_of, made};
use crate::judge::{Judge, JudgeError, per_case};
use crate::parallel;
use crate::problem::{CaseFile, Content, Draft, PlannedCase};
use crate::text::place_to_unpack;

/// The draft with each planned case either ready to be judged, or broken.
pub(crate) fn supply(mut draft: Draft, judge: &Judge) -> Result<Draft, Error> {
    for task in draft.tasks.iter_mut().filter(|it| !it.planned.is_empty()) {
        let planned = std::mem::take(&mut task.planned);
        let mut locks = Locks::read(&planned)?;
        locks.ensure_current()?;
        let absent: Vec<_> = planned
            .iter()
            .filter(|case| !case.paths.iter().all(|it| it.exists()))
            .collect();
        let scratch = Arc::new(Scratch::default());
        let supplier = Supplier {
            maker: Maker::new(&absent, task, judge, true)?,
            locks,
            scratch: &scratch,
        };
        let contents = parallel::try_map(&planned, |case| {
            let files = per_case(supplier.files(case))?;
            Ok::<_, Error>(files.map_or_else(Content::Broken, |[input, answer]| {
                Content::Case(CaseFile::at(&input, answer, case.group))
            }))
        })?;
        for (case, content) in planned.iter().zip(contents) {
            task.entries[case.index].content = content;
        }
        drop(supplier);
        draft.footprint.made_files.push(scratch);
    }
    Ok(draft)
}

struct Supplier<'a> {
    maker: Maker<'a>,
    locks: Locks,
    scratch: &'a Scratch,
}

impl<'a> Supplier<'a> {
    /// Where the case and its answer can be read.
    fn files(&self, case: &'a PlannedCase) -> Result<[PathBuf; 2], JudgeError> {
        let (input, input_path) = self.file(case, 0, || self.maker.case(case, None))?;
        let (_, answer_path) = self.file(case, 1, || self.maker.answer(case, &input, None))?;
        Ok([input_path, answer_path])
    }

    /// `part` is 0 for the case and 1 for its answer.
    fn file(
        &self,
        case: &PlannedCase,
        part: usize,
        make: impl FnOnce() -> Result<Made, Error>,
    ) -> Result<(Made, PathBuf), JudgeError> {
        let (path, lock) = (&case.paths[part], case.plan.lock_name());
        let found = Made::found(path)?;
        let is_present = found.is_some();
        let file = found.map_or_else(make, Ok)?;
        let (fault, advice) = match self.locks.compare(case, part, &file)? {
            Pin::Differs if is_present => (
                format!("it differs from {lock}"),
                "bless --force makes it again",
            ),
            Pin::Differs => (case.plan.mismatch(), "if that is meant, run bless --force"),
            Pin::Absent if self.locks.exists_for(case) => {
                (format!("it is planned, but not in {lock}"), "run bless")
            }
            _ if is_present => return Ok((file, path.to_owned())),
            _ => {
                return Ok(self
                    .set_aside(case, path, file)
                    .map_err(Error::writing(path))?);
            }
        };
        let cause = match case.plan.owns_its_lock() || is_present {
            true => format!("{fault}; {advice}"),
            false => fault,
        };
        Err(CaseError::new(path, cause).into())
    }

    /// Puts a new file where messages show it as `path`.
    fn set_aside(
        &self,
        case: &PlannedCase,
        path: &Path,
        new: Made,
    ) -> std::io::Result<(Made, PathBuf)> {
        // A long folder's name is cut short, so two could share one place but for the group.
        let folder = self
            .scratch
            .path()?
            .join(case.group.to_string())
            .join(place_to_unpack(folder_of(path)));
        fs::create_dir_all(&folder)?;
        let place = folder.join(path.file_name().unwrap_or_default());
        made::put(&new.data, &place)?;
        Ok((new, place))
    }
}
