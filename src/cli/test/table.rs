//! Writes the result for one program as a row: of a table for a person, or of CSV.

use std::io;

use super::{
    judge::{Judged, Stage, Terms},
    messages, text,
};
use crate::{
    format::text::{quote, spreadsheet_text, visible},
    tutor::run::{
        process::{Ending, Usage},
        subject::Outcome,
        trial::{Blame, Trial},
    },
};

pub const CSV_HEADING: &str = "file,verdict,seconds,peak_memory_bytes,diagnoses,feedback\n";

/// A table whose rows can be printed one by one, because its widths are known in advance.
pub struct Table {
    file_width: usize,
}

impl Table {
    pub fn new<'a>(files: impl Iterator<Item = &'a str>) -> Self {
        let widths = files.chain(["file"]).map(|file| visible(file).chars().count());
        Self { file_width: widths.max().unwrap_or(0) }
    }

    pub fn heading(&self) -> String {
        self.line(["file", "verdict", "time", "memory", "cause"])
    }

    pub fn row(&self, file: &str, judged: &Judged, terms: &Terms) -> String {
        let [time, memory] = judged.trial().map(|it| text::usage(it.usage)).unwrap_or_default();
        let codes = certain_codes(judged);
        let cause = if codes.is_empty() && judged.exit_code() != 0 {
            feedback(judged, terms)
        } else {
            codes
        };
        self.line([&visible(file), judged.verdict(), &time, &memory, &cause])
    }

    fn line(&self, [file, verdict, time, memory, cause]: [&str; 5]) -> String {
        let padding = " ".repeat(self.file_width.saturating_sub(file.chars().count()));
        let line = format!("{file}{padding}  {verdict:21}  {time:>8}  {memory:>8}  {cause}");
        line.trim_end().to_owned() + "\n"
    }
}

pub fn csv_row(file: &str, judged: &Judged, terms: &Terms) -> io::Result<String> {
    let usage = judged.trial().map(|trial| trial.usage);
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.serialize((
        spreadsheet_text(file),
        judged.verdict(),
        usage.map(Usage::seconds),
        usage.map(|usage| usage.peak_memory_bytes),
        certain_codes(judged),
        spreadsheet_text(&feedback(judged, terms)),
    ))?;
    writer.flush()?;
    Ok(String::from_utf8_lossy(writer.get_ref()).into_owned())
}

fn certain_codes(judged: &Judged) -> String {
    let diagnoses = judged.trial().into_iter().flat_map(|trial| &trial.report.diagnoses);
    diagnoses.filter(|it| it.certain).map(|it| it.code).collect::<Vec<_>>().join(" ")
}

/// One sentence for the program's author.
pub fn feedback(judged: &Judged, terms: &Terms) -> String {
    match &judged.stage {
        Stage::NotTested(reason) => format!("It was not tested: {reason}."),
        Stage::NotCompiled(error) => {
            let first = messages::errors(&error.messages).next();
            let first = first.filter(|_| matches!(error.ending, Ending::Exited(_)));
            format!(
                "It does not compile: {}.",
                first.unwrap_or_else(|| text::compile_failure(error, terms)).trim_end_matches('.')
            )
        }
        Stage::Ran(trial) if trial.outcome == Outcome::ACCEPTED => {
            "Every answer is right.".to_owned()
        }
        Stage::Ran(trial) => named_error(trial)
            .or_else(|| first_diagnosis(trial))
            .or_else(|| one_wrong_case(trial))
            .unwrap_or_else(|| format!("The verdict is {}.", text::headline(trial, terms))),
    }
}

/// An exception says more about a crash than its exit code does.
fn named_error(trial: &Trial) -> Option<String> {
    if !matches!(trial.outcome, Outcome::Failed(Ending::Exited(_))) {
        return None;
    }
    let error = messages::errors(&trial.stderr).next_back()?;
    Some(format!("The program crashed, and wrote `{error}`."))
}

/// The first sentence of the first certain diagnosis.
fn first_diagnosis(trial: &Trial) -> Option<String> {
    let detail = &trial.report.diagnoses.iter().find(|it| it.certain)?.detail;
    detail.split_inclusive(". ").next().map(|sentence| sentence.trim_end().to_owned())
}

fn one_wrong_case(trial: &Trial) -> Option<String> {
    let smallest = trial.smallest.as_ref().filter(|it| it.blame == Blame::Arithmetic)?;
    // A line with the number of cases may come first, but it has no space.
    let case = smallest.input.lines().find(|line| line.contains(' '))?;
    let (got, expected) = (quote(smallest.got.trim()), quote(smallest.expected.trim()));
    Some(format!("For `{case}` the program prints {got} instead of {expected}."))
}
