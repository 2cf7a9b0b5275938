//! Writes the result for one program as a row: of a table for a person, or of CSV.

use super::{
    feedback::feedback,
    submissions::{self, escaped},
    text,
};
use crate::{
    format::table::writer,
    runner::judge::{Judged, Terms},
    tutor::findings::claim::Claim,
};

pub const CSV_HEADING: &str =
    "file,verdict,seconds,peak_memory_bytes,diagnoses,feedback,submission,cases,passed\n";

/// A table whose rows can be printed one by one, because its widths are known in advance.
pub struct Table {
    file_width: usize,
}

impl Table {
    pub fn new<'a>(files: impl Iterator<Item = &'a str>) -> Self {
        let widths = files.chain(["file"]).map(|file| escaped(file).chars().count());
        Self { file_width: widths.max().unwrap_or(0) }
    }

    pub fn heading(&self) -> String {
        self.line(["file", "verdict", "passed", "time", "memory", "cause"])
    }

    pub fn row(&self, file: &str, judged: &Judged, terms: &Terms) -> String {
        let [time, memory] = judged.trial().map(|it| text::usage(it.usage)).unwrap_or_default();
        let passed = judged.passed().map(|passed| format!("{passed}/{}", terms.cases));
        let codes = certain_codes(judged);
        let cause = if codes.is_empty() && judged.exit_code() != 0 {
            feedback(judged, terms)
        } else {
            codes
        };
        self.line([
            &escaped(file),
            judged.verdict(),
            &passed.unwrap_or_default(),
            &time,
            &memory,
            &cause,
        ])
    }

    fn line(&self, [file, verdict, passed, time, memory, cause]: [&str; 6]) -> String {
        let padding = " ".repeat(self.file_width.saturating_sub(file.chars().count()));
        let line =
            format!("{file}{padding}  {verdict:21}  {passed:>9}  {time:>8}  {memory:>8}  {cause}");
        line.trim_end().to_owned() + "\n"
    }
}

pub fn csv_row(file: &str, judged: &Judged, terms: &Terms) -> String {
    writer::row(|row| {
        row.text(&escaped(file));
        row.text(judged.verdict());
        if let Some(trial) = judged.trial() {
            row.cell(&format!("{:?}", trial.usage.seconds()));
            row.number(trial.usage.peak_memory_bytes);
        } else {
            row.empty(2);
        }
        row.text(&certain_codes(judged));
        row.text(&feedback(judged, terms));
        row.text(&escaped(submissions::name(file)));
        row.number(terms.cases);
        match judged.passed() {
            Some(passed) => row.number(passed),
            None => row.empty(1),
        }
    })
}

fn certain_codes(judged: &Judged) -> String {
    let claims = judged.trial().into_iter().flat_map(|trial| trial.report.diagnoses.certain());
    claims.map(Claim::code).collect::<Vec<_>>().join(" ")
}
