//! Works out which answer belongs to which case, when there are more or fewer answers than cases.
//!
//! A general diff would mislead. Queen's answers are 0, 1 and 2, so answers that have shifted still
//! agree half of the time. Each explanation here must therefore do clearly better than chance.

use std::collections::HashMap;

use super::lines::{Answer, printed};

/// The most answers that a program is understood to print for one case.
const MOST_FOR_A_CASE: usize = 3;

/// What the output has for a case.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Partner {
    /// The answer at this index, among the answers.
    Answer(usize),
    Missing,
    /// Either this case has no answer, or another with the same right answer has none.
    MaybeMissing,
}

/// Why the answers were paired as they were.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Basis {
    /// There are as many answers as cases.
    OneEach,
    /// The answers start with the first case, and their values show that none has shifted.
    /// It is not `certain` if leaving out some kinds of case would give the same output.
    InOrder { certain: bool },
    /// Every case of a `set` of kinds has this number of answers, and any `others` have one.
    /// Bit `k` of the set stands for the kind with index `k`.
    Kinds { set: u32, answers: usize, others: bool },
    /// The labels, or a run of right values, show which cases have no answer or an extra one.
    Gaps { certain: bool },
    /// Nothing explains the number of answers, so they are paired in order as a guess.
    Guess,
}

pub struct Pairing {
    /// One for each case.
    pub partners: Vec<Partner>,
    pub basis: Basis,
    /// The number of answers.
    pub answers: usize,
}

/// Pairs `lines` with the cases that have these `right` answers and these indices of `kinds`.
pub fn pair<'a>(
    right: &[i64],
    kinds: &[usize],
    lines: impl Iterator<Item = &'a str> + Clone,
) -> Pairing {
    let (cases, answers) = (right.len(), lines.clone().count());
    let in_order = |basis| {
        let partner = |case| if case < answers { Partner::Answer(case) } else { Partner::Missing };
        ((0..cases).map(partner).collect(), basis)
    };
    let kept = lines.clone().take(MOST_FOR_A_CASE * cases);
    let values: Vec<_> = kept.map(|line| printed(line).integer()).collect();
    let right: Vec<_> = right.iter().copied().map(Some).collect();
    let explanation = || {
        // Values that were not kept cannot be paired.
        if values.len() != answers {
            return None;
        }
        by_labels(cases, lines).or_else(|| by_kinds(&right, kinds, &values))
    };

    let (partners, basis) = if answers == cases {
        in_order(Basis::OneEach)
    } else if right.iter().zip(&values).all(|(right, value)| right == value) {
        let has_rival =
            answers > 0 && answers < cases && by_kinds(&right, kinds, &values).is_some();
        in_order(Basis::InOrder { certain: !has_rival })
    } else if let Some(explained) = explanation() {
        explained
    } else if ends_in_step(&right, &values) {
        in_order(Basis::InOrder { certain: true })
    } else {
        let by_values = (values.len() == answers).then(|| by_values(&right, &values));
        by_values.flatten().unwrap_or_else(|| in_order(Basis::Guess))
    };
    Pairing { partners, basis, answers }
}

type Explained = Option<(Vec<Partner>, Basis)>;
/// A printed integer. A line without one equals no right answer.
type Value = Option<i64>;

/// Labels that rise and skip some numbers name the cases that have no answer.
fn by_labels<'a>(cases: usize, lines: impl Iterator<Item = &'a str>) -> Explained {
    let (mut partners, mut last, mut skipped) = (vec![Partner::Missing; cases], 0, false);
    for (at, line) in lines.enumerate() {
        let label = Answer::find(line)?.label().filter(|&label| label > last)?;
        *partners.get_mut(label - 1)? = Partner::Answer(at);
        skipped |= at > 0 && label > last + 1 || label == cases;
        last = label;
    }
    skipped.then_some((partners, Basis::Gaps { certain: true }))
}

