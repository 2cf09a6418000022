//! Joins the shards of a `mark`.

use std::fs;
use std::path::{Path, PathBuf};

use super::marks::{Marked, StudentMarks};
use crate::error::Error;
use crate::folder::SHARD_FILE;
use crate::sorting::SharedSort;
use crate::text::shown;

/// The marks that one run would have given, from the folders that its shards wrote.
///
/// # Errors
///
/// If a shard is missing, repeated, unfinished, damaged or from other data.
pub fn merge(folders: &[PathBuf]) -> Result<Marked, Error> {
    let mut shards = folders
        .iter()
        .map(|folder| Ok((folder, read(folder)?)))
        .collect::<Result<Vec<_>, Error>>()?;
    let stamp = |marked: &Marked| marked.shard.clone().unwrap_or_default();
    let (first_folder, first) = shards
        .first()
        .map(|(folder, it)| (shown(folder), stamp(it)))
        .ok_or_else(|| Error::refused("no shards to merge"))?;
    shards.order_by_key(|(_, marked)| stamp(marked).number);
    let mut previous: Option<(usize, &Path)> = None;
    for (folder, marked) in &shards {
        let own = stamp(marked);
        let refusal = match previous.replace((own.number, folder)) {
            _ if own.fingerprint != first.fingerprint => {
                format!("its cases, settings or submissions are not those of {first_folder}")
            }
            _ if own.total != first.total => format!(
                "it is one of {} shards, but {first_folder} is one of {}",
                own.total, first.total
            ),
            _ if marked.is_partial => "this shard was interrupted; run it again".to_owned(),
            Some((number, other)) if number == own.number => {
                format!("shard {number} is repeated: {} is the same", shown(other))
            }
            _ => continue,
        };
        return Err(Error::invalid(folder, refusal));
    }
    let is_there = |number: &usize| {
        shards
            .iter()
            .any(|(_, marked)| stamp(marked).number == *number)
    };
    if let Some(missing) = (1..=first.total).find(|number| !is_there(number)) {
        return Err(Error::refused(format!(
            "shard {missing} of {} is missing",
            first.total
        )));
    }

    let mut merged = Marked::default();
    let mut lists = Vec::new();
    for (_, shard) in shards {
        merged.hides_cases |= shard.hides_cases;
        for warning in shard.warnings {
            merged
                .warnings
                .extend(Some(warning).filter(|it| !merged.warnings.contains(it)));
        }
        lists.push(shard.students.into_iter());
        (merged.tasks, merged.roster) = (shard.tasks, shard.roster);
        merged.template = merged.template.or(shard.template);
    }
    // Shard K has every Nth student from the Kth on, so taking one from each in turn restores the order.
    merged.students = (0..lists.len())
        .cycle()
        .map_while(|index| lists[index].next())
        .collect();
    Ok(merged)
}

fn read(folder: &Path) -> Result<Marked, Error> {
    let file = folder.join(SHARD_FILE);
    if !file.is_file() {
        return Err(Error::invalid(
            folder,
            format!("it has no {SHARD_FILE}, so it is not what `mark --shard` wrote"),
        ));
    }
    let damaged = |cause: &dyn std::fmt::Display| {
        Error::invalid(&file, format!("damaged, or from another version: {cause}"))
    };
    let marked: Marked = serde_json::from_slice(&fs::read(&file).map_err(Error::reading(&file))?)
        .map_err(|cause| damaged(&cause))?;
    let fits = |marks: &StudentMarks| {
        let mut tasks = marks.tasks.iter().zip(&marked.tasks);
        marks.tasks.len() == marked.tasks.len()
            && tasks.all(|(marks, sheet)| {
                marks.runs.is_empty() || marks.runs.len() == sheet.cases.len()
            })
    };
    let is_numbered = marked
        .shard
        .as_ref()
        .is_some_and(|it| (1..=it.total).contains(&it.number));
    if is_numbered && marked.students.iter().all(fits) {
        Ok(marked)
    } else {
        Err(damaged(&"its parts do not fit together"))
    }
}
