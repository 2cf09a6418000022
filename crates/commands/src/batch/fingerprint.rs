//! A digest of what a class is marked on, by which `merge` tells shards that belong together.

use std::fmt::Debug;

use crate::class::{HandedIn, Student};
use crate::compile::{BuildSettings, Source};
use crate::files::Data;
use crate::judge::{Judge, ReadyTask};
use crate::settings::CaseSettings;

/// Equal for two runs on the same cases, settings and class, on whatever machines.
pub(super) fn fingerprint(judge: &Judge, tasks: &[ReadyTask], everyone: &[Student]) -> String {
    let mut hasher = blake3::Hasher::new();
    let mut add = |part: &dyn Debug| _ = hasher.update(format!("{part:?}").as_bytes());
    let content = |source: &Source, settings: &BuildSettings| {
        let files = judge.builder.files_of(source, settings).ok()?.into_iter();
        Some(
            files
                .map(|(name, bytes)| (name, blake3::hash(&bytes)))
                .collect::<Vec<_>>(),
        )
    };
    let describe = |settings: &CaseSettings| {
        let (options, languages) = (settings.options, &settings.build.languages);
        let jury = settings.jury().map(|it| {
            (
                content(&it.source, &settings.build),
                it.protocol,
                &it.arguments,
            )
        });
        let puzzle = (
            options.named_rules().map(|it| it.name()),
            options.answer,
            options.depth_limit,
        );
        // A limit that each machine derives for itself may differ by chance, and is left out.
        let time = (!settings.is_time_limit_derived).then_some(settings.time_limit);
        // These count only where they are set, so that shards of an earlier release still fit.
        let (files, build) = (
            settings
                .files
                .iter()
                .map(|it| Data::File(it.clone()).digest().ok()),
            &settings.build,
        );
        let optional = (
            files.collect::<Vec<_>>(),
            settings.ignores_exit_code,
            &build.standard,
            build.sanitizes,
        );
        let optional = if optional == (Vec::new(), false, &None, false) {
            String::new()
        } else {
            format!("{optional:?}")
        };
        let graders = build
            .grader
            .iter()
            .flat_map(|it| &it.files)
            .map(|it| (&it.name, Data::File(it.path.clone()).digest().ok()));
        let kind = (
            graders.collect::<Vec<_>>(),
            settings.is_output_only,
            settings.passes,
        );
        let optional = if kind == (Vec::new(), false, 1) {
            optional
        } else {
            format!("{optional}{kind:?}")
        };
        let limits = (time, settings.memory_limit, settings.output_limit);
        format!(
            "{:?}",
            (
                puzzle,
                limits,
                settings.comparison,
                &settings.io,
                languages,
                jury.collect::<Vec<_>>()
            )
        ) + &optional
    };
    for ready in tasks {
        let task = ready.task;
        let settings: Vec<String> = task
            .groups
            .iter()
            .map(|it| describe(&it.settings))
            .collect();
        add(&(&task.name, &ready.subtasks, task.entries.len()));
        for (entry, case) in ready.ready() {
            let answer = case.answer.as_ref().map(|it| it.saved.digest().ok());
            add(&(
                &entry.name,
                case.test.input.digest().ok(),
                answer,
                &settings[case.file.folder.group],
            ));
        }
    }
    for student in everyone {
        let handed_in = student.handed_in.iter().zip(tasks);
        let sources = handed_in.map(|(it, task)| content(it.program()?, &task.build_settings()));
        add(&(&student.name, sources.collect::<Vec<_>>()));
        for handed_in in &student.handed_in {
            if let HandedIn::Outputs { files, .. } = handed_in {
                files
                    .iter()
                    .for_each(|[name, path]| add(&(name, Data::File(path.clone()).digest().ok())));
            }
        }
    }
    hasher.finalize().to_string()
}
