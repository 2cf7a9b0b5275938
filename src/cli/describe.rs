//! Puts a check report into words for a terminal.

use crate::{
    format::text::{counted, visible},
    tutor::check::{
        kinds::KindReport,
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
            format!("  case {case} ({input}): expected \"{expected}\", got {got}")
        }
        _ => format!("  surplus line {}: {got}", mismatch.line.unwrap_or_default()),
    }
}

/// Quotes show white space at either end of a line.
fn quoted(line: Option<&str>) -> String {
    line.map_or_else(|| "nothing".to_owned(), |line| format!("\"{}\"", visible(line)))
}

/// One line for each kind with a wrong number, and one for all the others.
pub fn kinds(report: &CheckReport) -> String {
    let (wrong, right): (Vec<&KindReport>, Vec<_>) =
        report.kinds.iter().partition(|kind| kind.wrong > 0);
    let others: usize = right.iter().map(|kind| kind.cases).sum();
    let others = (others > 0 && !wrong.is_empty()).then(|| format!("Right on the other {others}."));
    wrong.iter().map(|kind| kind.detail.clone()).chain(others).collect::<Vec<_>>().join("\n")
}

pub fn diagnoses(report: &CheckReport) -> impl Iterator<Item = String> {
    report.diagnoses.iter().map(|diagnosis| {
        let doubt = if diagnosis.certain { "" } else { " (possibly)" };
        format!("{}{doubt}: {}", diagnosis.code, diagnosis.detail)
    })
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
