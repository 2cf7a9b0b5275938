use std::process::ExitCode;

use clap::builder::RangedU64ValueParser;

use super::{
    Trouble,
    files::{print, warn},
    format, problem_parser,
};
use crate::problems::{DEFAULT_MAX_CASES, Operations, generate::fresh_seed};

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_parser = problem_parser())]
    problem: &'static dyn Operations,
    /// The number of cases, up to 100000 [default: a full file for the judge]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::from(1..=DEFAULT_MAX_CASES as u64))]
    count: Option<usize>,
    /// Gives the same cases within one release [default: a fresh one]
    #[arg(long, value_name = "S")]
    seed: Option<u32>,
    /// Write JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<ExitCode, Trouble> {
    let count = args.count.unwrap_or(args.problem.about().default_count);
    let seed = args.seed.unwrap_or_else(fresh_seed);
    let batch = args.problem.generate(count, seed, format(args.json)).map_err(Trouble::new)?;
    warn(&format!("seed: {seed}"));
    print(&batch).map(|()| ExitCode::SUCCESS)
}
