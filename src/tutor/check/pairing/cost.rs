//! Measures a pairing by the bits that it takes to describe the output to someone who has the cases.
//!
//! A right answer is nearly free. A wrong or surplus one must be spelt out, and so must the place of
//! each gap. What a program does on every case of a kind is paid for only once.

use std::collections::HashMap;

use super::{Lists, Pairing, Shape, Value};

pub type Bits = f64;

/// No single value counts for more than this, so two swapped lines are not taken for a shift.
const MOST_SURPRISE: Bits = 14.0;
/// To name a set of kinds.
const KINDS: Bits = 4.0;
/// To give a program one more fault, among missing answers, surplus answers and wrong values.
const ANOTHER_FAULT: Bits = 12.0;
/// To give a label that does not follow from the one before it.
const LABEL: Bits = 8.0;

pub struct Costs<'a> {
    pub lists: &'a Lists<'a>,
    surprises: Vec<Bits>,
}

/// What the answers to one kind of case were like.
#[derive(Clone, Default)]
struct Outcomes {
    right: usize,
    /// Wrong by as much as the wrong answer before it.
    same_error: usize,
    other: usize,
    last_error: Value,
}

impl<'a> Costs<'a> {
    /// A value is no surprise if it is small, is a common answer, or fills the lines just before it.
    pub fn new(lists: &'a Lists<'a>) -> Self {
        const RECENT: usize = 24;
        let mut repeats = HashMap::new();
        for right in lists.right {
            repeats.entry(right).and_modify(|count| *count += 1).or_insert(0);
        }
        let surprise = |(at, value): (usize, &Value)| {
            let recent = &lists.values[at.saturating_sub(RECENT)..at];
            let chances = [
                ratio(
                    1,
                    usize::try_from(value.unsigned_abs()).unwrap_or(usize::MAX).saturating_add(3),
                ),
                ratio(repeats.get(value).copied().unwrap_or(0), lists.right.len()),
                ratio(recent.iter().filter(|other| *other == value).count(), RECENT),
            ];
            (-chances.into_iter().fold(0.0, f64::max).log2()).min(MOST_SURPRISE)
        };
        Self { lists, surprises: lists.values.iter().enumerate().map(surprise).collect() }
    }

    /// The bits that it takes to spell out an answer.
    pub fn surprise(&self, answer: usize) -> Bits {
        self.surprises[answer]
    }

    /// The cost of the output if it has nothing to do with the cases.
    pub fn of_chance(&self) -> Bits {
        self.surprises.iter().sum::<Bits>() + self.of_an_end()
    }

    pub fn of(&self, pairing: &Pairing) -> Bits {
        let layout = match pairing.shape {
            Shape::Kinds { .. } => KINDS,
            Shape::Labelled => 0.0,
            Shape::InOrder | Shape::Shifted => self.of_gaps(pairing),
        };
        layout + self.of_values(pairing) + self.of_labels(pairing)
    }

    /// What counts against a pairing when it competes with others that have fewer sorts of fault.
    pub fn of_faults(&self, pairing: &Pairing) -> Bits {
        let paired = pairing.pairs().count();
        let faults = [
            paired < self.lists.right.len(),
            paired < self.lists.answers,
            !pairing.is_flawless(self.lists),
        ];
        faults.into_iter().filter(|&has| has).map(|_| ANOTHER_FAULT).sum()
    }

    /// To say where one list ends before the other.
    fn of_an_end(&self) -> Bits {
        ratio(self.lists.right.len() + 1, 1).log2()
    }

    fn of_gaps(&self, pairing: &Pairing) -> Bits {
        let (mut gaps, mut lengths, mut next) = (0, 0.0, (0, 0));
        for (case, answer) in pairing.pairs() {
            for length in [case - next.0, answer - next.1].into_iter().filter(|&it| it > 0) {
                gaps += 1;
                lengths += 1.0 + 2.0 * ratio(length, 1).log2();
            }
            next = (case + 1, answer + 1);
        }
        let places = choices(&[gaps, pairing.pairs().count().saturating_sub(gaps)]);
        let ends_together = next == (self.lists.right.len(), self.lists.answers);
        places + lengths + if ends_together { 0.0 } else { self.of_an_end() }
    }

    fn of_values(&self, pairing: &Pairing) -> Bits {
        let Lists { right, kinds, values, .. } = self.lists;
        let mut outcomes = vec![Outcomes::default(); kinds.iter().max().map_or(0, |last| last + 1)];
        let mut spelt_out: Bits = self.surprises.iter().sum();
        for (case, answer) in pairing.pairs() {
            let (kind, error) =
                (&mut outcomes[kinds[case]], values[answer].wrapping_sub(right[case]));
            if error == 0 {
                kind.right += 1;
            } else if error == std::mem::replace(&mut kind.last_error, error) {
                kind.same_error += 1;
            } else {
                kind.other += 1;
                continue;
            }
            spelt_out -= self.surprises[answer];
        }
        let which = outcomes.iter().map(|kind| choices(&[kind.right, kind.same_error, kind.other]));
        spelt_out + which.sum::<Bits>()
    }

    /// A label is free if it is as far from its case's number as the one before it was.
    fn of_labels(&self, pairing: &Pairing) -> Bits {
        let offsets = pairing.pairs().filter_map(|(case, answer)| {
            Some(self.lists.labels.get(answer)?.wrapping_sub(case + 1))
        });
        let before = [0].into_iter().chain(offsets.clone());
        offsets.zip(before).filter(|(offset, before)| offset != before).map(|_| LABEL).sum()
    }
}

/// The bits that it takes to say which of several things happened each time, given how often each did.
fn choices(counts: &[usize]) -> Bits {
    let total = counts.iter().sum();
    let happened = counts.iter().filter(|&&count| count > 0);
    happened.map(|&count| ratio(count, 1) * ratio(total, count).log2()).sum()
}

#[expect(clippy::cast_precision_loss, reason = "an estimate needs only the first digits")]
fn ratio(numerator: usize, denominator: usize) -> f64 {
    numerator as f64 / denominator.max(1) as f64
}
