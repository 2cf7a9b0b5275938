//! Connects the problem that is named on the command line to the generic commands.

use std::process::ExitCode;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::{check, error::CliError, generate, solve, validate};
use crate::{
    problems::{self, PerProblem},
    tutor::lessons::Lesson,
};

type Run<Args> = fn(&Args) -> Result<ExitCode, CliError>;

/// The commands, specialised for one problem.
#[derive(Clone)]
pub struct Commands {
    name: &'static str,
    uva: u32,
    summary: &'static str,
    pub solve: Run<solve::Args>,
    #[cfg(feature = "runner")]
    pub test: Run<super::grade::Args>,
    pub check: Run<check::Args>,
    pub generate: Run<generate::Args>,
    pub validate: Run<validate::Args>,
}

impl<P: Lesson> PerProblem<P> for Commands {
    fn of(_: P) -> Self {
        Self {
            name: P::NAME,
            uva: P::UVA,
            summary: P::SUMMARY,
            solve: solve::run::<P>,
            #[cfg(feature = "runner")]
            test: super::grade::run::<P>,
            check: check::run::<P>,
            generate: generate::run::<P>,
            validate: validate::run::<P>,
        }
    }
}

/// A problem's name, followed by the arguments of one command.
#[derive(clap::Args)]
pub struct ForProblem<Args: clap::Args> {
    /// The problem's name, or its UVa number
    #[arg(value_parser = parser())]
    pub problem: Commands,
    #[command(flatten)]
    pub args: Args,
}

fn parser() -> impl TypedValueParser<Value = Commands> {
    let names = problems::all().map(|Commands { name, uva, summary, .. }| {
        PossibleValue::new(name).alias(uva.to_string()).help(summary)
    });
    PossibleValuesParser::new(names).try_map(|name| {
        let is_named = |problem: &Commands| problem.name == name || problem.uva.to_string() == name;
        problems::all().find(is_named).ok_or("no such problem")
    })
}
