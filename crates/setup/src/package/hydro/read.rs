//! Reads Hydro's `config.yaml`, or the older `config.ini`.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use super::config::{
    CaseTable, ConfigFile, JUDGING_KEYS, SubtaskTable, TYPES, limits, usual_rules,
};
use super::{CONFIG_FILES, jury, pairing};
use crate::compile::BUILD_SCRIPT;
use crate::error::{CaseError, Error};
use crate::files::{opening, read_settings};
use crate::package::builder::{PackageBuilder, Particulars, memory_limit, names_in, time_limit};
use crate::package::groups::{Group, rule_named, share_out, subtasks};
use crate::package::yaml::{self, Loose, OtherKeys, Parsed};
use crate::problem::Draft;
use crate::settings::{CaseRules, Comparison, FileIo, Rule, ScoringMethod};
use crate::sorting::SharedSort;
use crate::value::{Mebibytes, Points, Seconds};

const LARGEST_INI: usize = 2 << 20;

/// A subtask as it is listed, before points are shared out.
struct ListedSubtask {
    id: Option<u64>,
    rule: Rule,
    score: Option<Points>,
    particulars: Particulars,
    needs: Vec<u64>,
    cases: Vec<ListedCase>,
}

struct ListedCase {
    id: Option<String>,
    input: String,
    answer: Option<String>,
    score: Option<Points>,
    particulars: Particulars,
}

impl ListedSubtask {
    fn new(id: Option<u64>, rule: Rule, particulars: &Particulars) -> Self {
        Self {
            id,
            rule,
            score: None,
            particulars: particulars.clone(),
            needs: Vec::new(),
            cases: Vec::new(),
        }
    }
}

struct HydroReader {
    builder: PackageBuilder,
    folder: PathBuf,
    /// The settings, or the folder if it has none.
    file: PathBuf,
    /// For an output-only task, the name of each output, with `#` for the number of its case.
    output_pattern: Option<String>,
}

pub(in crate::package) fn read(root: &Path) -> Result<Option<Draft>, Error> {
    let testdata = root.join("testdata");
    let is_export =
        testdata.is_dir() && root.join("problem.yaml").is_file() && !root.join("data").is_dir();
    let folder = if is_export { testdata } else { root.to_owned() };
    let [yamls @ .., ini] = CONFIG_FILES.map(|name| folder.join(name));
    let mut yaml = None;
    for file in yamls.into_iter().filter(|file| file.is_file()) {
        if yaml.is_none() && (is_export || is_config(&file)?) {
            yaml = Some(file);
        }
    }
    let ini = Some(ini).filter(|file| yaml.is_none() && is_ini(file));
    let Some(file) = yaml
        .clone()
        .or(ini.clone())
        .or(is_export.then(|| folder.clone()))
    else {
        return Ok(None);
    };
    let mut reader = HydroReader {
        builder: PackageBuilder::new(root, &file),
        folder,
        file,
        output_pattern: None,
    };
    reader.builder.layer.own_comparison = Some(Comparison::TrimmedLines);
    (reader.builder.layer.build_rules, reader.builder.method) =
        (usual_rules(), ScoringMethod::Hydro);
    let usual = Particulars {
        time_limit: Some(Seconds::whole(1)),
        memory_limit: Some(Mebibytes(256)),
        ..Particulars::default()
    };
    let listed = match (yaml, ini) {
        (Some(yaml), _) => reader.yaml(&yaml::load(&yaml)?, &usual)?,
        (None, Some(_)) => reader.ini(&usual)?,
        (None, None) => reader.paired(Vec::new(), &usual)?,
    };
    let groups = reader.groups(listed)?;
    let (name, subtasks) = (
        reader.builder.folder_name(),
        subtasks(&reader.file, &groups)?,
    );
    reader.builder.finish_task(name, subtasks)?;
    Ok(Some(reader.builder.finish("Hydro's test data")))
}

