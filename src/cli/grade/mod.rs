//! `queenside test`.

mod feedback;
mod interrupt;
mod json;
mod messages;
mod obstacles;
mod progress;
mod submissions;
mod table;
mod text;

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
    process::ExitCode,
    time::Duration,
};

use self::{
    interrupt::until_interrupted,
    obstacles::reason,
    progress::Progress,
    submissions::escaped,
    table::{CSV_HEADING, Table, csv_row},
};
use super::{
    durations::{seconds, timeout},
    error::CliError,
    files::{Input, print, warn},
    generate::RecipeArgs,
};
use crate::{
    format::layout::Framing,
    runner::{
        judge::{Judge, Judged, Obstacle, Stage, Terms},
        process::{Limits, launcher::Launch},
        subject::generated,
        submission::{Submission, choice::Wanted},
    },
    tutor::lessons::{Lesson, size},
};

#[derive(clap::Args)]
#[command(
    override_usage = "queenside test [OPTIONS] <PROBLEM> <FILE>...\n       queenside test [OPTIONS] <PROBLEM> -- <COMMAND>..."
)]
pub struct Args {
    /// Source files in C, C++, Java, Python, JavaScript or Rust, or a class: a folder with a file or a folder for each submission. They run with your rights, without a sandbox
    #[arg(value_name = "FILE", required_unless_present = "command", conflicts_with = "command")]
    files: Vec<PathBuf>,
    /// In a submission that has several programs, test the file with this name
    #[arg(long, value_name = "NAME", conflicts_with = "command")]
    main: Option<PathBuf>,
    #[command(flatten)]
    recipe: RecipeArgs,
    /// Use the cases in this file, instead of generating them
    #[arg(long, value_name = "FILE", conflicts_with_all = ["count", "seed", "max"])]
    input: Option<PathBuf>,
    /// The CPU time that one run may take. By the clock, it may take three times as long
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = timeout)]
    time_limit: Duration,
    /// The resident memory that one run may use
    #[arg(long, value_name = "MIB", default_value = "1024", value_parser = clap::value_parser!(u32).range(1..))]
    memory_limit: u32,
    /// The time that compiling one program may take
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = timeout)]
    compile_time_limit: Duration,
    /// After a failure, look for a smaller input for about this long
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = seconds)]
    search_time: Duration,
    /// Write JSON, with one report a line
    #[arg(long)]
    json: bool,
    /// Write CSV, with one row for each submission
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Start the CSV with a byte order mark, which Excel needs for accented names
    #[arg(long, requires = "csv", conflicts_with = "json")]
    bom: bool,
    /// Instead of files, a program and its arguments. It runs in this folder, without a shell
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

/// What `test` passes to the copy of Queenside that starts a program.
#[derive(clap::Args)]
pub struct LaunchArgs {
    arguments: Vec<OsString>,
}

pub fn launch(args: &LaunchArgs) -> Result<ExitCode, CliError> {
    Launch::run(&args.arguments).map(|()| ExitCode::SUCCESS).map_err(CliError::new)
}

pub fn run<P: Lesson>(args: &Args) -> Result<ExitCode, CliError> {
    let (cases, seed) = if let Some(path) = &args.input {
        (from_file::<P>(path)?, None)
    } else {
        let recipe = args.recipe.recipe::<P>();
        (generated::<P>(recipe), Some(recipe.seed))
    };
    let terms = Terms {
        problem: P::NAME,
        cases: cases.len(),
        seed,
        limits: Limits { time: args.time_limit, memory_bytes: u64::from(args.memory_limit) << 20 },
        compile_time: args.compile_time_limit,
        search_time: args.search_time,
    };
    let judge = Judge::<P> { cases, terms };
    let work = async {
        match &args.files[..] {
            [] => {
                let progress = Progress::new("Testing");
                let judged = judge.command(&args.command, &|step| progress.show(step)).await;
                drop(progress);
                print_one(args, None, &judged, &judge.terms)
            }
            [path] if !path.is_dir() => {
                let file = path.to_string_lossy();
                let judged =
                    test_path(args, &judge, path, !args.csv, Progress::new(&escaped(&file))).await;
                print_one(args, Some(&file), &judged, &judge.terms)
            }
            paths => test_many(args, &judge, &submissions::list(paths)?).await,
        }
    };
    until_interrupted(work).map_err(CliError::new)?.map(ExitCode::from)
}

