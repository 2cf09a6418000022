//! The files of one program, under the names that they have in its build.

use std::path::{Path, PathBuf};

use super::crash::FileName;
use super::encoding::as_text;
use super::error::BuildError;
use super::executable::DataFile;
use super::java::Outline;
use super::language::Language;
use super::project::{Library, under_each_name};
use super::table::Dialect;
use crate::files::has_extension;
use crate::text::shown;

/// The name of a compiled program.
pub(super) const EXE: &str = crate::exec::system::PROGRAM_NAME;

/// A program's files, ready to be written into an empty folder.
pub(super) struct Bundle {
    pub(super) language: Language,
    /// The main file comes first.
    pub(super) files: Vec<SourceFile>,
    /// The name of the main file as its author knows it.
    pub(super) title: String,
    /// Java's main class, or else the main file's stem.
    pub(super) main: String,
    /// The author's data files, and modules that only the language's own rules can find.
    pub(super) extras: Vec<SourceFile>,
    pub(super) library: Option<Library>,
    /// The file that starts the program, if that is a grader's.
    pub(super) entry: Option<PathBuf>,
    /// Why it may not be the author's fault if it does not build.
    pub(super) doubt: Option<String>,
}

#[derive(Clone)]
pub(super) struct SourceFile {
    /// Its path in the build folder.
    pub(super) name: PathBuf,
    pub(super) bytes: Vec<u8>,
    /// Whether it is named to the compiler, as a header is not.
    pub(super) is_unit: bool,
    /// Whether it is a source that nothing names, which may be a needed part or only a draft.
    pub(super) is_spare: bool,
    /// What it was converted from, if that had to be guessed.
    pub(super) guessed: Option<&'static encoding_rs::Encoding>,
}

impl Bundle {
    pub(super) fn new(
        language: Language,
        files: Vec<SourceFile>,
        title: String,
        main: String,
    ) -> Self {
        Self {
            language,
            files,
            title,
            main,
            extras: Vec::new(),
            library: None,
            entry: None,
            doubt: None,
        }
    }

    /// A program in `language` that is known to be right, if gridjudge has one.
    pub(super) fn known_good(language: &Language) -> Option<Self> {
        let dialect = Some(language.dialect).filter(|it| !it.known_good.is_empty())?;
        let title = format!("known-good.{}", dialect.extensions[0]);
        let mut files = vec![SourceFile::of_text(
            title.clone().into(),
            dialect.known_good.into(),
            true,
            dialect,
        )];
        let main = rename(&mut files, dialect, "".as_ref());
        Some(Self::new(language.clone(), files, title, main))
    }

    /// A name that no file can have is this source's own trouble, and does not end a run.
    pub(super) fn write_into(&self, folder: &Path) -> Result<(), BuildError> {
        use std::io::ErrorKind::{
            AlreadyExists, InvalidFilename, InvalidInput, IsADirectory, NotADirectory,
        };
        self.files.iter().chain(&self.extras).try_for_each(|file| {
            super::stored::write(&folder.join(&file.name), &file.bytes).map_err(|cause| match cause
                .kind()
            {
                AlreadyExists | InvalidFilename | InvalidInput | IsADirectory | NotADirectory => {
                    BuildError::Unusable(format!(
                        "no file can be named {:.60}: {cause}",
                        shown(&file.name)
                    ))
                }
                _ => cause.into(),
            })
        })
    }

    pub(super) fn file_names(&self) -> Vec<FileName> {
        let name = |(index, file): (usize, &SourceFile)| {
            let built = shown(file.name.file_name().unwrap_or_default().as_ref());
            FileName {
                own: if index == 0 {
                    self.title.clone()
                } else {
                    built.clone()
                },
                built,
            }
        };
        self.files.iter().enumerate().map(name).collect()
    }

    /// The data files of the build in `folder`, where they lie as they did in the project. A program
    /// may name one from its own folder, or from the top of the project.
    pub(super) fn data_files(&self, folder: &Path) -> Vec<DataFile> {
        let names = self.extras.iter().map(|it| it.name.as_path());
        let data: Vec<&Path> = names
            .filter(|it| !has_extension(it, self.language.dialect.extensions))
            .collect();
        let beside = self.main_file().parent().unwrap_or("".as_ref());
        let named = under_each_name(&data, &[beside, "".as_ref()]);
        let file = |(name, index): (&Path, usize)| DataFile {
            name: name.to_owned(),
            original: folder.join(data[index]),
        };
        named.into_iter().map(file).collect()
    }

    /// The file that starts the program.
    pub(super) fn main_file(&self) -> &Path {
        self.entry.as_ref().unwrap_or(&self.files[0].name)
    }

    /// What to add to the detail of a wrong answer, which a wrong guess could have caused.
    pub(super) fn encoding_remark(&self) -> Option<String> {
        let encoding = self.files.iter().find_map(|file| file.guessed)?.name();
        Some(format!(
            "the source is not UTF-8, and was read as {encoding}"
        ))
    }
}

impl SourceFile {
    /// A file that the compiler is not told of, and that goes into the build unchanged.
    pub(super) fn as_it_is(name: PathBuf, bytes: Vec<u8>) -> Self {
        Self {
            name,
            bytes,
            is_unit: false,
            is_spare: false,
            guessed: None,
        }
    }

    pub(super) fn of_text(name: PathBuf, bytes: Vec<u8>, is_unit: bool, dialect: &Dialect) -> Self {
        let text = as_text(bytes, dialect);
        Self {
            name,
            bytes: text.bytes,
            is_unit,
            is_spare: false,
            guessed: text.guessed,
        }
    }
}

/// Makes the names relative to `base`, gives the main file one that no compiler objects to, and returns what
/// `{main}` stands for.
pub(super) fn rename(files: &mut [SourceFile], dialect: &Dialect, base: &Path) -> String {
    if dialect.name == "java" {
        let mut main = None;
        for (index, file) in files.iter_mut().enumerate() {
            let outline = Outline::of(&String::from_utf8_lossy(&file.bytes));
            let class = outline.public.unwrap_or(format!("Solution{index}"));
            // Two packages may each have a class of one name.
            let package = if index == 0 {
                String::new()
            } else {
                outline.package.replace(|c: char| !c.is_alphanumeric(), "_")
            };
            file.name = Path::new(&package).join(format!("{class}.java"));
            main = main.or(outline.main);
        }
        return main.unwrap_or("Main".to_owned());
    }
    for file in files.iter_mut() {
        file.name = file
            .name
            .strip_prefix(base)
            .unwrap_or(&file.name)
            .to_owned();
    }
    let written = shown(files[0].name.extension().unwrap_or_default().as_ref()).to_lowercase();
    let extension = match dialect.extensions.first() {
        // These two tell Node which kind of module it is.
        Some(usual) if !matches!(written.as_str(), "mjs" | "cjs") => usual,
        _ => written.as_str(),
    };
    let path_of = |stem: &String| files[0].name.with_file_name(format!("{stem}.{extension}"));
    let mut stems = (0..).map(|more| format!("solution{}", "_".repeat(more)));
    let stem = stems.find(|stem| {
        files[1..]
            .iter()
            .all(|file| !file.name.starts_with(path_of(stem)))
    });
    let stem = stem.unwrap_or_default();
    files[0].name = path_of(&stem);
    stem
}
