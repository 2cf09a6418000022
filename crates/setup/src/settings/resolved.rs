//! The settings of a case, with every default applied.

use std::path::Path;

use super::comparison::{Compare, Comparison};
use super::layer::{CaseRules, Layer, Layers, Origin, PuzzleChoice};
use super::programs::{FileIo, JuryProgram, Protocol};
use crate::compile::{BuildSettings, Source};
use crate::error::{CaseError, Error};
use crate::files::{TableCache, read_settings};
use crate::puzzle::{LARGEST_RULE_FILE, Options, Puzzle, Rules, load_rules};
use crate::text::os_text;
use crate::value::{Mebibytes, Points, Seconds};

const USUAL_TIME: Seconds = Seconds::whole(1);
const USUAL_MEMORY: Mebibytes = Mebibytes(256);

pub(crate) const USUAL_JURY_TIME: Seconds = Seconds::whole(10);

/// How a case is read, run and judged.
#[derive(Clone)]
pub struct CaseSettings {
    pub kind: CaseKind,
    pub kind_reason: KindReason,
    /// How a puzzle's case is read and answered.
    pub options: Options,
    /// Whether to refuse a puzzle's case that a contestant's `cin` could misread.
    pub strict: bool,
    pub comparison: Comparison,
    pub time_limit: Seconds,
    /// Whether that was measured on this machine, from the accepted solutions.
    pub is_time_limit_derived: bool,
    pub memory_limit: Mebibytes,
    /// `None` if the limit follows from the size of the answer.
    pub output_limit: Option<Mebibytes>,
    pub io: FileIo,
    /// To put into the working folder of each run.
    pub files: Vec<std::path::PathBuf>,
    pub ignores_exit_code: bool,
    pub is_output_only: bool,
    /// The most runs of a solution on one case.
    pub passes: u16,
    pub rules: CaseRules,
    /// Whether a BOM at the start of an output does not count, as to testlib's own checkers.
    pub skips_bom: bool,
    pub checker: Option<JuryProgram>,
    pub interactor: Option<JuryProgram>,
    pub validators: Vec<JuryProgram>,
    /// For one run of the checker, the interactor, a validator or the generator.
    pub jury_time_limit: Seconds,
    /// The score that stands for a whole case, if a package gives one to its checker.
    pub full_score: Option<Points>,
    pub reference: Option<Source>,
    pub generator: Option<Source>,
    pub build: BuildSettings,
}

/// Whether gridjudge reads a case, or only hands it to programs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CaseKind {
    Puzzle,
    Any,
}

/// What is known about whether some cases are a puzzle's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KindReason {
    /// The settings name a puzzle, or `any`.
    Named,
    /// They name none, but have a checker or an interactor.
    HasJury,
    /// They are a package's, and name none.
    InPackage,
    /// They name none, and the cases have not been looked at.
    Unexamined,
    /// Most of the cases are valid for no puzzle.
    Unreadable,
    /// Most have a shape that hardly any other problem has.
    Distinctive,
    /// The stored answers are those of the built-in solver.
    Confirmed,
    /// Most stored answers are not.
    Contradicted,
    /// The cases read as a puzzle, but their answers do not tell.
    Unconfirmed,
}

