//! Judges a whole class.

use std::fs;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::fingerprint::fingerprint;
use super::idle_flags::{Run, Solutions, idle_flags};
use super::likeness::handed_out;
use super::marker::Marker;
use super::marks::{Marked, SHOWN_BYTES, ShardStamp, StudentMarks, TaskSheet};
use super::progress::Progress;
use super::reference_check::check_data;
use crate::class::{Class, Student};
use crate::error::Error;
use crate::files::{Scratch, read_file};
use crate::folder::{RUNS_FILE, SettingsFiles};
use crate::gradebook::{Adjustments, Applied, Roster};
use crate::interrupt;
use crate::judge::{Excerpt, Judge, ReadyTask, RunMemory, Secrets};
use crate::problem::Draft;
use crate::resolve::{self, Location, Opened, Purpose};
use crate::settings::{Flags, Layer, Layers};
use crate::value::{Points, Shard};

/// The memory for the outputs of all failing runs together, and as much for all sources.
const TEXT_BUDGET: usize = 48 << 20;

/// How to [`mark`] a class.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct MarkOptions {
    /// What wins over the settings of each task.
    pub flags: Flags,
    /// The folder of the answers, if it is not the usual one.
    pub expected: Option<PathBuf>,
    /// Whether to refuse each case of a puzzle that a contestant's `cin` could misread.
    pub strict: bool,
    /// Takes every Nth student.
    pub shard: Option<Shard>,
    /// Whether the students' pages keep the cases to themselves.
    pub hides_cases: bool,
    /// Where the marks will be written. It is searched for neither cases nor students, and the runs
    /// of the marks that it holds are reused.
    pub out: Option<PathBuf>,
    /// Whether to repeat those runs too.
    pub reruns: bool,
    /// The class list, as CSV.
    pub roster: Option<PathBuf>,
    /// The heading of its column that gets the totals.
    pub column: Option<String>,
    /// The teacher's changes, as CSV with `submission,task,score,note`.
    pub adjustments: Option<PathBuf>,
    /// Whether only the last of a student's attempts counts.
    pub takes_latest: bool,
    /// Whether to look for sources that are alike.
    pub compares_sources: bool,
    /// The files that were handed out, whose code makes no sources alike.
    pub templates: Vec<PathBuf>,
}

/// Judges each student in the folder or zip `submissions` on each task of `cases`. After
/// [`wind_down`](crate::interrupt::wind_down) it returns what was finished, marked as partial.
///
/// # Errors
///
/// If there are no cases or no students, the settings are bad, or the machine cannot judge.
pub fn mark(
    cases: &Path,
    submissions: &Path,
    options: &MarkOptions,
    progress: &dyn Progress,
) -> Result<Marked, Error> {
    let (location, scratch) = (Location::of(cases)?, Scratch::default());
    let elsewhere = options.out.as_deref().into_iter().chain([submissions]);
    let elsewhere: Vec<PathBuf> = elsewhere.flat_map(dunce::canonicalize).collect();
    let (class, draft) = class_and_tasks(&location, submissions, options, &elsewhere, &scratch)?;
    let (everyone, mut doubts) = class.students(&resolve::task_names(&draft));
    let own_files = TeachersFiles::read(options, &draft, &everyone, &mut doubts)?;
    let earlier = options
        .out
        .as_ref()
        .filter(|_| !options.reruns)
        .and_then(|it| fs::read(it.join(RUNS_FILE)).ok());

    // The shares of the budget follow from the whole class, so that shards cut texts alike.
    let (cases, programs) = (draft.entries().count(), everyone.len() * draft.tasks.len());
    let share_of_texts = |texts: usize| (TEXT_BUDGET / 2 / texts.max(1)).clamp(128, SHOWN_BYTES);
    let secrets = Secrets::of(&draft).and_folders(elsewhere.iter().map(PathBuf::as_path));
    let judge = Judge::new(&options.flags, None, secrets)
        .keeping_evidence(share_of_texts(everyone.len() * cases))
        .remembering(RunMemory::from_bytes(&earlier.unwrap_or_default()));
    let problem = resolve::resolve(draft, Purpose::Programs, &judge)?;
    let tasks = problem
        .tasks
        .iter()
        .map(|task| ReadyTask::new(task, &judge));
    let mut tasks = tasks.collect::<Result<Vec<_>, _>>()?;
    for task in &mut tasks {
        doubts.extend(check_data(task, &judge)?);
    }

    let is_taken = |index: &usize| options.shard.is_none_or(|shard| shard.holds(*index));
    let students: Vec<&Student> = (0..everyone.len())
        .filter(is_taken)
        .map(|it| &everyone[it])
        .collect();
    let sheets = tasks
        .iter()
        .map(|task| TaskSheet::new(task, share_of_texts(cases)))
        .collect();
    let shard = options.shard.map(|shard| {
        ShardStamp::new(
            shard,
            fingerprint(&judge, &tasks, &everyone) + &own_files.digest,
        )
    });
    progress.start(Some((students.len() * cases) as u64));
    let marker = Marker {
        judge: &judge,
        source_bytes: (TEXT_BUDGET / programs.max(1)).clamp(1 << 10, 64 << 10),
        progress,
        splits_cases: students.len() * tasks.len() < 4 * rayon::current_num_threads(),
    };
    let mut students = marker.mark_all(&students, &tasks)?;
    for student in &mut students {
        doubts.extend(own_files.adjust(student, &tasks));
    }

    let run = Run {
        solutions: Solutions::Students,
        ..Run::default()
    };
    let of_cases = tasks.iter().flat_map(ReadyTask::warnings).collect();
    let idle = idle_flags(&options.flags, options.strict, &problem, run);
    let mut warnings = [
        doubts,
        problem.warning_texts(),
        of_cases,
        idle,
        judge.warnings(),
    ]
    .concat();
    let mut seen = FxHashSet::default();
    warnings.retain(|warning| seen.insert(warning.clone()));
    Ok(Marked {
        tasks: sheets,
        students,
        is_partial: interrupt::is_requested(),
        hides_cases: options.hides_cases,
        shard,
        roster: own_files.roster,
        template: own_files.template,
        stored_runs: judge
            .memory
            .as_ref()
            .map(RunMemory::to_bytes)
            .unwrap_or_default(),
        reused_runs: judge.memory.as_ref().map_or(0, RunMemory::reused),
        warnings,
        conclusions: problem.conclusions.clone(),
        ..Marked::default()
    })
}

