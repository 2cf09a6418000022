//! Makes a planned case and its answer, unless the cache knows what would come out.

use std::path::Path;

use blake3::Hash;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::compile::{BuildSettings, Source, files_below};
use crate::error::Error;
use crate::files::{Data, made, read_file};
use crate::judge::{JURY_MEMORY, JURY_OUTPUT, Judge, Solver, Test, contents};
use crate::parallel;
use crate::problem::{PlannedCase, Task};
use crate::puzzle::{Case, Puzzle};
use crate::settings::{CaseSettings, Layers, Method};

/// The bytes of a case or an answer.
pub(crate) struct Made {
    pub(crate) digest: Hash,
    pub(crate) data: Data,
}

impl Made {
    fn of(data: Data, path: &Path) -> Result<Self, Error> {
        Ok(Self {
            digest: data.digest().map_err(Error::reading(path))?,
            data,
        })
    }

    /// The file at `path`, if there is one.
    pub(crate) fn found(path: &Path) -> Result<Option<Self>, Error> {
        let read = || Self::of(Data::of_file(path).map_err(Error::reading(path))?, path);
        path.symlink_metadata().is_ok().then(read).transpose()
    }
}

/// What the cases of one entry share.
struct Series {
    settings: CaseSettings,
    /// Those of a puzzle, which are drawn together so that no two are alike.
    boards: Vec<Case>,
    /// Stands for the generator.
    case_key: String,
    /// Stands for all but the case that its answer depends on. `None` for the built-in solver.
    answer_key: Option<String>,
}

pub(crate) struct Maker<'a> {
    judge: &'a Judge,
    /// By the plan's file and the entry's index.
    series: FxHashMap<(&'a Path, usize), Series>,
    /// Whether the cache gets the files themselves, and not only their digests.
    keeps_files: bool,
}

