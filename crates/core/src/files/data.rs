//! Bytes of any size: in memory if they are few, and otherwise in a file.

use std::fs::{self, File};
use std::io::{self, BufRead, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::Scratch;
use super::read::{read_start, read_within};
use crate::interrupt;

/// The most bytes of a file or a stream that are held in memory.
const SMALL: usize = 1 << 16;

/// A case, an answer or an output.
#[derive(Debug)]
pub enum Data {
    Bytes(Vec<u8>),
    File(PathBuf),
    /// A temporary file, which is deleted when this is dropped.
    Temporary(TempPath),
}

impl Data {
    pub const EMPTY: Self = Self::Bytes(Vec::new());

    pub fn of_file(path: &Path) -> io::Result<Self> {
        Ok(read_within(path, SMALL)?.map_or_else(|| Self::File(path.to_owned()), Self::Bytes))
    }

    /// Takes all that `source` has.
    pub fn collect(mut source: impl Read, scratch: &Scratch) -> io::Result<Self> {
        let mut start = Vec::new();
        source.by_ref().take(SMALL as u64).read_to_end(&mut start)?;
        if start.len() < SMALL {
            return Ok(Self::Bytes(start));
        }
        let mut file = tempfile::NamedTempFile::new_in(scratch.path()?)?;
        Self::copy(start.chain(source), &mut file)?;
        Ok(Self::Temporary(file.into_temp_path()))
    }

    /// The same bytes, for as long as `self` lives.
    pub fn borrowed(&self) -> Self {
        match self.place() {
            Ok(bytes) => Self::Bytes(bytes.to_vec()),
            Err(path) => Self::File(path.to_owned()),
        }
    }

    /// These bytes with LF in the place of each CRLF.
    pub fn without_returns(self, scratch: &Scratch) -> io::Result<Self> {
        let convert = |out: &mut dyn Write| {
            let (mut source, mut line) = (io::BufReader::new(self.open()?), Vec::new());
            while source.read_until(b'\n', &mut line)? > 0 {
                if line.ends_with(b"\r\n") {
                    line.remove(line.len() - 2);
                }
                out.write_all(&line)?;
                line.clear();
            }
            out.flush()
        };
        if self.bytes().is_some() {
            let mut bytes = Vec::new();
            return convert(&mut bytes).map(|()| Self::Bytes(bytes));
        }
        let mut file = tempfile::NamedTempFile::new_in(scratch.path()?)?;
        convert(&mut io::BufWriter::new(&mut file))?;
        let converted = Self::Temporary(file.into_temp_path());
        Ok(if converted.size()? == self.size()? {
            self
        } else {
            converted
        })
    }

    pub fn bytes(&self) -> Option<&[u8]> {
        self.place().ok()
    }

    /// The bytes themselves, or else their file.
    pub fn place(&self) -> Result<&[u8], &Path> {
        match self {
            Self::Bytes(bytes) => Ok(bytes),
            Self::File(path) => Err(path),
            Self::Temporary(path) => Err(path),
        }
    }

    pub fn size(&self) -> io::Result<u64> {
        match self.place() {
            Ok(bytes) => Ok(bytes.len() as u64),
            Err(path) => Ok(fs::metadata(path)?.len()),
        }
    }

    pub fn open(&self) -> io::Result<Box<dyn Read + '_>> {
        Ok(match self.place() {
            Ok(bytes) => Box::new(bytes),
            Err(path) => Box::new(File::open(path)?),
        })
    }

    /// The first `length` bytes, to show to people. A file that has vanished shows as empty.
    pub fn start(&self, length: usize) -> Vec<u8> {
        match self.place() {
            Ok(bytes) => bytes[..bytes.len().min(length)].to_vec(),
            Err(path) => read_start(path, length).unwrap_or_default(),
        }
    }

    pub fn write_to(&self, out: &mut impl Write) -> io::Result<()> {
        match self.place() {
            Ok(bytes) => out.write_all(bytes),
            Err(path) => Self::copy(File::open(path)?, out),
        }
    }

    /// The absolute path of a file that holds these bytes: their own, or else a new one at `spare`.
    pub fn to_file(&self, spare: PathBuf) -> io::Result<PathBuf> {
        match self.place() {
            Ok(bytes) => fs::write(&spare, bytes).map(|()| spare),
            Err(path) => std::path::absolute(path),
        }
    }

    /// Copies in pieces, so that an interrupt need not wait for gigabytes.
    pub fn copy(mut source: impl Read, out: &mut impl Write) -> io::Result<()> {
        let mut buffer = vec![0; 1 << 17];
        loop {
            interrupt::check()?;
            match source.read(&mut buffer) {
                Ok(0) => return Ok(()),
                Ok(count) => out.write_all(&buffer[..count])?,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
    }

    /// Equal for equal bytes, and for no others.
    pub fn digest(&self) -> io::Result<blake3::Hash> {
        let mut hasher = blake3::Hasher::new();
        self.write_to(&mut hasher)?;
        Ok(hasher.finalize())
    }

    /// The hash by which other judges pin their files.
    pub fn sha256(&self) -> io::Result<[u8; 32]> {
        struct Hasher(hmac_sha256::Hash);
        impl io::Write for Hasher {
            fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
                self.0.update(bytes);
                Ok(bytes.len())
            }

            fn flush(&mut self) -> io::Result<()> {
                Ok(())
            }
        }
        let mut hasher = Hasher(hmac_sha256::Hash::new());
        self.write_to(&mut hasher)?;
        Ok(hasher.0.finalize())
    }
}

impl From<String> for Data {
    fn from(text: String) -> Self {
        Self::Bytes(text.into_bytes())
    }
}
