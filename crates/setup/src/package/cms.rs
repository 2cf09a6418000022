//! A task of CMS in its Italian format: `task.yaml`, with `gen/GEN` as the recipe of its cases.

use std::path::{Path, PathBuf};

use super::builder::{PackageBuilder, Particulars, memory_limit, time_limit};
use super::groups::{Group, subtasks};
use super::paths::{self, name_of};
use super::yaml::{self, OtherKeys, Parsed};
use crate::compile::{Grader, Languages, Source, interpreter_of, is_header};
use crate::error::{CaseError, Error};
use crate::exec::locate;
use crate::files::{has_extension, opening, read_settings};
use crate::problem::{Draft, Example, Expectation};
use crate::settings::{
    CaseRules, Comparison, FileIo, JuryProgram, LARGEST_SETTINGS, Method, Protocol, Rule, Spacing,
    TokenRule,
};
use crate::value::{Points, Seconds};

const TASK_FILE: &str = "task.yaml";
const RECIPE: &str = "gen/GEN";
/// Its own tools set generators no limit, and many are in Python.
const JURY_TIME: Seconds = Seconds::whole(120);
/// The keys that only bear on a running contest.
const HARMLESS: &str = "title nome primary_language public_testcases risultati feedback_level score_mode score_precision version \
    difficulty syllabuslevel token_mode token_max_number token_min_interval token_gen_initial token_gen_number \
    token_gen_interval token_gen_max token_initial token_total token_gen_time token_max max_submission_number \
    max_user_test_number min_submission_interval min_user_test_interval";

#[derive(Default, serde::Deserialize)]
#[serde(default)]
struct TaskFile {
    #[serde(alias = "nome_breve")]
    name: Option<String>,
    /// In seconds.
    #[serde(alias = "timeout")]
    time_limit: Option<f64>,
    /// In MiB.
    #[serde(alias = "memlimit")]
    memory_limit: Option<f64>,
    infile: Option<String>,
    outfile: Option<String>,
    output_only: bool,
    total_value: Option<Parsed<Points>>,
    n_input: Option<usize>,
    #[serde(flatten)]
    others: OtherKeys,
}

/// One case of the recipe.
struct Line {
    number: u32,
    source: LineSource,
}

enum LineSource {
    /// The path of a file, from the task's folder.
    Copied(String),
    /// The generator's arguments.
    Generated(Vec<String>),
}

/// The cases up to the next `#ST:`, with its points. Those before the first have none.
#[derive(Default)]
struct Section {
    points: Option<Points>,
    lines: Vec<Line>,
}

struct CmsReader<'a> {
    root: &'a Path,
    task: TaskFile,
    builder: PackageBuilder,
}

pub(super) fn read(root: &Path) -> Result<Option<Draft>, Error> {
    let (file, has_recipe) = (root.join(TASK_FILE), root.join(RECIPE).is_file());
    if !file.is_file() || !(has_recipe || root.join("input/input0.txt").is_file()) {
        return Ok(None);
    }
    let mut reader = CmsReader {
        root,
        task: yaml::load(&file)?,
        builder: PackageBuilder::new(root, &file),
    };
    reader.limits()?;
    reader.jury(has_recipe)?;
    let groups = if has_recipe {
        reader.planned_cases()?
    } else {
        reader.stored_cases()?
    };
    let CmsReader {
        task, mut builder, ..
    } = reader;
    builder
        .warnings
        .extend(task.others.warnings(&file, HARMLESS));
    let name = task
        .name
        .filter(|it| FileIo::is_file_name(it))
        .unwrap_or_else(|| builder.folder_name());
    builder.finish_task(name, subtasks(&file, &groups)?)?;
    Ok(Some(builder.finish("a task of CMS")))
}

