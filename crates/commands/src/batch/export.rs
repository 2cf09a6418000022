//! Writes a problem as an upload for an online judge.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::idle_flags::unheld_to_strict;
use super::open::Batch;
use crate::archive::pack;
use crate::compile::Source;
use crate::error::Error;
use crate::files::{Data, Identity, Scratch, WorkFolder, read_start};
use crate::folder::statement_files;
use crate::judge::{ReadyCase, ReadyTask, Test};
use crate::package::Format;
use crate::problem::{CaseFile, Conclusion, Content, Entry, Example, Expectation, Task};
use crate::resolve::{Purpose, with_examples};
use crate::settings::{CaseSettings, Comparison, JuryProgram, Protocol};
use crate::text::shown;

/// The result of [`Batch::export`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Exported {
    /// The zip.
    pub path: PathBuf,
    /// How many cases it holds.
    pub cases: usize,
    /// What the judge will do differently, or needs to have set by hand.
    pub warnings: Vec<String>,
    /// What was decided about the problem, and why.
    pub conclusions: Vec<Conclusion>,
}

impl Batch {
    /// Writes the cases, answers, limits, subtasks and programs to the zip `out`.
    ///
    /// # Errors
    ///
    /// If a case is invalid or has no answer, the format cannot hold the problem, or `out` cannot be
    /// written. Nothing is written then.
    pub fn export(mut self, format: Format, out: &Path) -> Result<Exported, Error> {
        self.is_taken_apart(true, "an upload holds one")?;
        let target = self.report_file(out, &[])?;
        if out.is_file() && read_start(out, 2).is_ok_and(|start| !b"PK".starts_with(&start)) {
            return Err(Error::invalid(out, "it is no zip, so it is not replaced"));
        }
        let (judge, scratch) = (self.judge(None), Scratch::default());
        let draft = with_examples(self.take_draft(), &self.layout, None)?;
        let problem = self.resolve(draft, None, Purpose::Programs, &judge)?;
        let [task] = &problem.tasks[..] else {
            return Err(Error::refused(
                "an upload holds one problem, and this contest has several",
            ));
        };
        let ready = ReadyTask::new(task, &judge)?;
        if let Some(fault) = ready.faults().next() {
            return Err(fault.clone().into());
        }
        if let Some(fault) = super::verify::broken_bounds(&ready, &judge)?.first() {
            return Err(Error::refused(fault.message.clone()));
        }

        let folder = scratch.folder().map_err(Error::writing(out))?;
        let mut clean = clean_copy(&ready, &folder)?;
        clean.name = self.problem_name(&task.name);
        let settings = task.build_settings();
        let files_of = |source: &Source| {
            let files = judge.builder.files_of(source, &settings);
            files.map_err(|error| error.ending_the_run(&source.path))
        };
        let written = format.write(&clean, &files_of, &statement_files(&self.layout))?;
        target.write(&pack(&written.entries, &scratch).map_err(Error::writing(out))?)?;
        Ok(Exported {
            path: out.to_owned(),
            cases: clean.entries.len(),
            warnings: [
                Vec::from_iter(unheld_to_strict(&problem)),
                problem.warning_texts(),
                ready.warnings().collect(),
                written.warnings,
            ]
            .concat(),
            conclusions: problem.conclusions.clone(),
        })
    }

    /// A folder called `cases` is named after the one that holds it.
    fn problem_name(&self, task: &str) -> String {
        let parent = self.layout.root().parent().and_then(Path::file_name);
        let parent = parent.filter(|_| task == "cases" && !self.location.is_in_zip());
        parent.map_or(task.to_owned(), |name| shown(name.as_ref()))
    }
}

