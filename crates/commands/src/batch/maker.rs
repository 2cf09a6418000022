//! Where the new cases of `gen` and `hack` come from, and how they get their answers.

use std::path::Path;

use super::out_folder::OutFolder;
use super::plan_draws;
use super::supply::{Candidate, Candidates, CaseSupply};
use crate::error::Error;
use crate::judge::{Judge, Program, Secrets, Solver};
use crate::puzzle::{Puzzle, Recipe, RecipeError};
use crate::resolve::unused_beside;
use crate::settings::{Flags, Layer, Layers, PuzzleChoice, SETTINGS_FILE};

/// Makes new cases, for [`generate`](Self::generate) and [`hack`](Self::hack).
#[derive(Clone, Debug)]
pub struct CaseMaker {
    pub(super) puzzle: Puzzle,
    pub(super) recipe: Recipe,
    pub(super) flags: Flags,
}

impl CaseMaker {
    /// [`Puzzle::Any`] needs a generator or a plan, and a reference, and [`Puzzle::Rules`] a rule file,
    /// in `flags` or in the folder's settings.
    pub fn new(puzzle: Puzzle, recipe: Recipe, flags: Flags) -> Self {
        Self {
            puzzle,
            recipe,
            flags,
        }
    }

    /// Gets ready to make cases under the settings of `out`. Without one, `any` takes those of the
    /// current folder. `others` are further folders that no program may read.
    pub(super) fn supply(
        &self,
        out: Option<&OutFolder>,
        program: Option<&Program>,
        others: &[&Path],
    ) -> Result<CaseSupply, Error> {
        let is_any = self.puzzle == Puzzle::Any;
        let written = match out {
            Some(out) => out.written.clone(),
            None if is_any => OutFolder::open(".".as_ref(), self.puzzle)?.written,
            None => Layers::default(),
        };
        let mut named = Layer::default();
        named.puzzle = Some(PuzzleChoice::Named(self.puzzle));
        let given = Layers::from(Layer::of_flags(&self.flags)?).over(&written);
        let layers = match self.puzzle {
            Puzzle::Rules => given.over(&named.into()),
            _ => Layers::from(named).over(&given),
        };
        let settings = layers.resolve(out.map_or(".".as_ref(), OutFolder::path))?;
        let rule_files = written.options()?.rules.zip(settings.options.rules);
        let is_foreign = rule_files.is_some_and(|(own, given)| !std::ptr::addr_eq(own, given));
        let Recipe {
            moves,
            rows,
            cols,
            density,
            ..
        } = self.recipe;
        let plan = layers.get(|it| {
            it.plan
                .clone()
                .filter(|it| it.generators().next().is_some())
        });
        let plan = plan.filter(|_| is_any && settings.generator.is_none());
        let refusal = match is_any {
            true if (settings.generator.is_none() && plan.is_none())
                || (settings.reference.is_none() && !settings.needs_no_answer()) =>
            {
                Some(RecipeError::NoGenerator.to_string())
            }
            true if moves.is_some() || rows.or(cols).is_some() || density.is_some() => {
                Some("--moves, --rows, --cols and --density are only for puzzles".to_owned())
            }
            false if is_foreign => Some("the folder's settings name another rule file".to_owned()),
            false if self.flags.generator.is_some() => {
                Some("--generator is only for any".to_owned())
            }
            _ => None,
        };
        refusal.map_or(Ok(()), |refusal| Err(Error::refused(refusal)))?;

        let secrets = out
            .map(|out| Secrets::of(&out.neighbours))
            .unwrap_or_default();
        let secrets = secrets
            .and_programs(layers.programs())
            .and_folders(others.iter().copied());
        let judge = Judge::new(&self.flags, program, secrets);
        for warning in unused_beside(&layers) {
            judge.warn(warning.to_string());
        }
        if out.is_none() && !is_any && Path::new(SETTINGS_FILE).is_file() {
            judge.warn(format!("{SETTINGS_FILE} is not read, since a puzzle's settings are those of the folder after --out"));
        }
        let reference = match &settings.reference {
            Some(source) => {
                Solver::Program(judge.own_program("reference", source, &settings.build)?)
            }
            None => Solver::BuiltIn,
        };
        Ok(CaseSupply {
            judge,
            settings,
            reference,
            plan,
        })
    }

    /// The cases to try on a suspect program, the most revealing first, and their number if they
    /// are all that there are.
    pub(super) fn candidates(
        &self,
        supply: &CaseSupply,
    ) -> Result<(Candidates, Option<u64>), Error> {
        if let Some(plan) = &supply.plan {
            return Ok((plan_draws::draws(plan, supply, self.recipe.seed)?, None));
        }
        if self.puzzle != Puzzle::Any {
            let hunt = self
                .puzzle
                .hunt(&self.recipe, supply.settings.options)
                .map_err(Error::refused)?;
            return Ok((Box::new(hunt.cases.map(Candidate::Case)), hunt.total));
        }
        // Seeds are far apart, and every number fits an `int`.
        const NUMBERS: u64 = i32::MAX as u64;
        let first = self.recipe.seed % NUMBERS * 1_000_003;
        Ok((
            Box::new(
                (first..first + NUMBERS).map(|number| Candidate::Number(number % NUMBERS + 1)),
            ),
            None,
        ))
    }
}
