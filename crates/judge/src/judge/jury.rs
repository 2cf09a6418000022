//! Calls the problem's own programs, such as the checker and the generator.

use std::ffi::OsString;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Judge;
use super::answer::StoredAnswer;
use super::protocol::{self, Feedback, LEMON_FILES};
use super::solution::{broken_limit, end_of_stderr, failed_to_run};
use super::test::Test;
use super::verdict::{Ruling, Verdict};
use crate::compile::{Executable, Source};
use crate::error::{Error, ErrorKind};
use crate::exec::system::link;
use crate::exec::{Invocation, Limits, Status, Termination};
use crate::files::{Data, WorkFolder, folder_of};
use crate::parallel::locked;
use crate::settings::{CaseSettings, CheckerFile, JuryProgram, PointScale, Protocol};
use crate::text::shown;
use crate::value::Mebibytes;

pub const JURY_MEMORY: Mebibytes = Mebibytes(2048);
pub const JURY_OUTPUT: Mebibytes = Mebibytes(4096);

/// One run of one of the problem's programs, in a folder of its own.
pub(super) struct Call<'a> {
    role: &'static str,
    executable: Arc<Executable>,
    settings: &'a CaseSettings,
    pub(super) folder: Arc<WorkFolder>,
    pub(super) invocation: Invocation,
}

impl Call<'_> {
    pub(super) fn word(&mut self, word: impl Into<OsString>) {
        self.invocation.command.push(word.into());
    }

    /// Adds the path of a file that holds `data`, and lets the program read it.
    pub(super) fn file(&mut self, name: &str, data: &Data) -> Result<(), Error> {
        let path = data
            .to_file(self.folder.join(name))
            .map_err(|cause| self.failed(cause))?;
        if let Some(confinement) = self
            .invocation
            .confinement
            .as_mut()
            .filter(|_| data.bytes().is_none())
        {
            confinement.given.push(path.clone().into());
        }
        self.word(path);
        Ok(())
    }

    /// Lets the program find `files` in its working folder.
    pub(super) fn offer(&mut self, files: &[PathBuf]) -> Result<(), Error> {
        let here = self
            .invocation
            .folder
            .as_ref()
            .map_or(self.folder.path(), AsRef::as_ref)
            .to_owned();
        for file in files {
            let real = dunce::canonicalize(file).map_err(Error::reading(file))?;
            // An earlier pass may have had it.
            let _ = link(&real, &here.join(file.file_name().unwrap_or_default()));
            self.invocation
                .confinement
                .iter_mut()
                .for_each(|it| it.given.push(real.clone().into()));
        }
        Ok(())
    }

    /// Puts `data` into the working folder, for a program that is told no path.
    fn put(&self, name: &str, data: &Data) -> Result<(), Error> {
        let written =
            fs::File::create(self.folder.join(name)).and_then(|mut file| data.write_to(&mut file));
        written.map_err(|cause| self.failed(cause))
    }

    pub(super) fn failed(&self, cause: io::Error) -> Error {
        failed_to_run(&self.executable, cause)
    }

    /// The exit code, or else how the program failed to get as far as one.
    pub(super) fn exit_code(&self, ended: &Termination) -> Result<i32, String> {
        match (ended.usage.exceeded, ended.usage.status) {
            (Some(limit), _) => Err(format!(
                "was stopped: {}",
                broken_limit(limit, self.invocation.limits)
            )),
            (None, Status::Exited(code)) if !Executable::threw(ended) => Ok(code),
            (None, status) => Err(format!("crashed: {status}{}", end_of_stderr(ended))),
        }
    }

    fn stdout_of(ended: &Termination) -> String {
        String::from_utf8_lossy(ended.stdout.trim_ascii()).into_owned()
    }

    /// Standard error, or standard output if that is empty.
    pub(super) fn message_of(ended: &Termination) -> String {
        Some(Executable::stderr_of(ended))
            .filter(|it| !it.is_empty())
            .unwrap_or_else(|| Self::stdout_of(ended))
    }

    /// A failure of the program itself is the verdict `ERROR`.
    pub(super) fn ruling(
        &self,
        program: &JuryProgram,
        ended: &Termination,
        stdout: String,
    ) -> Result<Ruling, Error> {
        let ruling = self.exit_code(ended).and_then(|code| {
            let full_score = self.settings.full_score.as_ref();
            let feedback = Feedback {
                code,
                stdout,
                stderr: Executable::stderr_of(ended),
                folder: self.folder.path(),
                full_score,
                forbids_score: self.settings.rules.forbids_score,
            };
            feedback.ruling(program)
        });
        ruling.or_else(|failure| {
            self.folder
                .ensure_room()
                .map_err(|cause| self.failed(cause))?;
            Ok(Ruling::new(Verdict::Error, self.blame(&failure)))
        })
    }

    pub(super) fn blame(&self, failure: &str) -> String {
        format!(
            "the {} {} {failure}",
            self.role,
            shown(&self.executable.path)
        )
    }
}

