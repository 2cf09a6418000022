//! A LemonLime contest: `NAME.cdf`, which is JSON, and the tasks' files in `data/`.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::builder::{PackageBuilder, Particulars, memory_limit, names_in, time_limit};
use super::groups::{Group, share_out, subtasks};
use super::paths::name_of;
use crate::class::SourcePlace;
use crate::compile::{BuildRules, Grader, GraderFile};
use crate::error::Error;
use crate::files::{opening, read_settings, read_start};
use crate::problem::Draft;
use crate::settings::{Comparison, FileIo, Protocol, Rule, Spacing, TokenRule, Tolerance};
use crate::settings::{JuryProgram, PointScale, ScoringMethod};
use crate::sorting::SharedSort;
use crate::value::Points;

/// The file also holds every contestant's results.
const MOST_BYTES: usize = 32 << 20;

/// A contest's folder has a handful of entries, so a long listing is given up.
const MOST_ENTRIES: usize = 200;

/// How the compressed files of older versions begin.
const BINARY_MARK: [u8; 4] = [0x20, 0x11, 0x11, 0x27];

/// An input that is a number with this ending is no file: it names a test case that is needed.
const DEPENDENCY: &str = "_lemon_SUbtaskDEPENDENCE_fLAg";

/// The kinds of task, besides the usual 0.
const ANSWERS_ONLY: u32 = 1;
const INTERACTION: u32 = 2;
const COMMUNICATION: u32 = 3;

#[derive(Deserialize)]
struct Contest {
    #[serde(default)]
    tasks: Vec<LemonTask>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct LemonTask {
    problem_title: String,
    #[serde(default)]
    source_file_name: String,
    input_file_name: Option<String>,
    output_file_name: Option<String>,
    #[serde(default)]
    standard_input_check: bool,
    #[serde(default)]
    standard_output_check: bool,
    #[serde(default)]
    task_type: u32,
    comparison_mode: Option<u32>,
    real_precision: Option<u8>,
    #[serde(default)]
    special_judge: String,
    sub_folder_check: Option<bool>,
    /// The name of a configuration, such as `C++14 O2`, for each compiler.
    #[serde(default)]
    compiler_configuration: BTreeMap<String, String>,
    answer_file_extension: Option<String>,
    /// For an interaction task: a header, the name that it is included by, and the source with `main`.
    interactor: Option<String>,
    interactor_name: Option<String>,
    grader: Option<String>,
    /// For a communication task: the student's files, and the jury's with the names that they are built under.
    #[serde(default)]
    source_files_path: Vec<String>,
    #[serde(default)]
    grader_files_path: Vec<String>,
    #[serde(default)]
    grader_files_name: Vec<String>,
    test_cases: Vec<TestCase>,
}

/// A subtask, which is worth the lowest score of its pairs of files.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct TestCase {
    full_score: u32,
    time_limit: f64,
    memory_limit: f64,
    input_files: Vec<String>,
    output_files: Vec<String>,
}

struct LemonReader {
    builder: PackageBuilder,
    file: PathBuf,
    data: PathBuf,
}

pub(super) fn read(root: &Path) -> Result<Option<Draft>, Error> {
    let data = root.join("data");
    let file = if data.is_dir() {
        contest_file(root)?
    } else {
        None
    };
    let Some(file) = file else {
        return Ok(None);
    };
    let mut tasks = load(&file)?.tasks;
    if tasks.is_empty() {
        tasks = imported(&data)?;
    }
    if tasks.is_empty() {
        return Err(Error::invalid(
            &file,
            "it lists no task, and no folder in data has cases",
        ));
    }
    let mut names = HashSet::new();
    if let Some(task) = tasks.iter().find(|task| !names.insert(task.name())) {
        return Err(Error::invalid(
            &file,
            format!("two tasks are named {}", task.name()),
        ));
    }
    let mut reader = LemonReader {
        builder: PackageBuilder::new(root, &file),
        file,
        data,
    };
    tasks.iter().try_for_each(|task| reader.task(task))?;
    Ok(Some(reader.builder.finish("a LemonLime contest")))
}

