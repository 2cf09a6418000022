//! Puts a package together from its parts.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::flags::{arguments_for, token_rule};
use super::groups::{self, DataCase, DataGroup};
use super::jury::{Jury, ensure_inside};
use super::metadata::{Metadata, Version};
use super::scoring::{self, Scores};
use super::tree::{TreeReader, shown_groups, top_of};
use super::{DOMJUDGE_FILE, PROBLEM_FILE, TIME_FILE, expectations, flat_layout, grading, include};
use crate::compile::{Constants, Languages};
use crate::error::{Error, Warning};
use crate::package::builder::{PackageBuilder, Particulars};
use crate::package::examples::submitted_in;
use crate::package::paths::{listed, program_files};
use crate::package::tags::Tags;
use crate::package::yaml::Loose;
use crate::problem::Draft;
use crate::settings::{
    CaseRules, Comparison, GroupGrader, JuryProgram, PointScale, Protocol, SETTINGS_FILE,
    ScoringMethod, Total,
};
use crate::value::Points;

const CASE_FOLDERS: [&str; 2] = ["sample", "secret"];

/// The problem at `root`, or none if that is no ICPC package.
pub(in crate::package) fn read(root: &Path) -> Result<Option<Draft>, Error> {
    let Some(file) = main_file(root) else {
        return flat_layout::read(root);
    };
    let mut builder = PackageBuilder::new(root, &file);
    let metadata = Metadata::read(root, &mut builder)?;
    let static_validator = root.join("static_validator");
    if static_validator.is_dir() && !program_files(&static_validator)?.is_empty() {
        return Err(Error::unsupported(
            &static_validator,
            "a problem with a static validator",
        ));
    }
    let languages = Some(Languages::default()).filter(|_| builder.layer.output_only.is_none());
    let submitted = submitted_in(
        &root.join("submissions"),
        languages.as_ref(),
        &mut builder.warnings,
    );
    submitted
        .iter()
        .try_for_each(|it| ensure_inside(root, &it.path))?;
    let tags: Vec<Tags> = submitted.iter().map(|it| Tags::of(&it.path)).collect();
    let is_tagged = |it: &Tags| it.score.is_some() || (it.results.is_some() && !metadata.is_scored);
    let is_for_domjudge = metadata.version == Version::Legacy
        && !metadata.allows_scores
        && (metadata.has_domjudge_file || tags.iter().any(is_tagged));

    let jury = Jury::find(root, &metadata, is_for_domjudge, &mut builder.warnings)?;
    use_jury(&jury, &metadata, &mut builder)?;
    builder.layer.grader = include::read(root, &mut builder.warnings)?;
    let rules = &mut builder.layer.build_rules;
    (rules.prefers_pypy, rules.lacks_macro) = (
        true,
        !is_for_domjudge && !root.join(TIME_FILE).exists() && !metadata.has_domjudge_file,
    );

    let (data, cases) = groups::read(root, metadata.version, &CASE_FOLDERS, &mut builder.warnings)?;
    if cases.is_empty() {
        return Err(Error::invalid(
            &data.folder,
            "there is no case in sample or secret",
        ));
    }
    if data.children().all(|it| it.path == "sample") {
        builder.warn(
            &data.folder.join("secret"),
            "it holds no case, so only the samples are judged",
        );
    }
    let is_for_domjudge = is_for_domjudge
        && data
            .family()
            .iter()
            .all(|it| it.keys.words(|it| it.grading.as_ref()) != ["custom"]);
    let Scores {
        subtasks,
        full_scores,
    } = scores(&data, &metadata, &jury, is_for_domjudge, &mut builder)?;
    if let Some(unused) = jury
        .grader
        .as_ref()
        .filter(|_| builder.method.programs().next().is_none())
    {
        builder.warn(unused, "passed over, as no group says `grading: custom`");
    }
    let constants = builder.layer.build_rules.constants.clone();
    let nothing = Points::default();
    let with_points = subtasks.iter().filter(|it| it.points != nothing);
    let with_points: FxHashSet<usize> = with_points
        .flat_map(|it| it.cases.iter().copied())
        .collect();
    for (index, (case, full_score)) in cases.into_iter().zip(full_scores).enumerate() {
        let is_all_or_nothing = full_score == nothing && with_points.contains(&index);
        let mut particulars = particulars(root, &case, full_score, &metadata, &jury, &constants)?;
        particulars.rules.forbids_score = is_all_or_nothing && metadata.version == Version::Current;
        let rule = jury
            .output_validator
            .is_none()
            .then(|| token_rule(&particulars.checker_arguments));
        let rule = rule
            .transpose()
            .map_err(|cause| Error::invalid(&case.input, cause))?;
        let answer = case.input.with_extension("ans");
        builder.case_compared_by(
            rule.map(Comparison::Tokens),
            case.input,
            answer,
            particulars,
        );
    }
    let is_graded = matches!(builder.method, ScoringMethod::Groups { .. }) && !is_for_domjudge;
    builder.task.examples = expectations::examples(
        root,
        &submitted,
        &metadata,
        (&builder.task.entries, &subtasks),
        is_graded,
        &mut builder.warnings,
    )?;
    builder.task.invalid_inputs = invalid_inputs(root, &metadata, &jury, &mut builder.warnings)?;
    builder.finish_task(builder.folder_name(), subtasks)?;
    Ok(Some(builder.finish(match metadata.version {
        _ if is_for_domjudge => {
            "an ICPC package, judged as on DOMjudge since it has that judge's file or tags"
        }
        Version::Legacy | Version::Draft => "an ICPC package, judged as on Kattis",
        Version::Current => "an ICPC package, judged as the format of 2025 has it",
    })))
}

