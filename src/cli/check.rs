//! `queenside check`.

use std::{path::PathBuf, process::ExitCode};

use super::{
    error::CliError,
    files::{Input, is_stdin, print},
};
use crate::{
    batch::read::read,
    check::{
        compare::Verdict,
        report::{CheckReport, Mismatch, report},
    },
    format::{
        read::Declared,
        text::{counted, visible},
    },
    problems::problem::Problem,
};

/// Enough mismatches to see a pattern, and few enough to fit a screen. `--json` has more.
const SHOWN: usize = 10;

#[derive(clap::Args)]
pub struct Args {
    /// The judge input that the program was given
    input: PathBuf,
    /// What the program printed; - is standard input
    #[arg(default_value = "-")]
    output: PathBuf,
    /// Write JSON
    #[arg(long)]
    json: bool,
}

pub fn run<P: Problem>(args: &Args) -> Result<ExitCode, CliError> {
    if is_stdin(&args.input) && is_stdin(&args.output) {
        return Err(CliError::new("INPUT and OUTPUT cannot both be standard input"));
    }
    let (input, output) = (Input::read(&args.input)?, Input::read(&args.output)?);
    let batch =
        read::<P>(&input.bytes, Declared::Text, usize::MAX).map_err(|error| input.error(error))?;
    input.warn_of_ignored(batch.summary.ignored_lines);
    let report = report::<P>(&batch, &output.bytes);
    let text = if args.json {
        serde_json::to_string(&report).map_err(CliError::new)?
    } else {
        describe(&report)
    };
    print(text)?;
    Ok(ExitCode::from(u8::from(report.verdict != Verdict::Accepted)))
}

fn describe(report: &CheckReport) -> String {
    let (cases, wrong) = (counted(report.cases, "case"), counted(report.wrong, "line"));
    let verdict = match report.verdict {
        Verdict::Accepted => return format!("accepted: {cases}\n"),
        Verdict::PresentationError => {
            format!("presentation error: {cases}, {wrong} with other white space or letter case")
        }
        Verdict::WrongAnswer => format!("wrong answer: {cases}, {wrong} wrong"),
    };
    let mut mismatches: Vec<_> =
        report.mismatches.iter().take(SHOWN).map(describe_mismatch).collect();
    if report.wrong > SHOWN {
        mismatches.push(format!("  and {} more", report.wrong - SHOWN));
    }
    let mut paragraphs = vec![verdict, mismatches.join("\n")];
    paragraphs.extend(report.diagnoses.iter().map(|diagnosis| {
        let doubt = if diagnosis.certain { "" } else { " (possibly)" };
        format!("{}{doubt}: {}", diagnosis.code, diagnosis.detail)
    }));
    if report.diagnoses.is_empty() && report.verdict == Verdict::WrongAnswer {
        paragraphs.push("No known mistake explains this.".to_owned());
    }
    paragraphs.join("\n\n") + "\n"
}

/// Quotes show white space at either end of a line.
fn describe_mismatch(mismatch: &Mismatch) -> String {
    let got = mismatch
        .got
        .as_deref()
        .map_or_else(|| "nothing".to_owned(), |got| format!("\"{}\"", visible(got)));
    match (mismatch.case, &mismatch.input, &mismatch.expected) {
        (Some(case), Some(input), Some(expected)) => {
            format!("  case {case} ({input}): expected \"{expected}\", got {got}")
        }
        _ => format!("  surplus line: {got}"),
    }
}