/// One key of Hydro's is enough, unless the file has both a `type` and a key that Hydro lacks. A
/// file that cannot be parsed is refused if it mentions such a key. Any other gets a warning later.
fn is_config(file: &Path) -> Result<bool, Error> {
    #[derive(Default, serde::Deserialize)]
    struct Outline {
        #[serde(default, rename = "type")]
        kind: Loose,
        #[serde(flatten)]
        keys: OtherKeys,
    }
    let mentions_a_key = |text: &str| {
        JUDGING_KEYS
            .split(' ')
            .chain([".in", "score"])
            .any(|key| text.contains(key))
    };
    let Outline { kind, keys } = match yaml::load(file) {
        Err(_) if !mentions_a_key(&opening(file)) => return Ok(false),
        loaded => loaded?,
    };
    let is_in = |list: &str, word: &str| list.split(' ').any(|known| known == word);
    if kind.text().is_some_and(|kind| !is_in(TYPES, kind))
        && keys.names().any(|key| !is_in(JUDGING_KEYS, key))
    {
        return Ok(false);
    }
    Ok(kind.text().is_some_and(|kind| is_in(TYPES, kind))
        || keys.names().any(|key| is_in(JUDGING_KEYS, key)))
}

/// To Hydro, a score of 0 is none.
fn is_some_points(score: &Points) -> bool {
    *score != Points::default()
}

fn score(written: &Option<Parsed<Points>>) -> Option<Points> {
    written.clone().map(|it| it.0).filter(is_some_points)
}

/// It starts with a count and a line such as `1.in|1.out|1|10`.
fn is_ini(file: &Path) -> bool {
    let text = opening(file);
    let mut lines = text.lines();
    lines
        .next()
        .is_some_and(|line| line.trim().parse::<u64>().is_ok())
        && lines.next().is_some_and(|line| line.contains('|'))
}

impl HydroReader {
    fn yaml(
        &mut self,
        config: &ConfigFile,
        usual: &Particulars,
    ) -> Result<Vec<ListedSubtask>, Error> {
        config.refuse_the_unsupported(&self.file)?;
        self.builder
            .warnings
            .extend(config.unknown_keys(&self.file));
        if !config.langs.words().is_empty()
            && !config
                .user_extra_files
                .words()
                .iter()
                .any(|it| it == BUILD_SCRIPT)
        {
            self.builder.warn(
                &self.file,
                "solutions in languages that `langs` does not list are judged too",
            );
        }
        jury::read(config, &self.folder, &mut self.builder)?;
        self.builder.layer.build_rules = config.build_rules(&self.file)?;
        self.builder.layer.output_only = config.is_output_only().then_some(true);
        self.output_pattern = config.filename.clone().filter(|it| !it.is_empty());
        self.builder.layer.io = match config.filename.as_deref() {
            None | Some("") => None,
            Some(_) if config.is_output_only() => None,
            Some(name) if FileIo::is_file_name(name) => Some(FileIo::named(name)),
            Some(_) => {
                return Err(Error::invalid(
                    &self.file,
                    "expected a filename with no folder",
                ));
            }
        };
        let usual = limits(config.time, config.memory, usual);
        let cases = self.cases(&config.cases, &usual)?;
        if !cases.is_empty() {
            return Ok(vec![ListedSubtask {
                cases,
                ..ListedSubtask::new(None, Rule::Sum, &usual)
            }]);
        }
        let listed = config
            .subtasks
            .iter()
            .flatten()
            .map(|table| self.subtask(table, &usual));
        let listed = listed.collect::<Result<Vec<_>, _>>()?;
        if listed.iter().all(|subtask| subtask.cases.is_empty()) {
            self.paired(listed, &usual)
        } else {
            Ok(listed)
        }
    }

    fn subtask(&self, table: &SubtaskTable, usual: &Particulars) -> Result<ListedSubtask, Error> {
        let rule = table.rule.as_deref().map_or(Some(Rule::Min), rule_named);
        let particulars = limits(table.time, table.memory, usual);
        Ok(ListedSubtask {
            id: table.id.map(|it| it.0.0),
            rule: rule
                .ok_or_else(|| Error::invalid(&self.file, "a subtask's type is min, max or sum"))?,
            score: score(&table.score),
            needs: table.needs.iter().flatten().map(|it| it.0.0).collect(),
            cases: self.cases(&table.cases, &particulars)?,
            particulars,
        })
    }

