//! Adds the cases that plans make to those that were found.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::sets::is_package;
use crate::error::{Error, Warning};
use crate::files::{folder_of, read_start};
use crate::folder::{Layout, SettingsFiles};
use crate::problem::{CaseFile, Content, Draft, Entry, PlannedCase};
use crate::settings::{
    LARGEST_SETTINGS, LOCK_FILE, Layer, Layers, Method, Origin, Plan, SETTINGS_FILE,
};
use crate::sorting::SharedSort;
use crate::text::{natural, shown};

/// The folders that were searched for cases, as paths from the root.
fn searched_folders(draft: &Draft, layout: &Layout) -> impl Iterator<Item = PathBuf> {
    let real_root = dunce::canonicalize(layout.root()).unwrap_or_default();
    let folders = draft.footprint.folders.iter();
    folders.filter_map(move |it| Some(layout.root().join(it.strip_prefix(&real_root).ok()?)))
}

/// The plans in the root, above it and below it.
fn plans(
    draft: &Draft,
    layout: &Layout,
    files: &mut SettingsFiles,
) -> Result<Vec<Arc<Plan>>, Error> {
    // Other settings files in folders without cases are none of this run's business.
    let may_have_plan = |folder: &PathBuf| {
        let file = folder.join(SETTINGS_FILE);
        file.is_file()
            && read_start(&file, LARGEST_SETTINGS)
                .is_ok_and(|it| memchr::memmem::find(&it, b"plan").is_some())
    };
    let mut plans = Vec::new();
    for folder in searched_folders(draft, layout)
        .filter(may_have_plan)
        .chain([layout.root().to_owned()])
    {
        plans.extend(
            files
                .of(&folder)?
                .iter()
                .filter_map(|layer| layer.plan.clone()),
        );
    }
    plans.order_by(|a, b| a.folder.cmp(&b.folder));
    plans.dedup_by(|a, b| a.folder == b.folder);
    Ok(plans)
}

/// Whether a plan puts cases into the root of `layout`, which does not exist yet.
pub(super) fn is_planned(layout: &Layout) -> Result<bool, Error> {
    let layers = SettingsFiles::of_root(layout)?;
    let mut plans = layers.iter().filter_map(|layer| layer.plan.as_ref());
    Ok(plans.any(|plan| {
        plan.entries
            .iter()
            .any(|it| plan.folder.join(&it.files(1)[0]).starts_with(layout.root()))
    }))
}

/// Otherwise a plan that is lost would take its cases with it unseen.
fn ensure_no_lock_lacks_its_plan(
    plans: &[Arc<Plan>],
    draft: &Draft,
    layout: &Layout,
    files: &mut SettingsFiles,
) -> Result<(), Error> {
    if draft.settings().any(|it| it.package_file().is_some()) {
        return Ok(());
    }
    let layers = files.of(layout.root())?;
    let above = layers.iter().filter_map(|layer| match &layer.origin {
        Origin::SettingsFile(file) => Some(layout.absolute(folder_of(file))),
        _ => None,
    });
    let own = layout
        .problem_folders()
        .map(|it| layout.absolute(it.as_ref()));
    for folder in above.chain(own).chain(searched_folders(draft, layout)) {
        let lock = folder.join(LOCK_FILE);
        if lock.metadata().is_ok_and(|it| it.len() > 0)
            && plans.iter().all(|it| it.folder != folder)
            && !is_package(&folder)
        {
            let cause = format!(
                "it pins cases, but no {SETTINGS_FILE} beside it has a plan; if that is meant, delete it"
            );
            return Err(Error::invalid(layout.short(&lock), cause));
        }
    }
    Ok(())
}

