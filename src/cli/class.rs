//! The commands that write a folder of marks: `mark`, `merge` and `verify`.

use std::path::{Path, PathBuf};

use gridjudge::Launcher;
use gridjudge::batch::{self, Marked};
use gridjudge::report::MarksFolder;
use gridjudge_commands::arguments::{Mark, Merge, Verify};

use super::Passed;
use super::console::Stream;
use super::progress::Bar;

pub(super) fn mark(args: &Mark, launcher: &Launcher) -> Passed {
    let usual = args.shard.map_or("marks".to_owned(), |shard| {
        format!("marks-{}-of-{}", shard.number(), shard.total())
    });
    let out = args.out.clone().unwrap_or(PathBuf::from(usual));
    let folder = MarksFolder::claim(&out)?;
    let mut options = args.folder.mark_options(launcher);
    (options.shard, options.hides_cases, options.out) =
        (args.shard, args.hide_cases, Some(out.clone()));
    (options.roster, options.column, options.adjustments) = (
        args.roster.clone(),
        args.column.clone(),
        args.adjust.clone(),
    );
    (options.reruns, options.takes_latest) = (args.rerun, args.latest);
    (options.compares_sources, options.templates) = (args.similar, args.template.clone());
    let named = |names: &Vec<String>| names.iter().filter(|it| !it.is_empty()).cloned().collect();
    options.flags.tasks = args.tasks.as_ref().map(named);
    let marked = batch::mark(&args.cases, &args.submissions, &options, &Bar::of("runs"))?;
    Stream::explain(&marked.conclusions, args.verbose);
    finish(&marked, &folder, &out, args.bom)
}

pub(super) fn merge(args: &Merge) -> Passed {
    let folder = MarksFolder::claim(&args.out)?;
    finish(&batch::merge(&args.shards)?, &folder, &args.out, args.bom)
}

fn finish(marked: &Marked, folder: &MarksFolder, out: &Path, bom: bool) -> Passed {
    let replaced = folder.replace(marked, bom)?;
    // All warnings are printed, since no file lists them and each may be about someone's marks.
    Stream::Err.print(
        Stream::Err
            .terminal()
            .verbose(true)
            .warnings(&marked.warnings),
    )?;
    Stream::Out.print(Stream::Out.terminal().marked_after(marked, &replaced, out))?;
    Ok(marked.passed())
}

pub(super) fn verify(args: &Verify, launcher: &Launcher) -> Passed {
    let batch = args.folder.open(&args.cases, launcher)?.rerun(args.rerun);
    let folder = args.out.as_deref().map(MarksFolder::claim).transpose()?;
    let verified = batch.verify(
        args.submissions.as_deref(),
        folder.is_some(),
        &Bar::of("runs"),
    )?;
    Stream::explain(&verified.conclusions, args.verbose);
    if let (Some(folder), Some(marks)) = (folder, &verified.marks) {
        let backup = folder.replace(marks, args.bom)?.backup;
        Stream::warn(
            &backup.map(|it| format!("the earlier results are saved in {}", it.display())),
        );
    }
    Stream::Out.print(
        Stream::Out
            .terminal()
            .verbose(args.verbose)
            .verified(&verified),
    )?;
    super::ending(verified.passed(), &verified.unfinished)
}
