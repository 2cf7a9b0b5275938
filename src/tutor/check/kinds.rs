//! Says which kinds of case an output gets wrong, and by how much.

use serde::Serialize;
use utoipa::ToSchema;

use super::formula::{Formula, fit};
use crate::{
    tutor::lessons::{Lesson, kind_of},
    tutor::mistakes::Observation,
};

/// How the program did on one kind of case. These are facts about its output, whatever the cause.
#[derive(Serialize, ToSchema)]
pub struct KindReport {
    /// The kind. Each operation lists its own.
    #[schema(examples("same_column"))]
    pub code: &'static str,
    /// The number of cases of this kind that the program answered.
    #[schema(value_type = i64, minimum = 1)]
    pub cases: usize,
    /// How many of them got a wrong number.
    #[schema(value_type = i64, minimum = 0)]
    pub wrong: usize,
    /// A formula that gives the printed number on every one of them, if enough are wrong to show
    /// it. It uses the case's fields, `answer`, integers, `+ - * /`, parentheses, `min` and `max`,
    /// in exact arithmetic.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, examples("answer - m*n*(m - 1)"))]
    pub prints: Option<String>,
    /// The same facts, in words.
    pub detail: String,
}

/// One report for each kind among the cases that were `seen`.
pub fn kinds<P: Lesson>(seen: &[Observation<P::Valid>]) -> Vec<KindReport> {
    let (mut reports, mut known) = (Vec::new(), Vec::new());
    // The most general kinds come last, and their formulas are tried on the special ones.
    for (index, kind) in P::KINDS.iter().enumerate().rev() {
        let seen: Vec<_> = seen.iter().filter(|seen| kind_of::<P>(seen.case) == index).collect();
        let (cases, wrong) = (seen.len(), seen.iter().filter(|seen| seen.is_wrong()).count());
        let formula = fit::<P>(&seen, &known);
        let in_words = formula.as_ref().and_then(|formula| formula.in_words::<P>(&seen));
        let in_words = in_words.map(|words| format!(" {words}"));
        let prints = formula.as_ref().map(Formula::to_string);
        let outcome = match (wrong, cases) {
            (0, 1) => "Right on the one case".to_owned(),
            (1, 1) => "Wrong on the one case".to_owned(),
            (0, _) => format!("Right on all {cases} cases"),
            _ if wrong == cases => format!("Wrong on all {cases} cases"),
            _ => format!("Wrong on {wrong} of the {cases} cases"),
        };
        let habit = prints.as_ref().map(|prints| format!(": it prints {prints}"));
        let (habit, in_words) = (habit.unwrap_or_default(), in_words.unwrap_or_default());
        let detail = format!("{outcome} where {}{habit}.{in_words}", kind.condition);
        known.extend(formula.filter(|formula| !known.contains(formula)));
        reports.push(KindReport { code: kind.code, cases, wrong, prints, detail });
    }
    reports.into_iter().rev().filter(|report| report.cases > 0).collect()
}
