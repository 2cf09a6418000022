//! What a package's solutions are meant to get, as the judge that it was written for has it.

use std::path::Path;

use serde_json::{Map, Value, json};

use super::metadata::{Metadata, Version, settings_in};
use crate::compile::Source;
use crate::error::{Error, Warning};
use crate::package::examples::Submitted;
use crate::package::paths::{program_files, slashed};
use crate::package::tags::{Tags, kind_named};
use crate::problem::{Demand, Entry, Example, Expectation, Extent, VerdictKind};
use crate::settings::Subtask;

/// The keys of `submissions.yaml` that are no pattern for cases.
const KEYS: &str = "permitted required score message use_for_time_limit language entrypoint authors model_solution";

/// `entries` are the cases, and `is_graded` whether Kattis's graders give a verdict for the whole.
pub(super) fn examples(
    root: &Path,
    found: &[Submitted],
    metadata: &Metadata,
    (entries, subtasks): (&[Entry], &[Subtask]),
    is_graded: bool,
    warnings: &mut Vec<Warning>,
) -> Result<Vec<Example>, Error> {
    let file = root.join("submissions/submissions.yaml");
    let written: Option<Map<String, Value>> = settings_in(root, &file)?;
    if metadata.version != Version::Current && written.is_none() {
        return Ok(found
            .iter()
            .filter_map(|it| it.example(of_the_whole(it, is_graded), warnings))
            .collect());
    }
    let about = |pattern: &str, cause: String| {
        Error::invalid(&file, format!("the rule for {pattern}: {cause}"))
    };
    let folder = root.join("submissions");
    let files = if folder.is_dir() {
        program_files(&folder)?
    } else {
        Vec::new()
    };
    let files: Vec<String> = files
        .iter()
        .map(|it| slashed(it.strip_prefix(&folder).unwrap_or(it)))
        .collect();
    let mut rules = usual_rules();
    for (pattern, rule) in written.unwrap_or_default() {
        let keys = keys_of(&rule).map_err(|cause| about(&pattern, cause))?;
        if !rules.contains_key(&pattern) && !files.iter().any(|it| matches(&pattern, it)) {
            warnings.push(Warning::new(
                &file,
                format!("the rule for {pattern} names no solution"),
            ));
        }
        if let Value::Object(known) = rules
            .entry(pattern.trim_end_matches('/'))
            .or_insert(json!({}))
        {
            known.extend(keys);
        }
    }
    let reader = RuleReader {
        entries,
        subtasks,
        margin: metadata.time_margin,
    };
    let mut examples = Vec::new();
    for submitted in found {
        let name = submitted.name();
        let own: Vec<_> = rules
            .iter()
            .filter(|(pattern, _)| matches(pattern, &name))
            .collect();
        let mut demands = Vec::new();
        for (pattern, rule) in &own {
            reader
                .add(rule, &mut demands)
                .map_err(|cause| about(pattern, cause))?;
        }
        if demands.is_empty() {
            demands = of_the_whole(submitted, is_graded);
        }
        let entry = own.iter().find_map(|(_, rule)| {
            Some(
                submitted
                    .path
                    .join(Path::new(rule["entrypoint"].as_str()?).file_name()?),
            )
        });
        let source = entry
            .filter(|it| it.is_file())
            .map(|path| Source::within(path, &submitted.path));
        examples.extend(submitted.example(demands, warnings).map(|it| Example {
            source: source.unwrap_or(it.source),
            ..it
        }));
    }
    Ok(examples)
}

/// Kattis and DOMjudge look only at the verdict of the whole. A tag that does not list
/// the folder's verdict wins over it.
fn of_the_whole(submitted: &Submitted, is_graded: bool) -> Vec<Demand> {
    let (mut tags, expectation) = (Tags::of(&submitted.path), submitted.expectation());
    let of_folder = match expectation {
        Some(Expectation::PartlyAccepted) if is_graded => Some(VerdictKind::Accepted),
        _ => kind_named(&submitted.folder),
    };
    let is_overruled = |kind: &VerdictKind| {
        tags.results
            .as_ref()
            .map_or(tags.score.is_some(), |it| !it.contains(kind))
    };
    if let Some(kind) = of_folder.filter(|it| !is_overruled(it)) {
        tags.results = Some(vec![kind]);
    }
    let is_best = expectation == Some(Expectation::Accepted);
    let demand = tags.demand().map(|it| Demand {
        bounds_time: (is_best && !it.permitted.contains(&VerdictKind::TooSlow))
            || (it.bounds_time && expectation.is_none()),
        ..it
    });
    demand.into_iter().collect()
}

/// What the format of 2025 asks of its own folders, on every case.
fn usual_rules() -> Map<String, Value> {
    let folders = [
        ("accepted", "AC", ""),
        ("rejected", "", "RTE TLE WA"),
        ("wrong_answer", "AC WA", "WA"),
        ("time_limit_exceeded", "AC TLE", "TLE"),
        ("run_time_error", "AC RTE", "RTE"),
        ("brute_force", "AC RTE TLE", "RTE TLE"),
    ];
    let words = |text: &str| Value::from_iter(text.split_whitespace());
    let rule = |(name, permitted, required): (&str, _, _)| {
        (
            name.to_owned(),
            json!({ "permitted": words(permitted), "required": words(required) }),
        )
    };
    folders.into_iter().map(rule).collect()
}

