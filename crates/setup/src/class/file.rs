//! One file of a submission, and what its name and its first bytes say of it.

use std::path::{Path, PathBuf};

use super::TaskName;
use crate::archive::is_zip;
use crate::compile::{Languages, is_header};
use crate::exec::formats::{script_line, starts_as_binary};
use crate::files::read_start;
use crate::names::is_archive;
use crate::text::is_one_of;

const OTHER_LANGUAGES: &str = "asm bas cs dart erl f90 fs groovy hs ipynb jl kt lisp lua m ml nim php pl r rb rkt scala scm sh swift ts vb zig";

/// What compilers and editors add to the name of a source.
const BY_PRODUCTS: &str = "o obj d exe gch class out bak orig swp";

/// Text that holds one of these is taken for a program under the wrong name.
const SIGNS_OF_CODE: [&str; 4] = ["#include", " main(", "input(", "sys.stdin"];

/// A name's stem and its last extension.
pub(super) fn split(name: &str) -> (&str, &str) {
    name.rsplit_once('.').unwrap_or((name, ""))
}

/// `sum` for `sum-1`. From the eighth copy on, Canvas adds a UUID in place of the number.
pub(super) fn without_canvas_number(stem: &str) -> Option<&str> {
    let parts: Vec<&str> = stem.rsplitn(6, '-').collect();
    let is_uuid = parts.len() == 6
        && parts.iter().zip([12, 4, 4, 4, 8]).all(|(part, length)| {
            part.len() == length && part.bytes().all(|byte| byte.is_ascii_hexdigit())
        });
    let (plain, number) = stem.rsplit_once('-')?;
    let plain = match is_uuid {
        true => parts[5],
        false => number.parse::<u8>().ok().and(Some(plain))?,
    };
    (!plain.is_empty()).then_some(plain)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Source,
    Header,
    /// It may be a solution, and this is why it cannot be judged.
    Doubtful(String),
    /// Data, a document or a binary.
    Other,
    /// A tool's folder or something of the teacher's. It is not opened, and is part of no build.
    Excluded,
}

impl Kind {
    pub(super) fn doubtful(reason: impl Into<String>) -> Self {
        Self::Doubtful(reason.into())
    }

    /// For the regular file at `path`, whose name as text is `name`.
    pub(super) fn of(path: &Path, name: &str, languages: &Languages) -> Self {
        let (stem, extension) = split(name);
        let is_renamed = languages.knows(Path::new(stem)) && !is_one_of(extension, BY_PRODUCTS);
        let is_plain = extension.is_empty() || is_one_of(extension, "txt");
        if languages.knows(path) {
            Self::Source
        } else if is_header(path) {
            Self::Header
        } else if (is_archive(path.as_os_str()) && !is_zip(path)) || is_one_of(extension, "jar") {
            Self::doubtful("an archive that is not a zip")
        } else if is_one_of(extension, OTHER_LANGUAGES) {
            Self::doubtful("in an unknown language; [language.NAME] in gridjudge.toml adds one")
        } else if is_renamed || (is_plain && looks_like_code(path)) {
            Self::doubtful("perhaps a source with the wrong extension")
        } else {
            Self::Other
        }
    }
}

fn looks_like_code(path: &Path) -> bool {
    let start = read_start(path, 4096).unwrap_or_default();
    let text = String::from_utf8_lossy(&start);
    !starts_as_binary(&start)
        && (script_line(&start).is_some() || SIGNS_OF_CODE.iter().any(|&sign| text.contains(sign)))
}

#[derive(Clone, Debug)]
pub(super) struct File {
    pub(super) path: PathBuf,
    /// The folder around it that is all its author's. A loose file of a class has none.
    pub(super) root: Option<PathBuf>,
    /// Its path as the teacher knows it, through zips and with any decoration.
    pub(super) label: String,
    /// The folders and zips that it lies in within the submission, the outermost first.
    pub(super) folders: Vec<String>,
    pub(super) name: String,
    pub(super) kind: Kind,
    /// How many of the student's attempts came after the one that brought it.
    pub(super) age: usize,
}

impl File {
    pub(super) fn is_source(&self) -> bool {
        self.kind == Kind::Source
    }

    pub(super) fn is_code(&self) -> bool {
        matches!(self.kind, Kind::Source | Kind::Header)
    }

    pub(super) fn may_be_solution(&self) -> bool {
        matches!(self.kind, Kind::Source | Kind::Doubtful(_))
    }

    /// The name without its extension, or without both of `.cpp.txt` or `.tar.gz`.
    pub(super) fn stem(&self) -> &str {
        let (stem, _) = split(&self.name);
        let (short, inner) = split(stem);
        let is_extension = is_one_of(inner, "tar c cc cpp cxx pas java py rs go js");
        if is_extension && !self.is_source() {
            short
        } else {
            stem
        }
    }

    /// Equal for sources in one language.
    pub(super) fn language(&self) -> String {
        match split(&self.name).1 {
            extension if extension == "C" || is_one_of(extension, "cc cxx c++") => "cpp".to_owned(),
            extension if is_one_of(extension, "pp dpr lpr") => "pas".to_owned(),
            extension if is_one_of(extension, "cjs mjs") => "js".to_owned(),
            extension => extension.to_lowercase(),
        }
    }

    pub(super) fn is_named_after(&self, task: &TaskName) -> bool {
        task.is_called(self.stem()) || task.is_called(&self.name)
    }

    /// Canvas and browsers number a file that comes again: `sum-1.c`, `sum (1).c`.
    pub(super) fn is_numbered_after(&self, task: &TaskName) -> bool {
        let by_a_browser = || {
            let (plain, number) = self.stem().strip_suffix(')')?.rsplit_once('(')?;
            number.parse::<u8>().ok().map(|_| plain.trim_end())
        };
        let plain = without_canvas_number(self.stem()).or_else(by_a_browser);
        plain.is_some_and(|it| task.is_called(it))
    }

    /// Whether it is a document or a picture, in which a student may have put a program.
    pub(super) fn is_document(&self) -> bool {
        is_one_of(
            split(&self.name).1,
            "txt pdf doc docx odt rtf wps png jpg jpeg",
        )
    }

    pub(super) fn is_in_folder_of(&self, task: &TaskName) -> bool {
        self.folders.iter().any(|folder| task.is_called(folder))
    }

    /// The task that the nearest of its folders is named after, or else that it is itself.
    pub(super) fn task(&self, tasks: &[TaskName]) -> Option<usize> {
        let mut folders = self.folders.iter().rev();
        let by_folder =
            folders.find_map(|folder| tasks.iter().position(|task| task.is_called(folder)));
        by_folder
            .or_else(|| tasks.iter().position(|task| self.is_named_after(task)))
            .or_else(|| tasks.iter().position(|task| self.is_numbered_after(task)))
    }

    fn described(&self) -> String {
        match &self.kind {
            Kind::Doubtful(reason) => format!("{} ({reason})", self.label),
            _ => self.label.clone(),
        }
    }
}

/// Names files in a message, each with what is wrong with it.
pub(super) fn listed(files: &[&File]) -> String {
    const MOST_NAMED: usize = 20;
    let mut names: Vec<_> = files
        .iter()
        .copied()
        .take(MOST_NAMED)
        .map(File::described)
        .collect();
    if files.len() > MOST_NAMED {
        names.push(format!("and {} more", files.len() - MOST_NAMED));
    }
    names.join(", ")
}
