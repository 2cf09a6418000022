//! Scores, as exact fractions.

use std::fmt;
use std::iter::Sum;
use std::str::FromStr;

use num_rational::BigRational;

use super::units::BadValue;

/// A share is a whole number of these parts, which holds every decimal of up to twelve places and
/// every fraction with a denominator of up to 16.
const PARTS: u64 = 9_009_000_000_000_000;

/// How much of one case a solution got, from 0 to 1. It displays with at most six decimals.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    serde::Serialize,
    serde::Deserialize,
)]
pub struct Share(u64);

impl Share {
    /// Nothing.
    pub const NONE: Self = Self(0);
    /// All of it.
    pub const FULL: Self = Self(PARTS);

    /// `None` if `part` is more than `whole`, or `whole` is nothing.
    #[doc(hidden)]
    pub fn of(part: &Points, whole: &Points) -> Option<Self> {
        if part > whole || *whole == Points::default() {
            return None;
        }
        let parts = (&part.0 / &whole.0 * Points::whole(PARTS).0).floor();
        u64::try_from(parts.to_integer()).ok().map(Self)
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            // Nearly all are one of these two, which need no long division.
            Self::NONE => f.pad("0"),
            Self::FULL => f.pad("1"),
            part => f.pad(&Points::whole(1).times(part).decimal(6)),
        }
    }
}

/// An exact score of 0 or more. It parses from a decimal, and displays with at most two decimals
/// and no trailing zeros.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Points(BigRational);

impl Points {
    #[doc(hidden)]
    pub fn whole(points: u64) -> Self {
        Self(BigRational::from_integer(points.into()))
    }

    /// These points times `part` over `whole`, or none if that is 0.
    #[doc(hidden)]
    pub fn scaled(&self, part: &Self, whole: &Self) -> Self {
        match *whole == Self::default() {
            true => Self::default(),
            false => Self(&self.0 * &part.0 / &whole.0),
        }
    }

    /// What is left after `loss`, and never less than none.
    #[doc(hidden)]
    pub fn less(&self, loss: &Self) -> Self {
        Self(&self.0 - &loss.min(self).0)
    }

    #[doc(hidden)]
    pub fn times(&self, share: Share) -> Self {
        Self(&self.0 * BigRational::new(share.0.into(), PARTS.into()))
    }

    /// These points, shared equally among `shares` and each part then cut to its share.
    #[doc(hidden)]
    pub fn spread_over(&self, shares: &[Share]) -> Self {
        let got: u128 = shares.iter().map(|share| u128::from(share.0)).sum();
        let all = u128::from(PARTS) * shares.len().max(1) as u128;
        Self(&self.0 * BigRational::new(got.into(), all.into()))
    }

    /// One of `count` equal parts.
    #[doc(hidden)]
    pub fn divided_among(&self, count: usize) -> Self {
        Self(&self.0 / Self::whole(count.max(1) as u64).0)
    }

    /// Close to the exact value, to draw with.
    #[doc(hidden)]
    pub fn approximately(&self) -> f64 {
        self.decimal(6).parse().unwrap_or(0.0)
    }

    /// Rounded to `places` decimals, half up, and without trailing zeros.
    #[doc(hidden)]
    pub fn decimal(&self, places: usize) -> String {
        let scaled = (&self.0 * Self::whole(10u64.pow(places as u32)).0)
            .round()
            .to_integer();
        let digits = format!("{:0>width$}", scaled.to_string(), width = places + 1);
        let (whole, fraction) = digits.split_at(digits.len() - places);
        match fraction.trim_end_matches('0') {
            "" => whole.to_owned(),
            fraction => format!("{whole}.{fraction}"),
        }
    }
}

impl FromStr for Points {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let exact = || {
            // A float prints as the shortest plain decimal that reads back as itself.
            let number = text
                .parse::<f64>()
                .ok()
                .filter(|it| (0.0..1e18).contains(it))?;
            let plain = number.abs().to_string();
            let (whole, fraction) = plain.split_once('.').unwrap_or((&plain, ""));
            format!("{whole}{fraction}/1{}", "0".repeat(fraction.len()))
                .parse()
                .ok()
        };
        exact()
            .map(Self)
            .ok_or(BadValue("a number of points, from 0"))
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.decimal(2))
    }
}

impl serde::Serialize for Points {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de> serde::Deserialize<'de> for Points {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?
            .parse()
            .map(Self)
            .map_err(serde::de::Error::custom)
    }
}

impl<'a> Sum<&'a Points> for Points {
    fn sum<I: Iterator<Item = &'a Points>>(all: I) -> Self {
        Self(all.map(|points| &points.0).sum())
    }
}

#[cfg(test)]
mod tests {
    use super::{Points, Share};

    #[test]
    fn thirds_add_up_and_decimals_round_half_up() {
        let third = Points::whole(100).spread_over(&[Share::FULL, Share::NONE, Share::NONE]);
        assert_eq!(third.to_string(), "33.33");
        assert_eq!([&third; 3].into_iter().sum::<Points>(), Points::whole(100));
        for (written, shown) in [
            ("1.005", "1.01"),
            ("2.50", "2.5"),
            ("1e2", "100"),
            ("0.004", "0"),
        ] {
            assert_eq!(written.parse::<Points>().unwrap().to_string(), shown);
        }
        assert!(
            ["-1", "nan", "inf", ""]
                .iter()
                .all(|text| text.parse::<Points>().is_err())
        );
    }
}
