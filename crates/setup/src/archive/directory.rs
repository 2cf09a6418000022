//! Reads a zip's directory, and refuses entries that could do harm.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufReader};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use zip::{CompressionMethod, ZipArchive};

use super::{in_entry, refusal};
use crate::interrupt;
use crate::text::{self, Expect};

/// The bit by which an entry says that its name is UTF-8.
const UTF8_FLAG: u16 = 1 << 11;

const MOST_DEPTH: usize = 64;

pub(super) type Archive = ZipArchive<BufReader<File>>;

/// An entry as the zip's directory describes it.
pub(super) struct Member {
    pub(super) index: usize,
    pub(super) name: String,
    pub(super) has_doubtful_name: bool,
    /// Relative, and without `..`.
    pub(super) path: PathBuf,
    pub(super) size: u64,
    pub(super) shape: Shape,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    Folder,
    File,
    Executable,
    Link,
}

/// The entries to unpack, if each of them can be.
pub(super) fn members(archive: &Archive) -> io::Result<Vec<Member>> {
    let mut members = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_data(index)?;
        let may_be_legacy = entry.flags().as_u16() & UTF8_FLAG == 0;
        // The second byte of a GBK character may be that of `\`, so decoding comes first.
        let name = decode_name(entry.name_raw(), may_be_legacy).replace('\\', "/");
        if name.split('/').any(|part| part == "__MACOSX") {
            continue;
        }
        let path = enclosed(&crate::exec::system::storable_path(&name))
            .map_err(|cause| in_entry(&name, cause))?;
        let shape = match entry.unix_mode().unwrap_or_default() {
            _ if name.ends_with('/') => Shape::Folder,
            _ if entry.is_symlink() => Shape::Link,
            mode if mode & 0o111 != 0 => Shape::Executable,
            _ => Shape::File,
        };
        let is_supported = matches!(
            entry.compression(),
            CompressionMethod::Stored | CompressionMethod::Deflated
        );
        let fault = match shape {
            Shape::Folder => None,
            _ if entry.encrypted() => Some("it is encrypted"),
            _ if !is_supported => Some("its compression is not supported; pack it with deflate"),
            _ if path.as_os_str().is_empty() => Some("it has no name"),
            _ => None,
        };
        if let Some(fault) = fault {
            return Err(in_entry(&name, refusal(fault)));
        }
        members.push(Member {
            index,
            has_doubtful_name: is_doubtful(entry.name_raw(), &name),
            name,
            path,
            size: entry.size(),
            shape,
        });
    }
    if crate::exec::system::IGNORES_CASE {
        ensure_apart_in_any_case(&members)?;
    }
    Ok(members)
}

/// Otherwise two students' folders would become one.
fn ensure_apart_in_any_case(members: &[Member]) -> io::Result<()> {
    let mut spellings = rustc_hash::FxHashMap::default();
    for path in members.iter().flat_map(|it| it.path.ancestors()) {
        let first = *spellings
            .entry(path.to_string_lossy().to_lowercase())
            .or_insert(path);
        if first != path {
            return Err(refusal(format!(
                "{} and {} differ only in letter case, which this system does not tell apart; rename one",
                text::shown(first),
                text::shown(path)
            )));
        }
    }
    Ok(())
}

/// Reads each part of a path by itself, whatever other names the zip has.
fn decode_name(raw: &[u8], may_be_legacy: bool) -> String {
    let decode = |part| {
        let is_gbk = may_be_legacy && str::from_utf8(part).is_ok_and(is_utf8_by_chance);
        let as_gbk = is_gbk.then(|| text::decode_expecting(part, Expect::Chinese));
        let as_gbk = as_gbk.filter(|it| it.encoding == encoding_rs::GBK && !it.is_damaged);
        as_gbk.unwrap_or_else(|| text::decode(part)).text
    };
    raw.split(|&byte| byte == b'/')
        .map(decode)
        .collect::<Vec<_>>()
        .join("/")
}

