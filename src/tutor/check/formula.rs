//! Looks for a short formula that gives what a program printed on every case of one kind.
//!
//! The formula is a constant, or `answer` plus multiples of at most two of the problem's terms.
//! The multiples are solved for on a few cases, and then tested on all the others.

use std::{collections::HashSet, fmt};

use super::expression::{evaluate, is_sum};
use crate::{
    tutor::lessons::Lesson,
    tutor::mistakes::{Observation, Term},
};

/// Fewer different wrong cases than this can fit a formula by chance.
const ENOUGH_CASES: usize = 12;
/// No slip in a program gives a multiple with a larger numerator or denominator.
const LARGEST_MULTIPLE: i128 = 100;

#[derive(Clone, PartialEq)]
pub enum Formula {
    Constant(i128),
    AnswerPlus(Vec<Multiple>),
}

#[derive(Clone, PartialEq)]
pub struct Multiple {
    numerator: i128,
    denominator: i128,
    term: Term,
}

/// The formula for the cases that were `seen`. One that is `known` from another kind is preferred,
/// because terms that differ in general can be equal on one kind.
pub fn fit<P: Lesson>(seen: &[&Observation<P::Valid>], known: &[Formula]) -> Option<Formula> {
    // Edge cases come first in a batch and make many terms equal, so this starts from the end.
    let mut different = HashSet::new();
    let wrong = seen.iter().rev().filter(|seen| seen.is_wrong());
    let wrong = wrong.filter(|seen| different.insert(P::numbers(seen.case).as_ref().to_vec()));
    let sample: Vec<_> = wrong.take(3 * ENOUGH_CASES).copied().collect();
    if sample.len() < ENOUGH_CASES {
        return None;
    }

    let constant = Formula::Constant(sample[0].printed.integer()?.into());
    let errors = sample
        .iter()
        .map(|seen| Some(i128::from(seen.printed.integer()?) - i128::from(seen.right)));
    let errors: Vec<_> = errors.collect::<Option<_>>()?;
    let terms = ["1", "answer"].map(Term::new).into_iter().chain(P::terms());
    let columns: Vec<_> = terms
        .filter_map(|term| {
            Some((
                sample.iter().map(|seen| value::<P>(&term, seen)).collect::<Option<Vec<_>>>()?,
                term,
            ))
        })
        .collect();
    let singles = columns.iter().map(|column| vec![column]);
    let pairs = columns
        .iter()
        .enumerate()
        .flat_map(|(at, second)| columns[..at].iter().map(move |first| vec![first, second]));
    let solved = singles.chain(pairs).filter_map(|columns| {
        // Each half of the sample must give the same multiples, or one odd case could decide them.
        let [even, odd] =
            [0, 1].map(|start| solve(&columns, &errors, (start..errors.len()).step_by(2)));
        even.filter(|even| Some(even) == odd.as_ref()).map(Formula::AnswerPlus)
    });
    // Few formulas fit the sample unless they are equal, so the limit only bounds the work.
    let mut candidates = known.iter().cloned().chain([constant]).chain(solved.take(3));
    candidates.find(|formula| seen.iter().all(|seen| formula.gives::<P>(seen) == Some(true)))
}

fn value<P: Lesson>(term: &Term, seen: &Observation<P::Valid>) -> Option<i128> {
    let numbers = P::numbers(seen.case);
    evaluate(&term.formula, &|name| match P::LAYOUT.position(name) {
        Some(field) => numbers.as_ref().get(field).copied(),
        None => (name == "answer").then_some(seen.right),
    })
}

/// The multiples of one or two `columns` that add up to `errors` in all of these `rows`.
fn solve(
    columns: &[&(Vec<i128>, Term)],
    errors: &[i128],
    mut rows: impl Iterator<Item = usize> + Clone,
) -> Option<Vec<Multiple>> {
    let (a, b) = (&columns.first()?.0, &columns.last()?.0);
    let i = rows.clone().find(|&row| a[row] != 0)?;
    let (numerators, denominator) = if columns.len() == 1 {
        (vec![errors[i]], a[i])
    } else {
        // Cramer's rule, on row `i` and a row that is independent of it.
        let determinant = |a: &[i128], b: &[i128], j: usize| {
            a[i].checked_mul(b[j])?.checked_sub(a[j].checked_mul(b[i])?)
        };
        let j = rows.clone().find(|&row| determinant(a, b, row) != Some(0))?;
        (vec![determinant(errors, b, j)?, determinant(a, errors, j)?], determinant(a, b, j)?)
    };
    let multiples = numerators.into_iter().zip(columns);
    let multiples =
        multiples.map(|(numerator, (_, term))| Multiple::new(numerator, denominator, term));
    let multiples: Vec<_> = multiples.collect::<Option<_>>()?;
    let holds = |row: usize| {
        adds_up(&multiples, columns.iter().map(|(values, _)| values[row]), errors[row])
    };
    rows.all(holds).then_some(multiples)
}

