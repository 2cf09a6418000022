//! Reads a file of any size as if it had been saved plainly: as UTF-8 with LF line ends.

use std::io::{self, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

const PIECE: usize = 1 << 16;
const CTRL_Z: u8 = 0x1a;

/// Undoes a BOM, UTF-16, CR and CRLF, and a final Ctrl-Z. All other bytes pass as they are.
pub struct Forgiving<R> {
    source: DecodeReaderBytes<R, Vec<u8>>,
    /// The CRs just read. Before an LF they are all part of it, and otherwise each ends a line.
    returns: usize,
    /// A Ctrl-Z and the line ends after it, which are dropped if nothing else follows.
    closing: Vec<u8>,
    ready: io::Cursor<Vec<u8>>,
}

impl Forgiving<&[u8]> {
    /// A quick test that there is nothing to undo in `bytes`. It may say no where there is not.
    pub fn leaves_alone(bytes: &[u8]) -> bool {
        bytes.first().is_none_or(u8::is_ascii) && memchr::memchr2(b'\r', CTRL_Z, bytes).is_none()
    }
}

impl<R: Read> Forgiving<R> {
    pub fn new(source: R) -> Self {
        Self {
            source: DecodeReaderBytesBuilder::new()
                .utf8_passthru(true)
                .strip_bom(true)
                .build(source),
            returns: 0,
            closing: Vec::new(),
            ready: io::Cursor::default(),
        }
    }

    /// Makes `piece` ready, whose bytes are the next of the file. An empty one is the end.
    fn take_in(&mut self, piece: &[u8]) {
        let is_last = piece.is_empty();
        let mut ready = std::mem::take(&mut self.closing);
        for part in piece.split_inclusive(|&byte| byte == b'\r') {
            let text = part.strip_suffix(b"\r").unwrap_or(part);
            if let Some(&first) = text.first() {
                let lone = if first == b'\n' { 0 } else { self.returns };
                ready.extend(std::iter::repeat_n(b'\n', lone));
                ready.extend_from_slice(text);
                self.returns = 0;
            }
            self.returns += part.len() - text.len();
        }
        let before_line_ends = ready.iter().rposition(|&byte| byte != b'\n');
        if let Some(last) =
            before_line_ends.filter(|&last| ready[last] == CTRL_Z && ready.len() - last < PIECE)
        {
            self.closing = ready.split_off(last);
        }
        if is_last && std::mem::take(&mut self.closing).is_empty() {
            ready.extend(std::iter::repeat_n(b'\n', self.returns));
        }
        self.returns *= usize::from(!is_last);
        self.ready = io::Cursor::new(ready);
    }
}

impl<R: Read> Read for Forgiving<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            if let count @ 1.. = self.ready.read(buffer)? {
                return Ok(count);
            }
            let count = self.source.read(buffer)?;
            let piece = &buffer[..count];
            let is_settled = self.returns == 0 && self.closing.is_empty();
            if is_settled && memchr::memchr2(b'\r', CTRL_Z, piece).is_none() {
                return Ok(count);
            }
            self.take_in(piece);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_way_of_saving_is_undone_wherever_the_pieces_end() {
        let saved: [(&[u8], &[u8]); 8] = [
            (
                b"\xef\xbb\xbf# a\r\n\r\n b \r\r\nc\rd\r\r",
                b"# a\n\n b \nc\nd\n\n",
            ),
            (b"\xff\xfe5\0\r\0\n\0\x4c\x75\x1a\0", "5\n界".as_bytes()),
            (b"\xfe\xff\x005", b"5"),
            (b"12345\r\n\x1a\r\n", b"12345\n"),
            (b"1234\x1a\n5\x1a\x1a", b"1234\x1a\n5\x1a"),
            (b"\0\xff\xc4\xe3 \n", b"\0\xff\xc4\xe3 \n"),
            (b"\xef\xbb\xbf", b""),
            (b"", b""),
        ];
        for (bytes, plain) in saved {
            for size in 1..9 {
                let (mut reader, mut buffer, mut read) =
                    (Forgiving::new(bytes), vec![0; size], Vec::new());
                while let count @ 1.. = reader.read(&mut buffer).unwrap() {
                    read.extend_from_slice(&buffer[..count]);
                }
                assert_eq!(read, plain, "{bytes:?} in pieces of {size}");
            }
        }
    }
}
