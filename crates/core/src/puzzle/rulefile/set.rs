//! Sets of cells or of symbols.

/// The most cells on a board, and the most symbols.
pub(super) const MOST_MEMBERS: usize = 64;

/// A set of numbers below [`MOST_MEMBERS`], as the bits of a word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Set(pub(super) u64);

impl Set {
    pub(super) fn of(member: usize) -> Self {
        Self(1 << member)
    }

    pub(super) fn below(end: usize) -> Self {
        (0..end).collect()
    }

    #[inline]
    pub(super) fn has(self, member: usize) -> bool {
        (self.0 >> member) & 1 == 1
    }

    pub(super) fn size(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The member, if there is just one.
    pub(super) fn only(self) -> Option<usize> {
        (self.size() == 1).then(|| self.0.trailing_zeros() as usize)
    }

    pub(super) fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(super) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// The members, lowest first.
    pub(super) fn members(self) -> impl Iterator<Item = usize> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let member = (rest != 0).then(|| rest.trailing_zeros())?;
            rest &= rest - 1;
            Some(member as usize)
        })
    }
}

impl FromIterator<usize> for Set {
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        let members = members.into_iter();
        members.map(Self::of).fold(Self(0), Self::with)
    }
}
