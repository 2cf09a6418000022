//! Writes zips.

use std::io::{self, BufWriter, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, System, ZipWriter};

use crate::files::{Data, Scratch};
use crate::interrupt;

/// A file to pack. Its name has `/` between folders.
#[derive(Debug)]
pub struct ZipEntry {
    pub name: String,
    pub data: Data,
    pub is_executable: bool,
}

/// A zip of `entries`, in their order. The same entries always give the same bytes.
pub fn pack(entries: &[ZipEntry], scratch: &Scratch) -> io::Result<Data> {
    let (file, path) = tempfile::NamedTempFile::new_in(scratch.path()?)?.into_parts();
    pack_into(entries, file).map(|()| Data::Temporary(path))
}

pub fn pack_into(entries: &[ZipEntry], file: std::fs::File) -> io::Result<()> {
    /// Short of 4 GiB, since deflate makes some data a little longer.
    const NEEDS_ZIP64: u64 = 0xf000_0000;

    let mut writer = ZipWriter::new(BufWriter::new(file));
    for entry in entries {
        interrupt::check()?;
        // These options date every entry at the start of 1980.
        let options = SimpleFileOptions::DEFAULT
            .compression_method(CompressionMethod::Deflated)
            .system(System::Unix)
            .unix_permissions(if entry.is_executable { 0o755 } else { 0o644 })
            .large_file(entry.data.size()? >= NEEDS_ZIP64);
        writer.start_file(&entry.name, options)?;
        entry.data.write_to(&mut writer)?;
    }
    writer.finish()?.flush()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::archive::Unpacker;

    #[test]
    fn packing_gives_the_same_bytes_and_unpacks_to_the_same_files() {
        let scratch = Scratch::default();
        let entries =
            [("data/甲.in", false), ("run", true)].map(|(name, is_executable)| ZipEntry {
                name: name.to_owned(),
                data: name.to_owned().into(),
                is_executable,
            });
        let [first, second] = [(); 2].map(|()| pack(&entries, &scratch).unwrap());
        assert_eq!(first.digest().unwrap(), second.digest().unwrap());

        let folder = scratch.folder().unwrap();
        Unpacker::default()
            .unpack(first.place().unwrap_err(), folder.path())
            .unwrap();
        for entry in &entries {
            let path = folder.join(&entry.name);
            assert_eq!(fs::read_to_string(&path).unwrap(), entry.name);
            #[cfg(unix)]
            assert_eq!(crate::files::is_executable(&path), entry.is_executable);
        }
    }
}
