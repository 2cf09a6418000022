//! Compiles a source, unless the cache has its build.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

use blake3::Hash;
use rustc_hash::FxHashMap;

use super::bundle::{Bundle, EXE};
use super::error::BuildError;
use super::executable::{Build, Executable, Notes, Surroundings};
use super::gather::gather;
use super::language::Language;
use super::listing::Listings;
use super::settings::{BuildSettings, supply_testlib};
use super::stored::{self, Compiled, HeaderStamps, TEMPORARY};
use super::template::{Template, Values};
use super::toolchain::{self, Tool};
use super::{Source, diagnostics, precompiled};
use crate::exec::{Limits, Runner, Status};
use crate::files::{Data, Scratch, WorkFolder, cache, made, remove_tree};
use crate::parallel::{self, locked};
use crate::text::shown;

/// Builds sources, from any number of threads.
pub struct Builder {
    pub(super) runner: Arc<Runner>,
    pub(super) scratch: Arc<Scratch>,
    /// The folders that no program may read, or `None` if programs are not confined.
    private: Option<Vec<PathBuf>>,
    withheld: Vec<PathBuf>,
    listings: Listings,
    stamps: HeaderStamps,
    /// For the folders of a tool, all that a confined run of it can read.
    readable: Mutex<FxHashMap<Vec<PathBuf>, Vec<OsString>>>,
    tools: Mutex<FxHashMap<String, Option<Tool>>>,
    /// The folder of the precompiled header, once it has been built or found to be of no use.
    header: OnceLock<Option<WorkFolder>>,
    header_is_wanted: AtomicBool,
    header_is_begun: AtomicBool,
    /// For a language's commands and some limits, why a program that is known to be right fails.
    runtime_faults: Mutex<FxHashMap<(Template, Limits), Option<String>>>,
    has_stored: AtomicBool,
    cache_failure: OnceLock<String>,
}

impl Builder {
    /// `withheld` are sources that no other source may have as a module.
    pub fn new(
        runner: Arc<Runner>,
        scratch: Arc<Scratch>,
        private: Option<Vec<PathBuf>>,
        withheld: Vec<PathBuf>,
    ) -> Self {
        Self {
            runner,
            scratch,
            private,
            withheld,
            listings: Listings::default(),
            stamps: HeaderStamps::default(),
            readable: Mutex::default(),
            tools: Mutex::default(),
            header: OnceLock::new(),
            header_is_wanted: AtomicBool::new(false),
            header_is_begun: AtomicBool::new(false),
            runtime_faults: Mutex::default(),
            has_stored: AtomicBool::new(false),
            cache_failure: OnceLock::new(),
        }
    }

    pub(super) fn confines(&self) -> bool {
        self.private.is_some()
    }

    /// Why builds were not cached, if they were not.
    pub fn warning(&self) -> Option<String> {
        self.cache_failure.get().cloned()
    }

