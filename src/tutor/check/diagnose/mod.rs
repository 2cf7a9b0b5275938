//! Names the mistakes behind a rejected output. The form of the lines, their values and their number
//! are judged apart, so that one fault does not hide another.

mod boundary;
mod field_order;
mod form;
mod number;

use serde::Serialize;
use utoipa::ToSchema;

use super::{lines::Line, reading::Reading, verdict::Verdict};
use crate::tutor::{generate::looks_generated, lessons::Lesson};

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

impl Diagnosis {
    pub fn new(code: &'static str, certain: bool, detail: impl Into<String>) -> Self {
        Self { code, certain, detail: detail.into() }
    }
}

pub const NO_OUTPUT: &str = "no_output";
pub const STOPPED_EARLY: &str = "stopped_early";
const CASE_LABEL: &str = "case_label";
const ANSWERED_END_MARKER: &str = "answered_end_marker";
const EXTRA_TEXT: &str = "extra_text";
const DECIMAL_POINT: &str = "decimal_point";
const MISSING_LINE_ENDS: &str = "missing_line_ends";
const MISSING_ANSWERS: &str = "missing_answers";
const SURPLUS_ANSWERS: &str = "surplus_answers";
const FIELD_ORDER: &str = "field_order";
const WRONG_ON_LARGE: &str = "wrong_on_large";
const WRONG_ON_SMALL: &str = "wrong_on_small";

pub fn codes<P: Lesson>() -> Vec<&'static str> {
    let own = P::MISTAKES.iter().map(|mistake| mistake.code);
    let label = P::LAYOUT.labelled.then_some(CASE_LABEL);
    let end_marker = (!P::END_MARKER_ANSWERS.is_empty()).then_some(ANSWERED_END_MARKER);
    let common = [
        STOPPED_EARLY,
        NO_OUTPUT,
        EXTRA_TEXT,
        DECIMAL_POINT,
        MISSING_LINE_ENDS,
        MISSING_ANSWERS,
        SURPLUS_ANSWERS,
        FIELD_ORDER,
        WRONG_ON_LARGE,
        WRONG_ON_SMALL,
    ];
    own.chain(label).chain(end_marker).chain(common).collect()
}

/// `remark` is the first line that is neither blank nor an answer.
pub(super) fn diagnose<P: Lesson>(
    reading: &Reading<P>,
    remark: Option<Line>,
    verdict: Verdict,
    has_end_marker: bool,
) -> Vec<Diagnosis> {
    let mut found = match verdict {
        Verdict::Accepted => Vec::new(),
        Verdict::PresentationError => Vec::from_iter(form::miscased_labels(reading)),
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
    let advice = if looks_generated::<P>(reading.cases) {
        " This input does not settle it.".to_owned()
    } else {
        format!(
            " This input does not settle it: try a batch from `queenside generate {}`.",
            P::NAME
        )
    };
    found.iter_mut().filter(|found| !found.certain).for_each(|found| found.detail += &advice);
    found
}

/// The problem's own mistakes say the most, so the general findings are for values that those do not explain.
fn values<P: Lesson>(reading: &Reading<P>) -> Vec<Diagnosis> {
    let (mistakes, certain) = &reading.mistakes;
    if !mistakes.is_empty() || !reading.is_reliable() {
        return mistakes.iter().map(|it| Diagnosis::new(it.code, *certain, it.detail)).collect();
    }
    let seen = &reading.seen;
    Vec::from_iter(field_order::find::<P>(seen).or_else(|| boundary::find::<P>(seen)))
}
