//! `queenside generate`.

use std::process::ExitCode;

use clap::builder::RangedU64ValueParser;

use super::{
    error::CliError,
    files::{OutputFormat, print_pieces, warn},
};
use crate::{
    batch::read::DEFAULT_MAX_CASES,
    format::write::Format,
    tutor::{
        generate::{Recipe, fresh_seed, generate},
        lessons::Lesson,
    },
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    recipe: RecipeArgs,
    #[command(flatten)]
    output: OutputFormat,
}

#[derive(clap::Args)]
pub struct RecipeArgs {
    /// The number of cases, up to 100000 [default: a full file for the judge]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::from(1..=DEFAULT_MAX_CASES as u64))]
    count: Option<usize>,
    /// The same seed gives the same cases within one release [default: a new one]
    #[arg(long, value_name = "S")]
    seed: Option<u32>,
    /// An upper bound on the values [default: the problem's own]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i64).range(1..))]
    max: Option<i64>,
}

impl RecipeArgs {
    pub fn recipe<P: Lesson>(&self) -> Recipe {
        let (count, seed) =
            (self.count.unwrap_or(P::DEFAULT_COUNT), self.seed.unwrap_or_else(fresh_seed));
        Recipe { count, seed, max: self.max }
    }
}

pub fn run<P: Lesson>(args: &Args) -> Result<ExitCode, CliError> {
    let recipe = args.recipe.recipe::<P>();
    warn(&format!("seed: {}", recipe.seed));
    print_pieces(generate::<P>(recipe, args.output.or(Format::Text)))?;
    Ok(ExitCode::SUCCESS)
}
