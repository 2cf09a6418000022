//! Names each setting of a problem that an upload has no place for.

use super::Format;
use super::upload::Upload;
use crate::compile::BuildSettings;
use crate::files::opening;
use crate::settings::{CaseSettings, PointScale, ScoringMethod};

pub(super) fn warnings(format: Format, upload: &Upload) -> Vec<String> {
    let any =
        |has: &dyn Fn(&CaseSettings) -> bool| upload.cases.iter().any(|case| has(case.settings));
    let is_foreign_scale = |scale| match scale {
        PointScale::Usual => false,
        PointScale::Hydro => format != Format::Hydro,
        PointScale::Kattis { .. } | PointScale::KattisUnscored => format != Format::Icpc,
        _ => true,
    };
    let has_needs = upload.subtasks.iter().any(|it| !it.needs.is_empty());
    let (is_flat, build) = (format != Format::Icpc, upload.task.build_settings());
    let chooses_compilers = build
        .rules
        .languages
        .iter()
        .any(|it| !it.standards.is_empty() || it.time_percent.is_some());
    let is_own_method = |method: &ScoringMethod| match method {
        ScoringMethod::Lemon => has_needs,
        ScoringMethod::Groups { .. } => true,
        _ => false,
    };
    let settings = [
        ("`std`", build.standard.is_some()),
        (
            "the macro ONLINE_JUDGE, which a solution of the problem uses,",
            format == Format::Hydro
                && !build.rules.lacks_macro
                && upload
                    .task
                    .examples
                    .iter()
                    .any(|it| opening(&it.source.path).contains("ONLINE_JUDGE")),
        ),
        ("`sanitize`", build.sanitizes),
        (
            "`validator-args`",
            is_flat
                && upload
                    .task
                    .promises
                    .iter()
                    .any(|it| !it.validator_arguments.is_empty()),
        ),
        (
            "`solved-by`",
            upload
                .task
                .promises
                .iter()
                .any(|it| !it.solved_by.is_empty()),
        ),
        (
            "`compile-time-limit`",
            build.time_limit != BuildSettings::default().time_limit && !build.rules.prefers_pypy,
        ),
        ("`files`", any(&|it| !it.files.is_empty())),
        ("`ignore-exit-code`", any(&|it| it.ignores_exit_code)),
        (
            "the validator",
            is_flat && any(&|it| !it.validators.is_empty()),
        ),
        ("each solution", is_flat && !upload.task.examples.is_empty()),
        (
            "each argument of the solution",
            any(&|it| !it.rules.arguments.is_empty()),
        ),
        (
            "the package's choice of standards and of limits for each language",
            chooses_compilers,
        ),
        (
            "the scale of the checker's points on the package's own judge",
            any(&|it| it.jury().any(|it| is_foreign_scale(it.scale)))
                && !upload.subtasks.is_empty(),
        ),
        (
            "what the package's own judge gives a solution that fails in part",
            upload
                .task
                .scorings
                .iter()
                .any(|it| is_own_method(&it.method)),
        ),
    ];
    let settings = settings
        .into_iter()
        .filter(|&(_, is_set)| is_set)
        .map(|(name, _)| name.to_owned());
    let languages = build
        .languages
        .names()
        .map(|name| format!("[language.{name}]"));
    languages
        .chain(settings)
        .map(|name| format!("{name} is left out of the upload"))
        .collect()
}
