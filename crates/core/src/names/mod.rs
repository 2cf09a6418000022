//! What a file's name says: whether it is a case or an answer, and which ones belong together.

pub mod words;

use std::ffi::{OsStr, OsString};
use std::path::Path;

use words::{is, may_be_data};

pub const SETTINGS_FILE: &str = "gridjudge.toml";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Case,
    Answer,
    /// A case or an answer if the words of its path pair it, and else as `Other`.
    Data,
    Settings,
    /// Passed over without a word.
    Clutter,
    /// Passed over, and counted.
    Other,
}

impl Role {
    pub fn of(name: &OsStr) -> Self {
        let (stem, extension) = split(name);
        if is_hidden(name) || (is(extension, &["txt"]) && is(stem, &["readme", "license"])) {
            Self::Clutter
        } else if PairKey::of_answer(name).is_some() {
            Self::Answer
        } else if is(extension, &["in", "inp", "txt", "csv", "tsv"])
            || is_number(name.as_encoded_bytes())
        {
            Self::Case
        } else if name == SETTINGS_FILE {
            Self::Settings
        } else if may_be_data(extension) {
            Self::Data
        } else {
            Self::Other
        }
    }
}

pub fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX"
}

/// Whether it is named as an archive of any format.
pub fn is_archive(name: &OsStr) -> bool {
    let extensions = [
        "zip", "kpp", "rar", "7z", "tar", "gz", "tgz", "bz2", "xz", "zst",
    ];
    is(split(name).1, &extensions)
}

pub fn is_csv(name: &OsStr) -> bool {
    is(split(name).1, &["csv"])
}

/// What a case's name and its answer's name have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PairKey<'a> {
    /// `NAME.in` and `NAME.out` or `NAME.ans`.
    Stem(&'a [u8]),
    /// `input7.txt` and `output7.txt`.
    Numbered(&'a [u8]),
    /// `07` and `07.a`.
    Polygon(&'a [u8]),
}

impl<'a> PairKey<'a> {
    pub fn of_answer(name: &'a OsStr) -> Option<Self> {
        match split(name) {
            (stem, extension) if is(extension, &["out", "ans"]) => Some(Self::Stem(stem)),
            (stem, extension) if is(extension, &["a"]) && is_number(stem) => {
                Some(Self::Polygon(stem))
            }
            _ => numbering(name, "output").map(Self::Numbered),
        }
    }

    pub fn of_case(name: &'a OsStr) -> impl Iterator<Item = Self> {
        let plain = match name.as_encoded_bytes() {
            digits if is_number(digits) => Self::Polygon(digits),
            _ => Self::Stem(split(name).0),
        };
        numbering(name, "input")
            .map(Self::Numbered)
            .into_iter()
            .chain([plain])
    }
}

/// `output7.txt` for `input7.txt`. A bare `input.txt` is just a `NAME.txt`.
pub fn numbered_answer(case: &OsStr) -> Option<String> {
    let number = numbering(case, "input").filter(|number| !number.is_empty())?;
    Some(format!("output{}.txt", number.escape_ascii()))
}

pub fn plain_answer(case: &OsStr) -> OsString {
    let extension = if is_number(case.as_encoded_bytes()) {
        "a"
    } else if split(case).1 == b"INP" {
        "OUT"
    } else {
        "out"
    };
    Path::new(case).with_extension(extension).into()
}

pub fn generated_name(number: u64) -> String {
    format!("case{number:03}.in")
}

/// 7 for `case007.in` or `case007.out`.
pub fn generated_number(name: &OsStr) -> Option<u64> {
    let digits =
        after(split(name).0, "case").filter(|digits| is_number(digits) && digits.len() < 19)?;
    let counts = matches!(Role::of(name), Role::Case | Role::Answer);
    str::from_utf8(digits).ok()?.parse().ok().filter(|_| counts)
}

/// The `7` of `input7.txt`, the `_7` of `input_7.txt`, or the nothing of `input.txt`.
fn numbering<'a>(name: &'a OsStr, prefix: &str) -> Option<&'a [u8]> {
    let (stem, extension) = split(name);
    let number = after(stem, prefix).filter(|_| is(extension, &["txt"]))?;
    number
        .iter()
        .all(|c| c.is_ascii_digit() || b"_-".contains(c))
        .then_some(number)
}

fn after<'a>(stem: &'a [u8], prefix: &str) -> Option<&'a [u8]> {
    let (start, rest) = stem.split_at_checked(prefix.len())?;
    is(start, &[prefix]).then_some(rest)
}

pub fn split(name: &OsStr) -> (&[u8], &[u8]) {
    let name = name.as_encoded_bytes();
    match name.iter().rposition(|&byte| byte == b'.') {
        Some(dot) => (&name[..dot], &name[dot + 1..]),
        None => (name, &[]),
    }
}

fn is_number(part: &[u8]) -> bool {
    !part.is_empty() && part.iter().all(u8::is_ascii_digit)
}
