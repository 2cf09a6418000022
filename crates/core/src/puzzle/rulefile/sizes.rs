//! A rule file whose boards come in several sizes. Each size is a puzzle of its own.

use rustc_hash::FxHashSet;

use super::RuleFile;
use crate::puzzle::rules::{Cases, Hunt, Instance, Key, Parsed, ROW_LETTERS};
use crate::puzzle::{Mistake, Options, Recipe, RecipeError, Rules};
use crate::text::{Alphabet, Place, ReadError, Row, Rows, with_blank_line};

/// How many cases of one size a hunt tries before it turns to the next.
const TURN: usize = 40;

/// The smallest size comes first.
pub(super) struct SizedRules(pub(super) &'static [RuleFile]);

impl SizedRules {
    fn first(&self) -> &'static RuleFile {
        &self.0[0]
    }

    /// The size that the first row states, and that row's line.
    fn by_header(&self, text: &str) -> Result<(&RuleFile, u32), ReadError> {
        let mut rows = Rows::new(text, self.alphabet(), ROW_LETTERS);
        let header_of = |size: &RuleFile| size.game.format.header_for(&size.game.shape);
        let example = |size: &RuleFile| {
            header_of(size)
                .iter()
                .map(usize::to_string)
                .collect::<Vec<_>>()
                .join(" ")
        };
        let refusal = |place: Place| {
            let [least, most] = [self.first(), &self.0[self.0.len() - 1]].map(example);
            place.error(format!("the file must start with a line that gives the board's size, from `{least}` to `{most}`"))
        };
        let row = rows.next_row()?.ok_or_else(|| refusal(Place::after("")))?;
        let stated: Option<Vec<usize>> = row.words().map(|word| word.text().parse().ok()).collect();
        let size = self.0.iter().find(|it| Some(header_of(it)) == stated);
        Ok((size.ok_or_else(|| refusal(row.place()))?, row.place().line))
    }

    /// The size that the rows have. Each must be on a line of its own.
    fn by_shape(&self, text: &str) -> Result<&RuleFile, ReadError> {
        let game = self.first().game;
        let cells = |row: &Row| {
            if game.symbols.width() == 1 {
                row.width()
            } else {
                row.words().count()
            }
        };
        let (mut rows, mut count, mut first) =
            (Rows::new(text, self.alphabet(), ROW_LETTERS), 0, None);
        while let Some(row) = rows.next_row()? {
            let (columns, _) = *first.get_or_insert((cells(row), row.place()));
            if cells(row) != columns {
                return Err(row.place().error(format!(
                    "this row has {} cells, but the first has {columns}",
                    cells(row)
                )));
            }
            count += 1;
        }
        let ((columns, place), boards) = (
            first.unwrap_or((0, Place::after(""))),
            game.format.holds.len(),
        );
        let fits = |it: &&RuleFile| {
            it.game.shape.columns == columns && it.game.shape.rows * boards == count
        };
        let content = if boards == 1 {
            "one board"
        } else {
            "a start and a goal"
        };
        self.0.iter().find(fits).ok_or_else(|| place.error(format!("{count} rows of {columns} cells are not {content} of a size that the rule file allows")))
    }

    /// The sizes that `recipe` allows, and the recipe for any one of them.
    fn chosen(&self, recipe: &Recipe) -> Result<(Vec<&'static RuleFile>, Recipe), RecipeError> {
        let fits = |it: &&RuleFile| {
            recipe.rows.is_none_or(|rows| rows.0 == it.game.shape.rows)
                && recipe
                    .cols
                    .is_none_or(|cols| cols.0 == it.game.shape.columns)
        };
        let sizes: Vec<_> = self.0.iter().filter(fits).collect();
        match sizes.is_empty() {
            true => Err(RecipeError::NoSuchSize),
            false => Ok((
                sizes,
                Recipe {
                    rows: None,
                    cols: None,
                    ..recipe.clone()
                },
            )),
        }
    }
}

impl Rules for SizedRules {
    fn name(&self) -> &'static str {
        self.first().name()
    }

    fn identity(&self) -> String {
        self.first().identity()
    }

    fn alphabet(&self) -> &'static Alphabet {
        self.first().alphabet()
    }

    fn fits(&self, _: usize) -> bool {
        false
    }

    fn read(&self, text: &str, options: Options) -> Result<Parsed, ReadError> {
        if self.first().game.format.header.is_empty() {
            return self.by_shape(text)?.read(text, options);
        }
        let (size, header) = self.by_header(text)?;
        let rest = with_blank_line(text, header);
        Ok(Parsed {
            header_line: Some(header),
            ..size.read(&rest, options)?
        })
    }

    fn check_strict(&self, bytes: &[u8], header_line: Option<u32>) -> Result<(), ReadError> {
        self.first().check_strict(bytes, header_line)
    }

    fn accepts_any_shortest(&self) -> bool {
        self.first().accepts_any_shortest()
    }

    fn varies_in_size(&self) -> bool {
        true
    }

    fn mistakes(&self) -> Vec<Mistake> {
        let mut seen = FxHashSet::default();
        self.0
            .iter()
            .flat_map(Rules::mistakes)
            .filter(|it| seen.insert(*it))
            .collect()
    }

    /// The sizes share the cases evenly. What a small one cannot give falls to the larger ones.
    fn generate(
        &self,
        recipe: &Recipe,
        options: Options,
        count: usize,
        taken: FxHashSet<Key>,
    ) -> Result<Vec<Box<dyn Instance>>, RecipeError> {
        let (sizes, recipe) = self.chosen(recipe)?;
        let used = sizes.len().min(count);
        let (mut cases, mut easiest, mut failure) = (Vec::new(), Vec::new(), None);
        for nth in 0..used {
            let size = sizes[(nth + 1) * sizes.len() / used - 1];
            // Each size begins with its easiest board, and one of those is enough.
            let spare = usize::from(!cases.is_empty());
            match size.generate(
                &recipe,
                options,
                spare + (count - cases.len()) / (used - nth),
                taken.clone(),
            ) {
                Ok(mut more) => {
                    easiest.extend(more.drain(..spare.min(more.len())));
                    cases.extend(more);
                }
                Err(error @ RecipeError::NoSuchAnswer { .. }) => failure = Some(error),
                Err(error) => return Err(error),
            }
        }
        easiest.truncate(count - cases.len());
        cases.extend(easiest);
        failure.filter(|_| cases.is_empty()).map_or(Ok(cases), Err)
    }

    /// The sizes take turns, and each is only worked out when its first turn comes.
    fn hunt(&self, recipe: &Recipe, options: Options) -> Result<Hunt, RecipeError> {
        let (sizes, recipe) = self.chosen(recipe)?;
        if let [only] = sizes[..] {
            return only.hunt(&recipe, options);
        }
        let lazy = |size: &'static RuleFile| -> Cases<'static> {
            let recipe = recipe.clone();
            Box::new(
                std::iter::once(())
                    .flat_map(move |()| size.hunt(&recipe, options))
                    .flat_map(|it| it.cases),
            )
        };
        let mut hunts: std::collections::VecDeque<Cases> = sizes.into_iter().map(lazy).collect();
        let turns = std::iter::from_fn(move || {
            let mut hunt = hunts.pop_front()?;
            let cases: Vec<_> = hunt.by_ref().take(TURN).collect();
            hunts.extend((cases.len() == TURN).then_some(hunt));
            Some(cases)
        });
        let mut cases = turns.flatten().peekable();
        cases.peek().ok_or(RecipeError::NoSuchSize)?;
        Ok(Hunt {
            cases: Box::new(cases),
            total: None,
        })
    }
}
