//! What `-h` shows: the flags that most users of a command need, on one screen. `--help` has all.

use clap::{Arg, Command};

/// The commands that have too many flags for a screen, each with those that stay.
const EVERYDAY_FLAGS: [(&str, &str); 7] = [
    (
        "check",
        "solution explain report time_limit tolerance checker",
    ),
    ("bless", "solution force verbose time_limit"),
    ("gen", "out count seed moves generator reference against"),
    ("hack", "solution out budget generator reference"),
    ("mark", "out roster adjust similar hide_cases time_limit"),
    (
        "verify",
        "submissions out verbose time_limit checker validator",
    ),
    (
        "export",
        "format out verbose time_limit memory_limit checker",
    ),
];

pub fn shortened(mut command: Command) -> Command {
    for (name, everyday) in EVERYDAY_FLAGS {
        let shorten = |flag: Arg| {
            let stays = flag.is_positional() || everyday.split(' ').any(|it| flag.get_id() == it);
            // A default that needs words of its own is left to `--help`.
            let text = flag.get_help().map(ToString::to_string).unwrap_or_default();
            let start = text
                .split(" [default")
                .next()
                .unwrap_or_default()
                .to_owned();
            let is_puzzle = flag.get_id() == "puzzle";
            flag.hide_short_help(!stays)
                .help_heading(None)
                .help(start)
                .hide_possible_values(is_puzzle)
        };
        command = command.mut_subcommand(name, |it| it.mut_args(shorten));
    }
    command
}
