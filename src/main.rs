//! The `gridjudge` command.

mod cli;

fn main() -> std::process::ExitCode {
    cli::run(gridjudge::Launcher::this_executable())
}
