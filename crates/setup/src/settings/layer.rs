//! What one source says about a problem, and the sources in the order in which they count.

use std::fmt;
use std::num::NonZeroU16;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::de::{Deserialize, Deserializer, IntoDeserializer};

use super::comparison::{Compare, Comparison, Tolerance};
use super::flags::Flags;
use super::plan::{Plan, WrittenEntry};
use super::programs::{FileIo, FileName, JuryProgram, Protocol};
use super::subtasks::{SubtaskFile, WrittenSubtask};
use crate::compile::{BuildRules, Grader, Languages, Standard};
use crate::error::Error;
use crate::puzzle::{AnswerKind, DepthLimit, Puzzle};
use crate::text::shown;
use crate::value::{Mebibytes, Points, Seconds, as_flag};

/// What the flags, one `gridjudge.toml` or a package say. `None` leaves a key to the next layer.
///
/// The fields that serde does not skip are the keys of `gridjudge.toml`.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Layer {
    #[serde(skip)]
    pub origin: Origin,
    pub puzzle: Option<PuzzleChoice>,
    /// Another way to write `puzzle`, which [`Layer::checked`] moves there.
    pub(super) rules: Option<PathBuf>,
    pub(crate) answer: Option<AnswerKind>,
    #[serde(deserialize_with = "as_flag")]
    pub(crate) depth_limit: Option<DepthLimit>,
    pub strict: Option<bool>,
    pub compare: Option<Compare>,
    #[serde(deserialize_with = "as_flag")]
    pub tolerance: Option<Tolerance>,
    /// A package's own way to compare, which `compare` replaces.
    #[serde(skip)]
    pub own_comparison: Option<Comparison>,
    /// The name of the testlib checker whose work `own_comparison` does.
    #[serde(skip)]
    pub stock_checker: Option<String>,
    #[serde(deserialize_with = "as_flag")]
    pub time_limit: Option<Seconds>,
    #[serde(deserialize_with = "as_flag")]
    pub memory_limit: Option<Mebibytes>,
    #[serde(deserialize_with = "as_flag")]
    pub output_limit: Option<Mebibytes>,
    #[serde(deserialize_with = "as_flag")]
    pub(crate) compile_time_limit: Option<Seconds>,
    #[serde(deserialize_with = "as_flag")]
    pub(crate) checker_time_limit: Option<Seconds>,
    pub checker: Option<JuryProgram>,
    pub interactor: Option<JuryProgram>,
    #[serde(rename = "validator", deserialize_with = "one")]
    pub validators: Vec<JuryProgram>,
    /// For the programs of every layer but a package's, which have their own.
    pub(crate) protocol: Option<Protocol>,
    /// The score that stands for a whole case, for a checker that is told it or counts in it.
    #[serde(skip)]
    pub(crate) full_score: Option<Points>,
    #[serde(deserialize_with = "as_flag")]
    pub(crate) io: Option<FileIo>,
    #[serde(deserialize_with = "as_flag")]
    pub(crate) input_file: Option<FileName>,
    #[serde(deserialize_with = "as_flag")]
    pub(crate) output_file: Option<FileName>,
    pub(crate) files: Option<Vec<PathBuf>>,
    #[serde(deserialize_with = "as_flag")]
    pub(crate) std: Option<Standard>,
    pub(crate) ignore_exit_code: Option<bool>,
    pub(crate) sanitize: Option<bool>,
    pub grader: Option<Grader>,
    pub output_only: Option<bool>,
    pub passes: Option<NonZeroU16>,
    #[serde(skip)]
    pub(crate) build_rules: BuildRules,
    #[serde(skip)]
    pub(crate) case_rules: CaseRules,
    pub reference: Option<PathBuf>,
    pub generator: Option<PathBuf>,
    pub tasks: Option<Vec<String>>,
    #[serde(rename = "language")]
    pub languages: Languages,
    /// The tables as they are written, from which reading the file makes `subtasks`.
    pub(super) subtask: Vec<WrittenSubtask>,
    #[serde(skip)]
    pub subtasks: Option<Arc<SubtaskFile>>,
    /// Likewise for `plan`.
    #[serde(rename = "plan")]
    pub(super) plan_entries: Vec<WrittenEntry>,
    #[serde(skip)]
    pub plan: Option<Arc<Plan>>,
}

/// What only a package can say about a case.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct CaseRules {
    /// Whether the judge runs on Windows, where programs do not see the CR of a CRLF in the case.
    pub drops_returns: bool,
    /// Whether an answer file that is absent stands for an empty answer.
    pub answer_is_optional: bool,
    /// Whether the answer file is only for the checker, which need not accept it as an output.
    pub answer_is_a_hint: bool,
    /// Whether it is the checker's fault if it gives a score, as in a pass-fail group.
    pub forbids_score: bool,
    /// Whether its package shows it to contestants, though its name does not say so.
    pub(crate) is_sample: bool,
    /// The name of the file that is handed in for an output-only case, if it is not the answer's.
    pub output_name: Option<String>,
    /// For the solution.
    pub arguments: Vec<String>,
}

fn one<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<JuryProgram>, D::Error> {
    JuryProgram::deserialize(deserializer).map(|program| vec![program])
}

