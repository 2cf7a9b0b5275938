//! `queenside test`.

mod output;

use std::{
    cell::Cell,
    ffi::OsString,
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
    process::ExitCode,
    time::Duration,
};

use super::{
    durations::{seconds, timeout},
    error::CliError,
    files::{Input, print},
    generate::RecipeArgs,
    signals::Signals,
};
use crate::{
    batch::read::valid,
    format::{
        layout::Framing,
        text::{counted, quote},
    },
    tutor::check::verdict::Verdict,
    tutor::generate::cases,
    tutor::lessons::{Lesson, size},
    tutor::run::{
        subject::{Outcome, Subject},
        trial::trial,
    },
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    recipe: RecipeArgs,
    /// Use the cases in this file, instead of generating them
    #[arg(long, value_name = "FILE", conflicts_with_all = ["count", "seed", "max"])]
    input: Option<PathBuf>,
    /// The time that one run may take
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = timeout)]
    time_limit: Duration,
    /// After a failure, look for a smaller input for about this long
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = seconds)]
    search_time: Duration,
    /// Write JSON
    #[arg(long)]
    json: bool,
    /// The program and its arguments. It runs with your rights, without a shell or a sandbox
    #[arg(required = true, last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

pub fn run<P: Lesson>(args: &Args) -> Result<ExitCode, CliError> {
    let (batch, seed) = if let Some(path) = &args.input {
        (from_file::<P>(path)?, None)
    } else {
        let recipe = args.recipe.recipe::<P>();
        (
            cases::<P>(recipe).filter_map(|case| valid::<P>(case.as_ref())).collect(),
            Some(recipe.seed),
        )
    };

    let runs = Cell::new(0);
    let progress = |cases: usize| {
        runs.set(runs.get() + 1);
        show_progress(&format!(
            "Looking for a smaller input: run {}, {}",
            runs.get(),
            counted(cases, "case")
        ));
    };
    let subject = Subject::<P>::new(&args.command, args.time_limit, &progress);
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
        .map_err(CliError::new)?;
    let trial = runtime.block_on(async {
        let signals = Signals::listen().map_err(CliError::new)?;
        // Dropping the trial kills the program, which is in a process group of its own.
        tokio::select! {
            trial = trial(subject, batch, args.search_time) => trial.map_err(|error| cannot_run(&args.command, &error)),
            () = signals.any() => Err(CliError::new("interrupted")),
        }
    });
    show_progress("");
    let trial = trial?;

    print(if args.json {
        output::json(&trial, seed)
    } else {
        output::text(&trial, seed, args.time_limit)
    })?;
    Ok(ExitCode::from(u8::from(trial.outcome != Outcome::Judged(Verdict::Accepted))))
}

/// The file may be in any format. The program is given its cases as judge text.
fn from_file<P: Lesson>(path: &Path) -> Result<Vec<P::Valid>, CliError> {
    let input = Input::load(path)?;
    let cases = input.batch::<P>()?.cases;
    let zeros = cases.iter().position(|&case| size(P::numbers(case).as_ref()).0 == 0);
    match zeros.filter(|_| P::LAYOUT.framing == Framing::EndMarker) {
        Some(at) => Err(CliError(format!(
            "{}: case {} is all zeros, which the program would take for the end marker",
            input.name,
            at + 1
        ))),
        None => Ok(cases),
    }
}

fn cannot_run(command: &[OsString], error: &io::Error) -> CliError {
    let program = Path::new(command.first().map_or("".as_ref(), OsString::as_os_str));
    let name = program.to_string_lossy();
    let hint = match (program.is_file(), error.kind()) {
        (true, io::ErrorKind::NotFound) if !name.contains('/') => {
            "; write ./ before a program in this folder"
        }
        (true, _) => "; compile a source file first, or name its interpreter before it",
        (false, _) if name.contains(' ') => {
            "; give the program and each argument as separate words"
        }
        _ => "",
    };
    CliError::new(format!("cannot run {}: {error}{hint}", quote(&name)))
}

/// Rewrites the last line of a terminal. A file or a pipe gets nothing.
fn show_progress(text: &str) {
    if io::stderr().is_terminal() {
        let _ = write!(io::stderr(), "\r\x1b[K{text}");
    }
}
