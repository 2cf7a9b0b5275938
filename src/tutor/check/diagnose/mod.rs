//! Makes the findings about a rejected output. The form of the lines, their values and their number
//! are judged apart, so that one fault does not hide another.

mod boundary;
mod field_order;
mod form;
mod number;

use super::{lines::Line, reading::Reading, verdict::Verdict};
use crate::tutor::{
    findings::{Evidence, Finding, Findings, claim::Claim},
    generate::looks_generated,
    lessons::Lesson,
    mistakes::{INT32_OVERFLOW, Mistake, Recognised},
};

/// `remark` is the first line that is neither blank nor an answer.
pub(super) fn diagnose<P: Lesson>(
    reading: &Reading<P>,
    remark: Option<Line>,
    verdict: Verdict,
    has_end_marker: bool,
) -> Findings {
    let list = match verdict {
        Verdict::Accepted => Vec::new(),
        Verdict::PresentationError => {
            form::miscased_labels(reading).into_iter().chain(form::run_together(reading)).collect()
        }
        Verdict::WrongAnswer => {
            match number::no_output(reading).or_else(|| form::run_together(reading)) {
                Some(only) => vec![only],
                None => (form::wrong_labels(reading).into_iter())
                    .chain(values(reading))
                    .chain(form::extra_text(reading, remark))
                    .chain(form::decimal_point(reading))
                    .chain(number::too_few(reading))
                    .chain(number::too_many(reading, has_end_marker))
                    .collect(),
            }
        }
    };
    let could_generate = (!looks_generated::<P>(reading.cases)).then_some(P::NAME);
    Findings { list, run: None, could_generate }
}

/// The problem's own mistakes say the most, so the general findings are for values that those do not explain.
fn values<P: Lesson>(reading: &Reading<P>) -> Vec<Finding> {
    let Recognised { ref mistakes, are_rivals, cases } = reading.recognised;
    if !mistakes.is_empty() || !reading.is_reliable() {
        let evidence = Evidence { is_conclusive: reading.is_sure() && !are_rivals, cases };
        let claim = |&Mistake { code, cause, cure, .. }: &Mistake<_>| {
            if code == INT32_OVERFLOW && reading.recognised.keeps_low_bits(&reading.seen) {
                Claim::LowBits
            } else {
                Claim::Known { code, cause, cure }
            }
        };
        return mistakes.iter().map(|mistake| claim(mistake).given(evidence)).collect();
    }
    let seen = &reading.seen;
    Vec::from_iter(field_order::find::<P>(seen).or_else(|| boundary::find::<P>(seen)))
}
