use std::{path::PathBuf, process::ExitCode};

use super::{
    Trouble,
    files::{Input, print},
    format, problem_parser,
};
use crate::problems::{Operations, solve::Output};

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_parser = problem_parser())]
    problem: &'static dyn Operations,
    /// The input, of any size; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Write JSON
    #[arg(long)]
    json: bool,
    /// Read JSON
    #[arg(long)]
    from_json: bool,
    /// Write JSON, with an explanation for each answer
    #[arg(long)]
    explain: bool,
}

pub fn run(args: &Args) -> Result<ExitCode, Trouble> {
    let input = Input::read(&args.file)?;
    let output = Output::new(format(args.json), args.explain);
    let solved = args.problem.solve(&input.bytes, format(args.from_json), output, usize::MAX);
    let solved = solved.map_err(|rejection| input.refused(rejection))?;
    input.warn_of_ignored(solved.ignored_lines);
    print(&solved.bytes).map(|()| ExitCode::SUCCESS)
}
