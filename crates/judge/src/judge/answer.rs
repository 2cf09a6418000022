//! A case's answer, and the comparison of an output with it.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::Test;
use super::compare::{self, Difference};
use crate::error::CaseError;
use crate::exec::formats::starts_as_binary;
use crate::files::{Data, FileReader, is_binary};
use crate::problem::CaseFile;
use crate::puzzle::Mistake;
use crate::settings::Comparison;
use crate::text::shown;
use crate::text::{Forgiving, clean_answer};

/// An answer as it was saved, and what is forgiven about that.
pub struct StoredAnswer {
    pub saved: Data,
    form: AnswerForm,
    comparison: Comparison,
}

enum AnswerForm {
    /// It counts as it was saved.
    Plain,
    /// A puzzle's, without the comments and all else that people put around it.
    Cleaned(Vec<u8>),
    /// One of `any` that is too large to hold. It is forgiven as it is read.
    Streamed,
}

impl StoredAnswer {
    /// The answer that the case's answer files agree on, if it has any.
    pub fn of(
        file: &CaseFile,
        test: &Test,
        reader: &mut FileReader,
    ) -> Result<Option<Self>, CaseError> {
        let mut agreed: Option<(PathBuf, Self)> = None;
        for path in file.answers() {
            let Some(answer) = Self::read(&path, test, reader)? else {
                continue;
            };
            let Some((first, known)) = &agreed else {
                agreed = Some((path, answer));
                continue;
            };
            let difference = answer.open().and_then(|other| known.difference_from(other));
            if let Some(difference) = difference.map_err(|cause| CaseError::new(&path, cause))? {
                return Err(CaseError::new(
                    first,
                    format!("disagrees with {} in {difference}", shown(&path)),
                ));
            }
        }
        match agreed {
            Some((path, answer)) if answer.is_wrongly_empty(test)? => {
                Err(CaseError::new(&path, "the answer file is empty"))
            }
            agreed => Ok(agreed.map(|(_, answer)| answer)),
        }
    }

    /// `None` for a compiled program such as `a.out`, which is never an answer.
    pub fn read(
        path: &Path,
        test: &Test,
        reader: &mut FileReader,
    ) -> Result<Option<Self>, CaseError> {
        let saved = match test.case {
            Some(_) => reader.read(path).map(Data::Bytes),
            None => Data::of_file(path),
        };
        let saved = saved.map_err(|cause| CaseError::new(path, cause))?;
        if saved
            .bytes()
            .map_or_else(|| is_binary(path), starts_as_binary)
        {
            return Ok(None);
        }
        let mut answer = Self::new(saved, test);
        let is_number = |line: &[u8]| !line.is_empty() && line.iter().all(u8::is_ascii_digit);
        if let (Some(bytes), Some(case)) = (answer.saved.bytes(), &test.case)
            && answer.comparison != Comparison::Exact
            && !bytes.strip_suffix(b"\n").is_some_and(is_number)
        {
            let cleaned = clean_answer(bytes).map_err(|error| CaseError::in_text(path, error))?;
            if cleaned.as_bytes() == bytes || case.has_a_clean_answer() {
                answer.form = AnswerForm::Cleaned(cleaned.into_bytes());
            }
        }
        Ok(Some(answer))
    }

    /// The answer that a solution has just given.
    pub fn new(saved: Data, test: &Test) -> Self {
        let comparison = match test.settings.comparison {
            Comparison::AnyOrder
                if !test
                    .case
                    .as_ref()
                    .is_some_and(|case| case.answers_with_a_list()) =>
            {
                Comparison::Lines
            }
            comparison => comparison,
        };
        let form = match saved.bytes() {
            _ if comparison == Comparison::Exact => AnswerForm::Plain,
            Some(bytes) if Forgiving::leaves_alone(bytes) => AnswerForm::Plain,
            None => AnswerForm::Streamed,
            Some(bytes) => {
                let mut cleaned = Vec::with_capacity(bytes.len() + 1);
                Forgiving::new(bytes)
                    .read_to_end(&mut cleaned)
                    .expect("memory can always be read");
                AnswerForm::Cleaned(cleaned)
            }
        };
        Self {
            saved,
            form,
            comparison,
        }
    }

    /// Few answers of a puzzle are rightly empty, such as the transcript of a grid with no start.
    pub(crate) fn is_wrongly_empty(&self, test: &Test) -> Result<bool, CaseError> {
        let is_empty =
            test.case.is_some() && self.text().is_some_and(|text| text.trim_ascii().is_empty());
        Ok(is_empty && !test.built_in_answer()?.text.trim().is_empty())
    }

    /// Whether it holds nothing but white space, as far as its start tells.
    pub fn is_blank(&self) -> bool {
        self.start(64).trim_ascii().is_empty()
    }

