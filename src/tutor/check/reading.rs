//! Reads an output against its cases: which line answers which case, and what number it holds.

use super::{
    answers::Answers,
    lines::{Answer, Line, printed},
    pairing::{Confidence, Lists, NO_VALUE, Pairing, Shape, most_answers, pair, pair_in_order},
};
use crate::tutor::{
    lessons::{Lesson, kind_of},
    mistakes::{AMPLE_EVIDENCE, Mistake, Observation, recognise},
};

pub struct Reading<'a, P: Lesson> {
    pub cases: &'a [P::Valid],
    /// The judge's line for each case.
    pub expected: &'a [&'a str],
    /// The output, without a last line that was `cut` short.
    pub output: &'a str,
    pub cut: Option<Line<'a>>,
    pub answers: Answers<'a>,
    pub pairing: Pairing,
    /// The cases that have a whole line, with what was printed. It is empty if the pairing is a guess.
    pub seen: Vec<Observation<P::Valid>>,
    /// The known mistakes that explain the wrong values, and whether the evidence settles it.
    pub mistakes: (Vec<&'static Mistake<P::Valid>>, bool),
}

impl<'a, P: Lesson> Reading<'a, P> {
    /// A last line that was cut short is set aside, as it is no evidence of a wrong label or value.
    pub fn new(cases: &'a [P::Valid], expected: &'a [&'a str], output: &'a str) -> Self {
        cut_short(expected, output)
            .map(|(whole, cut)| Self::with_cut(cases, expected, whole, Some(cut)))
            .filter(|reading| reading.pairing.confidence == Confidence::Certain)
            .unwrap_or_else(|| Self::with_cut(cases, expected, output, None))
    }

    fn with_cut(
        cases: &'a [P::Valid],
        expected: &'a [&'a str],
        output: &'a str,
        cut: Option<Line<'a>>,
    ) -> Self {
        let right: Vec<_> = cases.iter().copied().map(P::solve).collect();
        let kinds: Vec<_> = cases.iter().copied().map(kind_of::<P>).collect();
        let answers = Answers::of(output, &right, P::LAYOUT.labelled, most_answers(cases.len()));
        let texts = answers.lines.iter().map(|line| line.text);
        let values: Vec<_> =
            texts.clone().map(|text| printed(text).integer().unwrap_or(NO_VALUE)).collect();
        let labels: Option<Vec<_>> = texts.map(|text| Answer::find(text)?.label()).collect();
        let labels = labels.filter(|_| P::LAYOUT.labelled).unwrap_or_default();
        let lists = Lists {
            right: &right,
            kinds: &kinds,
            values: &values,
            labels: &labels,
            answers: answers.count,
        };

        let observe = |pairing: &Pairing| {
            let observation = |(case, answer): (usize, usize)| Observation {
                case: cases[case],
                right: right[case],
                printed: printed(answers.lines[answer].text),
            };
            let mut seen = Vec::with_capacity(cases.len().min(values.len()));
            seen.extend(pairing.pairs().map(observation));
            (recognise(P::MISTAKES, &seen), seen)
        };
        // A known mistake that explains many values in order shows that they belong in that order.
        let mut pairing = Pairing::in_order(&lists, Confidence::Certain);
        let (mut mistakes, mut seen) = observe(&pairing);
        if mistakes.0.is_empty() || !mistakes.1 || seen.len() < AMPLE_EVIDENCE {
            // The search needs the memory more, so the observations are made again after it.
            drop((pairing, seen));
            pairing = if cut.is_some() { pair_in_order(&lists) } else { pair(&lists) };
            let is_guess = pairing.confidence == Confidence::Guess;
            (mistakes, seen) = if is_guess { Default::default() } else { observe(&pairing) };
        }
        // A mistake is no more certain than the pairing that it rests on.
        mistakes.1 &= pairing.confidence == Confidence::Certain;
        Self { cases, expected, output, cut, answers, pairing, seen, mistakes }
    }

    /// Whether it is known which line answers which case, apart from the doubtful ones.
    pub fn is_reliable(&self) -> bool {
        match self.pairing.confidence {
            Confidence::Certain => true,
            Confidence::Likely => self.pairing.shape == Shape::InOrder,
            Confidence::Guess => false,
        }
    }

    /// The index of each case that has a whole line, with that line.
    pub fn answered(&self) -> impl DoubleEndedIterator<Item = (usize, Line<'a>)> {
        self.pairing.pairs().map(|(case, answer)| (case, self.answers.lines[answer]))
    }

    /// The number of cases up to the last one that has a whole line.
    pub fn reached(&self) -> usize {
        self.answered().next_back().map_or(0, |(case, _)| case + 1)
    }

    /// The kept lines that were taken for answers but have no case.
    pub fn surplus(&self) -> impl Iterator<Item = Line<'a>> {
        let mut paired = self.pairing.pairs().map(|(_, answer)| answer).peekable();
        let lines = self.answers.lines.iter().enumerate();
        lines.filter(move |(answer, _)| paired.next_if_eq(answer).is_none()).map(|(_, line)| *line)
    }
}

/// Splits off a last line that has no line end and may be only the start of an answer.
fn cut_short<'a>(expected: &[&str], output: &'a str) -> Option<(&'a str, Line<'a>)> {
    /// An output with more bytes than this for each case is a flood, and is not worth a second reading.
    const BYTES_FOR_A_CASE: usize = 64;
    let (whole, text) = output.split_at(output.rfind(['\n', '\r']).map_or(0, |end| end + 1));
    if text.is_empty() || whole.len() > BYTES_FOR_A_CASE * expected.len() {
        return None;
    }
    let case = Line::filled(whole).take(expected.len()).count();
    // Well before the end, even a wrong line is likelier cut than whole, unless it ends the right output.
    let is_early = case > 0 && case + 1 < expected.len() && expected.last() != Some(&text);
    let right = expected.get(case)?;
    let is_cut = text != *right && (is_early || right.starts_with(text));
    is_cut.then(|| (whole, Line { number: Line::all(whole).count() + 1, text }))
}