/// The file that makes `root` a package, if it is one.
fn main_file(root: &Path) -> Option<PathBuf> {
    let has = |name: &&str| root.join(name).symlink_metadata().is_ok();
    let has_cases = CASE_FOLDERS
        .iter()
        .any(|name| root.join("data").join(name).is_dir());
    let name = [PROBLEM_FILE, DOMJUDGE_FILE, TIME_FILE]
        .into_iter()
        .find(has)?;
    (has_cases && (name != TIME_FILE || !has(&SETTINGS_FILE))).then(|| root.join(name))
}

fn use_jury(jury: &Jury, metadata: &Metadata, builder: &mut PackageBuilder) -> Result<(), Error> {
    let program = |path: &PathBuf| JuryProgram::new(path, Protocol::Icpc);
    for path in &jury.input_validators {
        // It runs among its own files.
        builder.layer.validators.push(JuryProgram {
            files: listed(path)?,
            ..program(path)
        });
    }
    match jury.output_validator.as_ref().map(program) {
        interactor if metadata.is_interactive => builder.layer.interactor = interactor,
        checker => builder.layer.checker = checker,
    }
    Ok(())
}

/// Also tells `builder` how the score is worked out, and what the validator's scores mean.
fn scores(
    data: &DataGroup,
    metadata: &Metadata,
    jury: &Jury,
    is_for_domjudge: bool,
    builder: &mut PackageBuilder,
) -> Result<Scores, Error> {
    if metadata.is_scored && metadata.version != Version::Legacy && !grading::is_used(data) {
        return scoring::read(data);
    }
    if let Some(group) = scoring::first_use(data) {
        builder.warn(&group.folder, "its max_score or score_aggregation is passed over; they need `type: scoring` and `problem_format_version: 2025-09`, and no legacy keys for grading");
    }
    if !metadata.is_scored {
        grading::ensure_all_must_pass(data)?;
        return Ok(Scores::pass_fail(data.cases().len()));
    }
    let has_scores = (metadata.allows_scores || is_for_domjudge) && jury.output_validator.is_some();
    builder.use_scale(match has_scores {
        _ if is_for_domjudge => PointScale::Domjudge,
        true => PointScale::Kattis {
            is_required: metadata.version == Version::Legacy,
        },
        false => PointScale::KattisUnscored,
    });
    let root = TreeReader {
        grader: jury.grader.as_deref(),
        is_for_domjudge,
        has_scores,
    }
    .read(data)?;
    let flat = grading::read(data, has_scores)
        .ok()
        .filter(|_| !is_for_domjudge);
    let fits_subtasks = flat.is_some();
    let scores = flat.unwrap_or_else(|| {
        let mut scores = Scores { subtasks: shown_groups(&root), ..Scores::pass_fail(data.cases().len()) };
        // Where one case makes a group's score, the group's range tells how much of the case a score is.
        for (group, graded) in data.family().into_iter().zip(root.family()) {
            let is_decisive = matches!(graded.grader, GroupGrader::Standard(it) | GroupGrader::Domjudge(it) if it.total != Total::Sum || graded.items.len() == 1);
            let top = top_of(group.keys.own.as_ref().and_then(|it| it.range.as_ref())).filter(|_| is_decisive && has_scores);
            graded.own_cases().for_each(|case| scores.full_scores[case] = top.clone().unwrap_or_default());
        }
        scores
    });
    builder.method = ScoringMethod::Groups {
        root: Arc::new(root),
        fits_subtasks,
    };
    Ok(scores)
}

