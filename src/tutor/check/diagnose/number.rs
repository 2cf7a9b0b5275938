//! Mistakes in the number of lines. A guess about the cause is always a last sentence of its own.

use super::{
    ANSWERED_END_MARKER, Diagnosis, MISSING_ANSWERS, NO_OUTPUT, STOPPED_EARLY, SURPLUS_ANSWERS,
    form::surplus_answer_test,
};
use crate::{
    format::text::counted,
    tutor::{
        check::{
            lines::printed,
            pairing::{Confidence, Shape},
            reading::Reading,
        },
        lessons::Lesson,
        mistakes::{AMPLE_EVIDENCE, ENOUGH_EVIDENCE, Observation},
    },
};

const BRANCH: &str = "Look for a branch that prints no answer.";

pub fn no_output<P: Lesson>(reading: &Reading<P>) -> Option<Diagnosis> {
    let detail = "The program printed nothing. It may have crashed, or been too slow and stopped \
        before it wrote its buffer, or it does not use standard input and standard output.";
    let is_empty = reading.cut.is_none() && reading.output.trim_start().is_empty();
    is_empty.then(|| Diagnosis::new(NO_OUTPUT, true, detail))
}

pub fn too_few<P: Lesson>(reading: &Reading<P>) -> Vec<Diagnosis> {
    let (cases, answered, reached) =
        (reading.cases.len(), reading.answered().count(), reading.reached());
    if answered == cases || answered == 0 && reading.cut.is_none() {
        return Vec::new();
    }
    let is_certain = reading.pairing.confidence == Confidence::Certain;
    let stopped = |certain| {
        let detail = "The output ends before the cases do. The program may have crashed, been too slow \
            and been stopped, or left its loop too soon.";
        Diagnosis::new(STOPPED_EARLY, certain, detail)
    };
    let missing = |which: &str, cause: &str, certain| {
        Diagnosis::new(
            MISSING_ANSWERS,
            certain,
            format!("The output has no line for {which}. {cause}"),
        )
    };
    let some = |count: usize| format!("{count} of the {cases} cases");
    match reading.pairing.shape {
        // A program that reads only one case is common enough to suggest, even if its answer is wrong.
        Shape::InOrder if !reading.is_reliable() => {
            Vec::from_iter((answered == 1).then(|| stopped(false)))
        }
        Shape::InOrder if reading.cut.is_some() || is_certain && !could_be_skipped(reading) => {
            vec![stopped(cases >= ENOUGH_EVIDENCE)]
        }
        Shape::InOrder => vec![stopped(false), missing(&some(cases - answered), BRANCH, false)],
        Shape::Kinds { set, .. } if answered.min(cases - answered) >= ENOUGH_EVIDENCE => {
            vec![missing(&cases_where::<P>(set), BRANCH, is_certain)]
        }
        Shape::Kinds { .. } => vec![missing(&some(cases - answered), BRANCH, false)],
        Shape::Labelled | Shape::Shifted => {
            // A program that skips some cases may skip the last few too.
            let has_stopped = cases - reached >= AMPLE_EVIDENCE;
            let skipped = if has_stopped { reached } else { cases } - answered;
            let certain = is_certain && (reading.answers.count < cases || are_all_right(reading));
            let skips = if reading.answered().next().is_some_and(|(first, _)| first == skipped) {
                let first = if skipped == 1 { "case".to_owned() } else { counted(skipped, "case") };
                let cause = "Its top may have been lost in a copy, or the program reads past the start of the input.";
                missing(&format!("the first {first}"), cause, certain)
            } else {
                missing(&some(skipped), BRANCH, certain)
            };
            let is_in_step =
                certain && are_all_right(reading) && reading.pairing.doubtful.is_empty();
            [(skipped > 0).then_some(skips), has_stopped.then(|| stopped(is_in_step))]
                .into_iter()
                .flatten()
                .collect()
        }
    }
}

/// Whether a few cases that were skipped further up would give the same output as the early stop.
fn could_be_skipped<P: Lesson>(reading: &Reading<P>) -> bool {
    let (Some(last), rest) = (reading.seen.last(), &reading.cases[reading.reached()..]) else {
        return false;
    };
    !P::LAYOUT.labelled
        && rest.len() < AMPLE_EVIDENCE
        && rest.iter().all(|&case| P::solve(case) == last.right)
}

/// Among wrong values, a missing line and a surplus one close together can be an accident of the pairing.
fn are_all_right<P: Lesson>(reading: &Reading<P>) -> bool {
    !reading.seen.iter().any(Observation::is_wrong)
}

pub fn too_many<P: Lesson>(reading: &Reading<P>, has_end_marker: bool) -> Option<Diagnosis> {
    let (cases, answers) = (reading.cases.len(), reading.answers.count);
    let is_answer = surplus_answer_test(reading);
    let mut lines = reading.surplus().filter(|&line| is_answer(line));
    let first = lines.next()?;
    let surplus = 1 + lines.count() + answers - reading.answers.lines.len();
    let is_at_the_end =
        reading.answered().next_back().is_none_or(|(_, last)| last.number < first.number);
    let is_certain = reading.pairing.confidence == Confidence::Certain;

    let answers_zeros = P::END_MARKER_ANSWERS.iter().any(|&answer| printed(first.text).is(answer));
    if has_end_marker && surplus == 1 && is_at_the_end && answers_zeros && reading.is_reliable() {
        let detail = "The program answers the line of zeros, which only ends the input. \
            Test for it after reading and before printing.";
        return Some(Diagnosis::new(
            ANSWERED_END_MARKER,
            is_certain && cases >= ENOUGH_EVIDENCE,
            detail,
        ));
    }
    let count =
        format!("The output has {} for {}.", counted(answers, "answer"), counted(cases, "case"));
    let (certain, detail) = match reading.pairing.shape {
        Shape::InOrder if !reading.is_reliable() => {
            if surplus < ENOUGH_EVIDENCE {
                return None;
            }
            let cause = "Either this output belongs to another input, or the program prints numbers that are not answers.";
            (true, format!("{count} {cause}"))
        }
        Shape::InOrder => {
            let cause = "Either the program goes on after the last case, or this output belongs to a longer input.";
            (surplus >= ENOUGH_EVIDENCE, format!("{count} {cause}"))
        }
        Shape::Kinds { set, each, .. } if surplus >= ENOUGH_EVIDENCE * each.saturating_sub(1) => {
            let cases = cases_where::<P>(set);
            (
                is_certain,
                format!("{count} It has {each} for each of {cases}. Look for a missing `else`."),
            )
        }
        _ => {
            let which = match surplus {
                1 => format!("Line {} answers", first.number),
                _ => format!("{surplus} lines, starting with line {}, answer", first.number),
            };
            let certain = is_certain && (answers > cases || are_all_right(reading));
            (
                certain,
                format!(
                    "{which} no case. Look for an answer that is printed twice, or a debugging line."
                ),
            )
        }
    };
    Some(Diagnosis::new(SURPLUS_ANSWERS, certain, detail))
}

/// Names a set of kinds: "the cases where A, or B".
fn cases_where<P: Lesson>(set: u32) -> String {
    let kinds = P::KINDS.iter().enumerate().filter(|(index, _)| set & 1 << index != 0);
    let conditions: Vec<_> = kinds.map(|(_, kind)| kind.condition).collect();
    format!("the cases where {}", conditions.join(", or "))
}