    fn cases(
        &self,
        tables: &Option<Vec<CaseTable>>,
        usual: &Particulars,
    ) -> Result<Vec<ListedCase>, Error> {
        let file = |name: &Option<String>| {
            name.clone()
                .filter(|name| !matches!(name.as_str(), "" | "/dev/null"))
        };
        let case = |table: &CaseTable| {
            Ok(ListedCase {
                id: table.id.clone(),
                input: file(&table.input)
                    .ok_or_else(|| Error::unsupported(&self.file, "a case with no input file"))?,
                answer: file(&table.output),
                score: score(&table.score),
                particulars: limits(table.time, table.memory, usual),
            })
        };
        tables.iter().flatten().map(case).collect()
    }

    /// Each line is a subtask: `INPUT|ANSWER|SECONDS|SCORE|KIB`. The last may be left out.
    fn ini(&self, usual: &Particulars) -> Result<Vec<ListedSubtask>, Error> {
        let text = read_settings(&self.file, LARGEST_INI)?;
        let mut lines = text.lines();
        let count: usize = lines
            .next()
            .and_then(|line| line.trim().parse().ok())
            .unwrap_or(0);
        let found = |name: &str, folders: [&str; 3]| {
            let mut names = folders.into_iter().map(|folder| format!("{folder}{name}"));
            names
                .find(|name| self.folder.join(name).is_file())
                .unwrap_or_else(|| name.to_owned())
        };
        let subtask = |line: &str| {
            let fields: Vec<&str> = line.splitn(6, '|').map(str::trim).collect();
            let [input, answer, seconds, score, rest @ ..] = fields.as_slice() else {
                return None;
            };
            let time = Some(time_limit(seconds.parse::<f64>().ok()? * 1000.0)?);
            let mebibytes = rest
                .first()
                .and_then(|size| memory_limit(size.parse().ok()?))
                .or(usual.memory_limit);
            let case = ListedCase {
                id: None,
                input: found(input, ["", "Input/", "input/"]),
                answer: Some(found(answer, ["", "Output/", "output/"])),
                score: None,
                particulars: Particulars {
                    time_limit: time,
                    memory_limit: mebibytes,
                    ..Particulars::default()
                },
            };
            let score = Some(score.parse::<Points>().ok()?).filter(is_some_points);
            Some(ListedSubtask {
                score,
                cases: vec![case],
                ..ListedSubtask::new(None, Rule::Min, usual)
            })
        };
        let refused = |index: usize| {
            Error::from(CaseError::on_line(
                &self.file,
                index as u32 + 2,
                "expected INPUT|ANSWER|SECONDS|SCORE",
            ))
        };
        (0..count)
            .map(|index| lines.next().and_then(subtask).ok_or_else(|| refused(index)))
            .collect()
    }

    /// Finds the cases by their names. Subtasks that were written with an id take theirs.
    fn paired(
        &mut self,
        written: Vec<ListedSubtask>,
        usual: &Particulars,
    ) -> Result<Vec<ListedSubtask>, Error> {
        let mut by_id: BTreeMap<u64, ListedSubtask> = written
            .into_iter()
            .filter_map(|it| Some((it.id?, it)))
            .collect();
        let names = names_in(&self.folder)?;
        let pairs = pairing::pairs(&names);
        let inputs: HashSet<&String> = pairs.iter().map(|pair| &pair.input).collect();
        for name in names
            .iter()
            .filter(|name| name.ends_with(".in") && !inputs.contains(name))
        {
            self.builder.warn(
                &self.folder.join(name),
                "passed over, as Hydro does with an input that lacks a number or an answer",
            );
        }
        for pair in pairs {
            let (id, rule) = pair.subtask.map_or((1, Rule::Sum), |id| (id, Rule::Min));
            let subtask = by_id
                .entry(id)
                .or_insert_with(|| ListedSubtask::new(Some(id), rule, usual));
            let particulars = subtask.particulars.clone();
            subtask.cases.push(ListedCase {
                id: None,
                input: pair.input,
                answer: Some(pair.answer),
                score: None,
                particulars,
            });
        }
        Ok(by_id.into_values().collect())
    }

