//! The folder that `gen` and `hack` add cases to.

use std::path::{Path, PathBuf};

use super::supply::AnsweredCase;
use crate::error::Error;
use crate::files::{Data, create_new, read_file};
use crate::folder::{self, Layout, SettingsFiles, generated_name};
use crate::judge::Test;
use crate::problem::{CaseFile, Draft, TaskCase};
use crate::puzzle::{Case, Options, Puzzle};
use crate::resolve::is_contradicted;
use crate::settings::{Flags, Layers, NewKeys};
use crate::text::shown;
use crate::value::name_of;

/// A folder that new cases go to. It need not exist yet.
pub(super) struct OutFolder {
    path: PathBuf,
    layout: Layout,
    /// What its settings files say.
    pub(super) written: Layers,
    /// The cases that are there, and in the folders that belong with it.
    pub(super) neighbours: Draft,
}

impl OutFolder {
    pub(super) fn open(path: &Path, puzzle: Puzzle) -> Result<Self, Error> {
        if path.exists() {
            path.read_dir().map_err(Error::writing(path))?;
        }
        let layout = Layout::of_folder(path, None)?;
        let written = SettingsFiles::of_root(&layout)?;
        if let Some(pinned) = written.options()?.puzzle.filter(|&pinned| pinned != puzzle) {
            return Err(Error::refused(format!(
                "the settings of {} say that its puzzle is `{pinned}`",
                shown(path)
            )));
        }
        Ok(Self {
            path: path.to_owned(),
            layout,
            written,
            neighbours: Draft::default(),
        })
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// Finds the neighbours. Answers then go to `expected`, unless those here lie beside their cases.
    pub(super) fn with_neighbours(mut self) -> Self {
        self.neighbours = folder::read(&self.layout.widest());
        let mut files = SettingsFiles::new(&self.layout);
        for group in &mut self.neighbours.tasks[0].groups {
            // A bad settings file in another folder does not stand in the way of this one.
            group.settings = files
                .of(&self.layout.absolute(&group.folder.path))
                .unwrap_or_default();
        }
        let is_beside = |file: &CaseFile| {
            file.answers()
                .any(|it| it.parent() == Some(&file.folder.path))
        };
        if !self.cases_here().any(|case| is_beside(case.file)) {
            self.layout = self.layout.starting_expected();
        }
        self
    }

    /// The cases that a settings file in this folder applies to.
    fn cases_here(&self) -> impl Iterator<Item = TaskCase<'_, Layers>> {
        let here = self.layout.short(self.layout.root());
        self.neighbours
            .tasks
            .iter()
            .flat_map(|task| task.cases())
            .filter(move |case| here == Path::new(".") || case.file.folder.path.starts_with(here))
    }

    /// The file of a case here or nearby that is the same as `test`.
    pub(super) fn twin_of(&self, test: &Test) -> Option<PathBuf> {
        let (size, digest) = (test.input.size().ok()?, test.input.digest().ok()?);
        let mut files = self.cases_here().map(|case| Data::File(case.file.path()));
        let twin = files.find(|file| {
            file.size().is_ok_and(|it| it == size) && file.digest().is_ok_and(|it| it == digest)
        })?;
        twin.place().err().map(Path::to_owned)
    }

    /// The first number that is free now.
    pub(super) fn next_number(&self) -> u64 {
        self.layout.next_case_number()
    }

    /// Writes a case and its answer under the first free one of `numbers`, and returns its path.
    pub(super) fn write(
        &self,
        numbers: impl Iterator<Item = u64>,
        made: &AnsweredCase,
    ) -> Result<PathBuf, Error> {
        for number in numbers {
            let (case, answer) = self.layout.new_pair(&generated_name(number));
            if create_new(&[(&case, &made.test.input), (&answer, &made.answer.saved)])? {
                return Ok(case);
            }
        }
        Err(Error::invalid(&self.path, "no case number is free"))
    }