/// Scientific data has the same extension, so the content has to tell.
fn contest_file(root: &Path) -> Result<Option<PathBuf>, Error> {
    let paths = fs::read_dir(root)
        .into_iter()
        .flatten()
        .flatten()
        .take(MOST_ENTRIES)
        .map(|entry| entry.path());
    let mut files: Vec<PathBuf> = paths
        .filter(|path| path.extension().is_some_and(|it| it == "cdf") && path.is_file())
        .collect();
    files.retain(|file| opening(file).trim_start().starts_with('{') || is_old_binary(file));
    if files.len() > 1 {
        return Err(Error::invalid(
            root,
            "there are several .cdf files; keep only the contest's own",
        ));
    }
    Ok(files.pop())
}

fn load(file: &Path) -> Result<Contest, Error> {
    if is_old_binary(file) {
        let cause =
            "a compressed binary .cdf is not supported; open and save it with a current LemonLime";
        return Err(Error::invalid(file, cause));
    }
    serde_json::from_str(&read_settings(file, MOST_BYTES)?)
        .map_err(|cause| Error::invalid(file, cause))
}

fn is_old_binary(file: &Path) -> bool {
    read_start(file, 4).is_ok_and(|start| start == BINARY_MARK)
}

/// The tasks that LemonLime's automatic import makes: one of each folder that has cases.
fn imported(data: &Path) -> Result<Vec<LemonTask>, Error> {
    let mut tasks = Vec::new();
    for title in names_in(data)?
        .into_iter()
        .filter(|name| data.join(name).is_dir())
    {
        let pair = |input: &String| {
            let stem = input.strip_suffix(".in")?;
            let mut answers = ["out", "ans"]
                .into_iter()
                .map(|extension| format!("{title}/{stem}.{extension}"));
            Some((
                format!("{title}/{input}"),
                answers.find(|answer| data.join(answer).is_file())?,
            ))
        };
        let mut pairs: Vec<(String, String)> = names_in(&data.join(&title))?
            .iter()
            .filter_map(pair)
            .collect();
        pairs.order_by_key(|(input, _)| (input.chars().count(), input.clone()));
        // Here the spare points go to the first cases.
        let scores = share_out(&Points::whole(100), vec![None; pairs.len()])
            .into_iter()
            .rev();
        let test_cases = pairs
            .into_iter()
            .zip(scores)
            .map(|((input, answer), score)| TestCase {
                full_score: score.approximately() as u32,
                time_limit: 1000.0,
                memory_limit: 512.0,
                input_files: vec![input],
                output_files: vec![answer],
            });
        tasks.push(LemonTask {
            test_cases: test_cases.collect(),
            problem_title: title,
            ..LemonTask::default()
        });
    }
    tasks.retain(|task| !task.test_cases.is_empty());
    Ok(tasks)
}

impl LemonTask {
    /// The compilers as LemonLime's wizard sets them up. The options of a configuration that names no
    /// standard are known only to the judge's machine, so the usual ones stay.
    fn build_rules(&self) -> BuildRules {
        let mut rules = BuildRules {
            lacks_macro: true,
            ..BuildRules::default()
        };
        for (compiler, language) in [("gcc", "c"), ("g++", "cpp")] {
            let words: Vec<&str> = self
                .compiler_configuration
                .get(compiler)
                .into_iter()
                .flat_map(|it| it.split(' '))
                .collect();
            if let Some(standard) = words.first().and_then(|it| it.parse().ok()) {
                let rule = rules.language(language);
                (rule.standards, rule.is_unoptimised) = (
                    vec![standard],
                    !words.iter().any(|it| matches!(*it, "O2" | "O3")),
                );
            }
        }
        rules.language("java").time_percent = Some(500);
        let python = rules.language("python");
        (python.time_percent, python.memory_percent) = (Some(1000), Some(500));
        rules
    }

