//! Sizes a JVM's heap, so that uncollected garbage does not break the memory limit.
//!
//! Left alone, a JVM sizes its heap by the machine, and fills gigabytes before it collects. So its
//! heap follows from the limit: about that much for what lives long, and half as much again for new
//! objects. A program that needs more ends in an `OutOfMemoryError`.

use std::env;
use std::ffi::OsString;
use std::path::Path;

use super::executable::variable;
use crate::exec::Invocation;
use crate::value::Mebibytes;

const VARIABLE: &str = "JAVA_TOOL_OPTIONS";

/// How a JVM repeats that variable on standard error.
pub(super) const ECHO: &str = "Picked up JAVA_TOOL_OPTIONS";

/// What the JVM itself needs beside the heap, in MiB.
const OWN_MEMORY: u32 = 80;

/// Options that the user has given win over these.
pub(super) fn fit(invocation: &mut Invocation, limit: Mebibytes) {
    let inherited = env::var_os(VARIABLE).filter(|_| invocation.inherits_environment);
    let given: Vec<&OsString> = invocation.command.iter().chain(&inherited).collect();
    let is_tuned = given
        .iter()
        .filter_map(|word| word.to_str())
        .any(|word| word.contains("-Xm") || word.contains("GC"));
    let mut options = if Path::new(&invocation.executable).ends_with("java") && !is_tuned {
        let young = (limit.0 / 2).clamp(2, 512);
        let heap = (limit.0 - limit.0 / 8).max(4).saturating_add(young);
        invocation.limits.memory = Mebibytes(heap.saturating_add(OWN_MEMORY)).bytes();
        let first = heap.min(2048);
        OsString::from(format!(
            "-XX:+UseSerialGC -Xms{first}m -Xmx{heap}m -Xmn{young}m -XX:SurvivorRatio=2"
        ))
    } else if invocation.inherits_environment {
        // A script may start a JVM, which is then told only how much memory there is.
        format!("-XX:+IgnoreUnrecognizedVMOptions -XX:MaxRAM={}m -XX:MinRAMPercentage=75 -XX:MaxRAMPercentage=75", limit.0).into()
    } else {
        return;
    };
    options.extend(
        inherited
            .iter()
            .flat_map(|own| [" ".as_ref(), own.as_os_str()]),
    );
    invocation.environment.push(variable(VARIABLE, options));
}
