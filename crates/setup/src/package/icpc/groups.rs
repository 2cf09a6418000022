//! The tree of cases under `data`, each with the YAML files that apply to it.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::GROUP_FILES;
use super::metadata::{Version, settings_in};
use crate::error::{Error, Warning};
use crate::files::has_extension;
use crate::package::paths::{inside, listed, name_of};
use crate::package::yaml::{Loose, OtherKeys};
use crate::sorting::SharedSort;

/// Links to folders can make a tree endless, or far larger than it is on disk.
const MOST_DEPTH: usize = 16;
const MOST_ENTRIES: usize = 1_000_000;
const MOST_FOLDERS: usize = 10_000;

/// The format's other keys for a group or a case, which change no result.
const HARMLESS_KEYS: &str = "hint description full_feedback input_visualizer_args output_visualizer_args static_validator_args static_validation_score";

/// The YAML file of a group or a case, in any version of the format.
#[derive(Default, serde::Deserialize)]
#[serde(default)]
pub(super) struct GroupFile {
    pub(super) grading: Option<Loose>,
    pub(super) on_reject: Option<String>,
    pub(super) grader_flags: Option<Loose>,
    pub(super) accept_score: Option<String>,
    pub(super) reject_score: Option<String>,
    pub(super) range: Option<Loose>,
    pub(super) max_score: Option<Loose>,
    pub(super) score_aggregation: Option<Loose>,
    pub(super) require_pass: Option<Loose>,
    /// Drafts have the last three in here, as `score`, `aggregation` and `require_pass`.
    pub(super) scoring: Loose,
    pub(super) args: Option<Loose>,
    input_validator_args: Option<Loose>,
    input_validator_flags: Option<Loose>,
    output_validator_args: Option<Loose>,
    output_validator_flags: Option<Loose>,
    #[serde(flatten)]
    others: OtherKeys,
}

/// The settings of a group or a case. Each key passes down on its own.
#[derive(Clone, Default)]
pub(super) struct Keys {
    pub(super) own: Option<Rc<GroupFile>>,
    /// Those of the folders above, the nearest first.
    above: Vec<Rc<GroupFile>>,
}

impl Keys {
    fn below(&self, own: Option<GroupFile>) -> Self {
        Self {
            own: own.map(Rc::new),
            above: self.own.iter().chain(&self.above).cloned().collect(),
        }
    }

    pub(super) fn get<'a, T>(
        &'a self,
        key: impl Fn(&'a GroupFile) -> Option<&'a T>,
    ) -> Option<&'a T> {
        self.own
            .iter()
            .chain(&self.above)
            .find_map(|file| key(file))
    }

    pub(super) fn words(&self, key: impl Fn(&GroupFile) -> Option<&Loose>) -> Vec<String> {
        self.get(key).map(Loose::words).unwrap_or_default()
    }

    pub(super) fn input_arguments(&self) -> Option<&Loose> {
        self.get(|it| {
            it.input_validator_args
                .as_ref()
                .or(it.input_validator_flags.as_ref())
        })
    }

    pub(super) fn output_arguments(&self) -> Option<&Loose> {
        self.get(|it| {
            it.output_validator_args
                .as_ref()
                .or(it.output_validator_flags.as_ref())
        })
    }
}

pub(super) struct DataCase {
    pub(super) input: PathBuf,
    pub(super) keys: Keys,
}

/// A folder that has cases in it or below it.
pub(super) struct DataGroup {
    pub(super) folder: PathBuf,
    /// Its path below `data`, such as `secret/small`.
    pub(super) path: String,
    pub(super) keys: Keys,
    /// In the order in which they are judged.
    pub(super) items: Vec<Item>,
}

pub(super) enum Item {
    /// An index into the cases of the tree.
    Case(usize),
    Group(DataGroup),
}

impl Item {
    pub(super) fn cases(&self) -> Vec<usize> {
        match self {
            Self::Case(index) => vec![*index],
            Self::Group(group) => group.cases(),
        }
    }
}

impl DataGroup {
    /// What it is called as a subtask.
    pub(super) fn name(&self) -> &str {
        if self.path.is_empty() {
            "data"
        } else {
            self.path.strip_prefix("secret/").unwrap_or(&self.path)
        }
    }

    /// Those below it too.
    pub(super) fn cases(&self) -> Vec<usize> {
        self.items.iter().flat_map(Item::cases).collect()
    }

    pub(super) fn children(&self) -> impl Iterator<Item = &DataGroup> {
        self.items.iter().filter_map(|item| match item {
            Item::Case(_) => None,
            Item::Group(group) => Some(group),
        })
    }

    /// This group, and all below it.
    pub(super) fn family(&self) -> Vec<&DataGroup> {
        std::iter::once(self)
            .chain(self.children().flat_map(DataGroup::family))
            .collect()
    }