fn particulars(
    root: &Path,
    case: &DataCase,
    full_score: Points,
    metadata: &Metadata,
    jury: &Jury,
    constants: &Constants,
) -> Result<Particulars, Error> {
    let filled = |words: Vec<String>| {
        words
            .iter()
            .map(|it| constants.fill(it))
            .collect::<Vec<_>>()
    };
    let nothing = Loose::Nothing;
    let for_outputs = case.keys.output_arguments().unwrap_or(&nothing);
    let for_outputs = match (&jury.output_validator, for_outputs) {
        (Some(validator), _) => arguments_for(validator, for_outputs),
        (None, Loose::Map(_)) => {
            return Err(Error::unsupported(
                &case.input,
                "a map of flags with the default output validator",
            ));
        }
        (None, _) => for_outputs.words(),
    };
    let (for_inputs, arguments) = (
        case.keys.input_arguments().unwrap_or(&nothing),
        case.keys.words(|it| it.args.as_ref()),
    );
    let files = listed(&case.input.with_extension("files"))?;
    for file in &files {
        ensure_inside(root, file)?;
        if file.is_dir() {
            return Err(Error::unsupported(
                file,
                "a folder among the files of a case",
            ));
        }
    }
    Ok(Particulars {
        checker_arguments: filled([metadata.flags.clone(), for_outputs].concat()),
        validator_arguments: jury
            .input_validators
            .iter()
            .map(|it| filled([arguments_for(it, for_inputs), arguments.clone()].concat()))
            .collect(),
        full_score: jury.output_validator.is_some().then_some(full_score),
        rules: CaseRules {
            answer_is_a_hint: !case.input.starts_with(root.join("data/sample"))
                || case.input.with_extension("out").exists(),
            arguments: filled(arguments),
            ..CaseRules::default()
        },
        files,
        ..Particulars::default()
    })
}

/// The inputs that have to be refused by the validators that can be run, with no special arguments.
fn invalid_inputs(
    root: &Path,
    metadata: &Metadata,
    jury: &Jury,
    warnings: &mut Vec<Warning>,
) -> Result<Vec<PathBuf>, Error> {
    for folder in ["invalid_output", "valid_output"].map(|name| root.join("data").join(name)) {
        if folder.is_dir() {
            warnings.push(Warning::new(
                &folder,
                "passed over, as outputs are not tried on the output validator",
            ));
        }
    }
    let mut inputs = Vec::new();
    let (_, cases) = groups::read(
        root,
        metadata.version,
        &["invalid_input", "invalid_inputs"],
        warnings,
    )?;
    for case in cases {
        let has_arguments = case
            .keys
            .input_arguments()
            .is_some_and(|it| matches!(it, Loose::Map(_)) || !it.words().is_empty());
        if jury.is_incomplete {
            warnings.push(Warning::new(
                &case.input,
                "passed over, as is a validator that may refuse it",
            ));
        } else if has_arguments {
            warnings.push(Warning::new(
                &case.input,
                "passed over, as it has arguments for the validators",
            ));
        } else {
            inputs.push(case.input);
        }
    }
    Ok(inputs)
}