    /// The answer, if it is in memory.
    pub fn text(&self) -> Option<&[u8]> {
        match &self.form {
            AnswerForm::Cleaned(text) => Some(text),
            AnswerForm::Plain | AnswerForm::Streamed => self.saved.bytes(),
        }
    }

    pub fn open(&self) -> io::Result<Box<dyn Read + '_>> {
        Ok(match &self.form {
            AnswerForm::Cleaned(text) => Box::new(&text[..]),
            AnswerForm::Plain => self.saved.open()?,
            AnswerForm::Streamed => Box::new(Forgiving::new(self.saved.open()?)),
        })
    }

    pub(super) fn start(&self, length: usize) -> Vec<u8> {
        let mut start = Vec::new();
        let _ = self
            .open()
            .and_then(|answer| answer.take(length as u64).read_to_end(&mut start));
        start
    }

    pub(super) fn first_line(&self) -> String {
        self.text().map_or_else(
            || compare::first_line(&self.start(1024)),
            compare::first_line,
        )
    }

    /// The first difference that counts. An output that equals the answer file byte for byte has none.
    pub fn difference_from_bytes(&self, output: &[u8]) -> io::Result<Option<Difference>> {
        match self.text() {
            _ if self.saved.bytes() == Some(output) => Ok(None),
            Some(text) => Ok(compare::between(self.comparison, text, output)),
            None => self.difference_from(output),
        }
    }

    /// As [`difference_from_bytes`](Self::difference_from_bytes), reading no more than it must.
    pub(super) fn difference_from(&self, mut output: impl Read) -> io::Result<Option<Difference>> {
        if let (Comparison::AnyOrder, Some(_)) = (self.comparison, self.text()) {
            let mut whole = Vec::new();
            output.read_to_end(&mut whole)?;
            return self.difference_from_bytes(&whole);
        }
        let mut output = RepeatWatcher {
            source: output,
            original: Some(self.saved.open()?),
            spare: Vec::new(),
        };
        let difference = compare::of_streams(self.comparison, self.open()?, &mut output)?;
        Ok(if difference.is_some() && output.repeats_to_the_end()? {
            None
        } else {
            difference
        })
    }

    /// The modelled mistakes whose output this answer rejects.
    pub fn catches(&self, test: &Test) -> Vec<Mistake> {
        let wrong = test.wrong_answers().iter();
        let rejected = wrong.filter(|wrong| {
            matches!(
                self.difference_from_bytes(wrong.answer.as_bytes()),
                Ok(Some(_))
            )
        });
        let mut mistakes: Vec<Mistake> = rejected.map(|wrong| wrong.mistake).collect();
        mistakes.dedup();
        mistakes
    }

    /// Under `any-shortest`, the ruling on moves that are not the answer's. The answer has to be a
    /// shortest solution itself.
    pub(super) fn replay(&self, output: &[u8], test: &Test) -> Option<Result<(), String>> {
        self.own_replay(test)?.ok()?;
        test.case.as_ref()?.replay(output)
    }

    /// Under `any-shortest`, the ruling on this answer's own moves.
    pub fn own_replay(&self, test: &Test) -> Option<Result<(), String>> {
        let case = test.case.as_ref();
        case.filter(|_| self.comparison == Comparison::AnyShortest)?
            .replay(self.text()?)
    }

    /// Whether the output has the lines of a puzzle's list, but in another order.
    pub(super) fn is_reordered_in(&self, output: &[u8], test: &Test) -> bool {
        let is_list = test
            .case
            .as_ref()
            .is_some_and(|case| case.answers_with_a_list());
        is_list
            && self.text().is_some_and(|text| {
                compare::between(Comparison::AnyOrder, text, output).is_none()
                    && compare::between(Comparison::Lines, text, output).is_some()
            })
    }
}

/// Passes a stream on, and watches whether it repeats `original`.
struct RepeatWatcher<'a, R> {
    source: R,
    /// `None` once the two differ.
    original: Option<Box<dyn Read + 'a>>,
    spare: Vec<u8>,
}

impl<R: Read> RepeatWatcher<'_, R> {
    fn repeats_to_the_end(&mut self) -> io::Result<bool> {
        let mut buffer = vec![0; 1 << 16];
        while self.original.is_some() && self.read(&mut buffer)? > 0 {}
        self.original
            .as_mut()
            .map_or(Ok(false), |original| Ok(original.read(&mut buffer)? == 0))
    }
}

impl<R: Read> Read for RepeatWatcher<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        if let Some(original) = &mut self.original {
            self.spare.resize(count.max(self.spare.len()), 0);
            let copy = &mut self.spare[..count];
            if original.read_exact(copy).is_err() || *copy != buffer[..count] {
                self.original = None;
            }
        }
        Ok(count)
    }
}
