//! `queenside solve`.

use std::{path::PathBuf, process::ExitCode};

use super::{
    error::CliError,
    files::{Input, OutputFormat, print_pieces},
};
use crate::{
    batch::read::{read_batch, read_each},
    format::{error::InputError, fault::Clue, read::Declared, write::Format},
    problems::problem::Problem,
};

#[derive(clap::Args)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub struct Args {
    /// The input, of any size; - is standard input. JSON, JSON Lines and tables with a heading are recognised
    #[arg(default_value = "-")]
    file: PathBuf,
    #[command(flatten)]
    output: OutputFormat,
    /// Read a JSON array and nothing else
    #[arg(long, conflicts_with = "from_csv")]
    from_json: bool,
    /// Read a table, in which every row is a case
    #[arg(long)]
    from_csv: bool,
    /// Write JSON, with an explanation for each answer
    #[arg(long)]
    explain: bool,
    /// Write JSON, with an answer or an error for each case; exit with 1 if any case is bad
    #[arg(long)]
    each: bool,
}

pub fn run<P: Problem>(args: &Args) -> Result<ExitCode, CliError> {
    let &Args { from_json, from_csv, explain, each, .. } = args;
    let input = Input::load(&args.file)?;
    let declared = match (from_json, from_csv) {
        (true, _) => Declared::Json,
        (_, true) => Declared::Table,
        _ => Declared::Text,
    };
    let format = args.output.or(if explain || each { Format::Json } else { Format::Text });
    let answer = move |number, case| P::answer(number, case, explain);
    let bad_input = |error: InputError| input.error(error.advise(advice));

    let (summary, all_valid, pieces) = if each {
        let batch = read_each::<P>(&input.bytes, declared, usize::MAX).map_err(bad_input)?;
        (
            batch.summary,
            batch.valid_cases() == batch.cases.len(),
            batch.json_results(format, answer),
        )
    } else {
        let batch = read_batch::<P>(&input.bytes, declared, usize::MAX).map_err(bad_input)?;
        match format {
            Format::Text => (batch.summary, true, batch.judge_output(P::LAYOUT, P::solve)),
            json => (batch.summary, true, batch.json_answers(json, answer)),
        }
    };
    input.warn_of_ignored(summary.ignored_lines);
    drop(input);
    print_pieces(pieces)?;
    Ok(ExitCode::from(u8::from(!all_valid)))
}

fn advice(clue: Clue) -> Option<&'static str> {
    match clue {
        Clue::NoLineEnds => None,
        Clue::TextAsJson => Some("to read judge text, leave out --from-json"),
        Clue::JsonLinesAsJson => Some("to read JSON Lines, leave out --from-json"),
        Clue::ZerosInsideTable => Some("with --from-csv, every row is a case"),
    }
}
