//! `queenside solve`.

use std::{path::PathBuf, process::ExitCode};

use super::{
    error::CliError,
    files::{Input, OutputFormat, print_pieces},
};
use crate::{
    batch::read::{read_batch, read_each},
    format::{fault::Clue, read::Declared, text::decode, write::Format},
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
    #[arg(long, conflicts_with = "csv")]
    explain: bool,
    /// Write an answer or an error for each case, in JSON or with --csv; exit with 1 if any case is bad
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
    let read = if each { read_each::<P> } else { read_batch::<P> };
    let batch = read(&decode(&input.bytes), declared, usize::MAX);
    let batch = batch.map_err(|error| input.error(error.advise(advice)))?;
    input.warn_of_ignored(batch.summary.ignored_lines);
    drop(input);

    let code = ExitCode::from(u8::from(!batch.faults.is_empty()));
    print_pieces(if each {
        batch.results(format, explain)
    } else {
        batch.answers(format, explain)
    })?;
    Ok(code)
}

fn advice(clue: Clue) -> Option<&'static str> {
    match clue {
        Clue::NoLineEnds | Clue::NotText => None,
        Clue::TextAsJson => Some("to read judge text, leave out --from-json"),
        Clue::JsonLinesAsJson => Some("to read JSON Lines, leave out --from-json"),
        Clue::ZerosInsideTable => Some("with --from-csv, every row is a case"),
    }
}