impl Layers {
    /// Applies the defaults. Where the settings do not tell the kind of the cases, each is read as
    /// the puzzle that it is valid for.
    ///
    /// Fails if a rule file is bad, or if the settings of `folder` contradict each other.
    pub fn resolve(&self, folder: &Path) -> Result<CaseSettings, Error> {
        let options = self.options()?;
        let checker = self.jury(|it| it.checker.as_slice()).pop();
        let interactor = self.jury(|it| it.interactor.as_slice()).pop();
        let (kind, kind_reason) = match options.puzzle {
            Some(Puzzle::Any) => (CaseKind::Any, KindReason::Named),
            Some(_) => (CaseKind::Puzzle, KindReason::Named),
            None if checker.is_some() || interactor.is_some() => {
                (CaseKind::Any, KindReason::HasJury)
            }
            None if self.iter().any(Layer::is_of_package) => {
                (CaseKind::Puzzle, KindReason::InPackage)
            }
            None => (CaseKind::Puzzle, KindReason::Unexamined),
        };
        let contradiction = |cause| Error::invalid(folder, cause);
        let package = self.iter().find(|it| it.is_of_package());
        let settings = CaseSettings {
            kind,
            kind_reason,
            options,
            strict: self.get(|it| it.strict).unwrap_or(false),
            comparison: self.comparison(options).map_err(contradiction)?,
            time_limit: self.get(|it| it.time_limit).unwrap_or(USUAL_TIME),
            is_time_limit_derived: self.origin(|it| it.time_limit.is_some())
                == Some(&Origin::AcceptedSolutions),
            memory_limit: self.get(|it| it.memory_limit).unwrap_or(USUAL_MEMORY),
            output_limit: self.get(|it| it.output_limit),
            io: FileIo {
                input: self
                    .get(|it| {
                        it.input_file
                            .clone()
                            .map(|name| Some(name.0))
                            .or(it.io.clone().map(|io| io.input))
                    })
                    .flatten(),
                output: self
                    .get(|it| {
                        it.output_file
                            .clone()
                            .map(|name| Some(name.0))
                            .or(it.io.clone().map(|io| io.output))
                    })
                    .flatten(),
            },
            files: self.get(|it| it.files.clone()).unwrap_or_default(),
            ignores_exit_code: self.get(|it| it.ignore_exit_code).unwrap_or(false),
            is_output_only: self.get(|it| it.output_only).unwrap_or(false),
            passes: self.get(|it| it.passes).map_or(1, Into::into),
            rules: package.map(|it| it.case_rules.clone()).unwrap_or_default(),
            skips_bom: package.is_some_and(|it| it.stock_checker.is_some())
                && self.get(|it| it.compare).is_none(),
            checker,
            interactor,
            validators: self.jury(|it| &it.validators),
            jury_time_limit: self
                .get(|it| it.checker_time_limit)
                .unwrap_or(USUAL_JURY_TIME),
            full_score: self.get(|it| it.full_score.clone()),
            reference: self.get(|it| it.reference.as_ref()).map(Source::named),
            generator: self.get(|it| it.generator.as_ref()).map(Source::named),
            build: BuildSettings {
                languages: self.languages(),
                grader: self
                    .get(|it| it.grader.clone())
                    .filter(|it| !it.files.is_empty()),
                rules: package.map(|it| it.build_rules.clone()).unwrap_or_default(),
                standard: self.get(|it| it.std.clone()),
                sanitizes: self.get(|it| it.sanitize).unwrap_or(false),
                time_limit: self
                    .get(|it| it.compile_time_limit)
                    .unwrap_or(BuildSettings::default().time_limit),
            },
        };
        settings
            .check_interactor()
            .and(settings.check_kind_of_task())
            .map_err(contradiction)?;
        let graders = settings.build.grader.iter().flat_map(|it| &it.files);
        if let Some(absent) = graders.map(|it| &it.path).find(|it| !it.is_file()) {
            return Err(Error::invalid(
                absent,
                "`grader` names it, but it is no file",
            ));
        }
        if let Some(absent) = settings.files.iter().find(|file| !file.is_file()) {
            return Err(Error::invalid(
                absent,
                "`files` names it, but it is no file",
            ));
        }
        if settings.io.input.is_some() && settings.io.input == settings.io.output {
            return Err(contradiction(
                "the input file and the output file have one name",
            ));
        }
        Ok(settings)
    }

    /// How a puzzle's case is read and answered. Fails if a rule file is bad.
    pub fn options(&self) -> Result<Options, Error> {
        let (puzzle, rules) = match self.get(|it| it.puzzle.as_ref()) {
            None => (None, None),
            Some(PuzzleChoice::Named(puzzle)) => (Some(*puzzle), None),
            Some(PuzzleChoice::RuleFile(path)) => {
                (Some(Puzzle::Rules), Some(load_rule_file(path)?))
            }
        };
        Ok(Options {
            puzzle,
            rules,
            tables: &TableCache,
            answer: self.get(|it| it.answer).unwrap_or_default(),
            depth_limit: self.get(|it| it.depth_limit),
        })
    }

    /// The programs in one role, from the first layer that has any.
    fn jury(&self, role: fn(&Layer) -> &[JuryProgram]) -> Vec<JuryProgram> {
        let Some(layer) = self.iter().find(|layer| !role(layer).is_empty()) else {
            return Vec::new();
        };
        let mut programs = role(layer).to_vec();
        if let Some(protocol) = self
            .get(|it| it.protocol)
            .filter(|_| !layer.is_of_package())
        {
            programs.iter_mut().for_each(|it| it.protocol = protocol);
        }
        programs
    }

