//! DOMjudge's old layout: the cases and the solutions lie directly beside `domjudge-problem.ini`.

use std::path::Path;

use super::DOMJUDGE_FILE;
use super::flags::token_rule;
use super::jury::Jury;
use super::metadata::Metadata;
use crate::compile::{Languages, Source};
use crate::error::Error;
use crate::files::{has_extension, opening};
use crate::package::builder::{PackageBuilder, Particulars};
use crate::package::examples::{expectation_of, obstacle};
use crate::package::paths::{inside, listed, name_of};
use crate::package::tags::Tags;
use crate::problem::{Draft, Example};
use crate::settings::Comparison;
use crate::sorting::SharedSort;
use crate::text::natural;
use crate::value::Seconds;

const USUAL_TIME: Seconds = Seconds::whole(10);

/// `None` if `root` is not laid out in that way.
pub(super) fn read(root: &Path) -> Result<Option<Draft>, Error> {
    let file = root.join(DOMJUDGE_FILE);
    let mut files = if file.is_file() {
        listed(root)?
    } else {
        Vec::new()
    };
    files.order_by(|a, b| natural::compare(&name_of(a), &name_of(b)));
    let is_case = |path: &&std::path::PathBuf| {
        has_extension(path, &["in"]) && path.with_extension("out").is_file()
    };
    if !files.iter().any(|it| is_case(&it)) {
        return Ok(None);
    }
    let mut builder = PackageBuilder::new(root, &file);
    let metadata = Metadata::read(root, &mut builder)?;
    if Jury::find(root, &metadata, true, &mut builder.warnings)?
        .output_validator
        .is_some()
    {
        return Err(Error::unsupported(
            &file,
            "an output validator with cases outside `data`",
        ));
    }
    builder.layer.time_limit.get_or_insert(USUAL_TIME);
    builder.layer.own_comparison = Some(Comparison::Tokens(
        token_rule(&metadata.flags).map_err(|cause| Error::invalid(&file, cause))?,
    ));
    for input in files.iter().filter(is_case) {
        let answer = input.with_extension("out");
        inside(root, input).and(inside(root, &answer))?;
        builder.case(input.clone(), answer, Particulars::default());
    }
    for path in files
        .iter()
        .filter(|it| it.is_file() && !has_extension(it, &["in", "out"]))
    {
        // When this layout was in use, DOMjudge ran a `.py` under Python 2.
        let is_python_2 = has_extension(path, &["py"])
            && !opening(path)
                .lines()
                .next()
                .is_some_and(|it| it.contains("python3"));
        let obstacle =
            obstacle(path, &Languages::default()).or(is_python_2.then_some("it is in Python 2"));
        match (Tags::of(path).demand(), obstacle) {
            (None, _) => {}
            (Some(_), Some(reason)) => builder.warn(path, format!("passed over, as {reason}")),
            (Some(demand), None) => {
                inside(root, path)?;
                let example = Example::new(
                    name_of(path),
                    Source::named(path),
                    expectation_of(&demand.permitted),
                );
                builder.task.examples.push(Example {
                    demands: vec![demand],
                    ..example
                });
            }
        }
    }
    builder.finish_task(builder.folder_name(), Vec::new())?;
    Ok(Some(builder.finish("a problem in DOMjudge's flat layout")))
}