/// They are read before anything is run, so that a slip in one costs no time.
struct TeachersFiles {
    roster: Option<Roster>,
    adjustments: Adjustments,
    template: Option<Vec<(String, Excerpt)>>,
    /// Empty if there are none. Shards have to agree in it.
    digest: String,
}

impl TeachersFiles {
    fn read(
        options: &MarkOptions,
        draft: &Draft,
        everyone: &[Student],
        warnings: &mut Vec<String>,
    ) -> Result<Self, Error> {
        let tasks: Vec<&str> = draft.tasks.iter().map(|it| it.name.as_str()).collect();
        let roster = options
            .roster
            .as_ref()
            .map(|it| Roster::read(it, options.column.as_deref(), &tasks, warnings));
        let mut roster = roster.transpose()?;
        warnings.extend(roster.iter_mut().flat_map(|it| it.take_in(everyone)));
        if let Some((path, fault)) = options
            .roster
            .as_ref()
            .zip(roster.as_ref().and_then(Roster::fault))
        {
            return Err(Error::invalid(path, fault));
        }
        let adjustments = options
            .adjustments
            .as_ref()
            .map(|it| Adjustments::read(it, everyone, &tasks, roster.as_ref()));
        let template = handed_out(&options.templates, warnings)?;
        let files = options
            .roster
            .iter()
            .chain(&options.adjustments)
            .chain(&options.templates);
        let digests = files.map(|it| blake3::hash(&read_file(it).unwrap_or_default()).to_string());
        Ok(Self {
            roster,
            adjustments: adjustments.transpose()?.unwrap_or_default(),
            template: options.compares_sources.then_some(template),
            digest: digests.chain(options.column.clone()).collect(),
        })
    }

    /// Returns a warning for each change that may not have the effect that was meant.
    fn adjust(&self, student: &mut StudentMarks, tasks: &[ReadyTask]) -> Vec<String> {
        student.adjust(self.adjustments.of(&student.name), tasks);
        if student.adjustments.is_empty() {
            return Vec::new();
        }
        let maxima: Vec<Points> = tasks.iter().map(|it| it.zero().most).collect();
        let most: Points = maxima.iter().sum();
        let excess = student.total().filter(|total| *total > most).map(|_| {
            match self.roster.as_ref().is_some_and(Roster::caps_totals) {
                true => {
                    "the gradebook gets the maximum, since Moodle skips a grade above it".to_owned()
                }
                false => format!("the adjusted total is above the maximum of {most}"),
            }
        });
        let doubts = student
            .adjustments
            .iter()
            .filter_map(Applied::doubt)
            .chain(excess);
        doubts
            .map(|doubt| format!("{}: {doubt}", student.name))
            .collect()
    }
}

/// `elsewhere` are the folders of the submissions and of the marks, which hold no cases.
fn class_and_tasks(
    location: &Location,
    submissions: &Path,
    options: &MarkOptions,
    elsewhere: &[PathBuf],
    scratch: &Scratch,
) -> Result<(Class, Draft), Error> {
    let mut flags = Layer::of_flags(&options.flags)?;
    flags.strict = options.strict.then_some(true);
    let (flags, expected) = (Layers::from(flags), options.expected.as_deref());
    let whole = resolve::open(location.clone(), expected, &flags, elsewhere)?;
    let class = find_class(&whole, submissions, options, scratch)?;
    let draft = resolve::split_into_tasks(whole, &class, expected, &flags, elsewhere)?;
    Ok((class, draft))
}

/// The students in `submissions`, where the problem's own files and the marks may lie too.
fn find_class(
    cases: &Opened,
    submissions: &Path,
    options: &MarkOptions,
    scratch: &Scratch,
) -> Result<Class, Error> {
    let at_the_top = SettingsFiles::of_root(&cases.layout)?.languages();
    let languages = cases
        .draft
        .settings()
        .fold(at_the_top, |all, it| all.or(&it.languages()));
    let folders = cases
        .draft
        .groups()
        .map(|group| group.folder.path.as_path());
    let own = cases
        .draft
        .programs()
        .chain(folders)
        .chain(
            [&options.out, &options.roster, &options.adjustments]
                .into_iter()
                .flatten()
                .chain(&options.templates)
                .map(PathBuf::as_path),
        )
        .chain([cases.location.path.as_path()]);
    let class = dunce::canonicalize(submissions).unwrap_or_default();
    let not_students: Vec<PathBuf> = own
        .flat_map(dunce::canonicalize)
        .filter(|it| !class.starts_with(it))
        .collect();
    Class::find(
        submissions,
        &languages,
        scratch,
        &not_students,
        options.takes_latest,
    )
}
