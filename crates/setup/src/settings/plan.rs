//! The `[[plan]]` tables of a settings file, which say how cases are made.

use std::num::NonZeroUsize;
use std::path::{Component, Path, PathBuf};

use rustc_hash::FxHashSet;

use super::layer::PuzzleChoice;
use crate::compile::Source;
use crate::puzzle::{Density, MoveRange, Puzzle, Recipe, Side};
use crate::text::shown;
use crate::value::as_flag;

pub const LOCK_FILE: &str = "gridjudge.lock";

/// The most cases that one file may plan.
pub(crate) const MOST_PLANNED: usize = 10_000;

/// One table, as it is written.
#[derive(Clone, Debug, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct WrittenEntry {
    into: PathBuf,
    name: String,
    run: Option<String>,
    puzzle: Option<PuzzleChoice>,
    count: Option<NonZeroUsize>,
    #[serde(default, deserialize_with = "as_flag")]
    moves: Option<MoveRange>,
    #[serde(default, deserialize_with = "as_flag")]
    rows: Option<Side>,
    #[serde(default, deserialize_with = "as_flag")]
    cols: Option<Side>,
    #[serde(default, deserialize_with = "as_flag")]
    density: Option<Density>,
}

/// All entries of one settings file, or of a package's recipe.
#[derive(Debug)]
pub struct Plan {
    pub file: PathBuf,
    /// The absolute path of that file's folder.
    pub folder: PathBuf,
    pub entries: Vec<PlanEntry>,
    pub pinning: Pinning,
}

/// What holds a plan's files to their content.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pinning {
    /// `gridjudge.lock`, which has to exist.
    Lock,
    /// The same, if it exists. Another judge's package comes without one.
    OptionalLock,
    /// library-checker's list of SHA-256 hashes by file name, which gridjudge only reads.
    HashList(PathBuf),
}

/// A series of cases that are made in one way.
#[derive(Debug)]
pub struct PlanEntry {
    pub naming: Naming,
    pub name: String,
    pub count: usize,
    pub method: Method,
}

/// Where an entry's files go, below the plan's folder.
#[derive(Debug)]
pub enum Naming {
    /// `NAME-N.in` and `NAME-N.out` in this folder.
    Numbered(PathBuf),
    /// The one case of a line in a package's recipe, and its answer.
    Given([PathBuf; 2]),
}

#[derive(Debug)]
pub enum Method {
    /// The arguments of a numbered entry still hold `{seed}` and `{n}`.
    Generator {
        source: Source,
        arguments: Vec<String>,
        /// It can read these in its working folder.
        folders: Vec<PathBuf>,
    },
    Puzzle {
        choice: PuzzleChoice,
        recipe: Recipe,
    },
    /// The case is written by hand, in this file.
    Copy(PathBuf),
}

impl Plan {
    /// What to say of a file that is not made as it was when it was pinned.
    pub fn mismatch(&self) -> String {
        format!(
            "the plan now makes it with another hash than {} has",
            self.lock_name()
        )
    }

    pub(super) fn new(
        file: &Path,
        folder: &Path,
        written: Vec<WrittenEntry>,
    ) -> Result<Self, String> {
        let (mut entries, mut names, mut total) = (Vec::new(), FxHashSet::default(), 0_usize);
        for table in written {
            let blame = format!("the plan's entry {}", shown(table.name.as_ref()));
            let entry = table
                .checked(file.parent().unwrap_or(file), folder)
                .map_err(|cause| format!("{blame}: {cause}"))?;
            // Some file systems do not tell letter case apart.
            if !names.insert(entry.name.to_lowercase()) {
                return Err(format!("{blame}: another entry has the same name"));
            }
            total = total.saturating_add(entry.count);
            if total > MOST_PLANNED {
                return Err(format!(
                    "{blame}: a plan may have at most {MOST_PLANNED} cases"
                ));
            }
            entries.push(entry);
        }
        Ok(Self {
            file: file.to_owned(),
            folder: folder.to_owned(),
            entries,
            pinning: Pinning::Lock,
        })
    }

    pub fn lock_file(&self) -> PathBuf {
        match &self.pinning {
            Pinning::HashList(file) => file.clone(),
            Pinning::Lock | Pinning::OptionalLock => self.file.with_file_name(LOCK_FILE),
        }
    }

    /// Whether `bless` writes the lock.
    pub fn owns_its_lock(&self) -> bool {
        !matches!(self.pinning, Pinning::HashList(_))
    }

    /// The lock's name, for a message.
    pub fn lock_name(&self) -> String {
        shown(self.lock_file().file_name().unwrap_or_default().as_ref())
    }

    pub fn generators(&self) -> impl Iterator<Item = &Source> {
        self.entries.iter().filter_map(PlanEntry::generator)
    }
}

impl PlanEntry {
    pub fn generator(&self) -> Option<&Source> {
        match &self.method {
            Method::Generator { source, .. } => Some(source),
            Method::Puzzle { .. } | Method::Copy(_) => None,
        }
    }

    /// The folders that its generator can read.
    pub fn folders(&self) -> &[PathBuf] {
        match &self.method {
            Method::Generator { folders, .. } => folders,
            Method::Puzzle { .. } | Method::Copy(_) => &[],
        }
    }