impl CmsReader<'_> {
    fn limits(&mut self) -> Result<(), Error> {
        let (task, file) = (&self.task, &self.builder.file);
        let unsupported = [
            "score_type",
            "output_only_testcases",
            "output_optional_testcases",
        ];
        if let Some(key) = task.others.names().find(|key| unsupported.contains(key)) {
            return Err(Error::unsupported(file, format!("`{key}`")));
        }
        let range = |key| Error::invalid(file, format!("{key} is out of range"));
        let stream = |name: &Option<String>, usual| match name.as_deref().unwrap_or(usual) {
            "" => Ok(None),
            name if FileIo::is_file_name(name) => Ok(Some(name.to_owned())),
            name => Err(Error::invalid(
                file,
                format!("{name} must be a name with no folder"),
            )),
        };
        let io = FileIo {
            input: stream(&task.infile, "input.txt")?,
            output: stream(&task.outfile, "output.txt")?,
        };
        let time = task
            .time_limit
            .map(|it| time_limit(it * 1000.0).ok_or_else(|| range("the time limit")))
            .transpose()?;
        let memory = task
            .memory_limit
            .map(|it| memory_limit(it * 1024.0).ok_or_else(|| range("the memory limit")))
            .transpose()?;
        let layer = &mut self.builder.layer;
        (
            layer.time_limit,
            layer.memory_limit,
            layer.checker_time_limit,
        ) = (time, memory, Some(JURY_TIME));
        (layer.io, layer.output_only) = (
            io.uses_files().then_some(io),
            task.output_only.then_some(true),
        );
        layer.own_comparison = Some(Comparison::Tokens(TokenRule {
            spacing: Spacing::LineEnds,
            ..TokenRule::default()
        }));
        (
            layer.build_rules.follows_shebangs,
            layer.build_rules.defines_eval,
        ) = (true, true);
        Ok(())
    }

    /// The one program at any of `stems`, such as `gen/generator`. A source is preferred to its build.
    fn program(&self, stems: [&str; 2]) -> Result<Option<PathBuf>, Error> {
        let mut found = Vec::new();
        for stem in stems.map(|it| self.root.join(it)) {
            let beside = paths::listed(stem.parent().unwrap_or(self.root))?.into_iter();
            found.extend(beside.filter(|it| it.with_extension("") == stem && it.is_file()));
        }
        let is_source =
            |path: &PathBuf| Languages::default().knows(path) || has_extension(path, &["sh"]);
        let has_source = found.iter().any(is_source);
        found.retain(|it| {
            if has_source {
                is_source(it)
            } else {
                it.extension().is_none()
            }
        });
        found
            .iter()
            .try_for_each(|it| paths::inside(self.root, it))?;
        match &found[..] {
            [first, second, ..] => Err(Error::invalid(
                first,
                format!("it is unclear whether this or {} is meant", name_of(second)),
            )),
            _ => Ok(found.pop()),
        }
    }

    fn jury(&mut self, has_recipe: bool) -> Result<(), Error> {
        if let Some(manager) = self.program(["check/manager", "cor/manager"])? {
            return Err(Error::unsupported(&manager, "a communication task of CMS"));
        }
        let checker = self.program(["check/checker", "cor/correttore"])?;
        self.builder.layer.checker = checker.map(|it| JuryProgram::new(it, Protocol::Cms));
        match self.program(["gen/validator", "gen/valida"])? {
            Some(path)
                if interpreter_of(opening(&path).as_bytes())
                    .is_some_and(|it| locate(it.as_ref()).is_empty()) =>
            {
                self.builder.warn(
                    &path,
                    "this validator is not run, as python2 is not installed",
                );
            }
            validator => self
                .builder
                .layer
                .validators
                .extend(validator.map(JuryProgram::from)),
        }
        let in_sol = paths::listed(&self.root.join("sol"))?;
        let is_grader = |path: &PathBuf| {
            path.file_stem().is_some_and(|it| it == "grader") && Languages::default().knows(path)
        };
        if in_sol.iter().any(is_grader) {
            let files: Vec<_> = in_sol
                .into_iter()
                .filter(|it| is_grader(it) || is_header(it))
                .collect();
            files
                .iter()
                .try_for_each(|it| paths::inside(self.root, it))?;
            self.builder.layer.grader = Some(Grader::from(files));
        }
        let solution = self.program(["sol/solution", "sol/soluzione"])?;
        let example = |path: &PathBuf| {
            Example::new(
                format!("sol/{}", name_of(path)),
                Source::named(path),
                Expectation::Accepted,
            )
        };
        self.builder
            .task
            .examples
            .extend(solution.as_ref().map(example));
        self.builder.layer.reference = solution.filter(|_| has_recipe);
        Ok(())
    }

    /// Adds the next case. The validator is told its `subtask`, from 1.
    fn case(&mut self, subtask: usize) -> Result<usize, Error> {
        let number = self.builder.task.entries.len();
        let [input, answer] = ["input", "output"].map(|it| {
            self.builder
                .place(self.root, &format!("{it}/{it}{number}.txt"))
        });
        let particulars = Particulars {
            validator_arguments: vec![vec![JuryProgram::CASE_FILE.to_owned(), subtask.to_string()]],
            rules: CaseRules {
                output_name: self
                    .task
                    .output_only
                    .then(|| format!("output_{number:03}.txt")),
                ..CaseRules::default()
            },
            ..Particulars::default()
        };
        Ok(self.builder.case(input?, answer?, particulars))
    }

    /// CMS runs a generator in the task's folder, and many copy the examples from the statement.
    fn statement_folders(&self) -> Result<Vec<PathBuf>, Error> {
        let names = ["testo", "statement"].into_iter();
        let present = names.filter(|name| self.root.join(name).is_dir());
        present
            .map(|name| self.builder.place(self.root, name))
            .collect()
    }

    /// The one group of a task without subtasks, whose cases share its points.
    fn sum_of(&self, cases: Vec<usize>) -> Group {
        let total = self
            .task
            .total_value
            .clone()
            .map_or(Points::whole(100), |it| it.0);
        let each = total.divided_among(cases.len());
        let cases = cases.into_iter().map(|case| (case, each.clone())).collect();
        Group {
            name: "all".to_owned(),
            rule: Rule::Sum,
            cases,
            needs: Vec::new(),
        }
    }

    fn stored_cases(&mut self) -> Result<Vec<Group>, Error> {
        let (root, mut cases) = (self.root, Vec::new());
        let input = |number: usize| format!("input/input{number}.txt");
        while self
            .task
            .n_input
            .map_or(root.join(input(cases.len())).exists(), |count| {
                cases.len() < count
            })
        {
            self.builder.file(root, &input(cases.len()))?;
            cases.push(self.case(1)?);
        }
        Ok(vec![self.sum_of(cases)])
    }

    fn planned_cases(&mut self) -> Result<Vec<Group>, Error> {
        let recipe = self.builder.file(self.root, RECIPE)?;
        let generator = self.program(["gen/generator", "gen/generatore"])?;
        let mut groups = Vec::new();
        for (Section { points, lines }, subtask) in self.sections(&recipe)?.into_iter().zip(1..) {
            let mut cases = Vec::new();
            for line in lines {
                let case = self.case(subtask)?;
                let stored = self
                    .builder
                    .place(self.root, &format!("input/input{case}.txt"))?;
                let method = match (line.source, &generator) {
                    (LineSource::Copied(name), _) => {
                        Method::Copy(self.builder.file(self.root, &name)?)
                    }
                    (LineSource::Generated(arguments), Some(path)) => Method::Generator {
                        source: Source::named(path),
                        arguments,
                        folders: self.statement_folders()?,
                    },
                    _ if stored.is_file() => Method::Copy(stored),
                    _ => {
                        return Err(CaseError::on_line(
                            &recipe,
                            line.number,
                            "there is no gen/generator to make this case",
                        )
                        .into());
                    }
                };
                self.builder
                    .plan(case, format!("on line {} of {RECIPE}", line.number), method)?;
                cases.push(case);
            }
            groups.push(match points {
                None => self.sum_of(cases),
                Some(points) => Group {
                    name: subtask.to_string(),
                    rule: Rule::Min,
                    cases: cases
                        .into_iter()
                        .map(|case| (case, points.clone()))
                        .collect(),
                    needs: Vec::new(),
                },
            });
        }
        Ok(groups)
    }

    fn sections(&mut self, recipe: &Path) -> Result<Vec<Section>, Error> {
        let mut sections = vec![Section::default()];
        for (line, number) in read_settings(recipe, LARGEST_SETTINGS)?.lines().zip(1..) {
            let (words, comment) = line.split_once('#').unwrap_or((line, ""));
            let command = comment
                .split('#')
                .next()
                .unwrap_or_default()
                .split_once(':');
            let refusal = |cause: String| Error::from(CaseError::on_line(recipe, number, cause));
            let last = sections.len() - 1;
            let source = match command.map(|(name, value)| (name.trim(), value.trim())) {
                Some(("ST" | "COPY", _)) if !words.trim().is_empty() => {
                    return Err(refusal(
                        "a line holds either a case or a command".to_owned(),
                    ));
                }
                Some(("COPY", name)) => LineSource::Copied(name.to_owned()),
                Some(("ST", points)) => {
                    let points = points
                        .parse()
                        .map_err(|cause| refusal(format!("{cause}, not `{points:.60}`")))?;
                    if sections[last].points.is_none()
                        && sections.pop().is_some_and(|it| !it.lines.is_empty())
                    {
                        return Err(refusal("the cases above are in no subtask".to_owned()));
                    }
                    sections.push(Section {
                        points: Some(points),
                        lines: Vec::new(),
                    });
                    continue;
                }
                Some(("STDEP", _)) => {
                    self.builder.warn(
                        recipe,
                        "#STDEP does not apply, as CMS itself does not read it",
                    );
                    continue;
                }
                _ if words.trim().is_empty() => continue,
                _ => LineSource::Generated(words.split_whitespace().map(str::to_owned).collect()),
            };
            sections[last].lines.push(Line { number, source });
        }
        Ok(sections)
    }
}
