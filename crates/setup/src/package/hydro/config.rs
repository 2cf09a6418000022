//! Hydro's `config.yaml`, as it is written.

use std::path::Path;
use std::str::FromStr;

use serde::Deserialize;

use crate::compile::BuildRules;
use crate::error::{Error, Warning};
use crate::package::builder::{Particulars, memory_limit, time_limit};
use crate::package::yaml::{Loose, OtherKeys, Parsed};
use crate::value::{BadValue, Mebibytes, Points, Seconds};

/// The keys that Hydro judges by. A `config.yaml` with none of them is another program's.
pub(super) const JUDGING_KEYS: &str = "time memory subtasks cases filename checker_type checker \
interactor validator manager multi_pass user_extra_files judge_extra_files time_limit_rate \
memory_limit_rate num_processes subType langs answers";
pub(super) const TYPES: &str =
    "default interactive communication submit_answer objective remote_judge";
/// Hydro's other keys, which change no result of the types that gridjudge judges.
const HARMLESS_KEYS: &str = "detail score key manager num_processes target answers";

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct ConfigFile {
    #[serde(rename = "type")]
    pub(super) kind: Option<String>,
    pub(super) time: Option<Parsed<Time>>,
    pub(super) memory: Option<Parsed<Memory>>,
    pub(super) filename: Option<String>,
    pub(super) checker_type: Option<String>,
    /// A program is a file's name, or a map with the key `file`.
    pub(super) checker: Loose,
    pub(super) interactor: Loose,
    pub(super) validator: Loose,
    pub(super) subtasks: Option<Vec<SubtaskTable>>,
    pub(super) cases: Option<Vec<CaseTable>>,
    pub(super) langs: Loose,
    #[serde(rename = "subType")]
    pub(super) sub_type: Option<String>,
    pub(super) multi_pass: Option<String>,
    pub(super) user_extra_files: Loose,
    pub(super) judge_extra_files: Loose,
    time_limit_rate: Loose,
    memory_limit_rate: Loose,
    #[serde(flatten)]
    others: OtherKeys,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct SubtaskTable {
    pub(super) id: Option<Parsed<Id>>,
    #[serde(rename = "type")]
    pub(super) rule: Option<String>,
    pub(super) score: Option<Parsed<Points>>,
    pub(super) time: Option<Parsed<Time>>,
    pub(super) memory: Option<Parsed<Memory>>,
    #[serde(rename = "if")]
    pub(super) needs: Option<Vec<Parsed<Id>>>,
    pub(super) cases: Option<Vec<CaseTable>>,
    #[serde(flatten)]
    others: OtherKeys,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct CaseTable {
    pub(super) id: Option<String>,
    pub(super) input: Option<String>,
    pub(super) output: Option<String>,
    pub(super) score: Option<Parsed<Points>>,
    pub(super) time: Option<Parsed<Time>>,
    pub(super) memory: Option<Parsed<Memory>>,
    #[serde(flatten)]
    others: OtherKeys,
}

impl ConfigFile {
    pub(super) fn is_output_only(&self) -> bool {
        self.kind.as_deref() == Some("submit_answer")
    }

    pub(super) fn refuse_the_unsupported(&self, file: &Path) -> Result<(), Error> {
        let feature = match self.kind.as_deref() {
            None | Some("" | "default" | "interactive") => return Ok(()),
            Some("submit_answer") if self.sub_type.as_deref() == Some("multi") => return Ok(()),
            Some("submit_answer") => "the type submit_answer without `subType: multi`".to_owned(),
            Some(kind) => format!("the type {kind}"),
        };
        Err(Error::unsupported(file, feature))
    }

    /// What the languages that a site has from the start do, within those that `langs` allows.
    pub(super) fn build_rules(&self, file: &Path) -> Result<BuildRules, Error> {
        let (mut rules, keys) = (usual_rules(), self.langs.words());
        let of_cpp: Vec<&str> = keys
            .iter()
            .filter(|it| language_of(it) == Some("cpp"))
            .map(|it| it.strip_prefix("cc.cc").unwrap_or("14"))
            .collect();
        let standards = ["23", "20", "17", "14", "11", "98"]
            .into_iter()
            .filter(|year| of_cpp.iter().any(|it| it.starts_with(year)));
        let cpp = rules.language("cpp");
        cpp.standards = standards
            .filter_map(|year| format!("c++{year}").parse().ok())
            .collect();
        cpp.is_unoptimised = !of_cpp.is_empty() && !of_cpp.iter().any(|it| it.ends_with("o2"));
        if keys.iter().any(|it| it == "c") {
            let c = rules.language("c");
            (c.standards, c.is_unoptimised) = ("c99".parse().into_iter().collect(), true);
        }
        for (rates, is_time) in [
            (&self.time_limit_rate, true),
            (&self.memory_limit_rate, false),
        ] {
            for (key, rate) in rates.entries() {
                let rate = rate
                    .text()
                    .and_then(|it| it.parse::<f64>().ok())
                    .filter(|it| (0.01..=100.0).contains(it));
                let percent = rate.map(|it| (it * 100.0).round() as u32).ok_or_else(|| {
                    Error::invalid(
                        file,
                        format!("the rate for {key}: expected a factor from 0.01 to 100"),
                    )
                })?;
                let is_allowed = keys.is_empty() || keys.iter().any(|it| it == key);
                if let Some(rule) = language_of(key)
                    .filter(|_| is_allowed)
                    .map(|it| rules.language(it))
                {
                    *(if is_time {
                        &mut rule.time_percent
                    } else {
                        &mut rule.memory_percent
                    }) = Some(percent);
                }
            }
        }
        Ok(rules)
    }

    pub(super) fn unknown_keys(&self, file: &Path) -> Vec<Warning> {
        let subtasks = || self.subtasks.iter().flatten();
        let cases = subtasks()
            .flat_map(|it| &it.cases)
            .chain(&self.cases)
            .flatten();
        let inner = subtasks()
            .map(|it| &it.others)
            .chain(cases.map(|it| &it.others));
        let inner = inner.flat_map(|keys| keys.warnings(file, ""));
        self.others
            .warnings(file, HARMLESS_KEYS)
            .chain(inner)
            .collect()
    }
}

/// No language defines `ONLINE_JUDGE`, and Java has twice the time.
pub(super) fn usual_rules() -> BuildRules {
    let mut rules = BuildRules {
        lacks_macro: true,
        ..BuildRules::default()
    };
    rules.language("java").time_percent = Some(200);
    rules
}

/// The built-in language that a key such as `cc.cc14o2` stands for.
fn language_of(key: &str) -> Option<&'static str> {
    Some(match key.split('.').next()? {
        "c" => "c",
        "cc" => "cpp",
        "java" => "java",
        "py" if matches!(key, "py" | "py.py3") => "python",
        "pas" => "pascal",
        "rs" => "rust",
        "go" => "go",
        "js" => "javascript",
        _ => return None,
    })
}

/// The limits that are given, and those of `outer` where one is not.
pub(super) fn limits(
    time: Option<Parsed<Time>>,
    memory: Option<Parsed<Memory>>,
    outer: &Particulars,
) -> Particulars {
    Particulars {
        time_limit: time.and_then(|it| it.0.0).or(outer.time_limit),
        memory_limit: memory.and_then(|it| it.0.0).or(outer.memory_limit),
        ..Particulars::default()
    }
}

/// A subtask's number.
#[derive(Clone, Copy)]
pub(super) struct Id(pub(super) u64);

/// To Hydro, a limit of 0 is none.
#[derive(Clone, Copy)]
pub(super) struct Time(Option<Seconds>);

#[derive(Clone, Copy)]
pub(super) struct Memory(Option<Mebibytes>);

impl FromStr for Id {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        text.parse()
            .map(Self)
            .or(Err(BadValue("a subtask's id, which is a whole number")))
    }
}