    /// Hydro keeps the test data in one folder, so it looks for `a/1.in` as `1.in` first.
    fn as_stored<'a>(&self, name: &'a str) -> &'a str {
        name.rsplit('/')
            .next()
            .filter(|it| self.folder.join(it).is_file())
            .unwrap_or(name)
    }

    /// With no pattern, the input file holds the name of the output that is handed in.
    fn output_name(&self, id: &str, input: &Path) -> Option<String> {
        self.builder.layer.output_only?;
        let written = || {
            opening(input).replace(
                |it: char| !it.is_ascii_alphanumeric() && !"_.-".contains(it),
                "",
            )
        };
        Some(
            self.output_pattern
                .as_ref()
                .map_or_else(written, |it| it.replacen('#', id, 1)),
        )
    }

    /// Shares out the points and adds the cases.
    fn groups(&mut self, mut listed: Vec<ListedSubtask>) -> Result<Vec<Group>, Error> {
        if listed.iter().all(|subtask| subtask.id.is_some()) {
            listed.order_by_key(|subtask| subtask.id);
        }
        let ids: Vec<u64> = listed
            .iter()
            .zip(1..)
            .map(|(subtask, place)| subtask.id.unwrap_or(place))
            .collect();
        let known: HashSet<&u64> = ids.iter().collect();
        let totals = share_out(
            &Points::whole(100),
            listed.iter().map(|subtask| subtask.score.clone()).collect(),
        );
        // Hydro runs no case of these, so they never hold up another.
        let is_idle =
            |index: &usize| listed[*index].rule != Rule::Sum && totals[*index] == Points::default();
        let idle: Vec<u64> = (0..ids.len())
            .filter(is_idle)
            .map(|index| ids[index])
            .collect();
        let mut groups = Vec::new();
        for ((subtask, id), total) in listed.into_iter().zip(&ids).zip(totals) {
            let given = subtask.cases.iter().map(|case| case.score.clone());
            let scores = match subtask.rule {
                Rule::Sum => share_out(&total, given.collect()),
                Rule::Max => given
                    .map(|score| score.unwrap_or_else(|| total.clone()))
                    .collect(),
                _ => given
                    .map(|score| {
                        score
                            .filter(|score| *score < total)
                            .unwrap_or_else(|| total.clone())
                    })
                    .collect(),
            };
            let mut cases = Vec::new();
            for ((case, score), place) in subtask.cases.into_iter().zip(scores).zip(1..) {
                let input = self
                    .builder
                    .file(&self.folder, self.as_stored(&case.input))?;
                let rules = CaseRules {
                    answer_is_optional: case.answer.is_none(),
                    answer_is_a_hint: true,
                    output_name: self.output_name(&case.id.unwrap_or(place.to_string()), &input),
                    ..CaseRules::default()
                };
                let answer = case.answer.unwrap_or_else(|| format!("{}.ans", case.input));
                let answer = self.builder.place(&self.folder, self.as_stored(&answer))?;
                let particulars = Particulars {
                    full_score: self.builder.told_to_checker(&score),
                    rules,
                    ..case.particulars
                };
                cases.push((self.builder.case(input, answer, particulars), score));
            }
            let (needs, unknown): (Vec<u64>, Vec<u64>) =
                subtask.needs.into_iter().partition(|id| known.contains(id));
            if let Some(other) = unknown.first() {
                self.builder.warn(&self.file, format!("subtask {id} needs {other}, which is no subtask; Hydro passes that over too"));
            }
            groups.push(Group {
                name: id.to_string(),
                rule: subtask.rule,
                cases,
                needs: needs
                    .iter()
                    .filter(|id| !idle.contains(id))
                    .map(u64::to_string)
                    .collect(),
            });
        }
        Ok(groups)
    }
}
