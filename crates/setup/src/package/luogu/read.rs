//! Reads Luogu's `config.yml` and the cases beside it.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use super::{CHECKER, CONFIG, LIBRARY, RULE_COMMENT};
use crate::error::Error;
use crate::files::opening;
use crate::package::builder::{PackageBuilder, Particulars, memory_limit, names_in, time_limit};
use crate::package::groups::{Group, rule_named, share_out, subtasks};
use crate::package::yaml::{self, OtherKeys, Parsed};
use crate::problem::Draft;
use crate::settings::{Comparison, JuryProgram, Protocol, Rule};
use crate::value::Points;

/// The index and the points of each case, by the id of its subtask.
type Members = BTreeMap<u64, Vec<(usize, Points)>>;

/// One entry of `config.yml`, under the name of a case's input or answer.
#[derive(Default, serde::Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct CaseTable {
    /// In milliseconds.
    time_limit: Option<f64>,
    /// In KiB.
    memory_limit: Option<f64>,
    score: Option<Parsed<Points>>,
    subtask_id: Option<u64>,
    #[serde(flatten)]
    others: OtherKeys,
}

/// What `config.yml` says of one case.
#[derive(Default)]
struct Listed {
    particulars: Particulars,
    score: Option<Points>,
    subtask: u64,
}

pub(in crate::package) fn read(root: &Path) -> Result<Option<Draft>, Error> {
    let file = root.join(CONFIG);
    if !file.is_file() {
        return Ok(None);
    }
    let keys: OtherKeys = match yaml::load(&file) {
        // It names no case, so it is another program's. It gets a warning later.
        Err(_) if !crate::files::opening(&file).contains(".in") => return Ok(None),
        loaded => loaded?,
    };
    if keys.names().all(|key| stem_of(key).is_none()) {
        return Ok(None);
    }
    if let Some(name) = keys.names().find(|key| stem_of(key).is_none()) {
        return Err(Error::invalid(
            &file,
            format!("{name} is no numbered input or answer, such as 1.in"),
        ));
    }
    let mut builder = PackageBuilder::new(root, &file);
    read_jury(&mut builder, root)?;
    let tables: BTreeMap<String, Option<CaseTable>> = yaml::load(&file)?;
    let mut listed: HashMap<&str, Listed> = HashMap::new();
    for (name, table) in &tables {
        let stem = stem_of(name).unwrap_or_default();
        builder.file(root, &format!("{stem}.in"))?;
        let case = listed.entry(stem).or_default();
        if let Some(table) = table {
            builder
                .warnings
                .extend(table.others.warnings(&file, "isPretest"));
            case.add(table).ok_or_else(|| {
                Error::invalid(&file, format!("a limit of {name} is out of range"))
            })?;
        }
    }
    let names = names_in(root)?;
    let stems: Vec<&str> = names
        .iter()
        .filter_map(|name| name.strip_suffix(".in"))
        .collect();
    let cases: Vec<Listed> = stems
        .iter()
        .map(|&stem| listed.remove(stem).unwrap_or_default())
        .collect();
    if let Some(stem) = listed.keys().min() {
        return Err(Error::invalid(
            &file,
            format!("the case {stem}.in does not lie directly in the folder"),
        ));
    }
    let scores = share_out(
        &Points::whole(100),
        cases.iter().map(|case| case.score.clone()).collect(),
    );
    let mut members = Members::new();
    for ((stem, case), score) in stems.iter().zip(cases).zip(scores) {
        let input = builder.file(root, &format!("{stem}.in"))?;
        let (out, ans) = (
            builder.place(root, &format!("{stem}.out"))?,
            builder.place(root, &format!("{stem}.ans"))?,
        );
        let answer = if ans.is_file() && !out.is_file() {
            ans
        } else {
            out
        };
        members
            .entry(case.subtask)
            .or_default()
            .push((builder.case(input, answer, case.particulars), score));
    }
    let subtasks = subtasks(&file, &groups(&mut builder, &file, members))?;
    let name = builder.folder_name();
    builder.finish_task(name, subtasks)?;
    Ok(Some(builder.finish("Luogu's test data")))
}

fn stem_of(name: &str) -> Option<&str> {
    let (stem, extension) = name.rsplit_once('.')?;
    (matches!(extension, "in" | "out" | "ans") && stem.contains(|c: char| c.is_ascii_digit()))
        .then_some(stem)
}

fn read_jury(builder: &mut PackageBuilder, root: &Path) -> Result<(), Error> {
    builder.layer.own_comparison = Some(Comparison::Lines);
    if root.join(LIBRARY).exists() {
        let library = builder.file(root, LIBRARY)?;
        if !opening(&library)
            .lines()
            .map(str::trim)
            .all(|line| line.is_empty() || line.starts_with("//"))
        {
            builder.layer.grader = Some(vec![library].into());
        }
        if root.join(CHECKER).exists() {
            builder.layer.interactor = Some(JuryProgram::new(
                builder.file(root, CHECKER)?,
                Protocol::Testlib,
            ));
        }
    } else if root.join(CHECKER).exists() {
        builder.layer.checker = Some(JuryProgram::new(
            builder.file(root, CHECKER)?,
            Protocol::Testlib,
        ));
    }
    Ok(())
}

/// Where no comment gives the rule, it is told from the scores: setters give each case of a `min`
/// subtask all of that subtask's points, so that the cases add up to more than 100.
fn groups(builder: &mut PackageBuilder, file: &Path, members: Members) -> Vec<Group> {
    let text = opening(file);
    let comments = text
        .lines()
        .filter_map(|line| line.strip_prefix(RULE_COMMENT)?.split_once(':'));
    let stated: HashMap<u64, Rule> = comments
        .filter_map(|(id, word)| Some((id.parse().ok()?, rule_named(word.trim())?)))
        .collect();
    let total: Points = members.values().flatten().map(|case| &case.1).sum();
    let are_even = members
        .values()
        .all(|cases| cases.iter().all(|case| case.1 == cases[0].1));
    let may_be_min = are_even && total > Points::whole(100);
    let is_min = may_be_min && members.len() > 1;
    let (word, guess) = if is_min {
        ("min", Rule::Min)
    } else {
        ("sum", Rule::Sum)
    };
    if (members.len() > 1 || may_be_min)
        && members
            .iter()
            .any(|(id, cases)| cases.len() > 1 && !stated.contains_key(id))
    {
        let cause = format!(
            "subtasks are scored by {word}, going by their scores; a line such as `{RULE_COMMENT}1: min` states the rule"
        );
        builder.warn(file, cause);
    }
    let rule = |id: u64| stated.get(&id).copied().unwrap_or(guess);
    members
        .into_iter()
        .map(|(id, cases)| Group {
            name: id.to_string(),
            rule: rule(id),
            cases,
            needs: Vec::new(),
        })
        .collect()
}

impl Listed {
    /// `None` if a limit is out of range.
    fn add(&mut self, table: &CaseTable) -> Option<()> {
        if let Some(milliseconds) = table.time_limit {
            self.particulars.time_limit = Some(time_limit(milliseconds)?);
        }
        if let Some(kibibytes) = table.memory_limit {
            self.particulars.memory_limit = Some(memory_limit(kibibytes)?);
        }
        self.score = table.score.clone().map(|it| it.0).or(self.score.take());
        self.subtask = table.subtask_id.unwrap_or(self.subtask);
        Some(())
    }
}
