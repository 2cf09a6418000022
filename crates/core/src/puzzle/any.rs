//! `any`: every other problem. Its cases are bytes, and only programs can make or answer them.

use std::time::Duration;

use rustc_hash::FxHashSet;

use super::rules::{Hunt, Instance, Key, Parsed, WrongAnswer};
use super::{Drawing, Mistake, Options, Oversized, Recipe, RecipeError, Rules};
use crate::text::{Alphabet, Place, ReadError};

/// A puzzle that has no solver.
pub(super) struct Unsolved {
    name: &'static str,
    /// Why no case can be read.
    cause: &'static str,
}

pub(super) static ANY: Unsolved = Unsolved {
    name: "any",
    cause: "the puzzle is any, which has no built-in solver",
};

/// Stands in for a rule file where none is named.
pub(super) static NO_RULE_FILE: Unsolved = Unsolved {
    name: "rules",
    cause: "no rule file is named; use --rules FILE",
};

impl Rules for Unsolved {
    fn name(&self) -> &'static str {
        self.name
    }

    fn alphabet(&self) -> &'static Alphabet {
        const { &Alphabet::new("") }
    }

    fn fits(&self, _: usize) -> bool {
        false
    }

    fn read(&self, _: &str, _: Options) -> Result<Parsed, ReadError> {
        Err(Place::START.error(self.cause))
    }

    fn mistakes(&self) -> Vec<Mistake> {
        Vec::new()
    }

    fn generate(
        &self,
        _: &Recipe,
        _: Options,
        _: usize,
        _: FxHashSet<Key>,
    ) -> Result<Vec<Box<dyn Instance>>, RecipeError> {
        Err(RecipeError::NoGenerator)
    }

    fn hunt(&self, _: &Recipe, _: Options) -> Result<Hunt, RecipeError> {
        Err(RecipeError::NoGenerator)
    }
}

/// A case that a generator made, with the answer that a reference gave.
pub(super) struct Answered {
    pub(super) text: String,
    pub(super) answer: String,
}

impl Instance for Answered {
    fn answer(&self) -> Result<(String, Duration), Oversized> {
        Ok((self.answer.clone(), Duration::ZERO))
    }

    fn drawings(&self) -> Vec<Drawing> {
        Vec::new()
    }

    fn text(&self) -> String {
        self.text.clone()
    }

    fn keys(&self) -> Vec<Key> {
        Vec::new()
    }

    fn wrong_answers(&self) -> Vec<WrongAnswer> {
        Vec::new()
    }
}
