//! Names the mistakes behind a rejected output. The form of the lines, their values and their number
//! are judged apart, so that one fault does not hide another.

use serde::Serialize;
use utoipa::ToSchema;

use super::{
    lines::{Answer, printed},
    pairing::Basis,
    reading::{Entry, Line, Reading},
    verdict::Verdict,
};
use crate::{
    format::text::{counted, quote},
    tutor::generate::looks_generated,
    tutor::lessons::Lesson,
    tutor::mistakes::ENOUGH_EVIDENCE,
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

const LABELS: &str = "The labels are missing, misspelt or misnumbered. \
    Print `Case k: ` before each answer, with a capital C and k from 1.";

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
    ];
    own.chain(label).chain(end_marker).chain(common).collect()
}

pub(super) fn diagnose<P: Lesson>(
    reading: &Reading<P>,
    verdict: Verdict,
    has_end_marker: bool,
) -> Vec<Diagnosis> {
    let mut found = match verdict {
        Verdict::Accepted => Vec::new(),
        Verdict::PresentationError => Vec::from_iter(miscased_labels(reading)),
        Verdict::WrongAnswer => no_output(reading).or_else(|| run_together(reading)).map_or_else(
            || {
                let (mistakes, certain) = &reading.mistakes;
                let values = mistakes.iter().map(|it| Diagnosis::new(it.code, *certain, it.detail));
                let form = [extra_text(reading), decimal_point(reading)].into_iter().flatten();
                let number = too_few(reading).into_iter().chain(too_many(reading, has_end_marker));
                wrong_labels(reading).into_iter().chain(values).chain(form).chain(number).collect()
            },
            |only| vec![only],
        ),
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

fn no_output<P: Lesson>(reading: &Reading<P>) -> Option<Diagnosis> {
    let detail = "The program printed nothing. It may have crashed, or been too slow and stopped \
        before it wrote its buffer, or it does not use standard input and standard output.";
    let is_empty = reading.output.trim().is_empty() && reading.cut.is_none();
    is_empty.then(|| Diagnosis::new(NO_OUTPUT, true, detail))
}

/// Every digit is right, but there are fewer lines than answers.
fn run_together<P: Lesson>(reading: &Reading<P>) -> Option<Diagnosis> {
    fn digits(text: &str) -> impl Iterator<Item = u8> {
        text.bytes().filter(|&byte| byte.is_ascii_digit() || byte == b'-')
    }
    let cases = reading.cases.len();
    let is_joined = reading.pairing.answers < cases
        && digits(reading.output).eq(reading.expected.iter().flat_map(|line| digits(line)));
    let detail =
        "The answers are right, but they run together. End each one with a line end, `\\n`.";
    is_joined.then(|| Diagnosis::new(MISSING_LINE_ENDS, cases >= ENOUGH_EVIDENCE, detail))
}

/// In a presentation error the tokens are right, so only a label's letter case can be a mistake.
fn miscased_labels<P: Lesson>(reading: &Reading<P>) -> Option<Diagnosis> {
    let is_miscased = |token: &&str| token.eq_ignore_ascii_case("Case") && *token != "Case";
    let miscased = reading.output.split_whitespace().filter(is_miscased).count();
    (miscased == reading.cases.len() && miscased > 0)
        .then(|| Diagnosis::new(CASE_LABEL, miscased >= ENOUGH_EVIDENCE, LABELS))
}

/// Every label is wrong. The first may be right, because a counter can stick at 1.
fn wrong_labels<P: Lesson>(reading: &Reading<P>) -> Option<Diagnosis> {
    let counts_lines = matches!(reading.pairing.basis, Basis::OneEach | Basis::InOrder { .. });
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

/// Text on the lines of the answers or between them, where those answers are understood.
fn extra_text<P: Lesson>(reading: &Reading<P>) -> Option<Diagnosis> {
    let right = reading.seen.iter().filter(|seen| !seen.is_wrong()).count();
    if 2 * right <= reading.seen.len() && reading.mistakes.0.is_empty() {
        return None;
    }
    let is_dressed = |case, answer: Answer| match P::LAYOUT.labelled {
        true if !has_label(answer.before, case) && !answer.before.contains(char::is_control) => {
            !answer.after.is_empty()
        }
        labelled => !answer.is_plain(labelled),
    };
    let is_between = matches!(
        reading.pairing.basis,
        Basis::Kinds { others: false, .. } | Basis::Gaps { certain: true }
    );
    let Line { number, text } = reading.entries().find_map(|entry| match entry {
        Entry::Answered(case, line) => is_dressed(case, Answer::find(line.text)?).then_some(line),
        Entry::Remark(line) => (!line.text.trim().is_empty()).then_some(line),
        Entry::Surplus(line) => is_between.then_some(line),
        _ => None,
    })?;
    let detail = format!(
        "The output has more than the answers, first on line {number}: {}. The judge takes no prompts, \
         debugging lines or other text, so print only what the statement shows.",
        quote(text)
    );
    Some(Diagnosis::new(EXTRA_TEXT, true, detail))
}

/// Finds right answers printed as decimals, such as 2.0. A wrong decimal points to rounding instead.
fn decimal_point<P: Lesson>(reading: &Reading<P>) -> Option<Diagnosis> {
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

fn too_few<P: Lesson>(reading: &Reading<P>) -> Vec<Diagnosis> {
    let (cases, answers) = (reading.cases.len(), reading.pairing.answers);
    if answers >= cases || answers == 0 && reading.cut.is_none() {
        return Vec::new();
    }
    let stopped = |certain| {
        let detail = "The output ends before the cases do. The program may have crashed, been too slow \
            and been stopped, or left its loop too soon.";
        Diagnosis::new(STOPPED_EARLY, certain, detail)
    };
    let missing = |which: &str, certain| {
        let detail = format!(
            "The program prints nothing for {which}, and then goes on. Look for a branch that prints no answer."
        );
        Diagnosis::new(MISSING_ANSWERS, certain, detail)
    };
    let some = format!("{} of the {cases} cases", cases - answers);
    match reading.pairing.basis {
        Basis::InOrder { certain: false } if reading.cut.is_none() => {
            vec![stopped(false), missing(&some, false)]
        }
        Basis::InOrder { .. } => vec![stopped(cases >= ENOUGH_EVIDENCE)],
        Basis::Kinds { set, .. } if answers.min(cases - answers) >= ENOUGH_EVIDENCE => {
            vec![missing(&cases_where::<P>(set), true)]
        }
        Basis::Kinds { .. } => vec![missing(&some, false)],
        Basis::Gaps { certain } => vec![missing(&some, certain)],
        Basis::OneEach | Basis::Guess => Vec::new(),
    }
}

fn too_many<P: Lesson>(reading: &Reading<P>, has_end_marker: bool) -> Option<Diagnosis> {
    let (cases, answers) = (reading.cases.len(), reading.pairing.answers);
    let surplus = answers.checked_sub(cases)?;
    let count = format!("There are {} for {}.", counted(answers, "answer"), counted(cases, "case"));
    let cause = match reading.pairing.basis {
        Basis::InOrder { .. } if surplus == 1 => return answered_end_marker(reading).filter(|_| has_end_marker),
        Basis::InOrder { .. } => "Either the program goes on after the last case, or this output belongs to a longer input.".to_owned(),
        Basis::Kinds { set, answers: each, others: true } if surplus >= ENOUGH_EVIDENCE * (each - 1) => {
            format!("The program prints {each} for each of {}. Look for a missing `else`.", cases_where::<P>(set))
        }
        Basis::Guess if surplus >= ENOUGH_EVIDENCE => {
            "Either this output belongs to another input, or the program prints numbers that are not answers.".to_owned()
        }
        _ => return None,
    };
    Some(Diagnosis::new(SURPLUS_ANSWERS, true, format!("{count} {cause}")))
}

/// The one surplus line is an answer to zeros, in the form of the last case's line.
fn answered_end_marker<P: Lesson>(reading: &Reading<P>) -> Option<Diagnosis> {
    let Entry::Surplus(line) =
        reading.entries().find(|entry| matches!(entry, Entry::Surplus(_)))?
    else {
        return None;
    };
    let is_answer = P::END_MARKER_ANSWERS.iter().any(|&answer| printed(line.text).is(answer));
    let detail = "The program answers the line of zeros, which only ends the input. \
        Test for it after reading and before printing.";
    let form =
        |line: Line<'_>| Answer::find(line.text).map(|it| it.before.split_whitespace().count());
    let is_alike = form(line) == reading.answered().last().map_or(Some(0), |(_, last)| form(last));
    (is_answer && is_alike).then(|| {
        Diagnosis::new(ANSWERED_END_MARKER, reading.cases.len() >= ENOUGH_EVIDENCE, detail)
    })
}

/// Names a set of kinds: "the cases where A, or B".
fn cases_where<P: Lesson>(set: u32) -> String {
    let kinds = P::KINDS.iter().enumerate().filter(|(index, _)| set & 1 << index != 0);
    let conditions: Vec<_> = kinds.map(|(_, kind)| kind.condition).collect();
    format!("the cases where {}", conditions.join(", or "))
}
