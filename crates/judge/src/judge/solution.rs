//! Runs a solution on one case, and says what its ending means.

use std::env;
use std::io::{self, Read};
use std::time::Duration;

use super::Judge;
use super::test::Test;
use super::verdict::{Ruling, Verdict};
use super::workplace::Workplace;
use crate::compile::Executable;
use crate::error::{Error, ErrorKind};
use crate::exec::{Invocation, Limit, Limits, Status, Termination, system, tight_system_limit};
use crate::files::Data;
use crate::interrupt;
use crate::settings::CaseSettings;
use crate::text::shown;
use crate::value::{Mebibytes, Seconds};

/// How much of the end of standard error a detail quotes, in characters.
const QUOTED_STDERR: usize = 300;

/// How much more time and memory a program with sanitizers gets, besides 256 MiB for freed blocks.
const SANITIZED_FACTOR: u32 = 4;

const USUAL_OUTPUT_LIMIT: Mebibytes = Mebibytes(64);

/// One run of a solution.
pub(super) struct Attempt {
    pub(super) termination: Termination,
    /// Why its output does not count, if it does not.
    pub(super) rejection: Option<Ruling>,
    /// What it read, if that was not the case itself but the input of a later pass.
    pub(super) later_input: Option<Data>,
    /// What to add to a failure's detail, if it seems to have used the wrong kind of output.
    pub(super) hint: Option<String>,
}

/// In bytes. `answer_size` is that of the stored answer, or 0.
pub(super) fn output_limit(settings: &CaseSettings, answer_size: u64) -> u64 {
    let usual = USUAL_OUTPUT_LIMIT.bytes().max(2 * answer_size);
    settings.output_limit.map_or(usual, Mebibytes::bytes)
}

pub(super) fn solution_limits(
    solution: &Executable,
    settings: &CaseSettings,
    answer_size: u64,
) -> Limits {
    let rule = settings.build.rules.of_language(solution.language_name());
    let [time, memory] = [
        rule.and_then(|it| it.time_percent),
        rule.and_then(|it| it.memory_percent),
    ]
    .map(|it| it.unwrap_or(100));
    let memory = Mebibytes((settings.memory_limit.0.saturating_mul(memory) / 100).max(1));
    let (cpu, output) = (
        settings.time_limit.0 * time / 100,
        output_limit(settings, answer_size),
    );
    let (cpu, memory) = match settings.build.sanitizes {
        true => (
            cpu * SANITIZED_FACTOR,
            Mebibytes(
                memory
                    .0
                    .saturating_mul(SANITIZED_FACTOR)
                    .saturating_add(256),
            ),
        ),
        false => (cpu, memory),
    };
    Limits::new(cpu, cpu * 2 + Duration::from_secs(1), memory, output)
}

impl Judge {
    /// Runs `solution` and gives its output to `take`, which need not read it all.
    pub(super) fn attempt<T>(
        &self,
        solution: &Executable,
        test: &Test,
        limits: Limits,
        take: impl FnOnce(&mut dyn Read) -> io::Result<T>,
    ) -> Result<(Attempt, T), Error> {
        let io = &test.settings.io;
        let run = || {
            let place = self.workplace(solution, test, io)?;
            let invocation = invocation(solution, limits, &place, test.settings);
            let stdin = if io.input.is_some() {
                &Data::EMPTY
            } else {
                &test.input
            };
            let mut process = self.runner.start(&invocation, stdin)?;
            let Some(name) = &io.output else {
                let taken = take(&mut process)?;
                let termination = process.wait()?;
                let attempt =
                    self.conclude(solution, termination, limits, &place, test.settings)?;
                return Ok((attempt, taken));
            };
            let termination = process.wait()?;
            let mut attempt =
                self.conclude(solution, termination, limits, &place, test.settings)?;
            if let Some(folder) = place.path().filter(|_| attempt.rejection.is_none()) {
                crate::exec::restore_line_ends(&folder.join(name))?;
            }
            let file = place.open(name)?.filter(|_| attempt.rejection.is_none());
            let taken = match file {
                Some(file) => {
                    let mut start = Vec::new();
                    (&file)
                        .take(crate::exec::EXCERPT as u64)
                        .read_to_end(&mut start)?;
                    let taken = take(&mut start.as_slice().chain(file))?;
                    attempt.termination.stdout = start;
                    taken
                }
                None => {
                    let none_written =
                        Ruling::new(Verdict::WrongAnswer, format!("it wrote no file {name}"));
                    attempt.rejection.get_or_insert(none_written);
                    take(&mut io::empty())?
                }
            };
            Ok((attempt, taken))
        };
        run().map_err(|cause| failed_to_run(solution, cause))
    }

