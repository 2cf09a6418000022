//! Polygon's package, as its `problem.xml` describes it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::builder::{PackageBuilder, Particulars, memory_limit, time_limit};
use super::groups::{Group, subtasks};
use super::xml::{self, Element};
use crate::compile::{Grader, GraderFile, Source};
use crate::error::Error;
use crate::files::opening;
use crate::problem::{Demand, Draft, Example, Expectation, Extent, VerdictKind};
use crate::settings::{CaseRules, JuryProgram, PointScale, ScoringMethod};
use crate::settings::{FileIo, LOCK_FILE, Method, Protocol, Rule};
use crate::sorting::SharedSort;
use crate::text::shown;
use crate::value::Points;

pub(super) const PROBLEM_FILE: &str = "problem.xml";
/// The group of the tests that name none.
const NO_GROUP: &str = "tests";

struct PolygonReader<'a> {
    root: &'a Path,
    file: &'a Path,
    builder: PackageBuilder,
}

pub(super) fn read(root: &Path) -> Result<Option<Draft>, Error> {
    let file = root.join(PROBLEM_FILE);
    let start = opening(&file);
    if !(start.contains("<problem")
        && (start.contains("<judging") || start.contains(" short-name=")))
    {
        return Ok(None);
    }
    let mut reader = PolygonReader {
        root,
        file: &file,
        builder: PackageBuilder::new(root, &file),
    };
    xml::read(&file, |problem| reader.problem(problem))?;
    Ok(Some(reader.builder.finish("a Polygon package")))
}