    pub(super) fn refuse(&self, feature: &str) -> Error {
        Error::unsupported(&self.folder, feature)
    }
}

/// The group `data` with only the subfolders that are `wanted`, and all of its cases in order.
pub(super) fn read(
    root: &Path,
    version: Version,
    wanted: &[&str],
    warnings: &mut Vec<Warning>,
) -> Result<(DataGroup, Vec<DataCase>), Error> {
    let mut walk = Walk {
        root,
        version,
        wanted,
        warnings,
        cases: Vec::new(),
        entries: 0,
        folders: 0,
    };
    let data = walk.group(root.join("data"), String::new(), &Keys::default())?;
    Ok((data, walk.cases))
}

struct Walk<'a> {
    root: &'a Path,
    version: Version,
    wanted: &'a [&'a str],
    warnings: &'a mut Vec<Warning>,
    cases: Vec<DataCase>,
    entries: usize,
    folders: usize,
}

impl Walk<'_> {
    fn group(&mut self, folder: PathBuf, path: String, above: &Keys) -> Result<DataGroup, Error> {
        inside(self.root, &folder)?;
        let mut entries = listed(&folder)?;
        self.entries += entries.len();
        self.folders += 1;
        if path.matches('/').count() > MOST_DEPTH
            || self.entries > MOST_ENTRIES
            || self.folders > MOST_FOLDERS
        {
            return Err(Error::invalid(
                &folder,
                "the folders of cases are too deep or too many; a link may lead in a circle",
            ));
        }
        self.name_unread_settings(&folder, &entries);
        let own = GROUP_FILES
            .iter()
            .find_map(|name| self.settings(&folder.join(name)).transpose());
        let keys = above.below(own.transpose()?);
        if path.is_empty() {
            entries
                .retain(|entry| entry.is_dir() && self.wanted.contains(&name_of(entry).as_str()));
        }
        entries.order_by_key(|entry| {
            if is_input(entry) {
                entry.with_extension("")
            } else {
                entry.clone()
            }
        });
        let mut items = Vec::new();
        for entry in entries {
            if is_input(&entry) {
                items.push(Item::Case(self.cases.len()));
                let case = self.case(entry, &keys)?;
                self.cases.push(case);
            } else if entry.is_dir()
                && !(has_extension(&entry, &["files"]) && entry.with_extension("in").exists())
            {
                let below = format!("{path}/{}", name_of(&entry))
                    .trim_start_matches('/')
                    .to_owned();
                let group = self.group(entry, below, &keys)?;
                items.extend((!group.items.is_empty()).then_some(Item::Group(group)));
            }
        }
        Ok(DataGroup {
            folder,
            path,
            keys,
            items,
        })
    }

    /// Warns of the first YAML file among the `entries` of `folder` that this version of the format lacks.
    fn name_unread_settings(&mut self, folder: &Path, entries: &[PathBuf]) {
        let own = GROUP_FILES
            .iter()
            .map(|name| folder.join(name))
            .find(|it| it.is_file());
        let is_of_a_case = |file: &Path| {
            self.version != Version::Legacy
                && has_extension(file, &["yaml"])
                && file.with_extension("in").exists()
        };
        let is_unread = |file: &&PathBuf| {
            has_extension(file, &["yaml", "yml"])
                && Some(*file) != own.as_ref()
                && !is_of_a_case(file)
        };
        if let Some(file) = entries.iter().find(is_unread) {
            let cause =
                "passed over; put its keys into the folder's one testdata.yaml or test_group.yaml";
            // The folder `data` is walked twice.
            if self.warnings.iter().all(|it| it.path() != file) {
                self.warnings.push(Warning::new(file, cause));
            }
        }
    }

    fn settings(&mut self, file: &Path) -> Result<Option<GroupFile>, Error> {
        let settings: Option<GroupFile> = settings_in(self.root, file)?;
        self.warnings.extend(
            settings
                .iter()
                .flat_map(|it| it.others.warnings(file, HARMLESS_KEYS)),
        );
        Ok(settings)
    }

    fn case(&mut self, input: PathBuf, above: &Keys) -> Result<DataCase, Error> {
        // The folder is known to be inside, so only a link can lead out of it.
        for file in [input.clone(), input.with_extension("ans")]
            .iter()
            .filter(|file| file.is_symlink())
        {
            inside(self.root, file)?;
        }
        let own = match self.version {
            Version::Legacy => None,
            Version::Draft | Version::Current => self.settings(&input.with_extension("yaml"))?,
        };
        Ok(DataCase {
            input,
            keys: above.below(own),
        })
    }
}

fn is_input(path: &Path) -> bool {
    path.extension().is_some_and(|it| it == "in") && !path.is_dir()
}
