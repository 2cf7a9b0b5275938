//! Judges a program's output.

use serde::Serialize;
use utoipa::ToSchema;

use super::{
    diagnose::{Diagnosis, diagnose},
    kinds::{KindReport, kinds},
    pairing::Basis,
    reading::{Entry, Line, Reading},
    verdict::{Verdict, same_tokens, verdict},
};
use crate::{
    format::{
        fault::MAX_LISTED,
        text::{counted, cut, decode},
        write::{self, case_line},
    },
    tutor::lessons::{Lesson, size},
};

/// The verdict on an output, and what is behind it.
#[derive(Serialize, ToSchema)]
pub struct CheckReport {
    pub verdict: Verdict,
    /// The number of cases in the input.
    #[schema(value_type = i64, minimum = 0)]
    pub cases: usize,
    /// The number of mismatches. White space and letter case count only in a presentation error.
    #[schema(value_type = i64, minimum = 0)]
    pub wrong: usize,
    /// The first 100 mismatches. A missing line is listed only if it is sure which case lacks it.
    pub mismatches: Vec<Mismatch>,
    /// The known mistakes that explain the mismatches. Empty when none does.
    pub diagnoses: Vec<Diagnosis>,
    /// Each kind among the answered cases. Empty when lines cannot be paired with cases reliably.
    pub kinds: Vec<KindReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = WrongCase, required = false)]
    pub smallest_wrong: Option<WrongCase>,
    /// What to know before reading the mismatches, such as that lines are paired by guesswork.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub note: Option<String>,
}

/// The smallest case whose line is wrong or left out. It is absent if that is not known.
#[derive(Serialize, ToSchema)]
pub struct WrongCase {
    /// The case's number, from 1.
    #[schema(value_type = i64, minimum = 1)]
    pub case: usize,
    /// The case.
    pub input: String,
    /// The judge's line.
    pub expected: String,
    /// The program's line, cut at 80 characters. Null for a missing line.
    #[schema(required)]
    pub got: Option<String>,
    /// How the right answer comes about.
    pub working: String,
}

/// A line that is wrong, missing or surplus.
#[derive(Serialize, ToSchema)]
pub struct Mismatch {
    /// The case's number, from 1. Null for a surplus line.
    #[schema(value_type = Option<i64>, required, minimum = 1)]
    pub case: Option<usize>,
    /// The case. Null for a surplus line.
    #[schema(required)]
    pub input: Option<String>,
    /// The judge's line. Null for a surplus line.
    #[schema(required)]
    pub expected: Option<String>,
    /// The program's line, cut at 80 characters. Null for a missing line.
    #[schema(required)]
    pub got: Option<String>,
    /// The number of that line in the output, from 1. Null for a missing line.
    #[schema(value_type = Option<i64>, required, minimum = 1)]
    pub line: Option<usize>,
}

/// The judge's output for these cases.
pub fn expected<P: Lesson>(cases: &[P::Valid]) -> String {
    let answers: Vec<_> = cases.iter().copied().map(P::solve).collect();
    write::to_string(write::judge_output(P::LAYOUT, answers.into_iter()))
}

/// Judges what a program printed for `cases`.
pub fn report<P: Lesson>(cases: &[P::Valid], has_end_marker: bool, output: &[u8]) -> CheckReport {
    let (expected, output) = (expected::<P>(cases), decode(output).text);
    let verdict = verdict(&expected, &output);
    let expected: Vec<_> = expected.lines().collect();
    let reading = Reading::<P>::new(cases, &expected, &output);
    let input = |case: usize| case_line(P::numbers(cases[case]).as_ref());
    let got = |line: Option<Line>| line.map(|line| cut(line.text, 80).to_owned());

    // Beside wrong answers, stray white space would only crowd them out of the list.
    let strict = verdict == Verdict::PresentationError;
    let (mut wrong, mut mismatches) = (0, Vec::new());
    for entry in reading.entries() {
        let (case, line) = match entry {
            Entry::Answered(case, line) if line.text == expected[case] => continue,
            Entry::Answered(case, line) if !strict && same_tokens(expected[case], line.text) => {
                continue;
            }
            Entry::Remark(line) if !strict && line.text.trim().is_empty() => continue,
            Entry::Answered(case, line) | Entry::Cut(case, line) => (Some(case), Some(line)),
            Entry::Missing { case, sure } => (sure.then_some(case), None),
            Entry::Surplus(line) | Entry::Remark(line) => (None, Some(line)),
        };
        wrong += 1;
        if mismatches.len() < MAX_LISTED && (case.is_some() || line.is_some()) {
            mismatches.push(Mismatch {
                case: case.map(|case| case + 1),
                input: case.map(input),
                expected: case.map(|case| expected[case].to_owned()),
                got: got(line),
                line: line.map(|line| line.number),
            });
        }
    }
    let smallest = smallest_wrong(&reading).filter(|_| verdict == Verdict::WrongAnswer);
    CheckReport {
        verdict,
        cases: cases.len(),
        wrong,
        mismatches,
        diagnoses: diagnose(&reading, verdict, has_end_marker),
        kinds: if reading.is_reliable() { kinds::<P>(&reading.seen) } else { Vec::new() },
        smallest_wrong: smallest.map(|(case, line)| WrongCase {
            case: case + 1,
            input: input(case),
            expected: expected[case].to_owned(),
            got: got(line),
            working: P::working(cases[case]),
        }),
        note: note(&reading).filter(|_| verdict == Verdict::WrongAnswer),
    }
}

/// A wrong or skipped number is preferred to a right one on a line that is otherwise wrong.
/// The cases after an early stop are not blamed.
fn smallest_wrong<'a, P: Lesson>(reading: &Reading<'a, P>) -> Option<(usize, Option<Line<'a>>)> {
    if !reading.is_reliable() {
        return None;
    }
    let has_stopped = matches!(reading.pairing.basis, Basis::InOrder { .. });
    let mut seen = reading.seen.iter();
    let candidates = reading.entries().filter_map(|entry| match entry {
        Entry::Answered(case, line) => {
            let has_right_number = !seen.next()?.is_wrong();
            (!same_tokens(reading.expected[case], line.text)).then_some((
                has_right_number,
                case,
                Some(line),
            ))
        }
        Entry::Missing { case, .. } if !has_stopped => Some((false, case, None)),
        _ => None,
    });
    let key = |&(is_right, case, _): &(bool, usize, _)| {
        (is_right, size(P::numbers(reading.cases[case]).as_ref()))
    };
    candidates.min_by_key(key).map(|(_, case, line)| (case, line))
}

fn note<P: Lesson>(reading: &Reading<P>) -> Option<String> {
    let (cases, answers) = (counted(reading.cases.len(), "case"), reading.pairing.answers);
    if answers == 0 {
        let has_text = !reading.output.trim().is_empty() && reading.cut.is_none();
        return has_text.then(|| "No line of the output holds a number.".to_owned());
    }
    let lines = counted(answers, "line");
    (!reading.is_reliable()).then(|| {
        format!(
            "The output has {lines} of answers for {cases}, and does not show which line belongs to \
             which case. A mismatch may blame a case that the program gets right. To be sure, run the \
             program on one case at a time, as `queenside test` does."
        )
    })
}