/// Whether `pattern` names `path` or a folder above it.
fn matches(pattern: &str, path: &str) -> bool {
    let pattern = pattern.trim_end_matches('/');
    let pieces = pattern.split_inclusive(['{', ',', '}']).map(|piece| {
        let (text, mark) = piece.split_at(piece.trim_end_matches(['{', ',', '}']).len());
        text.trim().to_owned() + mark
    });
    let pattern = format!("/{}", pieces.collect::<String>());
    Path::new(path)
        .ancestors()
        .any(|it| fast_glob::glob_match(&pattern, format!("/{}", it.display())))
}

fn text_of(value: &Value) -> String {
    value
        .as_str()
        .map_or_else(|| value.to_string(), str::to_owned)
}

fn keys_of(rule: &Value) -> Result<Map<String, Value>, String> {
    match rule {
        Value::Object(keys) => Ok(keys.clone()),
        Value::Null => Ok(Map::new()),
        other => Err(format!("expected keys such as `permitted`, not {other}")),
    }
}

struct RuleReader<'a> {
    entries: &'a [Entry],
    subtasks: &'a [Subtask],
    margin: f64,
}

impl RuleReader<'_> {
    /// Adds what `rule` asks of all cases, and of those that its other keys name.
    fn add(&self, rule: &Value, demands: &mut Vec<Demand>) -> Result<(), String> {
        demands.extend(self.demand(rule, Extent::EveryCase)?);
        let patterns = rule
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(key, _)| KEYS.split(' ').all(|it| it != *key));
        for (pattern, inner) in patterns {
            let is_named = |entry: &Entry| {
                matches(
                    pattern,
                    entry
                        .name
                        .trim_start_matches("data/")
                        .trim_end_matches(".in"),
                )
            };
            let cases: Vec<usize> = (0..self.entries.len())
                .filter(|&it| is_named(&self.entries[it]))
                .collect();
            if cases.is_empty() {
                return Err(format!("`{pattern}` is no key, and names no case"));
            }
            if let Some(key) = keys_of(inner)?
                .keys()
                .find(|&key| KEYS.split(' ').all(|it| it != key))
            {
                return Err(format!("`{key}` under {pattern} is no key"));
            }
            let Some(demand) = self.demand(inner, Extent::Cases(pattern.clone(), cases))? else {
                continue;
            };
            if let Some(score) = demand
                .score
                .as_ref()
                .filter(|_| pattern.trim_end_matches('/') != "secret")
            {
                let paths = self
                    .subtasks
                    .iter()
                    .map(|it| (format!("secret/{}", it.name), it));
                let named: Vec<_> = paths
                    .filter(|(path, _)| fast_glob::glob_match(pattern.trim_end_matches('/'), path))
                    .collect();
                if named.is_empty() {
                    return Err(format!(
                        "{pattern} has a score, but names no group that has points"
                    ));
                }
                let of_group = |(path, subtask): (String, &Subtask)| Demand {
                    extent: Extent::Cases(path, subtask.cases.clone()),
                    score: Some(score.clone()),
                    ..Demand::default()
                };
                demands.extend(named.into_iter().map(of_group));
                demands.push(Demand {
                    score: None,
                    ..demand
                });
            } else {
                demands.push(demand);
            }
        }
        Ok(())
    }

    fn demand(&self, rule: &Value, extent: Extent) -> Result<Option<Demand>, String> {
        let items = |key: &str| match &rule[key] {
            Value::Array(items) => items.clone(),
            Value::Null => Vec::new(),
            one => vec![one.clone()],
        };
        let kinds = |key: &str| -> Result<Vec<VerdictKind>, String> {
            let kind = |word: &Value| {
                word.as_str()
                    .and_then(kind_named)
                    .ok_or_else(|| format!("{key}: expected AC, WA, TLE or RTE, not {word}"))
            };
            items(key).iter().map(kind).collect()
        };
        let (mut permitted, mut required) = (kinds("permitted")?, kinds("required")?);
        let usage = &rule["use_for_time_limit"];
        if *usage == "lower" {
            permitted.retain(|&it| it != VerdictKind::TooSlow);
            if permitted.is_empty() {
                permitted = vec![
                    VerdictKind::Accepted,
                    VerdictKind::Wrong,
                    VerdictKind::Crashed,
                ];
            }
        } else if *usage == "upper" {
            required = vec![VerdictKind::TooSlow];
        }
        let bounds = items("score")
            .iter()
            .map(|it| text_of(it).parse())
            .collect::<Result<Vec<_>, _>>();
        let bounds = bounds.map_err(|cause| format!("score: {cause}"))?;
        let demand = Demand {
            extent,
            score: bounds
                .first()
                .cloned()
                .zip(bounds.last().cloned())
                .map(Into::into),
            message: items("message").first().map(text_of),
            bounds_time: *usage != false
                && !permitted.is_empty()
                && !permitted.contains(&VerdictKind::TooSlow),
            time_margin: (*usage != false && required == [VerdictKind::TooSlow])
                .then_some(self.margin),
            permitted,
            required,
        };
        let is_empty = demand.permitted.is_empty()
            && demand.required.is_empty()
            && demand.score.is_none()
            && demand.message.is_none();
        Ok((!is_empty).then_some(demand))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_pattern_names_whole_parts_from_the_top() {
        for (pattern, path, is_named) in [
            ("accepted", "accepted/a.py", true),
            ("accepted/", "accepted/a.py", true),
            ("accepted/a", "accepted/a.py", false),
            ("a.py", "accepted/a.py", false),
            ("*/a.{py, cpp}", "slow/a.cpp", true),
            ("secret/*{,1}{ 4 }", "secret/04", true),
            ("*a.py", "slow/a.py", false),
        ] {
            assert_eq!(
                super::matches(pattern, path),
                is_named,
                "{pattern} on {path}"
            );
        }
    }
}