impl PolygonReader<'_> {
    fn problem(&mut self, problem: Element) -> Result<(), Error> {
        let judging = problem.required("judging")?;
        if judging
            .attribute("run-count")
            .is_some_and(|count| count != "1")
        {
            return Err(judging.unsupported("a problem that runs the solution several times"));
        }
        self.resources(problem)?;
        self.jury(problem)?;
        let is_percent = judging.attribute("treat-points-from-checker-as-percent") == Some("true");
        self.builder.use_scale(if is_percent {
            PointScale::PolygonPercent
        } else {
            PointScale::Polygon
        });
        self.builder.method = ScoringMethod::Polygon;
        let io = FileIo {
            input: stream(judging, "input-file", "stdin")?,
            output: stream(judging, "output-file", "stdout")?,
        };
        self.builder.layer.io = io.uses_files().then_some(io);
        self.examples(problem)?;

        let mut testsets = judging.all("testset");
        testsets.order_by_key(|testset| testset.attribute("name") != Some("tests"));
        let (&testset, others) = testsets
            .split_first()
            .ok_or_else(|| judging.error("<judging> has no <testset>"))?;
        for other in others {
            self.builder.warn(
                self.file,
                format!(
                    "the testset {} is passed over",
                    other.attribute("name").unwrap_or_default()
                ),
            );
        }
        let mut groups = self.tests(problem, testset)?;
        apply_policies(testset, &mut groups)?;
        let gives_points = self
            .builder
            .layer
            .checker
            .as_ref()
            .is_some_and(|it| opening(&it.source.path).contains("quitp("));
        if !gives_points
            && groups
                .iter()
                .flat_map(|group| &group.cases)
                .all(|case| case.1 == Points::default())
        {
            groups.clear();
        }
        let name = problem
            .attribute("short-name")
            .filter(|name| FileIo::is_file_name(name));
        let name = name.map_or_else(|| self.builder.folder_name(), str::to_owned);
        self.builder
            .finish_task(name, subtasks(self.file, &groups)?)
    }

    /// The files that a solution is built with, or finds in its folder.
    fn resources(&mut self, problem: Element) -> Result<(), Error> {
        let mut grader = Grader::default();
        for resource in problem.all("files/resources/file") {
            let has = |path: &str, name: &str| {
                resource
                    .all(path)
                    .iter()
                    .any(|it| it.attribute("name") == Some(name))
            };
            if !has("assets/asset", "solution") {
                continue;
            }
            let path = self
                .builder
                .file(self.root, resource.attribute("path").unwrap_or_default())?;
            if has("stages/stage", "run") {
                self.builder
                    .layer
                    .files
                    .get_or_insert_default()
                    .push(path.clone());
            }
            if has("stages/stage", "compile") || resource.first("stages").is_none() {
                grader.files.push(GraderFile::new(path));
            }
        }
        self.builder.layer.grader = Some(grader).filter(|it| !it.files.is_empty());
        Ok(())
    }

    fn source(&self, holder: Element) -> Result<PathBuf, Error> {
        self.builder.file(self.root, source_name(holder)?)
    }

    fn jury(&mut self, problem: Element) -> Result<(), Error> {
        if let Some(interactor) = problem.first("assets/interactor") {
            self.builder.layer.interactor = Some(JuryProgram::new(
                self.source(interactor)?,
                Protocol::Testlib,
            ));
        }
        for validator in problem
            .all("assets/validators/validator")
            .into_iter()
            .chain(problem.first("assets/validator"))
        {
            let path = self.source(validator)?;
            self.builder
                .layer
                .validators
                .push(JuryProgram::new(path, Protocol::Testlib));
            self.invalid_inputs(validator)?;
        }
        let Some(checker) = problem.first("assets/checker") else {
            return Ok(());
        };
        if checker.first("testset/tests/test").is_some() {
            self.builder
                .warn(self.file, "the checker's own tests are passed over");
        }
        if let Some(kind) = checker.attribute("type").filter(|&kind| kind != "testlib") {
            return Err(checker.unsupported(format!("a checker of the type {kind}")));
        }
        let stock = checker
            .attribute("name")
            .and_then(|name| name.strip_prefix("std::"));
        let is_interactive = self.builder.layer.interactor.is_some();
        match stock.map(|name| name.trim_end_matches(".cpp")) {
            // No comparison is applied to what an interactor writes, so there it takes the program.
            Some(name) if !is_interactive => {
                let source = self
                    .builder
                    .place(self.root, source_name(checker).unwrap_or("files/check.cpp"))?;
                self.builder.use_stock_checker(name, source)?;
            }
            _ => {
                self.builder.layer.checker =
                    Some(JuryProgram::new(self.source(checker)?, Protocol::Testlib))
            }
        }
        Ok(())
    }

    fn invalid_inputs(&mut self, validator: Element) -> Result<(), Error> {
        let tests = validator.all("testset/tests/test").into_iter().zip(1..);
        let invalid: Vec<_> = tests
            .filter(|(test, _)| test.attribute("verdict") == Some("invalid"))
            .collect();
        if invalid.is_empty() {
            return Ok(());
        }
        let pattern = validator.required("testset/input-path-pattern")?;
        for (test, number) in invalid {
            let path = self.builder.place(self.root, &numbered(pattern, number)?)?;
            match test.attribute("group") {
                _ if !path.is_file() => self
                    .builder
                    .warn(&path, "this test of the validator is absent"),
                Some(group) => self.builder.warn(
                    &path,
                    format!("passed over, since it is invalid only for group {group}"),
                ),
                None => self.builder.task.invalid_inputs.push(path),
            }
        }
        Ok(())
    }

    fn examples(&mut self, problem: Element) -> Result<(), Error> {
        for solution in problem.all("assets/solutions/solution") {
            let path = self.builder.place(self.root, source_name(solution)?)?;
            let tag = solution.attribute("tag").unwrap_or_default();
            let kind = solution
                .first("source")
                .and_then(|it| it.attribute("type"))
                .unwrap_or_default();
            let is_python_2 = kind.starts_with("python.2") || kind.starts_with("python.pypy2");
            match expectation(tag) {
                _ if !path.is_file() => self.builder.warn(&path, "this solution is absent"),
                _ if is_python_2 => self
                    .builder
                    .warn(&path, "passed over, as it is in Python 2"),
                None => self
                    .builder
                    .warn(&path, format!("passed over for its tag, {tag}")),
                Some((expectation, demand)) => {
                    let folder = if tag == "main" {
                        "accepted".to_owned()
                    } else {
                        tag.replace('-', "_")
                    };
                    let name = format!(
                        "{folder}/{}",
                        shown(Path::new(path.file_name().unwrap_or_default()))
                    );
                    self.builder.task.examples.push(Example {
                        name,
                        source: Source {
                            stated_option: option_for(kind),
                            ..Source::named(path)
                        },
                        expectation,
                        demands: vec![demand],
                    });
                }
            }
        }
        Ok(())
    }

    /// Adds the cases, and returns them by group, each with its own points.
    fn tests(&mut self, problem: Element, testset: Element) -> Result<Vec<Group>, Error> {
        let (time, memory) = (
            testset.required("time-limit")?,
            testset.required("memory-limit")?,
        );
        let seconds = time_limit(time.parse("a number of milliseconds")?)
            .ok_or_else(|| time.error("the time limit is out of range"))?;
        let bytes: f64 = memory.parse("a number of bytes")?;
        let mebibytes = memory_limit(bytes / 1024.0)
            .ok_or_else(|| memory.error("the memory limit is out of range"))?;
        let (inputs, answers) = (
            testset.required("input-path-pattern")?,
            testset.required("answer-path-pattern")?,
        );
        let tests = testset.all("tests/test");
        let count = testset
            .first("test-count")
            .map_or(Ok(tests.len()), |count| count.parse("a whole number"))?;
        let mut needs_making = self.file.with_file_name(LOCK_FILE).exists();
        for (_, number) in tests
            .iter()
            .zip(1..)
            .filter(|(test, _)| is_generated(**test))
        {
            needs_making |= !self
                .builder
                .place(self.root, &numbered(inputs, number)?)?
                .exists();
        }
        if needs_making {
            self.builder.layer.reference = Some(self.main_solution(problem)?);
        }
        let mut groups: Vec<Group> = Vec::new();
        let mut places = HashMap::new();
        let whole_groups = testset
            .all("groups/group")
            .into_iter()
            .filter(|it| it.attribute("points-policy") == Some("complete-group"));
        let stated: HashMap<&str, Points> = whole_groups
            .filter_map(|it| Some((it.attribute("name")?, points(it).ok()??)))
            .collect();
        for index in 0..count.max(tests.len()) {
            let test = tests.get(index).copied();
            let attribute = |name: &str| test.and_then(|test| test.attribute(name));
            let name = numbered(inputs, index + 1)?;
            let generated = test.filter(|&it| needs_making && is_generated(it));
            let input = match generated {
                Some(_) => self.builder.place(self.root, &name)?,
                None => self.builder.file(self.root, &name)?,
            };
            let method = generated.map_or(Ok(Method::Copy(input.clone())), |it| {
                self.recipe(problem, it)
            })?;
            let answer = self
                .builder
                .place(self.root, &numbered(answers, index + 1)?)?;
            let arguments = attribute("group").map(|group| {
                [
                    "--testset",
                    testset.attribute("name").unwrap_or("tests"),
                    "--group",
                    group,
                ]
            });
            let arguments: Vec<String> =
                arguments.into_iter().flatten().map(str::to_owned).collect();
            let points = test.map(points).transpose()?.flatten().unwrap_or_default();
            let group = attribute("group").unwrap_or(NO_GROUP);
            let of_group = stated.get(group).filter(|_| points == Points::default());
            let particulars = Particulars {
                full_score: self.builder.told_to_checker(of_group.unwrap_or(&points)),
                rules: CaseRules {
                    drops_returns: true,
                    is_sample: attribute("sample") == Some("true"),
                    ..CaseRules::default()
                },
                time_limit: Some(seconds),
                memory_limit: Some(mebibytes),
                validator_arguments: vec![arguments; self.builder.layer.validators.len()],
                ..Particulars::default()
            };
            let place = *places.entry(group).or_insert(groups.len());
            if place == groups.len() {
                groups.push(Group {
                    name: group.to_owned(),
                    rule: Rule::Sum,
                    cases: Vec::new(),
                    needs: Vec::new(),
                });
            }
            let case = self.builder.case(input, answer, particulars);
            groups[place].cases.push((case, points));
            if needs_making {
                self.builder
                    .plan(case, format!("for test {}", index + 1), method)?;
            }
        }
        Ok(groups)
    }

    /// The solution that gives the answers.
    fn main_solution(&self, problem: Element) -> Result<PathBuf, Error> {
        let solutions = problem.all("assets/solutions/solution");
        let main = solutions
            .into_iter()
            .find(|it| it.attribute("tag") == Some("main"));
        self.source(main.ok_or_else(|| {
            problem
                .error("its tests have to be generated, but it has no main solution to answer them")
        })?)
    }

    /// A generated test's command names one of the package's executables, without its extension.
    fn recipe(&self, problem: Element, test: Element) -> Result<Method, Error> {
        if test.attribute("from-file").is_some() {
            return Err(test.error("this test is absent, and its generator writes several tests to files; download the full package"));
        }
        let mut words = test
            .attribute("cmd")
            .unwrap_or_default()
            .split_whitespace()
            .map(str::to_owned);
        let name = words.next().unwrap_or_default();
        let executables = problem.all("files/executables/executable");
        let is_named = |it: &Element| {
            source_name(*it).is_ok_and(|path| {
                Path::new(path)
                    .file_stem()
                    .is_some_and(|stem| *stem == *name)
            })
        };
        let absent = || {
            test.error(format!("this generated test is absent, and so is its generator `{name}`; download the full package"))
        };
        let generator = executables.into_iter().find(is_named).ok_or_else(absent)?;
        let kind = generator
            .first("source")
            .and_then(|it| it.attribute("type"));
        let source = Source {
            stated_option: kind.and_then(option_for),
            ..Source::named(self.source(generator)?)
        };
        Ok(Method::Generator {
            source,
            arguments: words.collect(),
            folders: Vec::new(),
        })
    }
}

