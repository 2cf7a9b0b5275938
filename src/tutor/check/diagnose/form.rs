//! Mistakes in the form of the lines: labels, other text, decimals and line ends.

use super::{CASE_LABEL, DECIMAL_POINT, Diagnosis, EXTRA_TEXT, MISSING_LINE_ENDS};
use crate::{
    format::text::quote,
    tutor::{
        check::{
            lines::{Answer, Line},
            pairing::Shape,
            reading::Reading,
        },
        lessons::Lesson,
        mistakes::ENOUGH_EVIDENCE,
    },
};

const LABELS: &str = "The labels are missing, misspelt or misnumbered. \
    Print `Case k: ` before each answer, with a capital C and k from 1.";

/// Every digit is right, but there are fewer lines than answers.
pub fn run_together<P: Lesson>(reading: &Reading<P>) -> Option<Diagnosis> {
    fn digits(text: &str) -> impl Iterator<Item = u8> {
        text.bytes().filter(|&byte| byte.is_ascii_digit() || byte == b'-')
    }
    let cases = reading.cases.len();
    let is_joined = reading.answers.count < cases
        && digits(reading.output).eq(reading.expected.iter().flat_map(|line| digits(line)));
    let detail =
        "The answers are right, but they run together. End each one with a line end, `\\n`.";
    is_joined.then(|| Diagnosis::new(MISSING_LINE_ENDS, cases >= ENOUGH_EVIDENCE, detail))
}

/// In a presentation error the tokens are right, so only a label's letter case can be a mistake.
pub fn miscased_labels<P: Lesson>(reading: &Reading<P>) -> Option<Diagnosis> {
    let is_miscased = |token: &&str| token.eq_ignore_ascii_case("Case") && *token != "Case";
    let miscased = reading.output.split_whitespace().filter(is_miscased).count();
    (miscased == reading.cases.len() && miscased > 0)
        .then(|| Diagnosis::new(CASE_LABEL, miscased >= ENOUGH_EVIDENCE, LABELS))
}

/// Every label is wrong. The first may be right, because a counter can stick at 1.
pub fn wrong_labels<P: Lesson>(reading: &Reading<P>) -> Option<Diagnosis> {
    let counts_lines = reading.pairing.shape == Shape::InOrder && reading.is_reliable();
    if !(P::LAYOUT.labelled && counts_lines) {
        return None;
    }
    let mut wrong = 0;
    for (case, line) in reading.answered() {
        let before = Answer::find(line.text)?.before;
        if has_label(before, case) {
            if case != 0 {
                return None;
            }
        } else {
            // Invisible characters inside a right label are another matter.
            if before.contains(|c: char| c.is_control() && c != '\t') {
                return None;
            }
            wrong += 1;
        }
    }
    (wrong > 0).then(|| Diagnosis::new(CASE_LABEL, wrong >= ENOUGH_EVIDENCE, LABELS))
}

/// Whether the text `before` a number holds the right label, perhaps among other text.
fn has_label(before: &str, case: usize) -> bool {
    let (tokens, label) = (before.split_whitespace(), format!("{}:", case + 1));
    let is_label =
        |(word, number): (&str, &str)| word.ends_with("Case") && number.starts_with(&label);
    !before.ends_with(':') && tokens.clone().zip(tokens.skip(1)).any(is_label)
}

/// Text on the lines of the answers or between them. It is certain only if the answers are understood,
/// because the text may otherwise be an error message.
pub fn extra_text<P: Lesson>(reading: &Reading<P>, remark: Option<Line>) -> Option<Diagnosis> {
    if reading.answers.count == 0 {
        return None;
    }
    let right = reading.seen.iter().filter(|seen| !seen.is_wrong()).count();
    let is_understood = 2 * right > reading.seen.len() || !reading.mistakes.0.is_empty();
    let is_dressed = |case, answer: Answer| match P::LAYOUT.labelled {
        true if !has_label(answer.before, case) && !answer.before.contains(char::is_control) => {
            !answer.after.is_empty()
        }
        labelled => !answer.is_plain(labelled),
    };
    let dressed = reading.answered().find(|&(case, line)| {
        Answer::find(line.text).is_some_and(|answer| is_dressed(case, answer))
    });
    let is_answer = surplus_answer_test(reading);
    let between = reading.surplus().find(|&line| !is_answer(line));
    let lines = [dressed.map(|(_, line)| line), remark, between].into_iter().flatten();
    let Line { number, text } = lines.min_by_key(|line| line.number)?;
    let detail = format!(
        "The output has more than the answers, first on line {number}: {}. The judge takes no prompts, \
         debugging lines or other text, so print only what the statement shows.",
        quote(text)
    );
    let doubt = if is_understood { "" } else { " If it is an error message, start there." };
    Some(Diagnosis::new(EXTRA_TEXT, is_understood, detail + doubt))
}

/// Gives a test of whether a line without a case is a further answer, rather than other text.
/// An answer has the form of the last one that has a case. A line beside every answer is debugging.
pub fn surplus_answer_test<P: Lesson>(reading: &Reading<P>) -> impl Fn(Line) -> bool {
    let form = |line: Line| Answer::find(line.text).map(Answer::form);
    let last = reading.answered().next_back().map_or(Some(0), |(_, line)| form(line));
    let is_debugging = matches!(reading.pairing.shape, Shape::Kinds { others: false, .. });
    move |line| !is_debugging && form(line) == last
}

/// Finds right answers printed as decimals, such as 2.0. A wrong decimal points to rounding instead.
pub fn decimal_point<P: Lesson>(reading: &Reading<P>) -> Option<Diagnosis> {
    let mut example = None;
    for ((_, line), seen) in reading.answered().zip(&reading.seen) {
        match Answer::find(line.text).map(|answer| answer.number) {
            Some(number) if number.contains(['e', 'E']) && seen.is_wrong() => return None,
            Some(number) if number.contains(['.', 'e', 'E']) && !seen.is_wrong() => {
                example = example.or(Some(number));
            }
            _ => {}
        }
    }
    let detail = format!(
        "Whole numbers are printed as decimals, such as {}. Keep the answer in an integer, and use \
         integer division, which is `//` in Python.",
        quote(example?)
    );
    Some(Diagnosis::new(DECIMAL_POINT, true, detail))
}