impl Judge {
    /// A run of the checker or the interactor on `test`. All passes of a case share one folder.
    pub(super) fn call_decider<'a>(
        &self,
        role: &'static str,
        program: &JuryProgram,
        test: &Test<'a>,
    ) -> Result<Call<'a>, Error> {
        let pass = test.pass.as_ref();
        let mut call = self.call_in(
            pass.map(|it| Arc::clone(&it.folder)),
            role,
            &program.source,
            test.settings,
        )?;
        call.offer(&program.files)?;
        let number = pass
            .filter(|_| program.scale == PointScale::Hydro)
            .map(|it| format!("HYDRO_MULTI_PASS={}", it.number).into());
        call.invocation.environment.extend(number);
        Ok(call)
    }

    pub(super) fn call<'a>(
        &self,
        role: &'static str,
        source: &Source,
        settings: &'a CaseSettings,
    ) -> Result<Call<'a>, Error> {
        self.call_in(None, role, source, settings)
    }

    fn call_in<'a>(
        &self,
        folder: Option<Arc<WorkFolder>>,
        role: &'static str,
        source: &Source,
        settings: &'a CaseSettings,
    ) -> Result<Call<'a>, Error> {
        let executable = self.own_program(role, source, &settings.build.for_jury())?;
        let folder = folder.map_or_else(|| self.scratch.folder().map(Arc::new), Ok);
        let folder = folder.map_err(|cause| failed_to_run(&executable, cause))?;
        let time = settings.jury_time_limit.0;
        let limits = Limits::new(time, time, JURY_MEMORY, JURY_OUTPUT.bytes());
        let invocation = executable.invocation(limits, Some(folder.path()));
        Ok(Call {
            role,
            executable,
            settings,
            folder,
            invocation,
        })
    }

    /// A text that changes with anything that could change what `program` rules.
    pub(super) fn describe(
        &self,
        role: &str,
        program: &JuryProgram,
        settings: &CaseSettings,
    ) -> Result<String, Error> {
        let built = self.own_program(role, &program.source, &settings.build.for_jury())?;
        let JuryProgram {
            source: _,
            protocol,
            arguments,
            scale,
            files,
        } = program;
        Ok(format!(
            "{:?}",
            (built.digest, protocol, arguments, scale, contents(files))
        ))
    }

    pub(super) fn finish(&self, call: &Call, input: &Data) -> Result<Termination, Error> {
        let ended = self
            .runner
            .start(&call.invocation, input)
            .and_then(|process| process.wait());
        ended.map_err(|cause| call.failed(cause))
    }

    /// The checker's ruling on `output`.
    pub(super) fn check(
        &self,
        checker: &JuryProgram,
        test: &Test,
        answer: Option<&StoredAnswer>,
        output: &Data,
    ) -> Result<Ruling, Error> {
        self.probe_checker(checker, test, answer)?;
        self.run_checker(checker, test, answer, output)
    }

    /// Tries each checker once on an empty output, and on a garbled answer. One that is written for another judge may leave
    /// its ruling in a file and exit with 0, which cannot otherwise be told from accepting.
    pub(super) fn probe_checker(
        &self,
        checker: &JuryProgram,
        test: &Test,
        answer: Option<&StoredAnswer>,
    ) -> Result<(), Error> {
        let Some(probed) = &self.probed_checkers else {
            return Ok(());
        };
        let is_new = !test.settings.needs_no_answer()
            && answer.is_some_and(|answer| !answer.is_blank())
            && locked(probed).insert(checker.source.clone());
        if !is_new {
            return Ok(());
        }
        let shift = |&byte: &u8| match byte {
            b'9' => b'1',
            b'z' => b'a',
            b'Z' => b'A',
            _ => byte + u8::from(byte.is_ascii_alphanumeric()),
        };
        let saved = answer
            .and_then(|it| it.saved.bytes())
            .filter(|it| it.iter().any(u8::is_ascii_alphanumeric));
        let garbled = saved.map(|it| {
            (
                Data::Bytes(it.iter().map(shift).collect()),
                "the answer with every digit and letter changed",
            )
        });
        for (output, what) in [(Data::EMPTY, "an empty output")]
            .into_iter()
            .chain(garbled)
        {
            if self.run_checker(checker, test, answer, &output)?.passed() {
                let name = shown(&checker.source.path);
                self.warn(format!("the checker {name} accepts {what}, so it may accept every output; if it is written for another judge, name its --protocol"));
                break;
            }
        }
        Ok(())
    }

    fn run_checker(
        &self,
        checker: &JuryProgram,
        test: &Test,
        answer: Option<&StoredAnswer>,
        output: &Data,
    ) -> Result<Ruling, Error> {
        let mut call = self.call_decider("checker", checker, test)?;
        let answer = self
            .answer_file(answer)
            .map_err(|cause| call.failed(cause))?;
        let (protocol, nothing) = (checker.protocol, Data::EMPTY);
        for file in protocol.checker_arguments() {
            match file {
                CheckerFile::Input => call.file("input", &test.input),
                CheckerFile::Answer => call.file("answer", &answer),
                CheckerFile::Output => call.file("output", output),
            }?;
        }
        if protocol == Protocol::Syzoj {
            call.put("input", &test.input)?;
            call.put("answer", &answer)?;
            call.put("user_out", output)?;
            call.put("code", &nothing)?;
        } else if protocol == Protocol::Icpc {
            call.word(call.folder.join(""));
        } else if protocol == Protocol::Lemon {
            call.word(protocol::lemon_full_score(test.settings.full_score.as_ref()).to_string());
            for name in LEMON_FILES {
                call.word(call.folder.join(name));
            }
        }
        checker.arguments.iter().for_each(|word| call.word(word));
        let ended = self.finish(
            &call,
            if protocol == Protocol::Icpc {
                output
            } else {
                &nothing
            },
        )?;
        call.ruling(checker, &ended, Call::stdout_of(&ended))
    }

    /// The answer as it counts, whichever way it was saved.
    pub fn answer_file(&self, answer: Option<&StoredAnswer>) -> io::Result<Data> {
        answer.map_or(Ok(Data::EMPTY), |answer| {
            Data::collect(answer.open()?, &self.scratch)
        })
    }

    /// The case that `generator` prints for `arguments`. It finds `folders` in its working folder, which is
    /// then named as the one that holds them, since a generator may tell its task by that.
    pub fn generate(
        &self,
        generator: &Source,
        arguments: &[String],
        folders: &[PathBuf],
        settings: &CaseSettings,
    ) -> Result<Data, Error> {
        let mut call = self.call("generator", generator, settings)?;
        let home = folders
            .first()
            .and_then(|it| dunce::canonicalize(folder_of(it)).ok());
        if let Some(name) = home.as_deref().and_then(Path::file_name) {
            let named = call.folder.join(name);
            fs::create_dir(&named).map_err(|cause| call.failed(cause))?;
            call.invocation.folder = Some(named.into());
        }
        call.offer(folders)?;
        arguments.iter().for_each(|word| call.word(word));
        let run = || {
            let mut process = self.runner.start(&call.invocation, &Data::EMPTY)?;
            Ok((self.keep(&mut process)?, process.wait()?))
        };
        let (case, ended) = run().map_err(|cause| call.failed(cause))?;
        let failure = match call.exit_code(&ended) {
            Ok(0) => return Ok(case),
            Ok(_) => format!("failed: {}{}", ended.usage.status, end_of_stderr(&ended)),
            Err(failure) => failure,
        };
        let given = if arguments.is_empty() {
            "no arguments".to_owned()
        } else {
            arguments.join(" ")
        };
        Err(Error::new(
            ErrorKind::Program,
            format!("given {given}, {}", call.blame(&failure)),
        ))
    }

    /// Takes all of an output, in memory or in a file by its size.
    pub(super) fn keep(&self, output: impl Read) -> io::Result<Data> {
        Data::collect(output, &self.scratch)
    }
}

/// A text that changes with the names and the contents of `files`.
pub fn contents(files: &[PathBuf]) -> String {
    let digests = files
        .iter()
        .map(|it| (it.file_name(), Data::File(it.clone()).digest().ok()));
    format!("{:?}", digests.collect::<Vec<_>>())
}