impl FromStr for Time {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let units = [
            ("", 1.0),
            ("ms", 1.0),
            ("m", 1.0),
            ("s", 1000.0),
            ("us", 0.001),
        ];
        match quantity(text, &units).and_then(time_limit) {
            None if !matches!(text, "" | "0") => Err(BadValue("a time, such as 1s or 500ms")),
            time => Ok(Self(time)),
        }
    }
}

impl FromStr for Memory {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let units = [("", 1024.0), ("k", 1.0), ("m", 1024.0), ("g", 1_048_576.0)];
        match quantity(text.trim_end_matches(['b', 'B']), &units).and_then(memory_limit) {
            None if !matches!(text, "" | "0") => Err(BadValue("a size, such as 256m or 1g")),
            size => Ok(Self(size)),
        }
    }
}

fn quantity(text: &str, units: &[(&str, f64)]) -> Option<f64> {
    let (number, unit) = text.split_at(text.trim_end_matches(char::is_alphabetic).len());
    let (_, factor) = units
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(unit))?;
    Some(number.trim().parse::<f64>().ok()? * factor)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn limits_are_read_in_hydros_units() {
        let time = |text: &str| text.parse().map(|it: Time| it.0.map(|it| it.0.as_millis()));
        assert_eq!(
            ["1s", "0.5S", "250ms", "250"].map(time),
            [1000, 500, 250, 250].map(|it| Ok(Some(it)))
        );
        assert_eq!(time("0"), Ok(None));
        assert!(time("fast").is_err());
        let size = |text: &str| text.parse().map(|it: Memory| it.0.map(|it| it.0));
        assert_eq!(
            ["256m", "1g", "64MB", "65537k"].map(size),
            [256, 1024, 64, 65].map(|it| Ok(Some(it)))
        );
    }
}
