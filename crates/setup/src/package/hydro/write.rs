//! Writes Hydro's test data: numbered cases, the checker and `config.yaml`.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::grader;
use crate::archive::ZipEntry;
use crate::error::Error;
use crate::files::Data;
use crate::package::flat::{Site, entry, exactly, milliseconds};
use crate::package::paths::name_of;
use crate::package::stock;
use crate::package::upload::Upload;
use crate::package::yaml::quoted;
use crate::settings::{
    CaseSettings, Comparison, FileIo, JuryProgram, Protocol, Rule, Subtask, TokenRule,
};
use crate::text::shown;
use crate::value::Points;

/// What a Hydro site accepts unless its judge is set up otherwise.
const MOST_PASSES: u16 = 20;
const MOST_CASES: usize = 100;
const MOST_MEBIBYTES: u32 = 512;
const MOST_MILLISECONDS: u128 = 60_000;

struct HydroWriter<'a> {
    upload: &'a Upload<'a>,
    /// The first case's, whose limits are the problem's.
    settings: &'a CaseSettings,
    site: Site,
    lines: Vec<String>,
    programs: Vec<ZipEntry>,
}

pub(in crate::package) fn write(upload: &Upload) -> Result<(Vec<ZipEntry>, Vec<String>), Error> {
    let mut site = Site::new("Hydro");
    let settings = site.common_settings(upload)?;
    let mut writer = HydroWriter {
        upload,
        settings,
        site,
        lines: Vec::new(),
        programs: Vec::new(),
    };
    writer.problem()?;
    writer.jury()?;
    writer.subtasks()?;
    let HydroWriter {
        site,
        lines,
        programs,
        ..
    } = writer;
    let mut entries = vec![entry("config.yaml", (lines.join("\n") + "\n").into())];
    entries.extend(programs);
    for (index, number) in (0..upload.cases.len()).zip(1..) {
        let [input, answer] = upload.files(index);
        entries.extend([
            entry(format!("{number}.in"), input),
            entry(format!("{number}.out"), answer),
        ]);
    }
    Ok((entries, site.warnings))
}