    pub(super) fn conclude(
        &self,
        solution: &Executable,
        termination: Termination,
        limits: Limits,
        place: &Workplace,
        settings: &CaseSettings,
    ) -> io::Result<Attempt> {
        let io = &settings.io;
        if settings.build.sanitizes {
            self.warn(format!("with sanitizers, solutions get {SANITIZED_FACTOR} times the limits on time and memory, and 256 MiB more"));
        }
        if let Some(cap) = termination.usage.stack_cap {
            self.warn(format!(
                "{}, below the memory limit, and cannot be raised",
                stack_cap(cap)
            ));
        }
        if termination.usage.is_by_clock {
            self.warn(
                "this system does not count a program's CPU time, so times are by the clock"
                    .to_owned(),
            );
        }
        if termination.usage.memory_kb.is_none() {
            self.warn("this system does not tell a program's peak memory, so none is given, and a short peak may pass the limit unseen".to_owned());
        }
        let mut rejection = rejection(solution, &termination, limits);
        let has_exited = !matches!(termination.usage.status, Status::Killed(_));
        rejection.take_if(|it| {
            it.verdict == Verdict::RuntimeError && has_exited && settings.ignores_exit_code
        });
        if let Some(ruling) = &mut rejection
            && let Some(fault) = self.machine_fault(solution, &termination, limits, place, settings)
        {
            *ruling = Ruling::new(
                Verdict::Error,
                format!(
                    "{fault}, so this {} may not be the program's own doing: {}",
                    ruling.verdict, ruling.detail
                ),
            );
        }
        if let Some(folder) = place
            .folder
            .as_ref()
            .filter(|_| io.output.is_some() || rejection.is_some())
        {
            folder.ensure_room()?;
        }
        let hint = match (&io.output, termination.stdout.is_empty()) {
            (None, true) => place.written_output().map(|name| {
                format!(
                    "it printed nothing but wrote {name}; for file I/O give --io {}",
                    &name[..name.len() - ".out".len()]
                )
            }),
            (Some(name), _) if place.open(name)?.is_none() => match place.written_output() {
                Some(other) => Some(format!("it wrote {other}")),
                None => (!termination.stdout.is_empty())
                    .then(|| "it printed to standard output instead".to_owned()),
            },
            _ => None,
        };
        Ok(Attempt {
            termination,
            rejection,
            later_input: None,
            hint,
        })
    }

    /// What about this machine could have made a right program fail as this one has.
    fn machine_fault(
        &self,
        solution: &Executable,
        termination: &Termination,
        limits: Limits,
        place: &Workplace,
        settings: &CaseSettings,
    ) -> Option<String> {
        let may_write = limits.files.unwrap_or(limits.output);
        match termination.usage.exceeded {
            // These are measured, and no fault of the machine's adds to them.
            Some(Limit::Cpu | Limit::Memory | Limit::Output) => None,
            Some(Limit::Wall | Limit::Files) => tight_system_limit(may_write),
            None => tight_system_limit(may_write)
                .or_else(|| {
                    Some(
                        place
                            .folder
                            .as_ref()?
                            .ensure_room_for(may_write)
                            .err()?
                            .to_string(),
                    )
                })
                .or_else(|| {
                    self.builder
                        .runtime_fault(solution, limits, &settings.build)
                }),
        }
    }
}

