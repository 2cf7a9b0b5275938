//! Puts a check report into words for a terminal.

use crate::{
    format::text::{counted, visible},
    tutor::check::{
        report::{CheckReport, Mismatch},
        verdict::Verdict,
    },
};

/// Enough mismatches to see a pattern, and few enough to fit a screen. `--json` has more.
const SHOWN: usize = 10;

/// Joins the paragraphs that are not empty.
pub fn page(paragraphs: impl IntoIterator<Item = String>) -> String {
    let paragraphs: Vec<_> = paragraphs.into_iter().filter(|text| !text.is_empty()).collect();
    paragraphs.join("\n\n") + "\n"
}

pub fn verdict(report: &CheckReport) -> String {
    let (cases, wrong) = (counted(report.cases, "case"), counted(report.wrong, "line"));
    match report.verdict {
        Verdict::Accepted => format!("accepted: {cases}"),
        Verdict::PresentationError => {
            format!("presentation error: {cases}, {wrong} with other white space or letter case")
        }
        Verdict::WrongAnswer => format!("wrong answer: {cases}, {wrong} wrong"),
    }
}

pub fn mismatches(report: &CheckReport) -> String {
    let mut lines: Vec<_> = report.mismatches.iter().take(SHOWN).map(mismatch).collect();
    if report.wrong > lines.len() && !lines.is_empty() {
        lines.push(format!("  and {} more", report.wrong - lines.len()));
    }
    lines.join("\n")
}

fn mismatch(mismatch: &Mismatch) -> String {
    let got = quoted(mismatch.got.as_deref());
    match (mismatch.case, &mismatch.input, &mismatch.expected) {
        (Some(case), Some(input), Some(expected)) => {
            let doubt =
                if mismatch.or_neighbour { " (or the missing line is a neighbour's)" } else { "" };
            format!("  case {case} ({input}): expected \"{expected}\", got {got}{doubt}")
        }
        _ => format!("  surplus line {}: {got}", mismatch.line.unwrap_or_default()),
    }
}

/// Quotes show white space at either end of a line.
fn quoted(line: Option<&str>) -> String {
    line.map_or_else(|| "nothing".to_owned(), |line| format!("\"{}\"", visible(line)))
}

/// One line for each kind with a wrong case, and then lines that account for every other case and mismatch.
pub fn kinds(report: &CheckReport) -> String {
    let wrong_kinds = report.kinds.iter().filter(|kind| kind.wrong > 0);
    let wrong: usize = wrong_kinds.clone().map(|kind| kind.wrong).sum();
    if wrong == 0 {
        return String::new();
    }
    let mut lines: Vec<_> = wrong_kinds.map(|kind| kind.detail.clone()).collect();
    let (right, other_lines) = (report.cases - wrong, report.wrong.saturating_sub(wrong));
    if right > 0 {
        let subject = if other_lines == 0 { "Right" } else { "The number is right" };
        lines.push(format!("{subject} on the other {right}."));
    }
    if other_lines > 0 {
        let more = counted(other_lines, "more line");
        lines.push(format!("Text that should not be there, or a wrong form, accounts for {more}."));
    }
    lines.join("\n")
}

/// A paragraph for each diagnosis, and one for any stray white space.
pub fn diagnoses(report: &CheckReport) -> impl Iterator<Item = String> {
    let diagnoses = report.diagnoses.iter().map(|diagnosis| {
        let doubt = if diagnosis.certain { "" } else { " (possibly)" };
        format!("{}{doubt}: {}", diagnosis.code, diagnosis.detail)
    });
    diagnoses.chain(report.white_space.clone())
}

/// Where to start, if no diagnosis is certain.
pub fn lead(report: &CheckReport) -> String {
    if report.verdict != Verdict::WrongAnswer || report.diagnoses.iter().any(|it| it.certain) {
        return String::new();
    }
    match (&report.smallest_wrong, &report.note) {
        (Some(wrong), _) => format!(
            "The smallest wrong case is case {} ({}): expected \"{}\", got {}.\n{}",
            wrong.case,
            wrong.input,
            wrong.expected,
            quoted(wrong.got.as_deref()),
            wrong.working,
        ),
        (None, None) if report.diagnoses.is_empty() => {
            "Every case has its right answer, but the output has other lines as well.".to_owned()
        }
        _ => String::new(),
    }
}