    /// Tells what is about to be built, so that work which those sources share is done once.
    pub fn announce<'a>(
        &self,
        sources: impl Iterator<Item = &'a Source>,
        settings: &BuildSettings,
    ) {
        let would_be_served = |source: &&Source| {
            self.bundle(source, settings).is_ok_and(|bundle| {
                precompiled::would_serve(&bundle)
                    && self.key(&bundle).is_ok_and(|key| !cache::has(key))
            })
        };
        let served = parallel::map(&sources.collect::<Vec<_>>(), would_be_served);
        let count = served.into_iter().filter(|&it| it).count();
        self.header_is_wanted
            .fetch_or(count >= precompiled::WORTH_IT, Relaxed);
    }

    /// Builds `source` with its grader, if any. If that fails, it is tried again without the sources in
    /// its folder that nothing names.
    pub fn build(
        &self,
        source: &Source,
        settings: &BuildSettings,
    ) -> Result<Executable, BuildError> {
        let mut bundle = self.bundle(source, settings)?;
        let own_names: Vec<PathBuf> = bundle.files.iter().map(|it| it.name.clone()).collect();
        if let Some(grader) = &settings.grader
            && let Some(alone) = grader.join(&mut bundle, &settings.rules.constants)?
        {
            self.test_grader(&alone, settings)?;
        }
        let errors = match self.executable(&bundle, &source.path, settings) {
            Err(BuildError::Rejected(errors)) => errors,
            other => return other,
        };
        let spares: Vec<_> = bundle.files.extract_if(1.., |it| it.is_spare).collect();
        if !spares.is_empty() {
            match self.executable(&bundle, &source.path, settings) {
                Err(BuildError::Rejected(_)) => {}
                Err(other) => return Err(other),
                Ok(mut built) => {
                    let names: Vec<String> = spares.iter().map(|it| shown(&it.name)).collect();
                    built
                        .remark
                        .get_or_insert(format!("it builds only without {}", names.join(", ")));
                    return Ok(built);
                }
            }
        }
        let doubt = if spares.len() > 1 && errors.contains("multiple definition") {
            "it is not clear which of the sources in its folder belong to it"
        } else if let Some(doubt) = &bundle.doubt {
            doubt
        } else {
            let mut graders = bundle.files.split_off(1);
            graders.retain(|it| !own_names.contains(&it.name));
            let errors = diagnostics::without_quotes_of(&errors, &graders);
            return Err(BuildError::Rejected(errors));
        };
        let headline = diagnostics::headline(&errors);
        Err(BuildError::Unusable(format!("{doubt}: {headline}")))
    }

    /// The files of `source`, with the command that `settings` give them. A grader is not among them yet.
    fn bundle(&self, source: &Source, settings: &BuildSettings) -> Result<Bundle, BuildError> {
        let mut bundle = gather(source, settings, &self.withheld, &self.listings)?;
        settings.choose_options(
            &mut bundle.language,
            &bundle.title,
            source.stated_option.as_deref(),
        );
        settings.rules.constants.apply(&mut bundle, &source.path);
        settings.rules.follow_shebang(&mut bundle);
        supply_testlib(&mut bundle);
        Ok(bundle)
    }

    /// Fails if the grader, which `alone` builds by itself, is at fault whatever the solution.
    fn test_grader(&self, alone: &Bundle, settings: &BuildSettings) -> Result<(), BuildError> {
        match self.folder_of(alone, settings) {
            Err(BuildError::Rejected(errors)) => Err(BuildError::Unusable(format!(
                "the grader does not build by itself: {}",
                diagnostics::headline(&errors)
            ))),
            other => other.map(drop),
        }
    }

    /// Why not even a program that is known to be right runs as `failed` does, under these limits.
    pub fn runtime_fault(
        &self,
        failed: &Executable,
        limits: Limits,
        settings: &BuildSettings,
    ) -> Option<String> {
        let bundle = Bundle::known_good(failed.language()?)?;
        let try_it = || -> Result<_, BuildError> {
            let (program, folder) = (
                self.executable(&bundle, "".as_ref(), settings)?,
                self.scratch.folder()?,
            );
            let ended = self
                .runner
                .start(
                    &program.invocation(limits, Some(folder.path())),
                    &Data::EMPTY,
                )?
                .wait()?;
            Ok(match (ended.usage.exceeded, ended.usage.status) {
                (Some(_), _) => Some("breaks these limits too".to_owned()),
                (None, Status::SUCCESS) => None,
                (None, status) => Some(format!("fails here too, with {status}")),
            })
        };
        let fault = || match try_it() {
            Ok(fault) => fault,
            // A command from the settings may need more of a source than that program has.
            Err(BuildError::Rejected(_) | BuildError::Unusable(_)) if !bundle.language.is_stock => {
                None
            }
            Err(error) => Some(format!("cannot be built or started here: {error}")),
        };
        let Language { compile, run, .. } = &bundle.language;
        let commands = Template([&compile.0[..], &run.0[..]].concat());
        let mut faults = locked(&self.runtime_faults);
        // The limit on output follows the answer, and that program prints nothing.
        let limits = Limits {
            output: 0,
            files: None,
            ..limits
        };
        let fault = faults
            .entry((commands, limits))
            .or_insert_with(fault)
            .as_ref()?;
        Some(format!("a program that is known to be right {fault}"))
    }

    fn executable(
        &self,
        bundle: &Bundle,
        path: &Path,
        settings: &BuildSettings,
    ) -> Result<Executable, BuildError> {
        let language = &bundle.language;
        let tool = self.tool_of(&language.run, bundle)?;
        let folder = self.folder_of(bundle, settings)?;
        let runs_on = tool.as_ref().map(|it| &it.version);
        let parts = (
            self.key(bundle)?,
            // An installed header or library is part of it too.
            stored::digests(folder.path())?,
            runs_on,
            &bundle.title,
            &language.run,
            &language.environment,
        );
        let digest = blake3::hash(format!("{parts:?}").as_bytes());
        let build = Build {
            surroundings: self.surroundings(tool, Some(folder.path())),
            language: language.clone(),
            values: values(bundle, folder.path()),
            names: bundle.file_names(),
            data: bundle.data_files(folder.path()),
            notes: Notes::read(folder.path()),
            _folder: folder,
        };
        Ok(Executable::built(
            path.to_owned(),
            bundle.encoding_remark(),
            digest,
            build,
        ))
    }

    /// The files that belong to `source`, each with its name in the build. The main one is first.
    pub fn files_of(
        &self,
        source: &Source,
        settings: &BuildSettings,
    ) -> Result<Vec<(PathBuf, Vec<u8>)>, BuildError> {
        let files = gather(source, settings, &self.withheld, &self.listings)?
            .files
            .into_iter();
        Ok(files.map(|file| (file.name, file.bytes)).collect())
    }

    /// A folder that holds the finished build. Errors in the cache are confirmed by one run of the
    /// compiler, since a header or a library may have been installed meanwhile.
    fn folder_of(
        &self,
        bundle: &Bundle,
        settings: &BuildSettings,
    ) -> Result<WorkFolder, BuildError> {
        let (folder, key) = (self.scratch.folder()?, self.key(bundle)?);
        if bundle.language.compile.0.is_empty() {
            return bundle.write_into(folder.path()).map(|()| folder);
        }
        let earlier = match stored::restore(key, folder.path(), &self.stamps)? {
            Some(Ok(())) => return Ok(folder),
            restored => restored.and_then(Result::err),
        };
        bundle.write_into(folder.path())?;
        let compiled = self.compile(bundle, &folder, settings, earlier.as_deref())?;
        if earlier.is_none() || compiled.as_ref().err() != earlier.as_ref() {
            self.store(key, &folder, &compiled);
        }
        remove_tree(&folder.join(TEMPORARY));
        compiled
            .map(|()| folder)
            .map_err(|errors| BuildError::Rejected(diagnostics::retitled(&errors, bundle)))
    }

    fn store(&self, key: Hash, folder: &WorkFolder, compiled: &Compiled) {
        self.has_stored.store(true, Relaxed);
        if let Err(cause) = stored::store(key, folder.path(), compiled, &self.stamps) {
            let cache = cache::folder().map_or("the cache folder".to_owned(), |path| shown(&path));
            let _ = self.cache_failure.set(format!(
                "builds are not cached: cannot write to {cache}: {cause}"
            ));
        }
    }

    /// A digest of all that the build depends on, but for the system's headers.
    fn key(&self, bundle: &Bundle) -> Result<Hash, BuildError> {
        let compile = &bundle.language.compile;
        let version = self.tool_of(compile, bundle)?.map(|tool| tool.version);
        let files = bundle
            .files
            .iter()
            .chain(&bundle.extras)
            .map(|file| (&file.name, blake3::hash(&file.bytes)));
        let parts = (
            env!("CARGO_PKG_VERSION"),
            compile,
            &bundle.language.other_options,
            version,
            self.confines(),
            files.collect::<Vec<_>>(),
        );
        Ok(blake3::hash(format!("{parts:?}").as_bytes()))
    }

    /// The folder of the precompiled header, if it serves `bundle` and is worth having.
    pub(super) fn header_for(&self, bundle: &Bundle, settings: &BuildSettings) -> Option<&Path> {
        let header = precompiled::would_serve(bundle).then(|| precompiled::bundle(bundle))?;
        let is_cached = || self.key(&header).is_ok_and(cache::has);
        if !self.header_is_wanted.load(Relaxed) && !is_cached() {
            return None;
        }
        // While one thread builds the header, the others do without it rather than wait.
        if self.header_is_begun.swap(true, Relaxed) && self.header.get().is_none() && !is_cached() {
            return None;
        }
        let built = self
            .header
            .get_or_init(|| self.folder_of(&header, settings).ok());
        built.as_ref().map(WorkFolder::path)
    }

    /// The tool that a command starts with. Each is looked for once.
    pub(super) fn tool_of(
        &self,
        command: &Template,
        bundle: &Bundle,
    ) -> Result<Option<Tool>, BuildError> {
        let Some(name) = command.tool() else {
            return Ok(None);
        };
        let mut tools = locked(&self.tools);
        let tool = tools
            .entry(name.to_owned())
            .or_insert_with(|| Tool::find(name));
        let dialect = bundle.language.dialect;
        let is_usual = [dialect.compile, dialect.run]
            .iter()
            .any(|usual| usual.split(' ').next() == Some(name));
        let missing = || match is_usual {
            true => format!(
                "{name} is not installed; on Debian or Ubuntu, install the package {}",
                dialect.package
            ),
            false => format!("{name} is not installed; install it, or put it in PATH"),
        };
        tool.clone()
            .map(Some)
            .ok_or_else(|| BuildError::Unusable(missing()))
    }

    /// `own` is a folder of the scratch folder that can be read too.
    pub(super) fn surroundings(&self, tool: Option<Tool>, own: Option<&Path>) -> Surroundings {
        let readable = self.private.as_ref().map(|private| {
            let roots = tool.as_ref().map(|it| it.roots.clone()).unwrap_or_default();
            let find = |roots: &Vec<PathBuf>| {
                toolchain::readable(
                    toolchain::system().into_iter().chain(roots.clone()),
                    private,
                )
            };
            let mut readable = locked(&self.readable)
                .entry(roots)
                .or_insert_with_key(find)
                .clone();
            readable.extend(own.map(Into::into));
            readable
        });
        let tool = tool.map(|tool| tool.path);
        Surroundings { tool, readable }
    }
}

impl Drop for Builder {
    fn drop(&mut self) {
        if *self.has_stored.get_mut() {
            cache::trim();
        }
        made::trim();
    }
}

pub(super) fn values(bundle: &Bundle, folder: &Path) -> Values {
    let path = |name: &Path| folder.join(name).into_os_string();
    let units = bundle.files.iter().filter(|file| file.is_unit);
    Values {
        source: path(bundle.main_file()),
        sources: units.map(|file| path(&file.name)).collect(),
        exe: path(EXE.as_ref()),
        folder: folder.into(),
        main: bundle.main.clone(),
    }
}