/// Where a layer comes from. It displays as an answer to the question why a setting is as it is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    #[default]
    Flags,
    SettingsFile(PathBuf),
    /// With the file that describes the package.
    Package(PathBuf),
    /// A time limit that a package leaves to be worked out from its solutions.
    AcceptedSolutions,
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flags => f.write_str("from the command line"),
            Self::SettingsFile(file) | Self::Package(file) => write!(f, "from {}", shown(file)),
            Self::AcceptedSolutions => f.write_str("derived from the accepted solutions"),
        }
    }
}

/// A puzzle's name, or the path of a rule file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PuzzleChoice {
    Named(Puzzle),
    RuleFile(PathBuf),
}

impl<'de> Deserialize<'de> for PuzzleChoice {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        match Path::new(&text).extension() {
            Some(_) => Ok(Self::RuleFile(text.into())),
            None => Puzzle::deserialize(text.into_deserializer()).map(Self::Named),
        }
    }
}

impl Layer {
    /// A layer that says nothing yet.
    pub fn new(origin: Origin) -> Self {
        Self {
            origin,
            ..Self::default()
        }
    }

    /// Fails if the flags contradict each other.
    pub fn of_flags(flags: &Flags) -> Result<Self, Error> {
        let (flags, settings) = (flags.clone(), flags.settings);
        let puzzle = settings.puzzle;
        let puzzle = puzzle.filter(|&it| it != Puzzle::Rules || flags.rules.is_none());
        let layer = Self {
            puzzle: puzzle.map(PuzzleChoice::Named),
            rules: flags.rules,
            answer: settings.answer,
            depth_limit: settings.depth_limit,
            compare: settings.compare,
            tolerance: flags.tolerance,
            time_limit: settings.time_limit,
            memory_limit: settings.memory_limit,
            output_limit: flags.output_limit,
            checker: flags.checker.map(Into::into),
            interactor: flags.interactor.map(Into::into),
            validators: flags.validator.map(Into::into).into_iter().collect(),
            protocol: flags.protocol,
            io: flags.io.map(|name| FileIo::named(&name.0)),
            input_file: flags.input_file,
            output_file: flags.output_file,
            files: flags.files,
            std: flags.std,
            ignore_exit_code: flags.ignore_exit_code.then_some(true),
            sanitize: flags.sanitize.then_some(true),
            grader: flags.grader.map(Grader::from),
            output_only: flags.output_only.then_some(true),
            passes: flags.passes,
            reference: flags.reference,
            generator: flags.generator,
            tasks: flags.tasks,
            ..Self::default()
        };
        layer.checked().map_err(Error::refused)
    }

    /// Fails if two of its keys contradict each other.
    pub(super) fn checked(mut self) -> Result<Self, &'static str> {
        if self.tolerance.is_some() && self.compare.is_some_and(|it| !it.is_by_tokens()) {
            return Err(
                "a tolerance compares by tokens, so `compare` can only be tokens, icpc or lenient with it",
            );
        }
        let rule_file = self.rules.take().map(PuzzleChoice::RuleFile);
        if rule_file.is_some() && self.puzzle.is_some() {
            return Err("`rules` takes the place of `puzzle`, so only one of them can be given");
        }
        self.puzzle = self.puzzle.or(rule_file);
        Ok(self)
    }

    pub fn is_of_package(&self) -> bool {
        matches!(self.origin, Origin::Package(_))
    }

    /// The files of all programs that it names.
    pub fn programs(&self) -> impl Iterator<Item = &Path> {
        let jury = self.checker.iter().chain(&self.interactor);
        let jury = jury.chain(&self.validators).map(|it| &it.source.path);
        let graders = self
            .grader
            .iter()
            .flat_map(|it| &it.files)
            .map(|it| &it.path);
        let others = self.reference.iter().chain(&self.generator).chain(graders);
        let generators = self
            .plan
            .iter()
            .flat_map(|it| it.generators())
            .map(|it| &it.path);
        jury.chain(others).chain(generators).map(PathBuf::as_path)
    }
}

/// All that is said about some cases. For each key, the first layer that has it wins.
#[derive(Clone, Debug, Default)]
pub struct Layers(Vec<Arc<Layer>>);

impl Layers {
    /// These layers, and `weaker` for each key that they leave open.
    pub fn over(&self, weaker: &Self) -> Self {
        Self([&self.0[..], &weaker.0[..]].concat())
    }

    pub fn iter(&self) -> impl Iterator<Item = &Layer> {
        self.0.iter().map(Arc::as_ref)
    }

    /// The winning value of a key.
    pub fn get<'a, T>(&'a self, key: impl Fn(&'a Layer) -> Option<T>) -> Option<T> {
        self.iter().find_map(key)
    }

    /// Where the winning value of a key comes from.
    pub fn origin(&self, has_key: impl Fn(&Layer) -> bool) -> Option<&Origin> {
        self.get(|layer| has_key(layer).then_some(&layer.origin))
    }

    /// The file that describes the package, if the cases are a package's.
    pub fn package_file(&self) -> Option<&Path> {
        self.get(|layer| match &layer.origin {
            Origin::Package(file) => Some(file.as_path()),
            _ => None,
        })
    }

    /// The files of all programs that any layer names.
    pub fn programs(&self) -> impl Iterator<Item = &Path> {
        self.iter().flat_map(Layer::programs)
    }

    pub fn languages(&self) -> Languages {
        let all = self.iter().map(|layer| &layer.languages);
        all.fold(Languages::default(), Languages::or)
    }
}

impl From<Layer> for Layers {
    fn from(layer: Layer) -> Self {
        Self(vec![Arc::new(layer)])
    }
}