    fn comparison(&self, options: Options) -> Result<Comparison, &'static str> {
        let compare = self.get(|it| it.compare);
        // A layer that compares by lines also overrules the tolerance of the layers below it.
        let allows_tolerance = |it: &&Layer| it.compare.is_none_or(Compare::is_by_tokens);
        let tolerance = self
            .iter()
            .take_while(allows_tolerance)
            .find_map(|it| it.tolerance);
        let replays = options
            .named_rules()
            .is_some_and(Rules::accepts_any_shortest);
        if replays && tolerance.is_some() && compare.is_none() {
            return Err("the rule file accepts any shortest solution, so a tolerance cannot apply");
        }
        let usual = if replays {
            Comparison::AnyShortest
        } else {
            Comparison::Lines
        };
        let chosen = compare
            .map(Comparison::from)
            .or(self.get(|it| it.own_comparison));
        let chosen = chosen.unwrap_or(usual);
        Ok(tolerance.map_or(chosen, |tolerance| chosen.with_tolerance(tolerance)))
    }
}

/// The puzzle is named after the file.
fn load_rule_file(path: &Path) -> Result<&'static dyn Rules, Error> {
    let name = os_text(path.file_stem().unwrap_or_default());
    let text = read_settings(path, LARGEST_RULE_FILE)?;
    Ok(load_rules(&name, &text).map_err(|cause| CaseError::in_text(path, cause))?)
}

impl CaseSettings {
    /// The checker, the interactor and the validators.
    pub fn jury(&self) -> impl Iterator<Item = &JuryProgram> {
        let deciders = self.checker.iter().chain(&self.interactor);
        deciders.chain(&self.validators)
    }

    /// The checker, if it judges one output of the solution against the answer.
    pub fn output_checker(&self) -> Option<&JuryProgram> {
        self.checker.as_ref().filter(|_| !self.needs_no_answer())
    }

    /// Whether a case is judged by a whole exchange, so that no one output is its answer.
    pub fn needs_no_answer(&self) -> bool {
        self.interactor.is_some() || self.passes > 1
    }

    fn check_kind_of_task(&self) -> Result<(), &'static str> {
        if self.is_output_only && (self.needs_no_answer() || self.build.grader.is_some()) {
            return Err(
                "an output-only task runs no program, so an interactor, a grader or `passes` cannot apply",
            );
        }
        if self.passes > 1 && self.checker.is_none() && self.interactor.is_none() {
            return Err("several passes need a checker or an interactor, which writes nextpass.in");
        }
        Ok(())
    }

    fn check_interactor(&self) -> Result<(), &'static str> {
        match self.interactor.as_ref().map(|it| it.protocol) {
            None => Ok(()),
            Some(Protocol::Lemon) => {
                Err("the lemon protocol has no interactors; use testlib or icpc")
            }
            Some(Protocol::Cms) => {
                Err("the cms protocol is for checkers; an interactor needs testlib or icpc")
            }
            Some(_) if self.io.uses_files() => {
                Err("an interactor talks through the standard streams, so `io` cannot apply")
            }
            Some(Protocol::Icpc) if self.checker.is_some() => {
                Err("an icpc interactor decides alone, so a checker cannot apply")
            }
            Some(_) => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn resolved(layers: &[&str]) -> CaseSettings {
        let layer = |text: &&str| Layers::from(toml::from_str::<Layer>(text).unwrap());
        let all = layers.iter().map(layer).reduce(|all, next| all.over(&next));
        all.unwrap_or_default().resolve("cases".as_ref()).unwrap()
    }

    #[test]
    fn each_key_comes_from_the_first_layer_that_has_it() {
        let settings = resolved(&["time-limit = 2", "time-limit = 3\nmemory-limit = 64"]);
        assert_eq!(settings.time_limit, Seconds::whole(2));
        assert_eq!(settings.memory_limit, Mebibytes(64));
        assert_eq!(resolved(&[]).time_limit, Seconds::whole(1));
    }

    #[test]
    fn a_comparison_by_lines_overrules_a_weaker_tolerance() {
        let (lines, tolerance) = ("compare = 'lines'", "tolerance = 0.1");
        assert_eq!(resolved(&[lines, tolerance]).comparison, Comparison::Lines);
        assert!(matches!(
            resolved(&[tolerance, lines]).comparison,
            Comparison::Tokens(_)
        ));
    }

    #[test]
    fn the_protocol_key_leaves_a_packages_programs_alone() {
        let mut package = Layer::new(Origin::Package("problem.xml".into()));
        package.validators = vec![JuryProgram::new("v.cpp", Protocol::Testlib)];
        let flags: Layer = toml::from_str("checker = 'c.py'\nprotocol = 'icpc'").unwrap();
        let settings = Layers::from(flags)
            .over(&package.into())
            .resolve("p".as_ref())
            .unwrap();
        let protocols: Vec<_> = settings.jury().map(|it| it.protocol).collect();
        assert_eq!(protocols, [Protocol::Icpc, Protocol::Testlib]);
        assert_eq!(settings.kind, CaseKind::Any);
    }
}