/// The error for a program that could not be run to its end.
pub(super) fn failed_to_run(program: &Executable, cause: io::Error) -> Error {
    use io::ErrorKind::{ConnectionAborted, FileTooLarge, NotFound, QuotaExceeded, StorageFull};
    let kind = match cause.kind() {
        StorageFull | QuotaExceeded | FileTooLarge => {
            let action = format!("write the files for {} in", shown(&program.path));
            return Error::cannot(ErrorKind::Write, &action, &env::temp_dir(), cause);
        }
        // Its launcher was killed, or its interpreter is absent.
        ConnectionAborted | NotFound => ErrorKind::Program,
        _ if system::is_no_program(&cause) => ErrorKind::Program,
        io::ErrorKind::PermissionDenied
            if program.words().is_none() && tight_system_limit(0).is_none() =>
        {
            let cause = format!(
                "{cause}; if the disk of {} is mounted noexec, set TMPDIR to another",
                shown(&env::temp_dir())
            );
            return Error::cannot(ErrorKind::System, "start", &program.path, cause);
        }
        _ if interrupt::is_requested() => ErrorKind::Interrupted,
        _ => ErrorKind::System,
    };
    let limit = tight_system_limit(0).filter(|_| kind == ErrorKind::System);
    Error::cannot(
        kind,
        "start",
        &program.path,
        limit.map_or(cause.to_string(), |limit| format!("{cause}; {limit}")),
    )
}

pub(super) fn invocation(
    solution: &Executable,
    limits: Limits,
    place: &Workplace,
    settings: &CaseSettings,
) -> Invocation {
    let is_bounded = solution.words().is_none() || settings.io.output.is_some();
    let files = limits
        .files
        .filter(|_| is_bounded)
        .map(|limit| limit + place.given);
    let mut invocation = solution.invocation(Limits { files, ..limits }, place.path());
    invocation
        .command
        .extend(settings.rules.arguments.iter().map(Into::into));
    invocation
}

/// The limits come first, because breaking one ends in a signal that would pass for a crash.
fn rejection(solution: &Executable, termination: &Termination, limits: Limits) -> Option<Ruling> {
    let usage = termination.usage;
    if let Some(limit) = usage.exceeded {
        let verdict = match limit {
            Limit::Output | Limit::Files => Verdict::OutputLimit,
            Limit::Memory => Verdict::MemoryLimit,
            Limit::Cpu | Limit::Wall => Verdict::TimeLimit,
        };
        return Some(Ruling::new(verdict, broken_limit(limit, limits)));
    }
    if usage.status == Status::SUCCESS {
        return None;
    }
    if let Some(shortage) = solution.lack_of_memory(termination, limits.memory_in_mebibytes()) {
        return Some(Ruling::new(Verdict::MemoryLimit, shortage));
    }
    let cap = usage
        .stack_cap
        .filter(|_| usage.status == Status::SEGMENTATION_FAULT);
    let cap = cap.map_or(String::new(), |cap| format!(" ({})", stack_cap(cap)));
    Some(Ruling::new(
        Verdict::RuntimeError,
        match solution.exception(termination) {
            Some(exception) => format!("{}{cap}; {exception}", usage.status),
            None if usage.status == Status::SEGMENTATION_FAULT && solution.could_be_sanitized() => {
                format!("{}{cap}; --sanitize finds the line", usage.status)
            }
            None => format!("{}{cap}{}", usage.status, end_of_stderr(termination)),
        },
    ))
}

pub(super) fn broken_limit(limit: Limit, limits: Limits) -> String {
    let output = Mebibytes(limits.output.div_ceil(1 << 20) as u32);
    match limit {
        Limit::Output => format!("printed more than the limit of {output}"),
        Limit::Files => {
            format!("wrote more to files than the limit of {output}, or too many of them")
        }
        Limit::Memory => format!(
            "resident memory passed the limit of {}",
            limits.memory_in_mebibytes()
        ),
        Limit::Cpu => format!("CPU time passed the limit of {}", Seconds(limits.cpu)),
        Limit::Wall => format!("wall time passed the limit of {}", Seconds(limits.wall)),
    }
}

/// The last line of standard error, to follow a detail.
pub(super) fn end_of_stderr(termination: &Termination) -> String {
    let text = Executable::stderr_of(termination);
    let last = text.lines().map(str::trim).rfind(|line| !line.is_empty());
    last.map_or(String::new(), |line| {
        format!(
            "; standard error ends: {}",
            crate::text::cut(line, QUOTED_STDERR)
        )
    })
}

fn stack_cap(bytes: u64) -> String {
    format!(
        "the hard limit on the stack (ulimit -Hs) is {} KiB",
        bytes >> 10
    )
}