fn is_generated(test: Element) -> bool {
    test.attribute("method") == Some("generated")
}

/// Gives the groups their rules and dependencies.
fn apply_policies(testset: Element, groups: &mut [Group]) -> Result<(), Error> {
    let described = testset.all("groups/group").into_iter();
    let described: HashMap<&str, Element> = described
        .filter_map(|it| Some((it.attribute("name")?, it)))
        .collect();
    for group in groups {
        let Some(&element) = described.get(group.name.as_str()) else {
            continue;
        };
        let needs = element.all("dependencies/dependency").into_iter();
        group.needs = needs
            .filter_map(|need| need.attribute("group"))
            .map(str::to_owned)
            .collect();
        match element.attribute("points-policy").unwrap_or("each-test") {
            "each-test" => {}
            "complete-group" => {
                let stated = points(element)?.filter(|points| *points != Points::default());
                let total = stated.unwrap_or_else(|| group.cases.iter().map(|case| &case.1).sum());
                group
                    .cases
                    .iter_mut()
                    .for_each(|case| case.1 = total.clone());
                group.rule = Rule::Min;
            }
            other => {
                return Err(element.unsupported(format!("the points-policy {other}")));
            }
        }
    }
    Ok(())
}

fn points(element: Element) -> Result<Option<Points>, Error> {
    element
        .attribute("points")
        .map(str::parse::<Points>)
        .transpose()
        .map_err(|cause| element.error(cause))
}