/// A short name in GBK may be valid UTF-8 too. It then reads as characters below U+0800 that are
/// neither letters of one alphabet nor accented letters within a Latin word.
fn is_utf8_by_chance(name: &str) -> bool {
    /// Greek, Cyrillic, Armenian, Hebrew and Arabic.
    const ALPHABETS: [RangeInclusive<char>; 5] = [
        'Ά'..='ώ',
        'Ѐ'..='ґ',
        'Ա'..='և',
        '\u{5d0}'..='\u{5ea}',
        '\u{620}'..='\u{6cc}',
    ];
    let is_accent = |c: &char| ('\u{300}'..='\u{36f}').contains(c);
    let others = || name.chars().filter(|c| !c.is_ascii() && !is_accent(c));
    let in_latin_word = |pair: &[u8]| pair.iter().any(u8::is_ascii_alphabetic) && !pair.is_ascii();
    let is_latin = others().all(|c| c < '\u{250}') && name.as_bytes().windows(2).any(in_latin_word);
    others().all(|c| c < '\u{800}')
        && !is_latin
        && !ALPHABETS
            .iter()
            .any(|letters| others().all(|c| letters.contains(&c)))
}

/// Whether a name is neither UTF-8 nor common Chinese, which has two bytes past ASCII for each character.
fn is_doubtful(raw: &[u8], name: &str) -> bool {
    let bytes = raw.iter().filter(|byte| !byte.is_ascii()).count();
    str::from_utf8(raw).is_err() && bytes != 2 * name.chars().filter(|c| !c.is_ascii()).count()
}

pub(super) fn is_absolute(name: &str) -> bool {
    matches!(name.as_bytes(), [b'/', ..] | [b'A'..=b'Z' | b'a'..=b'z', b':', b'/', ..])
}

/// The path of an entry, if it stays inside.
fn enclosed(name: &str) -> io::Result<PathBuf> {
    if is_absolute(name) || cfg!(windows) && name.contains(':') {
        return Err(refusal("its path is absolute"));
    }
    let mut parts = Vec::new();
    for part in name.split('/') {
        match part {
            "" | "." => {}
            ".." => {
                _ = parts
                    .pop()
                    .ok_or_else(|| refusal("its path leads out of the zip"))?
            }
            _ if parts.len() == MOST_DEPTH => {
                return Err(refusal("its folders are nested too deeply"));
            }
            _ => parts.push(part),
        }
    }
    Ok(parts.into_iter().collect())
}

/// A name that two entries have. The loaded directory keeps only one of them.
pub(super) fn repeated_name(zip: &Path) -> Option<String> {
    let (mut file, mut seen) = (BufReader::new(File::open(zip).ok()?), HashSet::new());
    loop {
        interrupt::check().ok()?;
        let entry = zip::read::read_zipfile_from_stream(&mut file).ok()??;
        if let Some(name) = seen.replace(entry.name_raw().to_vec()) {
            return Some(text::decode(&name).text.into_owned());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_read_by_its_own_bytes_and_origin() {
        let names: [(&[u8], bool, &str); 6] = [
            ("José".as_bytes(), true, "José"),
            ("Иван".as_bytes(), true, "Иван"),
            (
                b"\xd6\xa3\xce\xb0/\xc3\xa9\xc3\xaf.py",
                true,
                "郑伟/茅茂.py",
            ),
            ("张三".as_bytes(), true, "张三"),
            (b"\xd5\xc5\xc8\xfd", false, "张三"),
            (b"\xd7\xb4\xcc\xac", true, "状态"),
        ];
        for (raw, may_be_legacy, name) in names {
            assert_eq!(decode_name(raw, may_be_legacy), name);
            assert!(!is_doubtful(raw, name));
        }
        assert!(is_doubtful(b"M\x81ller", &decode_name(b"M\x81ller", true)));
    }

    #[test]
    fn a_path_stays_inside() {
        assert_eq!(enclosed("a/./b/../c").unwrap(), Path::new("a/c"));
        for name in ["../a", "a/../../b", "/a", "C:/a"] {
            assert!(enclosed(name).is_err(), "{name}");
        }
    }
}
