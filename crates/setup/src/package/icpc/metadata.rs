//! What `problem.yaml` and DOMjudge's two files say about a problem as a whole.

use std::collections::BTreeMap;
use std::path::Path;

use serde::de::DeserializeOwned;

use super::{DOMJUDGE_FILE, PROBLEM_FILE, STOCK_FLOAT, TIME_FILE};
use crate::compile::Constants;
use crate::error::{CaseError, Error, Warning};
use crate::files::read_settings;
use crate::package::builder::PackageBuilder;
use crate::package::paths::inside;
use crate::package::yaml::{self, Loose, OtherKeys, Parsed};
use crate::problem::TimeRule;
use crate::value::{Mebibytes, Seconds};

/// The limits that the format calls typical, for a package that states none.
const USUAL_MEMORY: Mebibytes = Mebibytes(2048);
const USUAL_JURY_TIME: Seconds = Seconds::whole(60);

/// The other keys of the format and of DOMjudge, which change no result.
const HARMLESS_KEYS: &str = "name uuid version credits author source source_url license rights_owner embargo_until keywords allow_file_writing libraries";
const HARMLESS_LIMITS: &str =
    "code compilation_memory validation_memory validation_output time_safety_margin";
const KNOWN_INI_KEYS: &str = "timelimit special_run special_compare special_compare_args probid cid name short-name externalid points color allow_submit allow_judge";

#[derive(Default, serde::Deserialize)]
#[serde(default)]
struct ProblemFile {
    problem_format_version: Option<String>,
    #[serde(rename = "type")]
    kind: Loose,
    validation: Loose,
    validator_flags: Loose,
    grading: Loose,
    scoring: Loose,
    languages: Loose,
    limits: Option<LimitsTable>,
    constants: Loose,
    #[serde(flatten)]
    others: OtherKeys,
}

