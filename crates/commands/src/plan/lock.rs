//! `gridjudge.lock`: a line for each planned file, with its BLAKE3 hash, two spaces and its path.
//!
//! A problem of library-checker has its `hash.json` in that place.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use blake3::Hash;
use rustc_hash::FxHashSet;

use super::Made;
use crate::error::{CaseError, Error};
use crate::files::{Target, made, read_settings, replace};
use crate::problem::PlannedCase;
use crate::settings::{LOCK_FILE, Pinning, Plan};

const LARGEST_FILE: usize = 16 << 20;

/// The locks of all plans that some cases come from.
pub(crate) struct Locks(Vec<Lock>);

struct Lock {
    plan: Arc<Plan>,
    file: PathBuf,
    pins: BTreeMap<String, Hash>,
    exists: bool,
    is_changed: bool,
}

/// How a file compares with its lock.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pin {
    /// The lock has no line for it.
    Absent,
    Holds,
    Differs,
}

impl Locks {
    /// A lock that does not exist is empty.
    pub(crate) fn read(cases: &[PlannedCase]) -> Result<Self, Error> {
        let mut seen = FxHashSet::default();
        let plans = cases
            .iter()
            .map(|it| &it.plan)
            .filter(|it| seen.insert(&it.file));
        plans.map(Lock::read).collect::<Result<_, _>>().map(Self)
    }

    fn of(&self, case: &PlannedCase) -> &Lock {
        let own = self.0.iter().find(|it| it.plan.file == case.plan.file);
        own.expect("each plan's lock has been read")
    }

    /// How `file` compares with the hash of the case, for `part` 0, or of its answer, for 1.
    pub(crate) fn compare(
        &self,
        case: &PlannedCase,
        part: usize,
        file: &Made,
    ) -> Result<Pin, Error> {
        let lock = self.of(case);
        let Some(&pin) = lock.pins.get(&lock.line_name(&case.names()[part])) else {
            return Ok(Pin::Absent);
        };
        let digest = match lock.is_own() {
            true => file.digest,
            false => sha256(file).map_err(Error::reading(&case.paths[part]))?,
        };
        Ok(if digest == pin {
            Pin::Holds
        } else {
            Pin::Differs
        })
    }

    /// Whether the case's plan has a lock.
    pub(crate) fn exists_for(&self, case: &PlannedCase) -> bool {
        self.of(case).exists
    }

    /// `part` is as for [`Self::compare`].
    pub(crate) fn pin(&mut self, case: &PlannedCase, part: usize, digest: Hash) {
        for lock in self
            .0
            .iter_mut()
            .filter(|it| it.plan.file == case.plan.file && it.is_own())
        {
            let name = lock.line_name(&case.names()[part]);
            lock.is_changed |= lock.pins.insert(name, digest) != Some(digest);
        }
    }

    /// Fails unless each lock exists and pins nothing that its plan has dropped.
    pub(super) fn ensure_current(&mut self) -> Result<(), Error> {
        if let Some(absent) = self
            .0
            .iter()
            .find(|it| !it.exists && it.plan.pinning == Pinning::Lock)
        {
            let cause = format!(
                "it has a plan, but there is no {LOCK_FILE} beside it; bless makes the data and the lock"
            );
            return Err(Error::invalid(&absent.plan.file, cause));
        }
        if let Some(list) = self.0.iter().find(|it| !it.is_own())
            && let Some(name) = list.dropped().first()
        {
            return Err(Error::invalid(
                &list.file,
                format!("it lists {name}, which no test makes"),
            ));
        }
        match self.unpin_dropped().first() {
            Some(dropped) => Err(Error::invalid(
                dropped,
                format!(
                    "it is in {LOCK_FILE}, but no longer in the plan; if that is meant, run bless"
                ),
            )),
            None => Ok(()),
        }
    }

    /// Forgets the files that the plans no longer make, and returns their paths.
    pub(crate) fn unpin_dropped(&mut self) -> Vec<PathBuf> {
        let mut dropped = Vec::new();
        for lock in self.0.iter_mut().filter(|it| it.is_own()) {
            for name in lock.dropped() {
                lock.is_changed |= lock.pins.remove(&name).is_some();
                dropped.push(lock.file.with_file_name(name));
            }
        }
        dropped
    }

