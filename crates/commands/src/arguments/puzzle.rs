//! PUZZLE on a command line: a name, or the path of a rule file.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use clap::builder::{EnumValueParser, PossibleValue, TypedValueParser, ValueParserFactory};
use clap::{Arg, Command, ValueEnum};

use crate::puzzle::Puzzle;
use crate::settings::Flags;

#[derive(Clone)]
pub enum PuzzleArgument {
    Named(Puzzle),
    RuleFile(PathBuf),
}

/// Puts what `--puzzle` and `--rules` say into `flags`. At most one of them is given.
pub fn choose(flags: &mut Flags, puzzle: Option<&PuzzleArgument>, rules: Option<&Path>) {
    match puzzle {
        Some(PuzzleArgument::Named(puzzle)) => flags.settings.puzzle = Some(*puzzle),
        Some(PuzzleArgument::RuleFile(path)) => flags.rules = Some(path.clone()),
        None => flags.rules = rules.map(Path::to_owned),
    }
}

#[derive(Clone)]
pub struct ChoiceParser;

impl ValueParserFactory for PuzzleArgument {
    type Parser = ChoiceParser;

    fn value_parser() -> ChoiceParser {
        ChoiceParser
    }
}

impl TypedValueParser for ChoiceParser {
    type Value = PuzzleArgument;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &OsStr,
    ) -> Result<PuzzleArgument, clap::Error> {
        let path = Path::new(value);
        match EnumValueParser::new().parse_ref(command, arg, value) {
            Err(_) if path.extension().is_some() || path.is_file() => {
                Ok(PuzzleArgument::RuleFile(path.to_owned()))
            }
            named => named.map(PuzzleArgument::Named),
        }
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(
            Puzzle::value_variants()
                .iter()
                .filter_map(ValueEnum::to_possible_value),
        ))
    }
}