    fn name(&self) -> &str {
        if FileIo::is_file_name(&self.problem_title) {
            &self.problem_title
        } else {
            &self.source_file_name
        }
    }
}

impl LemonReader {
    fn refused(&self, task: &LemonTask, cause: &str) -> Error {
        Error::invalid(&self.file, format!("task {}: {cause}", task.problem_title))
    }

    fn unsupported(&self, task: &LemonTask, feature: &str) -> Error {
        Error::unsupported(
            &self.file,
            format!("task {}: {feature}", task.problem_title),
        )
    }

    fn task(&mut self, task: &LemonTask) -> Result<(), Error> {
        let name = task.name();
        match task.task_type {
            _ if !FileIo::is_file_name(name) => {
                return Err(self.refused(
                    task,
                    "neither its title nor its source's name can name a file",
                ));
            }
            0 => {}
            ANSWERS_ONLY => self.builder.layer.output_only = Some(true),
            INTERACTION | COMMUNICATION
                if task.task_type == INTERACTION || task.source_files_path.len() == 1 =>
            {
                self.builder.layer.grader = Some(self.grader(task)?)
            }
            _ => {
                return Err(
                    self.unsupported(task, "a communication task of several sources or programs")
                );
            }
        }
        let stream =
            |is_standard: bool, given: &Option<String>, extension: &str| match given.clone() {
                _ if is_standard => Ok(None),
                Some(file) if !FileIo::is_file_name(&file) => {
                    Err(self.refused(task, "its input and output files need names with no folder"))
                }
                file => Ok(Some(file.unwrap_or_else(|| format!("{name}.{extension}")))),
            };
        let io = FileIo {
            input: stream(task.standard_input_check, &task.input_file_name, "in")?,
            output: stream(task.standard_output_check, &task.output_file_name, "out")?,
        };
        self.builder.layer.io = io.uses_files().then_some(io);
        self.comparison(task)?;
        self.builder.use_scale(PointScale::Lemon);
        (self.builder.layer.build_rules, self.builder.method) =
            (task.build_rules(), ScoringMethod::Lemon);
        self.builder.task.source_place = task.sub_folder_check.map(|it| {
            if it {
                SourcePlace::Subfolder
            } else {
                SourcePlace::Top
            }
        });
        let groups = task
            .test_cases
            .iter()
            .zip(1..)
            .map(|(case, number)| self.group(task, case, number));
        let groups = groups.collect::<Result<Vec<_>, _>>()?;
        let listed = task
            .source_files_path
            .first()
            .filter(|_| task.task_type == COMMUNICATION);
        let listed = listed.and_then(|it| Path::new(it).file_stem()?.to_str());
        let source = listed
            .or(Some(&task.source_file_name))
            .filter(|source| !source.is_empty());
        self.builder.task.source_name = Some(source.unwrap_or(name).to_owned());
        self.builder
            .finish_task(name.to_owned(), subtasks(&self.file, &groups)?)
    }

    fn grader(&self, task: &LemonTask) -> Result<Grader, Error> {
        let named: Vec<(Option<&String>, Option<&String>)> = match task.task_type {
            INTERACTION => vec![
                (task.interactor.as_ref(), task.interactor_name.as_ref()),
                (task.grader.as_ref(), None),
            ],
            _ => task
                .grader_files_path
                .iter()
                .enumerate()
                .map(|(index, path)| (Some(path), task.grader_files_name.get(index)))
                .collect(),
        };
        let file = |(path, name): (Option<&String>, Option<&String>)| {
            let file = GraderFile::new(
                self.builder
                    .file(&self.data, path.map_or("", String::as_str))?,
            );
            Ok(GraderFile {
                name: name
                    .filter(|it| FileIo::is_file_name(it))
                    .map_or(file.name, PathBuf::from),
                ..file
            })
        };
        Ok(Grader {
            files: named.into_iter().map(file).collect::<Result<_, Error>>()?,
            ..Grader::default()
        })
    }

