//! Makes the findings about a rejected output. The form of the lines, their values and their number
//! are judged apart, so that one fault does not hide another.

mod boundary;
mod field_order;
mod form;
mod number;

use super::{Check, reading::Reading, verdict::Verdict};
use crate::tutor::{
    findings::{Evidence, Finding, claim::Claim},
    lessons::Lesson,
    mistakes::{INT32_OVERFLOW, Mistake, Recognised},
};

impl<P: Lesson> Check<'_, P> {
    /// The findings that the output alone gives, the most important first.
    pub fn diagnose(&self, has_end_marker: bool) -> Vec<Finding> {
        let Self { verdict, reading, differences } = self;
        let only = number::no_output(reading).or_else(|| form::run_together(reading));
        match (verdict, only) {
            (Verdict::Accepted, _) => Vec::new(),
            (_, Some(only)) => vec![only],
            (Verdict::PresentationError, None) => {
                let labels = form::wrong_labels(reading);
                let white_space = form::white_space(reading, differences, labels.is_some());
                labels.into_iter().chain(white_space).collect()
            }
            (Verdict::WrongAnswer, None) => (form::wrong_labels(reading).into_iter())
                .chain(values(reading))
                .chain(form::extra_text(reading, differences.remark))
                .chain(form::decimal_point(reading))
                .chain(number::too_few(reading))
                .chain(number::too_many(reading, has_end_marker))
                .collect(),
        }
    }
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
