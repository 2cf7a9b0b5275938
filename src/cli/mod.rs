//! The command line: arguments in, printing out.

mod allocator;
mod check;
mod files;
mod generate;
mod healthcheck;
mod logging;
mod serve;
mod signals;
mod solve;

use std::{ffi::OsString, process::ExitCode};

use clap::{
    Parser, Subcommand,
    builder::{PossibleValue, PossibleValuesParser, TypedValueParser},
};

use crate::{
    http::spec,
    problems::{DEFAULT_MAX_CASES, Format, Operations, PROBLEMS},
};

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
    /// Answer a judge's input file
    Solve(solve::Args),
    /// Judge a program's output and name its mistake; exits 0 if accepted, 1 if not, 2 on trouble
    Check(check::Args),
    /// Print a test batch: edge cases, then random ones
    Generate(generate::Args),
    /// Print the OpenAPI document
    Openapi,
    /// Ask a running service for /health; exits 0 if it is well and 1 if not
    Healthcheck(healthcheck::Args),
}

/// What stopped a command, ready for standard error.
struct Trouble(String);

impl Trouble {
    fn new(cause: impl std::fmt::Display) -> Self {
        Self(format!("queenside: {cause}"))
    }
}

/// Runs the command that the process's arguments name.
#[must_use]
pub fn run() -> ExitCode {
    let result = match Cli::parse_from(arguments()).command {
        Command::Serve(args) => serve::run(args),
        Command::Solve(args) => solve::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Generate(args) => generate::run(&args),
        Command::Openapi => openapi(),
        Command::Healthcheck(args) => Ok(healthcheck::run(&args)),
    };
    result.unwrap_or_else(|Trouble(message)| {
        files::warn(&message);
        ExitCode::from(2)
    })
}

/// The arguments, with `serve` put in where no command is named. Clap's own way, flattening its
/// flags into the top level, would let a bad `PORT` in the environment stop every other command.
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

fn openapi() -> Result<ExitCode, Trouble> {
    let yaml = spec::document(DEFAULT_MAX_CASES).to_yaml().map_err(Trouble::new)?;
    files::print(yaml.as_bytes()).map(|()| ExitCode::SUCCESS)
}

fn problem_parser() -> impl TypedValueParser<Value = &'static dyn Operations> {
    let names = PROBLEMS
        .iter()
        .map(|problem| PossibleValue::new(problem.about().name).help(problem.about().summary));
    PossibleValuesParser::new(names).try_map(|name| {
        PROBLEMS
            .iter()
            .copied()
            .find(|problem| problem.about().name == name)
            .ok_or("no such problem")
    })
}

fn format(json: bool) -> Format {
    if json { Format::Json } else { Format::Text }
}
