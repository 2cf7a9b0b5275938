//! Reads an output against its cases: which line answers which case, and which lines are left over.

use super::{
    lines::{Answers, printed},
    pairing::{Basis, Pairing, Partner, pair},
};
use crate::{
    format::text::Lines,
    tutor::lessons::{Lesson, kind_of},
    tutor::mistakes::{Mistake, Observation, recognise},
};

/// A line of the output.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    pub text: &'a str,
}

/// A case, by its index, and the line that answers it; or one of the two without the other.
#[derive(Clone, Copy)]
pub enum Entry<'a> {
    Answered(usize, Line<'a>),
    /// It is not `sure` if a case nearby has the same answer, and may be the one without a line.
    Missing {
        case: usize,
        sure: bool,
    },
    /// The output ends in the middle of this line.
    Cut(usize, Line<'a>),
    /// An answer for which there is no case.
    Surplus(Line<'a>),
    /// A line that is blank, or does not look like the answers.
    Remark(Line<'a>),
}

pub struct Reading<'a, P: Lesson> {
    pub cases: &'a [P::Valid],
    /// The judge's line for each case.
    pub expected: &'a [&'a str],
    /// The output, without a last line that was `cut` short.
    pub output: &'a str,
    pub cut: Option<Line<'a>>,
    answers: Answers<'a>,
    pub pairing: Pairing,
    /// The cases that have a whole line, with what was printed.
    pub seen: Vec<Observation<P::Valid>>,
    /// The known mistakes that explain the wrong values, and whether the evidence settles it.
    pub mistakes: (Vec<&'static Mistake<P::Valid>>, bool),
}

impl<'a, P: Lesson> Reading<'a, P> {
    /// A last line that was cut short is set aside, as it is no evidence of a wrong label or value.
    pub fn new(cases: &'a [P::Valid], expected: &'a [&'a str], output: &'a str) -> Self {
        let (whole, text) = output.split_at(output.rfind(['\n', '\r']).map_or(0, |end| end + 1));
        let case = Answers::NotBlank.among(whole).count();
        let is_early = case > 0 && case + 1 < cases.len();
        let is_cut = |right: &&str| text != *right && (is_early || right.starts_with(text));
        let cut = (!text.is_empty() && expected.get(case).is_some_and(is_cut))
            .then(|| Line { number: Lines::new(whole).count() + 1, text });
        cut.map(|cut| Self::with_cut(cases, expected, whole, Some(cut)))
            .filter(|reading| matches!(reading.pairing.basis, Basis::InOrder { .. }))
            .unwrap_or_else(|| Self::with_cut(cases, expected, output, None))
    }

    fn with_cut(
        cases: &'a [P::Valid],
        expected: &'a [&'a str],
        output: &'a str,
        cut: Option<Line<'a>>,
    ) -> Self {
        /// A known mistake that explains this many values shows that they are paired rightly.
        const CONVINCING: usize = 12;
        let right: Vec<_> = cases.iter().copied().map(P::solve).collect();
        let kinds: Vec<_> = cases.iter().copied().map(kind_of::<P>).collect();
        let answers = Answers::choose(output, &right, P::LAYOUT.labelled);
        let pairing = pair(&right, &kinds, answers.among(output));
        let (seen, mistakes) = (Vec::new(), (Vec::new(), false));
        let mut reading = Self { cases, expected, output, cut, answers, pairing, seen, mistakes };

        let observe = |(at, line): (usize, Line)| Observation {
            case: cases[at],
            right: right[at],
            printed: printed(line.text),
        };
        let seen: Vec<_> = reading.answered().map(observe).collect();
        let mistakes = recognise(P::MISTAKES, &seen);
        if reading.pairing.basis == Basis::Guess
            && !mistakes.0.is_empty()
            && seen.len() >= CONVINCING
        {
            reading.pairing.basis = Basis::InOrder { certain: true };
        }
        if reading.pairing.basis != Basis::Guess {
            (reading.seen, reading.mistakes) = (seen, mistakes);
        }
        reading
    }

    /// Whether it is known which line answers which case.
    pub fn is_reliable(&self) -> bool {
        !matches!(self.pairing.basis, Basis::Guess | Basis::Gaps { certain: false })
            && !self.pairing.partners.contains(&Partner::MaybeMissing)
    }

    pub fn answered(&self) -> impl Iterator<Item = (usize, Line<'a>)> {
        self.entries().filter_map(|entry| match entry {
            Entry::Answered(case, line) => Some((case, line)),
            _ => None,
        })
    }

    /// Every line and every case, in order.
    pub fn entries(&self) -> impl Iterator<Item = Entry<'a>> {
        let mut lines =
            Lines::new(self.output).zip(1..).map(|(text, number)| Line { number, text }).peekable();
        let mut cases = self.pairing.partners.iter().copied().enumerate().peekable();
        let mut answers = 0;
        std::iter::from_fn(move || {
            if let Some(line) = lines.next_if(|line| !self.answers.include(line.text)) {
                return Some(Entry::Remark(line));
            }
            if let Some((case, partner)) =
                cases.next_if(|(_, partner)| !matches!(partner, Partner::Answer(_)))
            {
                let cut = self.cut.filter(|_| case == self.pairing.answers);
                let missing = Entry::Missing { case, sure: partner == Partner::Missing };
                return Some(cut.map_or(missing, |line| Entry::Cut(case, line)));
            }
            let (line, partner) = (lines.next()?, Partner::Answer(answers));
            answers += 1;
            Some(match cases.next_if(|(_, next)| *next == partner) {
                Some((case, _)) => Entry::Answered(case, line),
                None => Entry::Surplus(line),
            })
        })
    }
}
