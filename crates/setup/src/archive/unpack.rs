//! Writes a zip's entries into a folder, within a budget.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use super::directory::{Archive, Member, Shape, is_absolute, members, repeated_name};
use super::{in_entry, refusal};
use crate::error::{Error, Warning};
use crate::exec::system::{free_bytes, link};
use crate::files::make_executable;
use crate::{interrupt, text};

/// For all the zips of a run together.
const BUDGET: Amount = Amount {
    bytes: 16 << 30,
    entries: 1_000_000,
};

/// For all the zips of one submission together.
const RATION: Amount = Amount {
    bytes: 1 << 30,
    entries: 100_000,
};

const MOST_LINKS: usize = 10_000;
const LONGEST_TARGET: u64 = 1024;

/// The most path components that are followed to resolve one link.
const MOST_STEPS: usize = 256;

#[derive(Clone, Copy, Debug, Default)]
struct Amount {
    bytes: u64,
    entries: u64,
}

/// Unpacks zips within one budget, so that zips within zips cannot multiply it.
#[derive(Debug, Default)]
pub struct Unpacker {
    /// What was written. A zip that is refused for what it declares costs nothing.
    spent: Amount,
    /// What had been written when the current ration began.
    before_ration: Option<Amount>,
}

impl Unpacker {
    /// Limits what is unpacked until the next call, so that one submission cannot use up the budget.
    pub fn start_ration(&mut self) {
        self.before_ration = Some(self.spent);
    }

    /// `into` is a new, private folder. After an error it may hold a part of the zip. The warning is
    /// about names that may have been misread.
    pub fn unpack(&mut self, zip: &Path, into: &Path) -> Result<Option<Warning>, Error> {
        let members = self
            .extract(zip, into)
            .map_err(|cause| Error::invalid(zip, cause))?;
        let mut doubtful = members.iter().filter(|member| member.has_doubtful_name);
        Ok(doubtful.next().map(|first| {
let others = match doubtful.count() { 0 => String::new(), more => format!(" and {more} more"), };
Warning::new(zip, format!("the name {}{others} may be misread: it is not UTF-8, and the zip does not say its encoding", first.name))
}))
    }

    fn extract(&mut self, zip: &Path, into: &Path) -> io::Result<Vec<Member>> {
        let into = std::path::absolute(into)?;
        let mut archive = ZipArchive::new(BufReader::new(File::open(zip)?))
            .map_err(|cause| refusal(format!("it is damaged, or not a zip ({cause})")))?;
        self.afford(Amount {
            bytes: 0,
            entries: archive.len() as u64,
        })?;
        if archive.has_duplicate_names() {
            return Err(match repeated_name(zip) {
                Some(name) => in_entry(&name, ErrorKind::AlreadyExists.into()),
                None => refusal("two entries have the same name"),
            });
        }
        let members = members(&archive)?;
        let mut declared = Amount::default();
        for member in &members {
            declared.bytes = declared.bytes.saturating_add(member.size);
            declared.entries += 1;
            self.afford(declared)
                .map_err(|cause| in_entry(&member.name, cause))?;
        }
        // Entries that share their bytes let a small zip unpack to any size.
        if archive.has_overlapping_entries()? {
            return Err(refusal("one entry overlaps another"));
        }
        ensure_room(&into, declared)?;

        // Links are made last, so nothing is ever written through one.
        let mut links = Links::new();
        for member in &members {
            interrupt::check()?;
            let written = self.write(&mut archive, member, &into, &mut links);
            written.map_err(|cause| in_entry(&member.name, cause))?;
        }
        for member in members.iter().filter(|member| member.shape == Shape::Link) {
            interrupt::check()?;
            let made = resolve(&member.path, &links)
                .and_then(|target| link(&into.join(target), &into.join(&member.path)));
            made.map_err(|cause| in_entry(&member.name, cause))?;
        }
        Ok(members)
    }