fn source_name(holder: Element<'_>) -> Result<&str, Error> {
    let source = holder.required("source")?;
    source
        .attribute("path")
        .ok_or_else(|| source.error("<source> has no path"))
}

/// The file that takes the place of a standard stream, if one does.
fn stream(judging: Element, key: &str, standard: &str) -> Result<Option<String>, Error> {
    match judging.attribute(key).filter(|&name| name != standard) {
        Some(name) if !FileIo::is_file_name(name) => {
            Err(judging.error(format!("{key} must be a name with no folder")))
        }
        name => Ok(name.map(str::to_owned)),
    }
}

/// Fills in a pattern such as `tests/%02d`.
fn numbered(pattern: Element, number: usize) -> Result<String, Error> {
    let filled = || {
        let (before, rest) = pattern.text().split_once('%')?;
        let (digits, after) = rest.split_once('d')?;
        let width = if digits.is_empty() {
            0
        } else {
            usize::from(digits.parse::<u8>().ok()?)
        };
        Some(format!("{before}{number:0width$}{after}"))
    };
    filled().ok_or_else(|| pattern.error("expected a pattern such as tests/%02d"))
}

/// The compiler's option for a source's type, such as `cpp.gcc13-64-winlibs-g++20` or `pas.dpr`.
fn option_for(kind: &str) -> Option<String> {
    match kind.rsplit_once("++") {
        Some((_, year @ ("11" | "14" | "17" | "20"))) => Some(format!("-std=gnu++{year}")),
        Some((_, "23")) => Some("-std=gnu++2b".to_owned()),
        _ => (kind == "pas.dpr").then(|| "-Mdelphi".to_owned()),
    }
}

/// A tag allows its own verdicts and `AC`, on every test, and mostly asks for one of its own.
fn expectation(tag: &str) -> Option<(Expectation, Demand)> {
    use VerdictKind::{Accepted, Crashed, TooLarge, TooSlow, Wrong};
    let (expectation, kinds): (_, &[VerdictKind]) = match tag {
        "main" | "accepted" => (Expectation::Accepted, &[]),
        "wrong-answer" | "presentation-error" => (Expectation::WrongAnswer, &[Wrong]),
        "time-limit-exceeded" => (Expectation::TimeLimit, &[TooSlow]),
        "memory-limit-exceeded" => (Expectation::RuntimeError, &[TooLarge]),
        "time-limit-exceeded-or-accepted" => (Expectation::Borderline, &[TooSlow]),
        "time-limit-exceeded-or-memory-limit-exceeded" => {
            (Expectation::BruteForce, &[TooSlow, TooLarge])
        }
        "rejected" => (Expectation::Rejected, &[Wrong, TooSlow, Crashed]),
        _ => return None,
    };
    let demand = Demand {
        extent: Extent::EveryCase,
        permitted: if expectation == Expectation::Rejected {
            Vec::new()
        } else {
            [&[Accepted], kinds].concat()
        },
        required: if expectation == Expectation::Borderline {
            Vec::new()
        } else {
            kinds.to_vec()
        },
        bounds_time: expectation == Expectation::Accepted,
        ..Demand::default()
    };
    Some((expectation, demand))
}
