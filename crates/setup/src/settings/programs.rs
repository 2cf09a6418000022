//! How programs are called: a checker's protocol, and the files that a solution uses.

use std::path::PathBuf;
use std::str::FromStr;

use crate::compile::Source;
use crate::value::BadValue;

/// The arguments and exit codes of a checker, an interactor or a validator.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Protocol {
    /// As testlib.h, Polygon, Hydro and Luogu have it
    #[default]
    Testlib,
    /// As Kattis and DOMjudge have it, with the exit codes 42 and 43
    Icpc,
    /// As LemonLime has it, with the score in a file
    Lemon,
    /// As CMS has it, with the share of the case on standard output
    Cms,
    /// `INPUT ANSWER OUTPUT`, and only the exit code counts. A Hydro package may ask for this
    #[value(skip)]
    #[serde(skip)]
    Hustoj,
    /// `INPUT OUTPUT`, and only the exit code counts. A Hydro package may ask for this
    #[value(skip)]
    #[serde(skip)]
    Qduoj,
    /// Files of fixed names, and a percentage on standard output. A Hydro package may ask for this
    #[value(skip)]
    #[serde(skip)]
    Syzoj,
}

/// A file whose path a checker may get as an argument.
#[derive(Clone, Copy)]
pub enum CheckerFile {
    Input,
    Answer,
    Output,
}

impl Protocol {
    /// The files that a checker's arguments start with, in order.
    #[doc(hidden)]
    pub fn checker_arguments(self) -> &'static [CheckerFile] {
        use CheckerFile::{Answer, Input, Output};
        match self {
            Self::Testlib | Self::Lemon => &[Input, Output, Answer],
            Self::Cms | Self::Hustoj => &[Input, Answer, Output],
            Self::Icpc => &[Input, Answer],
            Self::Qduoj => &[Input, Output],
            Self::Syzoj => &[],
        }
    }

    /// The name in flags and settings.
    #[doc(hidden)]
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

/// What the points that a checker or an interactor gives mean, which depends on the judge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PointScale {
    #[default]
    Usual,
    /// A fraction up to 1 and a percentage above, rounded down to whole points.
    Hydro,
    /// testlib's are a fraction. Points are rounded down, and may pass the case's own.
    Lemon,
    /// The points of the case themselves.
    Polygon,
    PolygonPercent,
    /// `score.txt` has the case's score, and must be written if `is_required`.
    Kattis {
        is_required: bool,
    },
    /// The problem is scored, but does not let its validator give scores.
    KattisUnscored,
    /// `score.txt` has the case's score, even for a wrong output.
    Domjudge,
}

/// A checker, an interactor or a validator.
#[derive(Clone, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(from = "PathBuf")]
pub struct JuryProgram {
    pub source: Source,
    pub protocol: Protocol,
    /// They follow the arguments of the protocol.
    pub arguments: Vec<String>,
    pub scale: PointScale,
    /// To put into its working folder.
    pub files: Vec<PathBuf>,
}

impl JuryProgram {
    /// Among a validator's arguments, this stands for the path of the case. No real one holds a NUL.
    pub const CASE_FILE: &str = "\0case";

    pub fn new(path: impl Into<PathBuf>, protocol: Protocol) -> Self {
        Self {
            source: Source::named(path),
            protocol,
            arguments: Vec::new(),
            scale: PointScale::default(),
            files: Vec::new(),
        }
    }
}

impl From<PathBuf> for JuryProgram {
    fn from(path: PathBuf) -> Self {
        Self::new(path, Protocol::default())
    }
}

/// The `NAME` of `NAME.in` and `NAME.out`. It parses from a file name without a folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IoName(#[doc(hidden)] pub String);

impl FromStr for IoName {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let is_bare = !text.ends_with(".in") && !text.ends_with(".out");
        match FileIo::is_file_name(text) && is_bare {
            true => Ok(Self(text.to_owned())),
            false => Err(BadValue(
                "a name with no folder and no .in or .out, such as sum",
            )),
        }
    }
}

/// The name of a file in a solution's working folder, such as `input.txt`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileName(pub(crate) String);

impl FromStr for FileName {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let name = FileIo::is_file_name(text).then(|| Self(text.to_owned()));
        name.ok_or(BadValue("a file's name with no folder, such as input.txt"))
    }
}

/// The files in its working folder that a solution reads and writes. `None` is the standard stream.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FileIo {
    pub input: Option<String>,
    pub output: Option<String>,
}

impl FileIo {
    /// `NAME.in` and `NAME.out`.
    pub(crate) fn named(name: &str) -> Self {
        Self {
            input: Some(format!("{name}.in")),
            output: Some(format!("{name}.out")),
        }
    }

    pub fn uses_files(&self) -> bool {
        self.input.is_some() || self.output.is_some()
    }

    /// Whether `name` stays inside the folder that it is joined to.
    pub(crate) fn is_file_name(name: &str) -> bool {
        !matches!(name, "" | "." | "..") && !name.contains(['/', '\\', '\0']) && name.len() < 200
    }
}

impl FromStr for FileIo {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        text.parse().map(|name: IoName| Self::named(&name.0))
    }
}
