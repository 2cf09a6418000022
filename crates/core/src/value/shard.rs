//! One of several equal parts of a run.

use std::str::FromStr;

use super::units::BadValue;

/// Every Nth case, starting with the Kth. It parses from `K/N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: usize,
    total: usize,
}

impl Shard {
    /// K, from 1.
    pub fn number(self) -> usize {
        self.number
    }

    /// N.
    pub fn total(self) -> usize {
        self.total
    }

    #[doc(hidden)]
    pub fn holds(self, index: usize) -> bool {
        index % self.total == self.number - 1
    }
}

impl FromStr for Shard {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        match text.split_once('/').map(|(k, n)| (k.parse(), n.parse())) {
            Some((Ok(number), Ok(total))) if (1..=total).contains(&number) => {
                Ok(Self { number, total })
            }
            _ => Err(BadValue("K/N, with K from 1 to N")),
        }
    }
}