    fn comparison(&mut self, task: &LemonTask) -> Result<(), Error> {
        let by_lines = Comparison::Tokens(TokenRule {
            spacing: Spacing::LineEnds,
            ..TokenRule::default()
        });
        let tolerance = Tolerance(1.0 / 10f64.powi(task.real_precision.unwrap_or(3).into()));
        match task.comparison_mode.unwrap_or(1) {
            0 => self.builder.layer.own_comparison = Some(Comparison::NoFewerLines),
            1 => self.builder.layer.own_comparison = Some(by_lines),
            2 => return Err(self.unsupported(task, "comparing with an external diff")),
            3 => {
                self.builder.layer.own_comparison =
                    Some(Comparison::Lines.with_tolerance(tolerance))
            }
            4 => {
                self.builder.layer.checker =
                    Some(JuryProgram::new(self.checker(task)?, Protocol::Lemon))
            }
            5 => {
                self.builder.layer.checker =
                    Some(JuryProgram::new(self.checker(task)?, Protocol::Testlib))
            }
            other => {
                return Err(self.unsupported(task, &format!("comparisonMode {other}")));
            }
        }
        Ok(())
    }

    /// The checker comes built. If it is absent or built for Windows, a source of its name will do.
    fn checker(&self, task: &LemonTask) -> Result<PathBuf, Error> {
        let built = self.builder.place(&self.data, &task.special_judge)?;
        if built.is_file() && !opening(&built).starts_with("MZ") {
            return Ok(built);
        }
        let stem = task.special_judge.trim_end_matches(".exe");
        for extension in ["cpp", "cc", "c", "pas"] {
            let source = self
                .builder
                .place(&self.data, &format!("{stem}.{extension}"))?;
            if source.is_file() {
                return Ok(source);
            }
        }
        Err(self.refused(
            task,
            &format!(
                "its checker is absent or built for Windows; put the source at data/{stem}.cpp"
            ),
        ))
    }

    fn group(&mut self, task: &LemonTask, case: &TestCase, number: usize) -> Result<Group, Error> {
        let inputs: Vec<&String> = case
            .input_files
            .iter()
            .filter(|name| !name.ends_with(DEPENDENCY))
            .collect();
        if inputs.len() != case.output_files.len() {
            return Err(self.refused(
                task,
                &format!("test case {number} has not as many answers as inputs"),
            ));
        }
        let points = Points::whole(case.full_score.into());
        let (time, mebibytes) = (
            time_limit(case.time_limit),
            memory_limit(case.memory_limit * 1024.0),
        );
        if time.is_none() || mebibytes.is_none() {
            return Err(self.refused(
                task,
                &format!("a limit of test case {number} is out of range"),
            ));
        }
        let particulars = Particulars {
            time_limit: time,
            memory_limit: mebibytes,
            full_score: self.builder.told_to_checker(&points),
            ..Particulars::default()
        };
        let mut cases = Vec::new();
        for (input, answer) in inputs.into_iter().zip(&case.output_files) {
            let (input, answer) = (
                self.builder.file(&self.data, input)?,
                self.builder.place(&self.data, answer)?,
            );
            let mut particulars = particulars.clone();
            let output = input.with_extension(
                task.answer_file_extension
                    .as_deref()
                    .filter(|it| FileIo::is_file_name(it))
                    .unwrap_or("out"),
            );
            particulars.rules.answer_is_a_hint = true;
            particulars.rules.output_name =
                (task.task_type == ANSWERS_ONLY).then(|| name_of(&output));
            cases.push((
                self.builder.case(input, answer, particulars),
                points.clone(),
            ));
        }
        let needs = case
            .input_files
            .iter()
            .filter_map(|name| name.strip_suffix(DEPENDENCY));
        Ok(Group {
            name: number.to_string(),
            rule: Rule::Min,
            cases,
            needs: needs.map(str::to_owned).collect(),
        })
    }
}