/// Gives each planned case within `layout` an entry, whether or not its files exist.
pub(super) fn add_cases(
    draft: &mut Draft,
    layout: &Layout,
    files: &mut SettingsFiles,
) -> Result<(), Error> {
    let plans = plans(draft, layout, files)?;
    ensure_no_lock_lacks_its_plan(&plans, draft, layout, files)?;
    let mut planned = Vec::new();
    for plan in plans {
        for (series, entry) in plan.entries.iter().enumerate() {
            // A command with no argument takes `cases` for the whole problem.
            if layout.root() == plan.folder.join("cases") && !entry.files(1)[0].starts_with("cases")
            {
                let cause = format!(
                    "the plan's entry {} lies outside cases/, so it is skipped; to include it, give this file's folder as CASES",
                    entry.name
                );
                draft.warnings.push(Warning::new(&plan.file, cause));
            }
            let paths = |number| (number, entry.files(number).map(|it| plan.folder.join(it)));
            let held = (1..=entry.count)
                .map(paths)
                .filter(|(_, [case, _])| layout.holds(case));
            planned.extend(held.map(|(number, paths)| PlannedCase {
                plan: Arc::clone(&plan),
                series,
                number,
                index: 0,
                group: 0,
                paths: paths.map(|it| layout.short(&it).to_owned()),
            }));
        }
    }
    let Some(first) = planned.first() else {
        return Ok(());
    };
    if draft.settings().any(|it| it.package_file().is_some()) {
        return Err(Error::unsupported(
            &first.plan.file,
            "a plan within another judge's package",
        ));
    }
    let mut taken = FxHashSet::default();
    for case in &planned {
        if !case
            .paths
            .iter()
            .all(|it| taken.insert(layout.absolute(it)))
        {
            return Err(case.blame(Error::invalid(case.path(), "another plan makes it too")));
        }
    }
    let is_planned = |path: &Path| taken.contains(&layout.absolute(path));
    draft.warnings.retain(|it| !is_planned(it.path()));
    let task = &mut draft.tasks[0];
    let mut other_answers = FxHashMap::default();
    task.entries.retain(|entry| match entry.file() {
        Ok(file) if is_planned(&file.path()) => {
            let others: Vec<_> = file.answers().filter(|it| !is_planned(it)).collect();
            other_answers.insert(entry.name.clone(), others);
            false
        }
        Ok(_) => true,
        Err(error) => !is_planned(error.path()),
    });

    let name_of = |case: &PlannedCase| {
        let path = layout.absolute(case.path());
        let parts = path.strip_prefix(layout.root()).unwrap_or(&path).iter();
        parts
            .map(|it| shown(it.as_ref()))
            .collect::<Vec<_>>()
            .join("/")
    };
    for series in planned.chunk_by_mut(|a, b| Arc::ptr_eq(&a.plan, &b.plan) && a.series == b.series)
    {
        let folder = folder_of(series[0].path());
        let mut own = Layer::new(Origin::SettingsFile(series[0].plan.file.clone()));
        if let Method::Puzzle { choice, .. } = &series[0].entry().method {
            own.puzzle = Some(choice.clone());
        }
        let is_alike =
            |settings: &Layers| settings.get(|it| it.puzzle.as_ref()) == own.puzzle.as_ref();
        let known = task
            .groups
            .iter()
            .position(|it| it.folder.path == folder && is_alike(&it.settings));
        let group = known.unwrap_or_else(|| task.add_group(folder, folder, own.into()));
        for case in series {
            let name = name_of(case);
            if let Some(other) = other_answers.get(&name).and_then(|it| it.first()) {
                return Err(case.blame(Error::invalid(
                    other,
                    "it is a second answer to a planned case, whose own lies beside it",
                )));
            }
            case.group = group;
            let content = Content::Case(CaseFile::at(case.path(), case.paths[1].clone(), group));
            task.entries.push(Entry { name, content });
        }
    }
    natural::sort(&mut task.entries, |it| it.name.as_bytes());
    let indexes: FxHashMap<&str, usize> = task
        .entries
        .iter()
        .map(|it| it.name.as_str())
        .zip(0..)
        .collect();
    for case in &mut planned {
        case.index = indexes[name_of(case).as_str()];
    }
    task.planned = planned;
    Ok(())
}
