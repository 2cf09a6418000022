//! Replaces stale answers, and nothing else: each is saved first, and none may be another's file.

use std::path::{Component, Path, PathBuf};
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::progress::Progress;
use crate::error::{CaseError, Error, ErrorKind};
use crate::files::{Data, Identity, Target, cache, create_new, replace};
use crate::folder::{self, Layout, Role};
use crate::judge::JudgeError;
use crate::problem::{CaseFile, Draft};
use crate::text::shown;

/// A file's part in the data, through whatever links.
#[derive(Default)]
struct Uses {
    is_case: bool,
    /// The cases that it is the answer of.
    answers: Vec<Identity>,
}

#[derive(Default)]
pub(super) struct Replacer {
    /// Over all the data that the run is a part of, since the rest may have links into it.
    uses: FxHashMap<Identity, Uses>,
    backup: OnceLock<Result<PathBuf, String>>,
}

impl Replacer {
    pub(super) fn new(draft: &Draft, layout: &Layout) -> Self {
        let mut replacer = Self::default();
        replacer.note(draft.all_cases());
        let widest = layout.widest();
        if widest.root() != layout.root() {
            replacer.note(folder::read(&widest).all_cases());
        }
        replacer
    }

    fn note<'a>(&mut self, cases: impl Iterator<Item = &'a CaseFile>) {
        for case in cases {
            let Some(identity) = Identity::of(&case.path()) else {
                continue;
            };
            self.uses.entry(identity.clone()).or_default().is_case = true;
            for answer in case.answers().filter_map(|path| Identity::of(&path)) {
                self.uses
                    .entry(answer)
                    .or_default()
                    .answers
                    .push(identity.clone());
            }
        }
    }

    pub(super) fn into_backup(self) -> Option<PathBuf> {
        self.backup.into_inner()?.ok()
    }

    /// Puts `answer` into each of the answer files of `case` at `paths`.
    pub(super) fn replace(
        &self,
        case: &Path,
        paths: &[&Path],
        answer: &Data,
        progress: &dyn Progress,
    ) -> Result<(), JudgeError> {
        for path in paths {
            if let Some(what) = self.other_use(path, case) {
                return Err(CaseError::new(
                    path,
                    format!("stale, but through a link it is also {what}; remove the link"),
                )
                .into());
            }
        }
        for path in paths {
            let target = Target::probe(path)?;
            self.save(path, progress)?;
            replace(&[(&target, answer)])?;
        }
        Ok(())
    }

    /// Puts `data` into a file that a plan has made. A link is not followed out of the plan's hands.
    pub(super) fn replace_planned(
        &self,
        path: &Path,
        data: &Data,
        progress: &dyn Progress,
    ) -> Result<(), Error> {
        if path.is_symlink()
            || path
                .metadata()
                .is_ok_and(|it| crate::files::has_hard_links(&it))
        {
            return Err(Error::invalid(
                path,
                "stale, but through a link it is also another file; remove the link",
            ));
        }
        let target = Target::probe(path)?;
        self.save(path, progress)?;
        replace(&[(&target, data)])
    }

    fn other_use(&self, answer: &Path, case: &Path) -> Option<&'static str> {
        let own = Identity::of(case);
        let by = |uses: &Uses| match uses.answers.iter().any(|user| Some(user) != own.as_ref()) {
            _ if uses.is_case => Some("a case"),
            is_shared => is_shared.then_some("another case's answer"),
        };
        let identity = Identity::of(answer)?;
        self.uses.get(&identity).and_then(by).or_else(|| {
            // A link may lead into data that this run has not seen.
            let real = dunce::canonicalize(answer)
                .ok()
                .filter(|_| answer.is_symlink())?;
            if Role::of(real.file_name()?) == Role::Case
                && real
                    .extension()
                    .is_some_and(|it| it.eq_ignore_ascii_case("in"))
            {
                return Some("a case");
            }
            let layout = Layout::of_folder(real.parent()?, None).ok()?;
            let mut there = Self::default();
            let draft = folder::read(&layout.of_its_cases());
            there.note(
                draft
                    .all_cases()
                    .filter(|case| case.answers().next().is_some()),
            );
            there.uses.get(&identity).and_then(by)
        })
    }

    fn save(&self, path: &Path, progress: &dyn Progress) -> Result<(), Error> {
        let folder = self.backup.get_or_init(|| {
            let made = cache::backup_folder().map_err(|cause| cause.to_string());
            made.inspect(|folder| progress.saves_in(folder))
        });
        let folder = folder.as_ref().map_err(|cause| {
            Error::new(ErrorKind::Write, format!("{} is not replaced, because no backup can be made in the cache folder: {cause}",
                shown(path)
            ))
        })?;
        let names = path
            .components()
            .filter(|part| matches!(part, Component::Normal(_)));
        let mut copy = folder.join(names.collect::<PathBuf>());
        while !create_new(&[(&copy, &Data::File(path.to_owned()))])? {
            copy.as_mut_os_string().push("~");
        }
        Ok(())
    }
}