/// Tries each set of kinds for one whose cases all have no answer, or all have several.
fn by_kinds(right: &[Value], kinds: &[usize], values: &[Value]) -> Explained {
    /// With this many cases, a kind may also be wrong throughout, by one amount.
    const MANY: usize = 30;
    let present = kinds.iter().fold(0_u32, |set, kind| set | 1 << kind);
    let attempt = |set: u32, answers: usize, offset: usize| {
        let (mut errors, mut next) = (HashMap::new(), 0);
        let partner = |(right, &kind): (&Value, &usize)| {
            let (count, offset) = if set & 1 << kind == 0 { (1, 0) } else { (answers, offset) };
            let at = next + offset;
            next += count;
            if count == 0 {
                return Some(Partner::Missing);
            }
            let error = (*values.get(at)?)?.checked_sub((*right)?)?;
            let may_be_wrong = answers == 0 && values.len() >= MANY;
            if error != 0 && !may_be_wrong {
                return None;
            }
            (*errors.entry(kind).or_insert(error) == error).then_some(Partner::Answer(at))
        };
        let partners = right.iter().zip(kinds).map(partner).collect::<Option<_>>()?;
        // A program that prints one value throughout would fit any set of the right size.
        let varied = values.iter().any(|value| Some(value) != values.first());
        (varied || errors.values().all(|&error| error == 0))
            .then_some((partners, Basis::Kinds { set, answers, others: set != present }))
    };
    (1..=present).filter(|set| set & !present == 0).find_map(|set| {
        let members = kinds.iter().filter(|&kind| set & 1 << kind != 0).count();
        let theirs = values.len().checked_sub(kinds.len() - members)?;
        let answers = theirs.is_multiple_of(members).then_some(theirs / members)?;
        (0..answers.max(1)).rev().find_map(|offset| attempt(set, answers, offset))
    })
}

/// Whether the last answers agree with their cases for longer than chance would have them.
fn ends_in_step(right: &[Value], values: &[Value]) -> bool {
    const ODDS: usize = 100_000;
    let rarity = rarity(right);
    let agreeing = right.iter().zip(values).rev().take_while(|(right, value)| right == value);
    let mut odds = ONE;
    agreeing.map(|(right, _)| rarity(right)).any(|rarity| {
        odds = odds.saturating_mul(rarity) / ONE;
        odds >= ODDS * ONE
    })
}

/// Finds all of the shorter list in the longer one, in order.
fn by_values(right: &[Value], values: &[Value]) -> Explained {
    let is_short = values.len() < right.len();
    let (short, long) = if is_short { (values, right) } else { (right, values) };
    // A few right values among many are more likely the output of another input.
    if short.len() * 10 < long.len() {
        return None;
    }
    let earliest = embed(short.iter(), long.iter().enumerate())?;

    // Unrelated values can also match by chance, when the longer list is long enough.
    let same = short.iter().zip(long).take_while(|(short, long)| short == long).count();
    let by_chance = short[same..].iter().map(rarity(long)).sum::<usize>() / ONE;
    let room = long.len() - same;
    let basis =
        (by_chance > room).then_some(Basis::Gaps { certain: by_chance > room * 3 / 2 + 20 })?;
    if !is_short {
        return Some((earliest.into_iter().map(Partner::Answer).collect(), basis));
    }

    // A case is surely unanswered only if no answer with its value can reach it.
    let mut latest = embed(short.iter().rev(), long.iter().enumerate().rev())?;
    latest.reverse();
    let (mut reach, mut answers) = (HashMap::new(), earliest.into_iter().enumerate().peekable());
    let partner = |(case, right)| match answers.next_if(|&(_, earliest)| earliest == case) {
        Some((at, _)) => {
            reach.insert(right, latest[at]);
            Partner::Answer(at)
        }
        None if reach.get(right).is_some_and(|&latest| latest >= case) => Partner::MaybeMissing,
        None => Partner::Missing,
    };
    Some((right.iter().enumerate().map(partner).collect(), basis))
}

/// For each value of `short`, the index of the next equal value in `long`.
fn embed<'a>(
    short: impl Iterator<Item = &'a Value>,
    mut long: impl Iterator<Item = (usize, &'a Value)>,
) -> Option<Vec<usize>> {
    short.map(|value| Some(long.find(|(_, other)| *other == value)?.0)).collect()
}

/// Odds are counted in hundredths.
const ONE: usize = 100;

/// The odds against a value: how many of `values` there are for each one that equals it.
fn rarity(values: &[Value]) -> impl Fn(&Value) -> usize {
    let mut counts = HashMap::new();
    for value in values {
        *counts.entry(value).or_insert(0) += 1;
    }
    move |value| values.len() * ONE / counts.get(value).unwrap_or(&1)
}
