//! A position in a stream, which can look a little ahead and tell which line it is on.

use std::io::{self, Read};

use super::difference::{CELL_BYTES, Line, WINDOW};

const BUFFER: usize = 1 << 16;

/// How far [`Cursor::ahead`] sees at least.
pub(super) const SIGHT: usize = 1 << 12;

pub(super) struct Cursor<R> {
    source: R,
    buffer: Vec<u8>,
    at: usize,
    end: usize,
    is_drained: bool,
    /// Of the bytes that have left the buffer: their lines, and the start and length of the last.
    lines: u64,
    line_start: Vec<u8>,
    line_length: u64,
    /// The tokens that have ended in that line, and whether it ends inside one.
    line_tokens: u64,
    is_in_token: bool,
}

impl<R: Read> Cursor<R> {
    pub(super) fn new(source: R) -> Self {
        Self {
            source,
            buffer: vec![0; BUFFER + 2 * SIGHT],
            at: 0,
            end: 0,
            is_drained: false,
            lines: 0,
            line_start: Vec::new(),
            line_length: 0,
            line_tokens: 0,
            is_in_token: false,
        }
    }

    pub(super) fn into_source(self) -> R {
        self.source
    }

    /// At least the next [`SIGHT`] bytes, or all that are left.
    #[inline]
    pub(super) fn ahead(&mut self) -> io::Result<&[u8]> {
        if self.end - self.at < SIGHT && !self.is_drained {
            self.refill()?;
        }
        Ok(&self.buffer[self.at..self.end])
    }

    #[inline]
    pub(super) fn advance(&mut self, count: usize) {
        self.at += count;
    }

    /// Moves past the bytes that `skips` picks. Returns how many line ends were among them, and the
    /// byte that comes next.
    #[inline]
    pub(super) fn skip(&mut self, skips: impl Fn(u8) -> bool) -> io::Result<(u64, Option<u8>)> {
        let mut line_ends = 0;
        loop {
            let ahead = self.ahead()?;
            let skipped = ahead.iter().take_while(|&&byte| skips(byte));
            let count = skipped
                .inspect(|&&byte| line_ends += u64::from(byte == b'\n'))
                .count();
            let next = ahead.get(count).copied();
            self.advance(count);
            if next.is_some() || count == 0 {
                return Ok((line_ends, next));
            }
        }
    }

    /// At the end of the text, moves on to an empty line past it.
    pub(super) fn leave_line(&mut self) {
        self.retire(self.at);
        self.line_start.clear();
        (self.line_length, self.line_tokens, self.is_in_token) = (0, 0, false);
    }

    fn refill(&mut self) -> io::Result<()> {
        self.retire(self.at.saturating_sub(WINDOW));
        while self.end - self.at < SIGHT && !self.is_drained {
            match self.source.read(&mut self.buffer[self.end..]) {
                Ok(count) => (self.end, self.is_drained) = (self.end + count, count == 0),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Drops the first `count` bytes of the buffer, and notes what they said about lines.
    fn retire(&mut self, count: usize) {
        let mut gone = &self.buffer[..count];
        if let Some(last) = memchr::memrchr(b'\n', gone) {
            self.lines += memchr::memchr_iter(b'\n', gone).count() as u64;
            self.line_start.clear();
            (self.line_length, gone) = (0, &gone[last + 1..]);
            (self.line_tokens, self.is_in_token) = (0, false);
        }
        if let (Some(first), Some(last)) = (gone.first(), gone.last()) {
            let ends_token = |(before, byte): &(&u8, &u8)| (**before > b' ') & (**byte <= b' ');
            self.line_tokens += u64::from(self.is_in_token && *first <= b' ')
                + gone.iter().zip(&gone[1..]).filter(ends_token).count() as u64;
            self.is_in_token = *last > b' ';
        }
        let room = CELL_BYTES - self.line_start.len();
        self.line_start
            .extend_from_slice(&gone[..gone.len().min(room)]);
        self.line_length += gone.len() as u64;
        self.buffer.copy_within(count..self.end, 0);
        (self.at, self.end) = (self.at - count, self.end - count);
    }

    /// The line that the cursor is on, or `None` if the text is over. Unless `shows_ends`, white
    /// space at the end of the line or the text is no part of it.
    pub(super) fn line_here(mut self, shows_ends: bool) -> io::Result<Option<Line>> {
        let ahead = self.ahead()?;
        let length = memchr::memchr(b'\n', ahead).map_or(ahead.len(), |end| end + 1);
        let after = ahead[..length].to_vec();
        let behind = &self.buffer[..self.at];
        let before = behind[memchr::memrchr(b'\n', behind).map_or(0, |end| end + 1)..].to_vec();
        self.retire(self.at);
        let mut near = [&before[..], &after].concat();
        let mut start = [&self.line_start[..], &after].concat();
        if self.line_length > CELL_BYTES as u64 {
            start.truncate(CELL_BYTES);
        }
        if !shows_ends {
            near.truncate(near.trim_ascii_end().len());
            start.truncate(start.trim_ascii_end().len());
        }
        let (number, is_cut) = (self.lines + 1, self.line_length > before.len() as u64);
        let token = self.line_tokens + 1;
        let is_over = start.is_empty() && self.skip(|byte| byte.is_ascii_whitespace())?.1.is_none();
        Ok((!is_over).then_some(Line {
            number,
            token,
            start,
            near,
            is_cut,
            at: before.len(),
        }))
    }
}

/// How many bytes two slices begin with alike.
#[inline]
pub(super) fn common_prefix(a: &[u8], b: &[u8]) -> usize {
    const NEAR: usize = 32;
    const BLOCK: usize = 512;
    let bytewise = |from: usize, most: usize| {
        let pairs = a[from..].iter().zip(&b[from..]).take(most);
        from + pairs.take_while(|(x, y)| x == y).count()
    };
    match bytewise(0, NEAR) {
        NEAR => {
            let blocks = a.chunks_exact(BLOCK).zip(b.chunks_exact(BLOCK));
            bytewise(BLOCK * blocks.take_while(|(x, y)| x == y).count(), BLOCK)
        }
        few => few,
    }
}