/// The task as another judge can follow it. The files that differ from the task's own go to `folder`.
fn clean_copy(ready: &ReadyTask, folder: &WorkFolder) -> Result<Task, Error> {
    let task = ready.task;
    let mut clean = Task {
        scorings: task.scorings.clone(),
        examples: task.examples.clone(),
        promises: task.promises.clone(),
        ..Task::default()
    };
    let reference = task.first_settings().and_then(|it| it.reference.as_ref());
    clean
        .examples
        .extend(reference.and_then(|it| as_example(it, &task.examples)));
    for group in &task.groups {
        let is_replayed = group.settings.comparison == Comparison::AnyShortest
            && group.settings.checker.is_none();
        if is_replayed
            && group
                .settings
                .options
                .named_rules()
                .is_some_and(|it| it.varies_in_size())
        {
            return Err(Error::unsupported(
                &group.folder.path,
                "exporting any-shortest for boards of several sizes, with no --checker,",
            ));
        }
        let settings = with_replaying_checker(&group.settings, folder)
            .map_err(Error::writing(folder.path()))?;
        clean.add_group(&group.folder.path, folder.path(), settings);
    }
    for (index, (entry, case)) in ready.ready().enumerate() {
        let [mut input, answer] = ["in", "out"].map(|it| folder.join(format!("{index}.{it}")));
        match clean_input(&case.test)? {
            Some(text) => fs::write(&input, text).map_err(Error::writing(&input))?,
            None if case.test.settings.rules.drops_returns => {
                let written = fs::File::create(&input)
                    .and_then(|mut file| case.test.input.write_to(&mut file));
                written.map_err(Error::writing(&input))?;
            }
            None => input = case.file.path(),
        }
        write_clean_answer(case, &answer)?;
        let content = Content::Case(CaseFile::at(&input, answer, case.file.folder.group));
        clean.entries.push(Entry {
            name: entry.name.clone(),
            content,
        });
    }
    Ok(clean)
}

/// `settings` with a checker in the place of `any-shortest`. Equal checkers get the same file.
fn with_replaying_checker(
    settings: &CaseSettings,
    folder: &WorkFolder,
) -> io::Result<CaseSettings> {
    let mut settings = settings.clone();
    if settings.comparison != Comparison::AnyShortest || settings.checker.is_some() {
        return Ok(settings);
    }
    settings.comparison = Comparison::Lines;
    if let Some(source) = settings
        .options
        .named_rules()
        .and_then(|it| it.checker_source())
    {
        let folder = folder.join(blake3::hash(source.as_bytes()).to_hex().as_str());
        let path = folder.join("checker.cpp");
        fs::create_dir_all(&folder).and_then(|()| fs::write(&path, source))?;
        settings.checker = Some(JuryProgram::new(path, Protocol::Testlib));
    }
    Ok(settings)
}

/// A puzzle's case as its statement has it. Any other case stays as it is.
fn clean_input(test: &Test) -> Result<Option<String>, Error> {
    let Some(text) = test.case.as_ref().map(ToString::to_string) else {
        return Ok(None);
    };
    let clean = Test::parse(test.path.clone(), text.clone().into_bytes(), test.settings)?;
    clean
        .departure_from_statement()
        .map_or(Ok(Some(text)), |fault| Err(fault.into()))
}

/// The answer as it counts. One that may be any shortest solution is put as the checker expects it.
fn write_clean_answer(case: &ReadyCase, path: &Path) -> Result<(), Error> {
    let (test, answer) = (&case.test, case.answer.as_ref());
    let unchecked = answer.filter(|_| test.settings.checker.is_none());
    let written = match (unchecked.and_then(|it| it.own_replay(test)), answer) {
        (Some(Ok(())), _) => fs::write(path, test.built_in_answer()?.text),
        (Some(Err(fault)), _) => {
            return Err(Error::invalid(
                &test.path,
                format!("its answer is no shortest solution: {fault}"),
            ));
        }
        (None, Some(answer)) => answer
            .open()
            .and_then(|text| Data::copy(text, &mut fs::File::create(path)?)),
        (None, None) => fs::write(path, ""),
    };
    written.map_err(Error::writing(path))
}

/// The reference as an accepted solution, unless it is one of `examples` already.
fn as_example(reference: &Source, examples: &[Example]) -> Option<Example> {
    let mut name = format!("accepted/{}", shown(reference.path.file_name()?.as_ref()));
    while examples.iter().any(|example| example.name == name) {
        name = name.replacen('/', "/reference-", 1);
    }
    let identity = Identity::of(&reference.path);
    let is_new = examples
        .iter()
        .all(|it| Identity::of(&it.source.path) != identity);
    is_new.then(|| Example::new(name, reference.clone(), Expectation::Accepted))
}