#[derive(Default, serde::Deserialize)]
#[serde(default)]
struct LimitsTable {
    time_limit: Option<Parsed<Seconds>>,
    time_resolution: Option<Parsed<Seconds>>,
    time_multiplier: Loose,
    time_multipliers: Loose,
    validation_passes: Loose,
    memory: Option<Parsed<Mebibytes>>,
    output: Option<Parsed<Mebibytes>>,
    compilation_time: Option<Parsed<Seconds>>,
    validation_time: Option<Parsed<Seconds>>,
    #[serde(flatten)]
    others: OtherKeys,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Version {
    Legacy,
    /// 2023-07-draft, whose groups may be written in the old way or in the new.
    Draft,
    Current,
}

pub(super) struct Metadata {
    pub(super) version: Version,
    pub(super) is_scored: bool,
    pub(super) is_interactive: bool,
    /// Whether there is an output validator, if the package says so and does not just show it.
    pub(super) is_custom: Option<bool>,
    /// Whether an output validator may give scores.
    pub(super) allows_scores: bool,
    /// The output validator's first arguments.
    pub(super) flags: Vec<String>,
    pub(super) has_domjudge_file: bool,
    /// How many times the limit a solution that is meant to be too slow has to take.
    pub(super) time_margin: f64,
    /// A validator that is installed on a DOMjudge server.
    pub(super) server_program: Option<String>,
}

impl Metadata {
    /// The limits go straight into `builder`.
    pub(super) fn read(root: &Path, builder: &mut PackageBuilder) -> Result<Self, Error> {
        let file = root.join(PROBLEM_FILE);
        let yaml: Option<ProblemFile> = settings_in(root, &file)?;
        let (has_yaml, yaml) = (yaml.is_some(), yaml.unwrap_or_default());
        let refuse = |feature: String| Error::unsupported(&file, feature);
        let version = match yaml.problem_format_version.as_deref() {
            None | Some("legacy" | "legacy-icpc") => Version::Legacy,
            Some("2023-07-draft" | "2023-07" | "draft") => Version::Draft,
            Some("2025-09" | "2025-09-draft") => Version::Current,
            Some(other) => return Err(refuse(format!("a package of version {other}"))),
        };
        let (kinds, validation) = (yaml.kind.words(), yaml.validation.words());
        if let Some(kind) = kinds.iter().find(|it| {
            !matches!(
                it.as_str(),
                "pass-fail" | "scoring" | "interactive" | "multi-pass" | "submit-answer"
            )
        }) {
            return Err(refuse(format!("a problem of type {kind}")));
        }
        if let Some(word) = validation.iter().find(|it| {
            !matches!(
                it.as_str(),
                "default" | "custom" | "interactive" | "score" | "multi-pass"
            )
        }) {
            return Err(refuse(format!("{word} validation")));
        }
        let says = |word: &str| kinds.iter().chain(&validation).any(|it| it == word);
        let objective = yaml
            .grading
            .get("objective")
            .or(yaml.scoring.get("objective"));
        if says("scoring") && objective.and_then(Loose::text) == Some("min") {
            return Err(refuse("a problem with `objective: min`".to_owned()));
        }
        if yaml.languages.words().iter().any(|it| it != "all") {
            builder.warn(
                &file,
                "`languages` is passed over; solutions in any language are judged",
            );
        }
        builder
            .warnings
            .extend(yaml.others.warnings(&file, HARMLESS_KEYS));

        if let Some(key) = ["accept_score", "reject_score", "range", "on_reject"]
            .into_iter()
            .find(|it| says("scoring") && yaml.grading.get(it).is_some())
        {
            return Err(refuse(format!(
                "`{key}` under `grading`, which belongs in testdata.yaml,"
            )));
        }

        let (ini, limits) = (
            domjudge_keys(root, &mut builder.warnings)?,
            yaml.limits.unwrap_or_default(),
        );
        if says("multi-pass") {
            let passes = limits.validation_passes.text().unwrap_or("2").parse();
            builder.layer.passes = Some(passes.map_err(|_| {
                Error::invalid(&file, "validation_passes: expected a whole number from 2")
            })?);
        }
        builder.layer.output_only = says("submit-answer").then_some(true);
        builder.layer.build_rules.constants = Constants {
            root: root.to_owned(),
            values: constants(&yaml.constants),
            ..Constants::default()
        };
        let margin = limits
            .time_multipliers
            .get("time_limit_to_tle")
            .and_then(|it| it.text()?.parse().ok());
        limits.apply(root, version, &ini, builder)?;
        let mut flags = yaml.validator_flags.words();
        flags.extend(
            ini.get("special_compare_args")
                .into_iter()
                .flat_map(|it| it.split_whitespace())
                .map(str::to_owned),
        );
        if ini
            .get("special_compare")
            .is_some_and(|it| it == STOCK_FLOAT)
            && flags.is_empty()
        {
            flags = ["float_tolerance", "1e-7"].map(str::to_owned).into();
        }
        let is_stated = !validation.is_empty()
            || says("interactive")
            || says("multi-pass")
            || (version == Version::Legacy && has_yaml);
        Ok(Self {
            version,
            is_scored: says("scoring"),
            is_interactive: says("interactive"),
            is_custom: is_stated
                .then(|| says("custom") || says("interactive") || says("multi-pass")),
            allows_scores: version != Version::Legacy || says("score"),
            flags,
            has_domjudge_file: root.join(DOMJUDGE_FILE).exists(),
            time_margin: margin
                .filter(|it| (1.0..=100.0).contains(it))
                .unwrap_or(1.5),
            server_program: ini
                .get("special_run")
                .or(ini.get("special_compare"))
                .cloned(),
        })
    }
}

/// Each `name` and `name.variant` with its value.
fn constants(written: &Loose) -> Vec<[String; 2]> {
    let mut values = Vec::new();
    for (name, constant) in written.entries() {
        let plain = constant.get("value").unwrap_or(constant).text();
        let variants = constant
            .entries()
            .filter_map(|(variant, value)| Some((format!("{name}.{variant}"), value.text()?)));
        let own = plain
            .into_iter()
            .flat_map(|it| [(name.clone(), it), (format!("{name}.value"), it)]);
        values.extend(
            own.chain(variants)
                .map(|(name, value)| [name, value.to_owned()]),
        );
    }
    values
}

impl LimitsTable {
    fn apply(
        self,
        root: &Path,
        version: Version,
        ini: &BTreeMap<String, String>,
        builder: &mut PackageBuilder,
    ) -> Result<(), Error> {
        let file = root.join(PROBLEM_FILE);
        let factor = self
            .time_multipliers
            .get("ac_to_time_limit")
            .unwrap_or(&self.time_multiplier);
        let factor = match factor.text() {
            Some(text) => text.parse().ok().filter(|it| (0.01..=1e4).contains(it)),
            None => Some(if version == Version::Legacy { 5.0 } else { 2.0 }),
        };
        let rule = TimeRule {
            factor: factor.ok_or_else(|| {
                Error::invalid(
                    &file,
                    "the time multiplier: expected a factor from 0.01 to 10000",
                )
            })?,
            step: self.time_resolution.map_or(Seconds::whole(1), |it| it.0).0,
        };
        let layer = &mut builder.layer;
        layer.time_limit = time_limit(root, self.time_limit.map(|it| it.0), ini)?;
        layer.memory_limit = Some(self.memory.map_or(USUAL_MEMORY, |it| it.0));
        layer.output_limit = self.output.map(|it| it.0);
        layer.compile_time_limit = Some(self.compilation_time.map_or(USUAL_JURY_TIME, |it| it.0));
        layer.checker_time_limit = Some(self.validation_time.map_or(USUAL_JURY_TIME, |it| it.0));
        builder.task.time_rule = layer.time_limit.is_none().then_some(rule);
        builder
            .warnings
            .extend(self.others.warnings(&file, HARMLESS_LIMITS));
        Ok(())
    }
}

/// A YAML file of the package, if it is there.
pub(super) fn settings_in<T: DeserializeOwned + Default>(
    root: &Path,
    file: &Path,
) -> Result<Option<T>, Error> {
    is_there(root, file)?.then(|| yaml::load(file)).transpose()
}

fn small_text(root: &Path, name: &str) -> Result<Option<String>, Error> {
    let file = root.join(name);
    is_there(root, &file)?
        .then(|| read_settings(&file, 1 << 16))
        .transpose()
}

/// Fails for a link that leads nowhere or out of the package.
fn is_there(root: &Path, file: &Path) -> Result<bool, Error> {
    match file.symlink_metadata() {
        Ok(_) => inside(root, file).map(|()| true),
        Err(_) => Ok(false),
    }
}

/// The `key = value` lines that have a value.
fn domjudge_keys(
    root: &Path,
    warnings: &mut Vec<Warning>,
) -> Result<BTreeMap<String, String>, Error> {
    let mut keys = BTreeMap::new();
    let text = small_text(root, DOMJUDGE_FILE)?.unwrap_or_default();
    for (line, number) in text.lines().map(str::trim).zip(1..) {
        if line.is_empty() || line.starts_with([';', '#', '[']) {
            continue;
        }
        let about = |cause: &str| CaseError::on_line(&root.join(DOMJUDGE_FILE), number, cause);
        let (key, value) = line
            .split_once('=')
            .ok_or_else(|| about("expected key = value"))?;
        if KNOWN_INI_KEYS.split(' ').all(|known| known != key.trim()) {
            warnings.push(about(&format!(
                "the key `{}` is unknown, and does not apply",
                key.trim()
            )));
        }
        let value = value
            .split(';')
            .next()
            .unwrap_or_default()
            .trim()
            .trim_matches(['"', '\'']);
        if !value.is_empty() {
            keys.insert(key.trim().to_owned(), value.to_owned());
        }
    }
    Ok(keys)
}

/// As in DOMjudge, `.timelimit` must agree with `problem.yaml`, and wins over the ini file.
fn time_limit(
    root: &Path,
    stated: Option<Seconds>,
    ini: &BTreeMap<String, String>,
) -> Result<Option<Seconds>, Error> {
    let parse = |text: &String, name: &str| {
        text.trim()
            .parse::<Seconds>()
            .map_err(|cause| Error::invalid(&root.join(name), format!("bad time limit: {cause}")))
    };
    let own = small_text(root, TIME_FILE)?
        .map(|text| parse(&text, TIME_FILE))
        .transpose()?;
    if let Some((own, stated)) = own.zip(stated).filter(|(own, stated)| own != stated) {
        return Err(Error::invalid(
            &root.join(TIME_FILE),
            format!("it says {own}, but {PROBLEM_FILE} says {stated}"),
        ));
    }
    let of_ini = ini
        .get("timelimit")
        .map(|text| parse(text, DOMJUDGE_FILE))
        .transpose()?;
    Ok(own.or(stated).or(of_ini))
}