    fn afford(&self, more: Amount) -> io::Result<()> {
        let ration = self
            .before_ration
            .map(|before| (RATION, before, "one submission"));
        for (limit, before, whole) in
            ration
                .into_iter()
                .chain([(BUDGET, Amount::default(), "one run")])
        {
            let excess =
                if (self.spent.bytes - before.bytes).saturating_add(more.bytes) > limit.bytes {
                    format!("{} GiB", limit.bytes >> 30)
                } else if (self.spent.entries - before.entries).saturating_add(more.entries)
                    > limit.entries
                {
                    format!("{} entries", limit.entries)
                } else {
                    continue;
                };
            return Err(refusal(format!(
                "more than {excess} would be unpacked, which is the limit for {whole}"
            )));
        }
        Ok(())
    }

    fn spend(&mut self, more: Amount) -> io::Result<()> {
        self.afford(more)?;
        self.spent.bytes += more.bytes;
        self.spent.entries += more.entries;
        Ok(())
    }

    /// Makes a folder or a file. A link is only noted in `links`.
    fn write(
        &mut self,
        archive: &mut Archive,
        member: &Member,
        into: &Path,
        links: &mut Links,
    ) -> io::Result<()> {
        let path = into.join(&member.path);
        if member.shape == Shape::Folder {
            return self.make_folder(&path);
        }
        self.make_folder(path.parent().unwrap_or(into))?;
        self.spend(Amount {
            bytes: 0,
            entries: 1,
        })?;
        let content = archive.by_index(member.index)?;
        if member.shape == Shape::Link {
            if links.len() >= MOST_LINKS || member.size > LONGEST_TARGET {
                return Err(refusal("the links are too many or too long"));
            }
            let mut target = Vec::new();
            self.copy(content, member.size, &mut target)?;
            links.insert(
                member.path.clone(),
                text::decode(&target).text.replace('\\', "/"),
            );
            return Ok(());
        }
        self.copy(content, member.size, &mut File::create_new(&path)?)?;
        if member.shape == Shape::Executable {
            make_executable(&path)?;
        }
        Ok(())
    }

    /// Folders that the zip only implies count as entries too.
    fn make_folder(&mut self, path: &Path) -> io::Result<()> {
        let missing = path
            .ancestors()
            .take_while(|folder| !folder.is_dir())
            .count();
        if missing == 0 {
            return Ok(());
        }
        self.spend(Amount {
            bytes: 0,
            entries: missing as u64,
        })?;
        fs::create_dir_all(path)
    }

    fn copy(
        &mut self,
        mut content: impl Read,
        declared: u64,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let (mut buffer, mut left) = ([0; 1 << 15], declared);
        loop {
            interrupt::check()?;
            let count = match content.read(&mut buffer) {
                Ok(0) if left == 0 => return Ok(()),
                Ok(0) => return Err(refusal("it is shorter than it declares")),
                Ok(count) => count,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => return Err(error),
            };
            left = left
                .checked_sub(count as u64)
                .ok_or_else(|| refusal("it is longer than it declares"))?;
            self.spend(Amount {
                bytes: count as u64,
                entries: 0,
            })?;
            out.write_all(&buffer[..count])?;
        }
    }
}

/// The target of each link, by the link's path.
type Links = BTreeMap<PathBuf, String>;

/// Where a link ends up, through all the other links.
fn resolve(link: &Path, links: &Links) -> io::Result<PathBuf> {
    let leads_out = || refusal("it is a link that leads out of the zip");
    let (mut place, mut ahead) = (link.to_owned(), Vec::<&str>::new());
    for _ in 0..MOST_STEPS {
        if let Some(target) = links.get(&place) {
            if is_absolute(target) {
                return Err(leads_out());
            }
            place.pop();
            ahead.extend(target.rsplit('/'));
        }
        match ahead.pop() {
            None => return Ok(place),
            Some("" | ".") => {}
            Some("..") => place.pop().then_some(()).ok_or_else(leads_out)?,
            Some(part) => place.push(part),
        }
    }
    Err(refusal("it is a link that never reaches a file"))
}

fn ensure_room(folder: &Path, declared: Amount) -> io::Result<()> {
    const BLOCK: u64 = 4096;
    let needed = declared.bytes + declared.entries * BLOCK;
    match free_bytes(folder) {
        Some(free) if free < needed => Err(refusal(format!(
            "it needs {} MiB unpacked, and {} MiB are free; set TMPDIR to a larger disk",
            needed.div_ceil(1 << 20),
            free >> 20
        ))),
        _ => Ok(()),
    }
}
