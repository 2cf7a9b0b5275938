//! The command line, which parses arguments and prints results.

mod allocator;
mod check;
mod commands;
mod describe;
mod durations;
mod error;
mod files;
mod generate;
#[cfg(feature = "runner")]
mod grade;
mod healthcheck;
mod logging;
mod openapi;
mod serve;
mod signals;
mod solve;
mod validate;

use std::{ffi::OsString, process::ExitCode};

use clap::{Parser, Subcommand};

use self::{commands::ForProblem, error::CliError};

/// Solves, explains, checks and generates three UVa problems. With no command, runs the service.
#[derive(Parser)]
#[command(name = "queenside", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run the HTTP service (the default)
    Serve(serve::Args),
    /// Answer a batch of cases
    Solve(ForProblem<solve::Args>),
    /// Compile and run a program, and say why it fails; exits with 0 if it is accepted and 1 if not
    #[cfg(feature = "runner")]
    Test(ForProblem<grade::Args>),
    /// Judge a program's output and name its mistake; exits with 0 if it is accepted and 1 if not
    Check(ForProblem<check::Args>),
    /// Print a test batch: edge cases, then random ones
    Generate(ForProblem<generate::Args>),
    /// Check that a judge's input is written exactly; exits with 0 if it is and 1 if not
    Validate(ForProblem<validate::Args>),
    /// Print the OpenAPI document
    Openapi(openapi::Args),
    /// Ask a running service for /health; exits with 0 if it is healthy and 1 if not
    Healthcheck(healthcheck::Args),
    #[cfg(feature = "runner")]
    #[command(hide = true)]
    Launch(grade::LaunchArgs),
}

/// Runs the command that the process's arguments name.
#[must_use]
pub fn run() -> ExitCode {
    let result = match Cli::parse_from(arguments()).command {
        Command::Serve(args) => serve::run(args),
        Command::Solve(ForProblem { problem, args }) => (problem.solve)(&args),
        #[cfg(feature = "runner")]
        Command::Test(ForProblem { problem, args }) => (problem.test)(&args),
        Command::Check(ForProblem { problem, args }) => (problem.check)(&args),
        Command::Generate(ForProblem { problem, args }) => (problem.generate)(&args),
        Command::Validate(ForProblem { problem, args }) => (problem.validate)(&args),
        Command::Openapi(args) => openapi::run(&args),
        Command::Healthcheck(args) => Ok(healthcheck::run(&args)),
        #[cfg(feature = "runner")]
        Command::Launch(args) => Ok(grade::launch(&args)),
    };
    result.unwrap_or_else(|CliError(message)| {
        files::warn(&message);
        ExitCode::from(2)
    })
}

/// The arguments, with `serve` inserted if no command is named.
///
/// Clap could take the flags of `serve` at the top level instead. But it would then read `PORT` from
/// the environment for every command, and a bad value would stop them all.
fn arguments() -> Vec<OsString> {
    let mut arguments: Vec<_> = std::env::args_os().collect();
    let first = arguments.get(1).map(|first| first.to_string_lossy());
    if first
        .is_none_or(|first| first.starts_with("--") && first != "--help" && first != "--version")
    {
        arguments.insert(arguments.len().min(1), "serve".into());
    }
    arguments
}