impl<'a> Maker<'a> {
    /// Builds the programs that `cases` need.
    pub(crate) fn new(
        cases: &[&'a PlannedCase],
        task: &Task<Layers>,
        judge: &'a Judge,
        keeps_files: bool,
    ) -> Result<Self, Error> {
        let mut seen = FxHashSet::default();
        let firsts = cases
            .iter()
            .copied()
            .filter(|it| seen.insert((&it.plan.file, it.series)));
        let with_settings =
            firsts.map(|case| Ok((case, settings_for(case, task).map_err(|it| case.blame(it))?)));
        let with_settings: Vec<_> = with_settings.collect::<Result<_, Error>>()?;

        let mut known = FxHashSet::default();
        let programs = with_settings
            .iter()
            .flat_map(|(case, settings)| programs(case, settings).map(move |it| (*case, it)));
        let programs: Vec<_> = programs
            .filter(|(_, it)| known.insert((it.source, it.build.clone())))
            .collect();
        let digests = parallel::try_map(&programs, |(case, it)| {
            let digest = judge
                .own_program(it.role, it.source, &it.build)
                .map_err(|error| case.blame(error))?
                .digest;
            Ok::<_, Error>(((it.source.clone(), it.build.clone()), digest))
        })?;
        let digests = digests.into_iter().collect();

        let mut series = FxHashMap::default();
        for (case, settings) in with_settings {
            let new = Series::new(case, settings, &digests).map_err(|it| case.blame(it))?;
            series.insert((case.plan.file.as_path(), case.series), new);
        }
        Ok(Self {
            judge,
            series,
            keeps_files,
        })
    }

    fn series(&self, case: &'a PlannedCase) -> &Series {
        &self.series[&(case.plan.file.as_path(), case.series)]
    }

    /// Whether the answer to `case` is what a program prints.
    pub(crate) fn runs_reference(&self, case: &'a PlannedCase) -> bool {
        let settings = &self.series(case).settings;
        settings.reference.is_some() && settings.interactor.is_none() && !settings.needs_no_answer()
    }

    /// The case as the plan makes it now. `present` is the file in its place.
    pub(crate) fn case(
        &self,
        case: &'a PlannedCase,
        present: Option<&Made>,
    ) -> Result<Made, Error> {
        let key = format!(
            "case {} {:?}",
            self.series(case).case_key,
            case.entry().arguments(case.number)
        );
        let key = case.entry().generator().map(|_| key);
        self.cached(key, present, || self.case_afresh(case))
    }

    /// The same, without the cache.
    pub(crate) fn case_afresh(&self, case: &'a PlannedCase) -> Result<Made, Error> {
        let series = self.series(case);
        let data = match &case.entry().method {
            Method::Puzzle { .. } => series.boards[case.number - 1].to_string().into(),
            Method::Copy(file) => {
                return Made::of(Data::of_file(file).map_err(Error::reading(file))?, file);
            }
            Method::Generator {
                source: generator, ..
            } => {
                let printed = self.judge.generate(
                    generator,
                    &case.entry().arguments(case.number),
                    case.entry().folders(),
                    &series.settings,
                );
                printed.map_err(|it| case.blame(it))?
            }
        };
        if data.bytes().is_some_and(<[u8]>::is_empty) {
            let cause = "the generator prints nothing; it has to print its case on standard output";
            return Err(case.blame(Error::invalid(case.path(), cause)));
        }
        Made::of(data, case.path())
    }

    /// The answer to `input`, which the validators have to accept.
    pub(crate) fn answer(
        &self,
        case: &'a PlannedCase,
        input: &Made,
        present: Option<&Made>,
    ) -> Result<Made, Error> {
        let Series {
            settings,
            answer_key,
            ..
        } = self.series(case);
        let solve = || {
            let path = case.path().to_owned();
            let test = match (settings.options.puzzle, input.data.place()) {
                (None | Some(Puzzle::Any), _) => {
                    Test::of_bytes(path, input.data.borrowed(), settings)
                }
                (_, Ok(bytes)) => Test::parse(path, bytes.to_vec(), settings)?,
                (_, Err(file)) => Test::parse(
                    path,
                    read_file(file).map_err(Error::reading(file))?,
                    settings,
                )?,
            };
            let test = self.judge.as_programs_see(test)?;
            self.judge.validate_once(&test)?;
            let solver = match &settings.reference {
                _ if settings.interactor.is_some() || settings.needs_no_answer() => {
                    return Made::of(Data::EMPTY, case.path());
                }
                Some(source) => Solver::Program(self.judge.own_program(
                    "reference",
                    source,
                    &settings.build,
                )?),
                None => Solver::BuiltIn,
            };
            Made::of(
                self.judge.answer(&test, "reference", &solver, 0)?.saved,
                case.path(),
            )
        };
        let key = answer_key
            .as_ref()
            .map(|key| format!("answer {key} {}", input.digest));
        self.cached(key, present, || solve().map_err(|it| case.blame(it)))
    }

    /// A cache that cannot be written only costs time.
    fn cached(
        &self,
        key: Option<String>,
        present: Option<&Made>,
        make: impl FnOnce() -> Result<Made, Error>,
    ) -> Result<Made, Error> {
        let Some(key) = key.map(|it| blake3::hash(it.as_bytes())) else {
            return make();
        };
        if let Some(digest) = made::digest_for(key) {
            let at_hand = present
                .filter(|it| it.digest == digest)
                .map(|it| it.data.borrowed());
            if let Some(data) = at_hand.or_else(|| made::content(digest)) {
                return Ok(Made { digest, data });
            }
        }
        let new = make()?;
        let _ = made::record(key, new.digest);
        if self.keeps_files {
            let _ = made::keep(new.digest, &new.data);
        }
        Ok(new)
    }
}

impl Series {
    fn new(
        case: &PlannedCase,
        settings: CaseSettings,
        digests: &FxHashMap<(Source, BuildSettings), Option<Hash>>,
    ) -> Result<Self, Error> {
        let digests_of = |is_generator: bool| -> Vec<_> {
            let chosen =
                programs(case, &settings).filter(|it| (it.role == GENERATOR) == is_generator);
            chosen
                .map(|it| (it.role, digests[&(it.source.clone(), it.build)]))
                .collect()
        };
        let files = settings
            .files
            .iter()
            .map(|path| Ok((path.file_name(), Made::found(path)?.map(|it| it.digest))));
        let answer_parts = (
            digests_of(false),
            files.collect::<Result<Vec<_>, Error>>()?,
            &settings.io,
            settings.passes,
            settings.ignores_exit_code,
            &settings.rules,
            settings
                .jury()
                .map(|it| (&it.arguments, it.protocol))
                .collect::<Vec<_>>(),
        );
        let boards = match (&case.entry().method, settings.options.puzzle) {
            (Method::Puzzle { recipe, .. }, Some(puzzle)) => {
                let drawn = puzzle.generate(
                    recipe,
                    settings.options,
                    case.entry().count,
                    FxHashSet::default(),
                );
                drawn.map_err(Error::refused)?
            }
            _ => Vec::new(),
        };
        let readable = case.entry().folders().iter();
        let readable: Vec<_> = readable.flat_map(|it| files_below(it)).collect();
        Ok(Self {
            case_key: format!("{:?} {}", digests_of(true), contents(&readable)),
            answer_key: settings
                .reference
                .is_some()
                .then(|| format!("{answer_parts:?}")),
            boards,
            settings,
        })
    }
}

/// The reference gets as much as the jury's programs, so that a solution's limit cannot spoil the data.
fn settings_for(case: &PlannedCase, task: &Task<Layers>) -> Result<CaseSettings, Error> {
    let group = &task.groups[case.group];
    let mut settings = group.settings.resolve(&group.folder.path)?;
    settings.time_limit.0 = settings.time_limit.0.max(settings.jury_time_limit.0);
    settings.memory_limit.0 = settings.memory_limit.0.max(JURY_MEMORY.0);
    settings.output_limit = Some(JURY_OUTPUT);
    let is_puzzle = settings.options.puzzle.is_some_and(|it| it != Puzzle::Any);
    match &case.entry().method {
        Method::Puzzle { choice, .. }
            if group.settings.get(|it| it.puzzle.as_ref()) != Some(choice) =>
        {
            Err(Error::refused(
                "the flags or the settings name another puzzle for its folder",
            ))
        }
        _ if !is_puzzle
            && settings.reference.is_none()
            && settings.interactor.is_none()
            && !settings.needs_no_answer() =>
        {
            Err(Error::refused(
                "nothing makes its answers; set `reference` above the first table",
            ))
        }
        _ => Ok(settings),
    }
}

const GENERATOR: &str = "generator";

/// A program that has a part in making a case or its answer.
struct Part<'a> {
    role: &'static str,
    source: &'a Source,
    build: BuildSettings,
}

fn programs<'a>(
    case: &'a PlannedCase,
    settings: &'a CaseSettings,
) -> impl Iterator<Item = Part<'a>> {
    let of_jury = |role, source| Part {
        role,
        source,
        build: settings.build.for_jury(),
    };
    let reference = settings.reference.iter().map(|source| Part {
        role: "reference",
        source,
        build: settings.build.clone(),
    });
    let generator = case.entry().generator().map(|it| of_jury(GENERATOR, it));
    let validators = settings
        .validators
        .iter()
        .map(move |it| of_jury("validator", &it.source));
    let checker = settings
        .checker
        .iter()
        .map(move |it| of_jury("checker", &it.source));
    generator
        .into_iter()
        .chain(validators)
        .chain(reference)
        .chain(checker)
}