    /// The paths of the case `number`, from 1, and of its answer, below the plan's folder.
    pub fn files(&self, number: usize) -> [PathBuf; 2] {
        match &self.naming {
            Naming::Given(files) => files.clone(),
            Naming::Numbered(folder) => ["in", "out"]
                .map(|extension| folder.join(format!("{}-{number}.{extension}", self.name))),
        }
    }

    /// What the generator is given for the case `number`.
    pub fn arguments(&self, number: usize) -> Vec<String> {
        self.filled(number, seed(&self.name, number))
    }

    /// The arguments for a further case like the entry's own. Each `round` and `attempt` gives
    /// another seed, while `{n}` keeps to the entry's numbers.
    pub fn further_arguments(&self, round: u64, attempt: usize) -> Vec<String> {
        self.filled(
            attempt % self.count + 1,
            seed(&format!("{} {round}", self.name), attempt),
        )
    }

    /// How many different cases the generator can be asked for. `None` if there is no end to them.
    pub fn variety(&self) -> Option<usize> {
        (self.filled(1, 0) == self.filled(1, 1)).then_some(self.count)
    }

    fn filled(&self, number: usize, seed: u32) -> Vec<String> {
        match (&self.method, &self.naming) {
            (Method::Generator { arguments, .. }, Naming::Given(_)) => arguments.clone(),
            (Method::Generator { arguments, .. }, Naming::Numbered(_)) => {
                let (seed, number) = (seed.to_string(), number.to_string());
                let fill = |word: &String| word.replace("{seed}", &seed).replace("{n}", &number);
                arguments.iter().map(fill).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// It fits a signed 32-bit number. Stored locks depend on it, so it must never change.
fn seed(name: &str, number: usize) -> u32 {
    let [a, b, c, d, ..] = *blake3::hash(format!("{name}-{number}").as_bytes()).as_bytes();
    u32::from_be_bytes([a, b, c, d]) >> 1
}

impl WrittenEntry {
    /// `beside` and `folder` are the short and the absolute path of the settings file's folder.
    fn checked(self, beside: &Path, folder: &Path) -> Result<PlanEntry, &'static str> {
        let is_plain = |letter: char| letter.is_alphanumeric() || "-_.+".contains(letter);
        if !self.name.chars().all(is_plain) || !self.name.starts_with(char::is_alphanumeric) {
            return Err("a name starts with a letter or a digit, and holds only those and -_.+");
        }
        let into: PathBuf = self
            .into
            .components()
            .filter(|it| *it != Component::CurDir)
            .collect();
        if !stays_within(&into, folder) {
            return Err("`into` has to lie within this file's folder");
        }
        if into.iter().any(|part| {
            part.to_string_lossy()
                .contains(|it: char| it.is_control() || it == '\\')
        }) {
            return Err(
                "`into` holds a backslash or a control character; folders are separated by /",
            );
        }
        let mut recipe = Recipe::default();
        (recipe.moves, recipe.density) = (self.moves, self.density);
        (recipe.rows, recipe.cols) = (self.rows, self.cols);
        let has_recipe =
            self.moves.is_some() || self.rows.or(self.cols).is_some() || self.density.is_some();
        let method = match (self.run, self.puzzle) {
            (Some(_), None) if has_recipe => {
                return Err("`moves`, `rows`, `cols` and `density` are only for puzzles");
            }
            (Some(command), None) => {
                let mut arguments =
                    shlex::split(&command).ok_or("a quote in `run` is not closed")?;
                if arguments.is_empty() {
                    return Err("`run` names no generator");
                }
                let is_other_field = |rest: &str| {
                    rest.split_once('}').is_some_and(|(name, _)| {
                        !["seed", "n", ""].contains(&name) && name.chars().all(char::is_alphabetic)
                    })
                };
                if arguments
                    .iter()
                    .flat_map(|it| it.split('{').skip(1))
                    .any(is_other_field)
                {
                    return Err(
                        "only {seed} and {n} are filled in, and `run` has another word in braces",
                    );
                }
                let source = Source::named(beside.join(arguments.remove(0)));
                Method::Generator {
                    source,
                    arguments,
                    folders: Vec::new(),
                }
            }
            (None, Some(PuzzleChoice::Named(Puzzle::Any))) => {
                return Err("cases of `any` are made by `run`");
            }
            (None, Some(mut choice)) => {
                if let PuzzleChoice::RuleFile(path) = &mut choice {
                    *path = beside.join(&path);
                }
                recipe.seed = seed(&self.name, 0).into();
                Method::Puzzle { choice, recipe }
            }
            _ => return Err("it needs either `run` or `puzzle`"),
        };
        Ok(PlanEntry {
            naming: Naming::Numbered(into),
            name: self.name,
            count: self.count.map_or(1, Into::into),
            method,
        })
    }
}

/// Whether neither `..` nor a link leads `path` out of `folder`.
fn stays_within(path: &Path, folder: &Path) -> bool {
    let real = |path: &Path| path.ancestors().find_map(|it| dunce::canonicalize(it).ok());
    path.components()
        .all(|it| matches!(it, Component::Normal(_)))
        && real(&folder.join(path))
            .zip(real(folder))
            .is_some_and(|(inner, outer)| inner.starts_with(outer))
}