    /// The keys that the settings file needs for `check` to pass on the `new` cases with no flags.
    /// Fails if they would change the answers of cases that are there.
    pub(super) fn settings_for(&self, flags: &Flags, new: &[&Test]) -> Result<NewKeys, Error> {
        let (own, given) = (self.written.options()?, flags.settings);
        let mut keys = NewKeys::for_folder(&self.path)?;
        let refuse = |cause: &str| {
            Err(Error::invalid(
                &self.path,
                format!("{cause}; use another folder"),
            ))
        };

        let has_grids = new.iter().any(|test| test.puzzle().has_answer_kinds());
        if let Some(answer) = given.answer.filter(|&it| it != own.answer && has_grids) {
            let is_grid = |case: TaskCase<Layers>| {
                let puzzle = case
                    .settings
                    .options()
                    .ok()
                    .and_then(|options| puzzle_of(case.file, options));
                puzzle.is_some_and(Puzzle::has_answer_kinds)
            };
            if keys.is_written("answer") || self.cases_here().any(is_grid) {
                return refuse("its answers are of another kind than --answer asks for");
            }
            keys.add("answer", Some(name_of(&answer)));
        }

        let is_built_in = |test: &&Test| test.case.is_some() && test.settings.reference.is_none();
        if new.iter().any(is_built_in)
            && is_contradicted(&self.neighbours, self.layout.short(self.layout.root()))
        {
            return refuse(
                "most of its answers contradict the built-in solver, so it holds another problem",
            );
        }

        let reads_as = |test: &Test| Some(Case::read(test.input.bytes()?, own).ok()?.puzzle());
        let unnamed = new
            .iter()
            .find(|test| own.puzzle.is_none() && reads_as(test) != Some(test.puzzle()));
        // A puzzle that has to be named can only share a folder with its own cases.
        let named_puzzle = unnamed.filter(|test| test.case.is_some());
        if let Some(test) = named_puzzle {
            let is_of_another = |case: TaskCase<Layers>| {
                case.settings.get(|it| it.puzzle.as_ref()).is_none()
                    && puzzle_of(case.file, test.settings.options).is_none()
            };
            if self.cases_here().any(is_of_another) {
                return refuse(&format!(
                    "{} has to be named in its settings, but it holds other cases",
                    test.puzzle_name()
                ));
            }
        }
        // The cases that are there keep the settings that they have.
        if named_puzzle.is_some() || self.cases_here().next().is_none() {
            self.add_flags(&mut keys, flags, unnamed.map(|test| test.puzzle()));
        }
        Ok(keys)
    }

    fn add_flags(&self, keys: &mut NewKeys, flags: &Flags, puzzle: Option<Puzzle>) {
        let relative =
            |path: &Option<PathBuf>| path.as_ref().map(|path| shown(&self.layout.way_to(path)));
        match puzzle {
            Some(Puzzle::Rules) => keys.add("rules", relative(&flags.rules)),
            named => keys.add("puzzle", named.map(|it| it.to_string())),
        }
        let given = flags.settings;
        keys.add("compare", given.compare.as_ref().map(name_of));
        if flags.reference.is_none() && flags.interactor.is_none() {
            return;
        }
        keys.add("reference", relative(&flags.reference));
        keys.add("checker", relative(&flags.checker));
        keys.add("interactor", relative(&flags.interactor));
        keys.add("validator", relative(&flags.validator));
        keys.add("protocol", flags.protocol.as_ref().map(name_of));
        keys.add("tolerance", flags.tolerance.map(|it| it.0.to_string()));
        keys.add("io", flags.io.as_ref().map(|it| it.0.clone()));
        keys.add(
            "time-limit",
            given.time_limit.map(|it| it.0.as_secs_f64().to_string()),
        );
        keys.add(
            "memory-limit",
            given.memory_limit.map(|it| it.0.to_string()),
        );
    }
}

/// The puzzle that a case is valid for, if any.
fn puzzle_of(file: &CaseFile, options: Options) -> Option<Puzzle> {
    Some(
        Case::read(&read_file(&file.path()).ok()?, options)
            .ok()?
            .puzzle(),
    )
}