/// Whether these `multiples` of these `values` add up to `error`.
fn adds_up(multiples: &[Multiple], values: impl Iterator<Item = i128>, error: i128) -> bool {
    let common: i128 = multiples.iter().map(|multiple| multiple.denominator).product();
    let parts = multiples
        .iter()
        .zip(values)
        .map(|(it, value)| it.numerator * (common / it.denominator) * value);
    parts.sum::<i128>() == error * common
}

impl Multiple {
    /// Reduces the fraction. There is no multiple if it is zero or is not short.
    fn new(numerator: i128, denominator: i128, term: &Term) -> Option<Self> {
        let (mut divisor, mut rest) = (numerator.checked_abs()?, denominator.checked_abs()?);
        while rest != 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        let divisor = divisor * denominator.signum();
        let (numerator, denominator) = (numerator.checked_div(divisor)?, denominator / divisor);
        let is_short = numerator != 0 && numerator.abs().max(denominator) <= LARGEST_MULTIPLE;
        is_short.then(|| Self { numerator, denominator, term: term.clone() })
    }
}

impl Formula {
    fn gives<P: Lesson>(&self, seen: &Observation<P::Valid>) -> Option<bool> {
        let printed = i128::from(seen.printed.integer()?);
        Some(match self {
            Self::Constant(constant) => printed == *constant,
            Self::AnswerPlus(multiples) => {
                let values = multiples.iter().map(|multiple| value::<P>(&multiple.term, seen));
                let values = values.collect::<Option<Vec<_>>>()?.into_iter();
                adds_up(multiples, values, printed - i128::from(seen.right))
            }
        })
    }

    /// Says that a term with a name is left out or counted twice, if that is all that is wrong.
    /// It says nothing if another named term is equal on the cases that were `seen`.
    pub fn in_words<P: Lesson>(&self, seen: &[&Observation<P::Valid>]) -> Option<String> {
        let Self::AnswerPlus(multiples) = self else { return None };
        let [Multiple { numerator, denominator: 1, term }] = &multiples[..] else { return None };
        let differs = |other: &Term| {
            seen.iter().any(|seen| value::<P>(other, seen) != value::<P>(term, seen))
        };
        let terms = P::terms();
        if !terms.iter().filter(|other| other.name.is_some() && *other != term).all(differs) {
            return None;
        }
        let formula = term.formula.replace(" - ", "−").replace('*', "·");
        match numerator {
            -1 => Some(format!("It leaves out {}, {formula}.", term.name?)),
            1 => Some(format!("It counts {} twice, {formula} too many.", term.name?)),
            _ => None,
        }
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let multiples = match self {
            Self::Constant(constant) => return write!(f, "{constant}"),
            Self::AnswerPlus(multiples) => multiples,
        };
        // A multiple of the answer joins the answer itself: `answer/2`, not `answer - answer/2`.
        let (own, others): (Vec<_>, Vec<_>) =
            multiples.iter().partition(|it| it.term.formula == "answer");
        let own = own.first().map_or((1, 1), |it| (it.numerator + it.denominator, it.denominator));
        let others =
            others.iter().map(|it| ((it.numerator, it.denominator), it.term.formula.as_str()));
        let parts = [(own, "answer")]
            .into_iter()
            .chain(others)
            .filter(|((numerator, _), _)| *numerator != 0);
        for (at, ((numerator, denominator), term)) in parts.enumerate() {
            f.write_str([["", "-"], [" + ", " - "]][at.min(1)][usize::from(numerator < 0)])?;
            let grouped = if is_sum(term) { &format!("({term})") } else { term };
            match (numerator.abs(), term) {
                (number, "1") => write!(f, "{number}")?,
                (1, _) => f.write_str(grouped)?,
                (number, _) => write!(f, "{number}*{grouped}")?,
            }
            if denominator > 1 {
                write!(f, "/{denominator}")?;
            }
        }
        Ok(())
    }
}
