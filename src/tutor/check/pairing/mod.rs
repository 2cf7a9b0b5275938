//! Works out which answer belongs to which case.
//!
//! The rule is to take the pairing that describes the output most briefly. [`cost`] measures that in
//! bits, for each of a bounded number of [`candidates`]. Answers are paired in order unless another
//! pairing is clearly cheaper, and the size of its lead says how sure it is.
//!
//! A plain diff would mislead. Queen's answers are 0, 1 and 2, so answers that have shifted still
//! agree half of the time, and almost any short list can be found in a long one.

mod candidates;
mod cost;
mod gaps;
mod search;
#[cfg(test)]
mod tests;

use self::cost::{Bits, Costs};
use crate::tutor::mistakes::AMPLE_EVIDENCE;

/// Chance gives a lead of this size about once in 250 outputs.
const LIKELY: Bits = 8.0;
/// Chance gives a lead of this size about once in 65,000 outputs.
const CERTAIN: Bits = 16.0;

/// A printed integer. A line without one is given [`NO_VALUE`].
pub type Value = i64;
/// No case has this answer.
pub const NO_VALUE: Value = Value::MIN;

/// What a pairing is worked out from.
pub struct Lists<'a> {
    /// The right answer to each case.
    pub right: &'a [Value],
    /// The index of each case's kind.
    pub kinds: &'a [usize],
    /// The first [`most_answers`] of the program's answers.
    pub values: &'a [Value],
    /// The `k` of each of those answers' `Case k:`. It is empty unless they all have one.
    pub labels: &'a [usize],
    /// The number of answers in the whole output.
    pub answers: usize,
}

/// Any answers after this many are surplus, whatever they hold.
pub fn most_answers(cases: usize) -> usize {
    candidates::MOST_FOR_A_CASE * cases + 100
}

/// How the answers lie against the cases.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// The first answer belongs to the first case, and so on until one list ends.
    InOrder,
    /// Every case in a `set` of kinds has `each` answers, and any `others` have one.
    /// Bit `k` of the set stands for the kind with index `k`.
    Kinds { set: u32, each: usize, others: bool },
    /// Each answer belongs to the case that its label names.
    Labelled,
    /// Some answers are missing or surplus, and the values show where.
    Shifted,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Confidence {
    /// Nothing shows which answer belongs to which case.
    Guess,
    Likely,
    Certain,
}

pub struct Pairing {
    /// For each case, the index of its answer. The indices rise.
    pub partners: Vec<Option<usize>>,
    /// The cases without an answer for which a neighbour could be blamed as well, in order.
    pub doubtful: Vec<usize>,
    pub shape: Shape,
    pub confidence: Confidence,
}

impl Pairing {
    pub fn in_order(lists: &Lists, confidence: Confidence) -> Self {
        let partner = |case| (case < lists.values.len()).then_some(case);
        let partners = (0..lists.right.len()).map(partner).collect();
        Self { confidence, ..Self::new(Shape::InOrder, partners) }
    }

    fn new(shape: Shape, partners: Vec<Option<usize>>) -> Self {
        Self { partners, doubtful: Vec::new(), shape, confidence: Confidence::Guess }
    }

    /// The index of each case that has an answer, with the index of that answer.
    pub fn pairs(&self) -> impl DoubleEndedIterator<Item = (usize, usize)> + Clone {
        self.partners.iter().enumerate().filter_map(|(case, answer)| Some((case, (*answer)?)))
    }

    fn wrong_values(&self, lists: &Lists) -> usize {
        let is_wrong = |&(case, answer): &(usize, usize)| lists.right[case] != lists.values[answer];
        self.pairs().filter(is_wrong).count()
    }

    fn is_flawless(&self, lists: &Lists) -> bool {
        self.wrong_values(lists) == 0
    }
}

pub fn pair(lists: &Lists) -> Pairing {
    let in_order = Pairing::in_order(lists, Confidence::Certain);
    let is_one_each = lists.answers == lists.right.len();
    if lists.answers == 0 || is_one_each && in_order.is_flawless(lists) {
        return in_order;
    }
    let costs = Costs::new(lists);
    let priced = candidates::all(lists)
        .filter(|candidate| {
            candidate.partners != in_order.partners || candidate.shape != Shape::Shifted
        })
        .map(|candidate| (costs.of(&candidate) + costs.of_faults(&candidate), candidate));
    let mut has_rival = false;
    if let Some((_, mut best)) = priced.min_by(|a, b| a.0.total_cmp(&b.0)) {
        best.confidence = confidence_in(&best, &in_order, &costs);
        let needed = if is_one_each { Confidence::Certain } else { Confidence::Likely };
        if best.confidence >= needed && best.partners != in_order.partners {
            if best.shape == Shape::Shifted {
                gaps::settle(&mut best, &costs);
            }
            return best;
        }
        has_rival = matches!(best.shape, Shape::Kinds { each: 0, .. }) && best.is_flawless(lists);
    }
    if is_one_each {
        return in_order;
    }
    let ceiling = if has_rival { Confidence::Likely } else { Confidence::Certain };
    Pairing { confidence: ends_in_step(&in_order, &costs).min(ceiling), ..in_order }
}

/// Pairs the answers in order, and tries nothing else.
pub fn pair_in_order(lists: &Lists) -> Pairing {
    let in_order = Pairing::in_order(lists, Confidence::Guess);
    Pairing { confidence: ends_in_step(&in_order, &Costs::new(lists)), ..in_order }
}

/// How sure it is that `candidate` is truer than the pairing in order.
fn confidence_in(candidate: &Pairing, in_order: &Pairing, costs: &Costs) -> Confidence {
    let (lists, cost, in_order) = (costs.lists, costs.of(candidate), costs.of(in_order));
    let (paired, longer) = (candidate.pairs().count(), lists.answers.max(lists.right.len()));
    // A few right values among many are more likely the output of another input.
    let is_slight = paired < AMPLE_EVIDENCE && 10 * paired < longer;
    let lead = in_order.min(costs.of_chance()) - cost;
    match candidate.shape {
        _ if is_slight => Confidence::Guess,
        Shape::Labelled if cost < in_order => Confidence::Certain,
        _ if lead >= CERTAIN => Confidence::Certain,
        _ if lead >= LIKELY || cost < in_order && candidate.is_flawless(lists) => {
            Confidence::Likely
        }
        _ => Confidence::Guess,
    }
}

/// How sure it is that the answers are still in step with the cases where the shorter list ends.
fn ends_in_step(in_order: &Pairing, costs: &Costs) -> Confidence {
    /// What each wrong value takes away from the evidence of the right ones.
    const WRONG: Bits = 4.0;
    let (mut evidence, mut is_unbroken) = (0.0, true);
    for (case, answer) in in_order.pairs().rev() {
        let is_right = costs.lists.right[case] == costs.lists.values[answer];
        evidence += if is_right { costs.surprise(answer) } else { -WRONG };
        is_unbroken &= is_right;
        if evidence >= CERTAIN {
            break;
        }
    }
    match (is_unbroken, evidence >= CERTAIN) {
        (true, _) => Confidence::Certain,
        (false, true) => Confidence::Likely,
        (false, false) => Confidence::Guess,
    }
}
