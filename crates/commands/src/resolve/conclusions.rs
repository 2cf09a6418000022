//! Puts into words what was decided about the cases' settings, and why.

use rustc_hash::FxHashMap;

use crate::problem::{Conclusion, Draft, Topic};
use crate::settings::{CaseKind, CaseSettings, KindReason, Layer, Layers};
use crate::sorting::SharedSort;
use crate::text::shown;

/// The cases that one conclusion holds for.
#[derive(Clone, Copy)]
struct Scope<'a> {
    first: &'a str,
    count: usize,
}

/// `settings` are those of the groups of `draft`, in order. Where the cases differ, a conclusion
/// says which ones it is about.
pub(super) fn about_settings(draft: &Draft, settings: &[CaseSettings]) -> Vec<Conclusion> {
    let mut found: Vec<(Conclusion, Scope)> = Vec::new();
    let mut places: FxHashMap<(Topic, String), usize> = FxHashMap::default();
    for ((layers, settings), scope) in draft.settings().zip(settings).zip(scopes(draft)) {
        let Some(scope) = scope else { continue };
        for (topic, text) in about_group(layers, settings) {
            let place = *places.entry((topic, text.clone())).or_insert(found.len());
            match found.get_mut(place) {
                Some((_, known)) => known.count += scope.count,
                None => found.push((Conclusion::new(topic, text), scope)),
            }
        }
    }
    found.order_by_key(|(conclusion, _)| conclusion.topic);
    let (mut conclusions, cases) = (Vec::new(), draft.all_cases().count());
    for alike in found.chunk_by(|a, b| a.0.topic == b.0.topic) {
        conclusions.extend(alike.iter().map(|(conclusion, Scope { first, count })| {
            let scope = match count - 1 {
                _ if alike.len() == 1 || *count == cases => String::new(),
                0 => format!(" (for {first})"),
                more => format!(" (for {first} and {more} more)"),
            };
            Conclusion::new(conclusion.topic, conclusion.text.clone() + &scope)
        }));
    }
    conclusions
}

/// The cases of each group, if it has any.
fn scopes(draft: &Draft) -> impl Iterator<Item = Option<Scope<'_>>> {
    draft.tasks.iter().flat_map(|task| {
        let mut scopes = vec![None; task.groups.len()];
        for case in task.cases() {
            let empty = Scope {
                first: case.name,
                count: 0,
            };
            scopes[case.file.folder.group].get_or_insert(empty).count += 1;
        }
        scopes
    })
}

fn about_group(layers: &Layers, settings: &CaseSettings) -> Vec<(Topic, String)> {
    let origin = |has_key: fn(&Layer) -> bool| {
        layers
            .origin(has_key)
            .map_or("the default".to_owned(), ToString::to_string)
    };
    let jury = [
        (
            &settings.interactor,
            "the interactor ",
            origin(|it| it.interactor.is_some()),
        ),
        (&settings.checker, "", origin(|it| it.checker.is_some())),
    ];
    let jury = jury.into_iter().filter_map(|(program, role, origin)| {
        let program = program.as_ref()?;
        let (name, protocol) = (shown(&program.source.path), program.protocol.name());
        Some(format!(
            "{role}{name} with the protocol {protocol}, {origin}"
        ))
    });
    let jury = jury.collect::<Vec<_>>().join("; ");
    let (comparison, checker) = match layers.get(|it| it.stock_checker.as_ref()) {
        _ if !jury.is_empty() => ("none, since a program decides".to_owned(), jury),
        stock => {
            let why = origin(|it| {
                it.compare.is_some() || it.tolerance.is_some() || it.own_comparison.is_some()
            });
            let checker = stock.map_or("none is named".to_owned(), |name| {
                format!("testlib's {name}, which is built in")
            });
            (format!("{}, {why}", settings.comparison), checker)
        }
    };
    let mut conclusions = vec![
        (
            Topic::Puzzle,
            about_kind(settings, &origin(|it| it.puzzle.is_some())),
        ),
        (
            Topic::TimeLimit,
            format!(
                "{}, {}",
                settings.time_limit,
                origin(|it| it.time_limit.is_some())
            ),
        ),
        (
            Topic::MemoryLimit,
            format!(
                "{}, {}",
                settings.memory_limit,
                origin(|it| it.memory_limit.is_some())
            ),
        ),
        (Topic::Comparison, comparison),
        (Topic::Checker, checker),
    ];
    let graders = settings
        .build
        .grader
        .iter()
        .flat_map(|it| &it.files)
        .map(|it| shown(&it.path));
    let graders = graders.collect::<Vec<_>>().join(", ");
    let rules = settings.build.rules.to_string();
    let ways = [
        settings
            .is_output_only
            .then(|| format!("outputs only, {}", origin(|it| it.output_only.is_some()))),
        (settings.passes > 1).then(|| {
            format!(
                "up to {} passes, {}",
                settings.passes,
                origin(|it| it.passes.is_some())
            )
        }),
        (!graders.is_empty())
            .then(|| format!("built with {graders}, {}", origin(|it| it.grader.is_some()))),
        (!rules.is_empty()).then(|| format!("{rules}, as the package's judge has it")),
    ];
    conclusions.extend(ways.into_iter().flatten().map(|it| (Topic::Solutions, it)));
    conclusions
}

fn about_kind(settings: &CaseSettings, origin: &str) -> String {
    let reason = match settings.kind_reason {
        KindReason::Named => {
            let name = settings
                .options
                .named_rules()
                .map_or("any", |rules| rules.name());
            return format!("{name}, {origin}");
        }
        KindReason::Unexamined => "no puzzle and no solution is named",
        KindReason::HasJury => "there is a checker or an interactor",
        KindReason::InPackage => "the package names no puzzle",
        KindReason::Unreadable => "most cases are valid for no built-in puzzle",
        KindReason::Distinctive => "hardly any other problem has boards like these",
        KindReason::Confirmed => "the stored answers are those of the built-in solver",
        KindReason::Contradicted => "most stored answers contradict the built-in solver",
        KindReason::Unconfirmed => "no stored answers show that the cases are a built-in puzzle's",
    };
    match settings.kind {
        CaseKind::Any => format!("any, since {reason}"),
        CaseKind::Puzzle
            if !matches!(
                settings.kind_reason,
                KindReason::Distinctive | KindReason::Confirmed | KindReason::Unexamined
            ) =>
        {
            format!("tried on each case, as no solution is named, though {reason}")
        }
        CaseKind::Puzzle => format!("told from each case, since {reason}"),
    }
}