    pub(crate) fn write(&self) -> Result<(), Error> {
        for lock in self.0.iter().filter(|it| it.is_changed) {
            let lines = lock
                .pins
                .iter()
                .map(|(name, digest)| format!("{digest}  {name}\n"));
            replace(&[(
                &Target::probe(&lock.file)?,
                &lines.collect::<String>().into(),
            )])?;
        }
        Ok(())
    }
}

impl Lock {
    fn read(plan: &Arc<Plan>) -> Result<Self, Error> {
        let file = plan.lock_file();
        let exists = file.exists();
        let text = exists
            .then(|| read_settings(&file, LARGEST_FILE))
            .transpose()?
            .unwrap_or_default();
        let pins = match plan.pinning {
            Pinning::HashList(_) => parse_hash_list(&file, &text)?,
            Pinning::Lock | Pinning::OptionalLock => parse_lines(&file, &text)?,
        };
        Ok(Self {
            plan: Arc::clone(plan),
            file,
            pins,
            exists,
            is_changed: false,
        })
    }

    fn is_own(&self) -> bool {
        self.plan.owns_its_lock()
    }

    /// What the lock calls the file at `path`: that path with `/` on any system, or only its last part.
    fn line_name(&self, path: &Path) -> String {
        let parts: Vec<_> = path.iter().map(|it| it.to_string_lossy()).collect();
        let first = if self.is_own() { 0 } else { parts.len() - 1 };
        parts[first..].join("/")
    }

    /// The names that it pins, and that the plan does not make.
    fn dropped(&self) -> Vec<String> {
        let files = self
            .plan
            .entries
            .iter()
            .flat_map(|entry| (1..=entry.count).flat_map(|number| entry.files(number)));
        let planned: FxHashSet<String> = files.map(|it| self.line_name(&it)).collect();
        self.pins
            .keys()
            .filter(|name| !planned.contains(*name))
            .cloned()
            .collect()
    }
}

fn parse_lines(file: &Path, text: &str) -> Result<BTreeMap<String, Hash>, CaseError> {
    let mut pins = BTreeMap::new();
    for (line, number) in text
        .lines()
        .map(str::trim)
        .zip(1..)
        .filter(|(line, _)| !line.is_empty())
    {
        let pin = line
            .split_once("  ")
            .and_then(|(digest, name)| Some((name, Hash::from_hex(digest).ok()?)));
        let cause = match pin {
            Some((name, digest))
                if pins
                    .insert(name.to_owned(), digest)
                    .is_none_or(|other| other == digest) =>
            {
                continue;
            }
            Some(_) => "this file has two different hashes",
            None if line.starts_with(['<', '=', '>', '|']) => {
                "a merge is unfinished; keep the lines of one side, then run bless"
            }
            None => "expected a hash, two spaces and a path",
        };
        return Err(CaseError::on_line(file, number, cause));
    }
    Ok(pins)
}

fn parse_hash_list(file: &Path, text: &str) -> Result<BTreeMap<String, Hash>, CaseError> {
    let listed: BTreeMap<String, String> =
        serde_json::from_str(text).map_err(|cause| CaseError::new(file, cause))?;
    let pin = |(name, hex): (String, String)| match Hash::from_hex(hex) {
        Ok(digest) => Ok((name, digest)),
        Err(_) => Err(CaseError::new(file, format!("{name} has no SHA-256 hash"))),
    };
    listed.into_iter().map(pin).collect()
}

/// It is many times slower than BLAKE3, so the cache keeps it.
fn sha256(file: &Made) -> io::Result<Hash> {
    let key = blake3::keyed_hash(file.digest.as_bytes(), b"SHA-256");
    if let Some(known) = made::digest_for(key) {
        return Ok(known);
    }
    let digest = Hash::from_bytes(file.data.sha256()?);
    let _ = made::record(key, digest);
    Ok(digest)
}
