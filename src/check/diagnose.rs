//! Names the mistakes behind a rejected output. Labels, values and the number of lines are judged
//! apart, so that one fault does not hide another.

use serde::Serialize;
use utoipa::ToSchema;

use super::compare::{Pairing, Verdict, split_answer};
use crate::{
    format::cell::Cell,
    mistakes::{ENOUGH_EVIDENCE, Observation, Printed, recognise},
    problems::problem::Problem,
};

/// A mistake that explains the output.
#[derive(Serialize, ToSchema)]
pub struct Diagnosis {
    /// The mistake. Each operation lists its own; later releases may add more.
    #[schema(examples("int32_overflow"))]
    pub code: &'static str,
    /// False when another mistake fits as well, or the evidence is only a case or two.
    pub certain: bool,
    /// The cause and the cure.
    pub detail: String,
}

/// A code and its detail, for a mistake that does not depend on the mathematics.
type Common = (&'static str, &'static str);

const NO_OUTPUT: Common = (
    "no_output",
    "The program printed nothing. Make it read standard input and write standard output, and see whether it crashes first.",
);
const STOPPED_EARLY: Common = (
    "stopped_early",
    "The output ends before the cases do. Look for a crash, an array that is too small, or a loop that ends too soon.",
);
const ANSWERED_END_MARKER: Common = (
    "answered_end_marker",
    "The program answers the line of zeros, which only ends the input. Test for it after reading and before printing.",
);
const CASE_LABEL: Common = (
    "case_label",
    "The labels are missing, misspelt or misnumbered. Print `Case k: ` before each answer, with a capital C and k from 1.",
);

pub fn codes<P: Problem>() -> Vec<&'static str> {
    let own = P::MISTAKES.iter().map(|mistake| mistake.code);
    let label = P::layout().labelled.then_some(CASE_LABEL.0);
    let end_marker = (!P::END_MARKER_ANSWERS.is_empty()).then_some(ANSWERED_END_MARKER.0);
    own.chain(label).chain(end_marker).chain([STOPPED_EARLY.0, NO_OUTPUT.0]).collect()
}

/// What an output shows, gathered line by line.
pub(super) struct Evidence<'a> {
    expected: &'a [&'a str],
    output: &'a str,
    /// The cases that have a line, from 0, with that line.
    answered: Vec<(usize, &'a str)>,
    /// How many lines end in a number but answer no case.
    surplus: usize,
    /// Such a number, if it comes after the last case.
    trailing: Option<&'a str>,
}

impl<'a> Evidence<'a> {
    pub fn new(expected: &'a [&'a str], output: &'a str) -> Self {
        Self { expected, output, answered: Vec::new(), surplus: 0, trailing: None }
    }

    pub fn note(&mut self, pairing: Pairing<'a>) {
        match pairing {
            Pairing::Answered(case, line) => self.answered.push((case, line)),
            Pairing::Surplus(line) => {
                if let Some((_, number)) = split_answer(line) {
                    self.surplus += 1;
                    self.trailing = (self.answered.len() == self.expected.len()).then_some(number);
                }
            }
            Pairing::Missing(_) => {}
        }
    }

    pub fn diagnose<P: Problem>(
        mut self,
        verdict: Verdict,
        cases: &[P::Valid],
        has_end_marker: bool,
    ) -> Vec<Diagnosis> {
        let name = |(code, detail): Common, certain: bool| Diagnosis {
            code,
            certain,
            detail: if certain {
                detail.to_owned()
            } else {
                format!("{detail} {}", to_be_sure(P::NAME))
            },
        };
        if verdict == Verdict::PresentationError {
            // The tokens are right, so only the letter case of a label can be a listed mistake.
            let is_miscased = |token: &&str| token.eq_ignore_ascii_case("Case") && *token != "Case";
            let miscased = self.output.split_whitespace().filter(is_miscased).count();
            return Vec::from_iter(
                (miscased == cases.len() && miscased > 0)
                    .then(|| name(CASE_LABEL, miscased >= ENOUGH_EVIDENCE)),
            );
        }
        if self.output.trim().is_empty() {
            return vec![name(NO_OUTPUT, true)];
        }

        let in_order =
            self.answered.last().is_some_and(|&(case, _)| case + 1 == self.answered.len());
        let cut = self.drop_cut_line();
        let seen = self.observations::<P>(cases);
        let (mistakes, certain) = recognise(P::MISTAKES, &seen);
        let right = seen.iter().filter(|seen| seen.printed.is(seen.right)).count();
        let plausible = !mistakes.is_empty() || 2 * right > seen.len() || seen.is_empty() && cut;

        let mut found = Vec::new();
        if P::layout().labelled
            && let Some(labels) = self.wrong_labels()
        {
            found.push(name(CASE_LABEL, labels >= ENOUGH_EVIDENCE));
        }
        found.extend(mistakes.iter().map(|mistake| name((mistake.code, mistake.detail), certain)));
        let many_cases = cases.len() >= ENOUGH_EVIDENCE;
        if in_order && seen.len() < cases.len() && plausible {
            found.push(name(STOPPED_EARLY, many_cases));
        }
        let for_zeros = |number| {
            P::END_MARKER_ANSWERS.iter().any(|&answer| Cell::parse(number) == Cell::Integer(answer))
        };
        if has_end_marker && self.surplus == 1 && self.trailing.is_some_and(for_zeros) {
            found.push(name(ANSWERED_END_MARKER, many_cases));
        }
        found
    }

    /// Sets aside a last line that may have been cut short, as it is no evidence of a wrong label
    /// or value. Returns whether what it holds is right.
    fn drop_cut_line(&mut self) -> bool {
        let Some(&(case, line)) = self.answered.last() else {
            return false;
        };
        let expected = self.expected[case];
        let right_so_far = expected.starts_with(line);
        let unfinished = self.output.ends_with(line) && line != expected;
        let cut = unfinished && (right_so_far || case + 1 < self.expected.len() && case > 0);
        if cut {
            self.answered.pop();
        }
        cut && right_so_far
    }

    fn observations<P: Problem>(&self, cases: &[P::Valid]) -> Vec<Observation<P::Valid>> {
        let observe = |&(at, line): &(usize, &str)| Observation {
            case: cases[at],
            right: P::solve(cases[at]),
            printed: split_answer(line)
                .map_or(Printed::NoNumber, |(_, number)| Printed::parse(number)),
        };
        self.answered.iter().map(observe).collect()
    }

    /// How many labels are wrong, if all are. The first may be right: a counter can stick at 1.
    fn wrong_labels(&self) -> Option<usize> {
        let mut wrong = 0;
        for &(case, line) in &self.answered {
            let ((label, _), (expected, _)) =
                split_answer(line).zip(split_answer(self.expected[case]))?;
            // A prompt before the label, or more white space inside it, is another matter.
            let mut tokens = label.split_whitespace().rev();
            let spaced = label.ends_with(char::is_whitespace);
            if !spaced
                || !expected.split_whitespace().rev().all(|token| tokens.next() == Some(token))
            {
                wrong += 1;
            } else if case > 0 {
                return None;
            }
        }
        (wrong > 0).then_some(wrong)
    }
}

fn to_be_sure(problem: &str) -> String {
    format!(
        "This input does not settle it: check the program on a batch from `queenside generate {problem}` \
         or `GET /{problem}/generate`."
    )
}