async fn test_path<P: Lesson>(
    args: &Args,
    judge: &Judge<P>,
    path: &Path,
    asks_uva: bool,
    progress: Progress,
) -> Judged {
    let wanted = Wanted { problem: P::NAME, uva: P::UVA, main: args.main.as_deref() };
    match Submission::read(path, &wanted) {
        Ok(submission) => judge.submission(submission, asks_uva, &|step| progress.show(step)).await,
        Err(refusal) => Judged::not_tested(Obstacle::Refused(refusal)),
    }
}

/// Prints the whole report on the only program, and returns the exit code.
fn print_one(
    args: &Args,
    file: Option<&str>,
    judged: &Judged,
    terms: &Terms,
) -> Result<u8, CliError> {
    if let Stage::NotTested(obstacle) = &judged.stage {
        return Err(not_tested(file, &reason(obstacle, terms)));
    }
    print(if args.json {
        json::line(file, judged, terms).map_err(CliError::new)?
    } else if args.csv {
        start_csv(args, terms)?;
        csv_row(file.unwrap_or_default(), judged, terms)
    } else {
        text::report(judged, terms)
    })?;
    Ok(judged.exit_code())
}

/// Prints each submission's row as soon as it is known, and returns the highest exit code.
async fn test_many<P: Lesson>(
    args: &Args,
    judge: &Judge<P>,
    paths: &[PathBuf],
) -> Result<u8, CliError> {
    let files: Vec<_> = paths.iter().map(|path| path.to_string_lossy()).collect();
    let table = (!args.json && !args.csv).then(|| Table::new(files.iter().map(AsRef::as_ref)));
    let terms = &judge.terms;
    if let Some(table) = &table {
        print(table.heading())?;
    } else if args.csv {
        start_csv(args, terms)?;
    }
    let (mut exit_code, mut accepted) = (0, 0);
    for (at, (path, file)) in paths.iter().zip(&files).enumerate() {
        let label = format!("[{}/{}] {}", at + 1, paths.len(), escaped(file));
        let judged = test_path(args, judge, path, false, Progress::new(&label)).await;
        if let (Stage::NotTested(obstacle), None) = (&judged.stage, &table) {
            warn(&not_tested(Some(file), &reason(obstacle, terms)).0);
        }
        print(match &table {
            Some(table) => table.row(file, &judged, terms),
            None if args.csv => csv_row(file, &judged, terms),
            None => json::line(Some(file), &judged, terms).map_err(CliError::new)?,
        })?;
        exit_code = judged.exit_code().max(exit_code);
        accepted += usize::from(judged.exit_code() == 0);
    }
    if table.is_some() {
        print(format!("\n{accepted} of {} accepted{}\n", paths.len(), text::seed(terms)))?;
    }
    Ok(exit_code)
}

fn not_tested(file: Option<&str>, reason: &str) -> CliError {
    file.map_or_else(
        || CliError::new(reason),
        |file| CliError(format!("{}: {reason}", escaped(file))),
    )
}

/// The rows have no column for the seed, so it goes to standard error.
fn start_csv(args: &Args, terms: &Terms) -> Result<(), CliError> {
    if let Some(seed) = terms.seed {
        warn(&format!("seed: {seed}"));
    }
    print(if args.bom { "\u{feff}" } else { "" }.to_owned() + CSV_HEADING)
}

/// The file may be in any format. The program is given its cases as judge text.
fn from_file<P: Lesson>(path: &Path) -> Result<Vec<P::Valid>, CliError> {
    let input = Input::load(path)?;
    let cases = input.batch::<P>()?.cases;
    if cases.is_empty() {
        return Err(CliError(format!(
            "{}: there are no cases, so nothing can be tested",
            input.name
        )));
    }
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