impl HydroWriter<'_> {
    fn set(&mut self, key: &str, value: &str) {
        self.lines.push(format!("{key}: {value}"));
    }

    fn problem(&mut self) -> Result<(), Error> {
        let settings = self.settings;
        self.set(
            "type",
            match &settings.interactor {
                Some(_) => "interactive",
                None if settings.is_output_only => "submit_answer",
                None => "default",
            },
        );
        self.kind_of_task()?;
        self.set("time", &format!("{}ms", milliseconds(settings)));
        self.set("memory", &format!("{}m", settings.memory_limit.0));
        if self
            .upload
            .cases
            .iter()
            .any(|it| it.settings.memory_limit.0 > MOST_MEBIBYTES)
        {
            self.site.warnings.push(format!("by default Hydro gives a run at most {MOST_MEBIBYTES} MiB; raise memoryMax on the site"));
        }
        if let Some(io) =
            Some(&settings.io).filter(|io| io.uses_files() && !settings.is_output_only)
        {
            let name = io
                .input
                .as_deref()
                .and_then(|input| input.strip_suffix(".in"));
            let name = name.filter(|name| FileIo::named(name) == *io);
            let name = name.ok_or_else(|| {
                self.site
                    .cannot_hold("file I/O other than NAME.in with NAME.out")
            })?;
            self.set("filename", &quoted(name));
        }
        Ok(())
    }

    fn kind_of_task(&mut self) -> Result<(), Error> {
        let settings = self.settings;
        if settings.is_output_only {
            self.set("subType", "multi");
            self.set("filename", "'#.out'");
            self.site.warnings.push(
                "on Hydro the outputs are named 1.out, 2.out and so on, in the order of the cases"
                    .to_owned(),
            );
        }
        if settings.passes > MOST_PASSES {
            return Err(self
                .site
                .cannot_hold(format!("more than {MOST_PASSES} passes")));
        } else if settings.passes > 1 {
            let decides_again =
                |it: &JuryProgram| matches!(it.protocol, Protocol::Testlib | Protocol::Icpc);
            if !settings.jury().all(decides_again) {
                return Err(self
                    .site
                    .cannot_hold("several passes with a checker of this protocol"));
            }
            let warning =
                "of the checker's files, Hydro keeps only state.txt from one pass to the next";
            self.site.warnings.push(warning.to_owned());
            self.set("multi_pass", &settings.passes.to_string());
        }
        if let Some(grader) = &settings.build.grader {
            let (files, languages) = grader::files(grader, &mut self.site)?;
            let names: Vec<String> = files.iter().map(|it| quoted(&it.name)).collect();
            self.set("user_extra_files", &format!("[{}]", names.join(", ")));
            if !languages.is_empty() {
                self.set("langs", &format!("[{}]", languages.join(", ")));
            }
            self.programs.extend(files);
        }
        let statement = ["md", "pdf"].into_iter().find_map(|kind| {
            Some((
                format!("problem.{kind}"),
                self.upload.statement_in(&[kind])?,
            ))
        });
        match statement {
            Some((name, path)) => {
                self.site.warnings.push(format!("the statement is kept as {name}, but Hydro shows it only once it is put on the problem's page"));
                self.programs.push(entry(name, Data::File(path.clone())));
            }
            None if self.upload.statement.is_empty() => {}
            None => self.site.warnings.push(
                "the statement is left out, since Hydro takes only Markdown and PDF".to_owned(),
            ),
        }
        Ok(())
    }

    fn jury(&mut self) -> Result<(), Error> {
        let settings = self.settings;
        if let Some(interactor) = &settings.interactor {
            if interactor.protocol != Protocol::Testlib {
                return Err(self
                    .site
                    .cannot_hold("an interactor that does not follow testlib's protocol"));
            }
            let warning =
                "Hydro accepts a run only if the interactor's standard error starts with `ok `";
            self.site.warnings.push(warning.to_owned());
            return self.program("interactor", interactor);
        }
        if let Some(checker) = &settings.checker {
            let (word, warning) = match checker.protocol {
                Protocol::Testlib => (
                    "testlib",
                    "Hydro accepts an output only if the checker's standard error starts with `ok `, and rounds partial scores down",
                ),
                Protocol::Lemon => (
                    "lemon",
                    "Hydro tells the checker the points of each case, so partial scores may be rounded otherwise",
                ),
                Protocol::Cms => {
                    return Err(self.site.cannot_hold("a checker with the cms protocol"));
                }
                Protocol::Hustoj | Protocol::Qduoj | Protocol::Syzoj => {
                    self.set("checker_type", &checker.protocol.name());
                    return self.program("checker", checker);
                }
                Protocol::Icpc => (
                    "kattis",
                    "Hydro gives an accepted output all its points, and names the feedback folder with no final slash",
                ),
            };
            self.set("checker_type", word);
            self.site.warnings.push(warning.to_owned());
            return self.program("checker", checker);
        }
        let checker = match settings.comparison {
            Comparison::EveryLine => {
                self.set("checker_type", "strict");
                return Ok(());
            }
            // Hydro's own comparison would count such a line, where gridjudge's does not.
            Comparison::Lines | Comparison::TrimmedLines
                if settings.comparison != Comparison::Lines
                    || !self.has_answer_ending_in_spaces() =>
            {
                self.set("checker_type", "default");
                return Ok(());
            }
            Comparison::Tokens(rule) if rule == TokenRule::default() => "wcmp",
            other => {
                self.programs
                    .push(entry("checker.cc", stock::checker_source(other)?.into()));
                "checker.cc"
            }
        };
        self.set("checker_type", "testlib");
        self.set("checker", checker);
        Ok(())
    }

    /// Whether a line of only spaces is among the blank lines at the end of some answer.
    fn has_answer_ending_in_spaces(&self) -> bool {
        const LOOKED_AT: u64 = 4096;
        let ends_so = |path: PathBuf| -> io::Result<bool> {
            let (mut file, mut end) = (File::open(path)?, Vec::new());
            file.seek(SeekFrom::Start(
                file.metadata()?.len().saturating_sub(LOOKED_AT),
            ))?;
            file.read_to_end(&mut end)?;
            let blank = end[end.trim_ascii_end().len()..].iter();
            Ok(blank
                .skip_while(|&&it| it != b'\n')
                .any(|it| b" \t".contains(it)))
        };
        let mut answers = self.upload.cases.iter().flat_map(|it| it.file.answers());
        answers.any(|path| ends_so(path).unwrap_or(false))
    }

    /// Adds the checker or the interactor. Hydro takes its language from its extension.
    fn program(&mut self, role: &str, program: &JuryProgram) -> Result<(), Error> {
        let mut files = (self.upload.files_of)(&program.source)?.into_iter();
        let (main, bytes) = files.next().unwrap_or_default();
        let extension = shown(Path::new(main.extension().unwrap_or_default())).to_lowercase();
        let name = match extension.as_str() {
            "cc" | "cpp" | "cxx" | "c++" => format!("{role}.cc"),
            "c" | "pas" | "py" | "rs" | "go" | "js" => format!("{role}.{extension}"),
            _ => {
                return Err(self.site.cannot_hold(format!(
                    "the {role} {}, for its language",
                    shown(&program.source.path)
                )));
            }
        };
        let mut extras = Vec::new();
        for (path, bytes) in files {
            let extra = shown(&path);
            if !FileIo::is_file_name(&extra) || extra == name {
                return Err(self.site.cannot_hold(format!(
                    "{extra}: the {role} may have other files only directly beside it"
                )));
            }
            extras.push(quoted(&extra));
            self.programs.push(entry(extra, Data::Bytes(bytes)));
        }
        for path in &program.files {
            let extra = name_of(path);
            if !extras.contains(&quoted(&extra)) {
                extras.push(quoted(&extra));
                self.programs.push(entry(extra, Data::File(path.clone())));
            }
        }
        self.set(role, &name);
        self.programs.push(entry(name, Data::Bytes(bytes)));
        if !extras.is_empty() {
            self.set("judge_extra_files", &format!("[{}]", extras.join(", ")));
        }
        Ok(())
    }

    fn subtasks(&mut self) -> Result<(), Error> {
        let subtasks = self.site.subtasks(self.upload)?;
        let total: Points = subtasks.iter().map(|subtask| &subtask.points).sum();
        self.lines.push("subtasks:".to_owned());
        for (subtask, id) in subtasks.iter().zip(1..) {
            let is_worthless = subtask.points == Points::default();
            if is_worthless && total < Points::whole(100) {
                let what = format!(
                    "subtask {} with 0 points, since Hydro would give it what is left of 100",
                    subtask.name
                );
                return Err(self.site.cannot_hold(what));
            }
            let score = exactly(&subtask.points, 6);
            let score = score.ok_or_else(|| {
                self.site.cannot_hold(format!(
                    "the points of subtask {}, which are no decimal",
                    subtask.name
                ))
            })?;
            // Hydro would not run the cases of a `min` subtask that has nothing to lose.
            let rule = if is_worthless {
                "sum"
            } else {
                self.site.rule(subtask)?
            };
            self.lines.push(format!(
                "  - id: {id}\n    score: {score}\n    type: {rule}"
            ));
            if !subtask.needs.is_empty() {
                let ids: Vec<String> = subtask
                    .needs
                    .iter()
                    .map(|index| (index + 1).to_string())
                    .collect();
                self.set("    if", &format!("[{}]", ids.join(", ")));
            }
            self.cases(subtask)?;
        }
        let runs = || subtasks.iter().flat_map(|subtask| &subtask.cases);
        let time: u128 = runs()
            .map(|&case| milliseconds(self.upload.cases[case].settings))
            .sum();
        if runs().count() > MOST_CASES || time > MOST_MILLISECONDS {
            let seconds = MOST_MILLISECONDS / 1000;
            self.site.warnings.push(format!(
                "by default Hydro judges at most {MOST_CASES} cases with {seconds} s in all; raise testcases_max and total_time_limit on the site"
            ));
        }
        Ok(())
    }

    fn cases(&mut self, subtask: &Subtask) -> Result<(), Error> {
        let score = self.score_of_each(subtask)?;
        self.lines.push("    cases:".to_owned());
        for &index in &subtask.cases {
            let (number, settings) = (index + 1, self.upload.cases[index].settings);
            self.lines.push(format!(
                "      - input: {number}.in\n        output: {number}.out"
            ));
            if settings.is_output_only {
                self.set("        id", &number.to_string());
            }
            if let Some(score) = &score {
                self.set("        score", score);
            }
            if settings.time_limit != self.settings.time_limit {
                self.set("        time", &format!("{}ms", milliseconds(settings)));
            }
            if settings.memory_limit != self.settings.memory_limit {
                self.set("        memory", &format!("{}m", settings.memory_limit.0));
            }
        }
        Ok(())
    }

    /// The score to write for each case, where Hydro's sharing in whole points would be uneven.
    fn score_of_each(&mut self, subtask: &Subtask) -> Result<Option<String>, Error> {
        let each = subtask.points.divided_among(subtask.cases.len());
        if subtask.rule != Rule::Sum || exactly(&each, 0).is_some() {
            return Ok(None);
        }
        let score = exactly(&each, 2);
        if score.is_none() {
            let what = format!(
                "subtask {}, whose points are not whole and cannot be shared equally",
                subtask.name
            );
            exactly(&subtask.points, 0).ok_or_else(|| self.site.cannot_hold(what))?;
            self.site.warn_of_uneven(subtask);
        }
        Ok(score)
    }
}
