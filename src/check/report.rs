//! Judges a program's output.

use serde::Serialize;
use utoipa::ToSchema;

use super::{
    compare::{Pairing, Verdict, pair_up, same_tokens, verdict},
    diagnose::{Diagnosis, Evidence},
};
use crate::{
    batch::read::Batch,
    format::{
        fault::MAX_LISTED,
        text::{cut, decode},
        write::{self, case_line},
    },
    problems::problem::Problem,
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
    /// The first 100 mismatches.
    pub mismatches: Vec<Mismatch>,
    /// The known mistakes that explain the mismatches. Empty when none does.
    pub diagnoses: Vec<Diagnosis>,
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
}

/// Judges what a program printed for `batch`.
pub fn report<P: Problem>(batch: &Batch<P::Valid>, output: &[u8]) -> CheckReport {
    let Batch { cases, summary, .. } = batch;
    let answers = cases.clone().into_iter().map(P::solve);
    let expected = write::to_string(write::judge_output(P::layout(), answers));
    let output = decode(output).text;
    let verdict = verdict(&expected, &output);
    let mut report = CheckReport {
        verdict,
        cases: cases.len(),
        wrong: 0,
        mismatches: Vec::new(),
        diagnoses: Vec::new(),
    };
    if verdict == Verdict::Accepted {
        return report;
    }

    // Beside wrong answers, stray white space would only crowd them out of the list.
    let strict = verdict == Verdict::PresentationError;
    let expected: Vec<_> = expected.lines().collect();
    let mut evidence = Evidence::new(&expected, &output);
    pair_up(&expected, &output, |pairing| {
        evidence.note(pairing);
        let (case, got) = match pairing {
            Pairing::Answered(case, line) if line == expected[case] => return,
            Pairing::Answered(case, line) if !strict && same_tokens(expected[case], line) => return,
            Pairing::Surplus(line) if !strict && line.trim().is_empty() => return,
            Pairing::Answered(case, line) => (Some(case), Some(line)),
            Pairing::Missing(case) => (Some(case), None),
            Pairing::Surplus(line) => (None, Some(line)),
        };
        report.wrong += 1;
        if report.mismatches.len() < MAX_LISTED {
            report.mismatches.push(Mismatch {
                case: case.map(|case| case + 1),
                input: case.map(|case| case_line(P::numbers(cases[case]).as_ref())),
                expected: case.map(|case| expected[case].to_owned()),
                got: got.map(|line| cut(line, 80).to_owned()),
            });
        }
    });
    report.diagnoses = evidence.diagnose::<P>(verdict, cases, summary.has_end_marker);
    report
}
