//! How a problem describes what programs get wrong, and how its known mistakes are recognised.

/// Fewer distinct cases than this can fit a mistake by chance.
pub const ENOUGH_EVIDENCE: usize = 3;

/// A kind of case that programs treat in one way. A case is of the first kind that fits it.
pub struct Kind<Case> {
    pub code: &'static str,
    /// Completes "the cases where".
    pub condition: &'static str,
    pub fits: fn(Case) -> bool,
}

/// A quantity that a wrong program may add or leave out.
#[derive(Clone, PartialEq)]
pub struct Term {
    /// In the case's fields, integers, `+ - * /`, parentheses, `min` and `max`.
    pub formula: String,
    /// What it counts, if it is a part of the answer.
    pub name: Option<&'static str>,
}

impl Term {
    pub fn new(formula: impl Into<String>) -> Self {
        Self { formula: formula.into(), name: None }
    }
}

pub struct Mistake<Case: 'static> {
    pub code: &'static str,
    /// The cause and the cure.
    pub detail: &'static str,
    /// The ways to make this mistake. A program keeps to one of them throughout.
    pub variants: &'static [Variant<Case>],
}

/// Both kinds are given a case and the answer that the program meant: the right one, or what
/// another mistake made of it.
pub enum Variant<Case> {
    /// A slip of logic, whose result is known.
    Prints(fn(Case, i64) -> i64),
    /// A slip of arithmetic, whose result depends on the order of the terms. Says whether the
    /// printed number, right or wrong, could come from such a program.
    Allows(fn(Case, i64, Printed) -> bool),
}

/// A number as a program printed it.
#[derive(Clone, Copy)]
pub enum Printed {
    Integer(i128),
    /// With a fraction or an exponent.
    Float(f64),
    NoNumber,
}

impl Printed {
    pub fn parse(number: &str) -> Self {
        let float = || number.parse().map_or(Self::NoNumber, Self::Float);
        let whole =
            number.split_once('.').filter(|(_, zeros)| zeros.bytes().all(|digit| digit == b'0'));
        whole.map_or(number, |(whole, _)| whole).parse().map_or_else(|_| float(), Self::Integer)
    }

    /// The value, if it is a 64-bit integer. `2.0` and `1.2e3` are integers too.
    pub fn integer(self) -> Option<i64> {
        match self {
            Self::Integer(value) => value.try_into().ok(),
            // Above 2^53, a double no longer tells one integer from the next.
            #[expect(clippy::cast_possible_truncation, reason = "the value is whole and in range")]
            Self::Float(value) if value.fract() == 0.0 && value.abs() < 9e15 => Some(value as i64),
            _ => None,
        }
    }

    pub fn is(self, value: i64) -> bool {
        self.integer() == Some(value)
    }

    /// How far an integer is from `value`.
    pub fn error(self, value: i64) -> Option<i128> {
        match self {
            Self::Integer(printed) => printed.checked_sub(value.into()),
            _ => None,
        }
    }
}

/// A case that the program answered.
#[derive(Clone, Copy)]
pub struct Observation<Case> {
    pub case: Case,
    pub right: i64,
    pub printed: Printed,
}

impl<Case> Observation<Case> {
    pub fn is_wrong(&self) -> bool {
        !self.printed.is(self.right)
    }
}

impl<Case: Copy> Variant<Case> {
    fn fits(&self, seen: &Observation<Case>, meant: i64) -> bool {
        match self {
            Self::Prints(wrong) => seen.printed.is(wrong(seen.case, meant)),
            Self::Allows(allows) => allows(seen.case, meant, seen.printed),
        }
    }
}

/// The mistakes that explain every wrong value and that no right one contradicts, and whether
/// the evidence settles it.
pub fn recognise<Case: Copy + PartialEq>(
    mistakes: &'static [Mistake<Case>],
    seen: &[Observation<Case>],
) -> (Vec<&'static Mistake<Case>>, bool) {
    if !seen.iter().any(Observation::is_wrong) {
        return (Vec::new(), false);
    }
    let explains_all =
        |variant: &Variant<Case>| seen.iter().all(|seen| variant.fits(seen, seen.right));
    let alone: Vec<_> =
        mistakes.iter().filter(|mistake| mistake.variants.iter().any(explains_all)).collect();
    if alone.is_empty() {
        return (recognise_pair(mistakes, seen), true);
    }
    let certain = alone.len() == 1 && enough(seen, Observation::is_wrong);
    (alone, certain)
}

/// Two mistakes that explain the values together. Pairs fit by chance more easily than single
/// mistakes do, so one is named only if it has no rival and each half is needed often enough.
fn recognise_pair<Case: Copy + PartialEq>(
    mistakes: &'static [Mistake<Case>],
    seen: &[Observation<Case>],
) -> Vec<&'static Mistake<Case>> {
    let together = |first: &Variant<Case>, then: &Variant<Case>| {
        let Variant::Prints(wrong) = first else {
            return false;
        };
        seen.iter().all(|seen| then.fits(seen, wrong(seen.case, seen.right)))
            && [first, then].iter().all(|half| enough(seen, |seen| !half.fits(seen, seen.right)))
    };
    let pairs = mistakes
        .iter()
        .enumerate()
        .flat_map(|(at, a)| mistakes.iter().skip(at + 1).map(move |b| [a, b]));
    let fitting: Vec<_> = pairs
        .filter(|[a, b]| {
            a.variants.iter().any(|a| b.variants.iter().any(|b| together(a, b) || together(b, a)))
        })
        .collect();
    match fitting[..] {
        [pair] => pair.to_vec(),
        _ => Vec::new(),
    }
}

fn enough<Case: Copy + PartialEq>(
    seen: &[Observation<Case>],
    counts: impl Fn(&Observation<Case>) -> bool,
) -> bool {
    let mut distinct = Vec::new();
    seen.iter().filter(|seen| counts(seen)).any(|seen| {
        if !distinct.contains(&seen.case) {
            distinct.push(seen.case);
        }
        distinct.len() == ENOUGH_EVIDENCE
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        batch::read::valid,
        problems::{self, PerProblem},
        tutor::lessons::Lesson,
    };

    /// For each slip of logic: its code, the codes that the first 25 edge cases give, and whether
    /// those are certain.
    struct Recognised(Vec<(&'static str, Vec<&'static str>, bool)>);

    impl<P: Lesson> PerProblem<P> for Recognised {
        fn of(_: P) -> Self {
            let cases = P::EDGE_CASES.iter().take(25).map(|it| valid::<P>(it.as_ref()).unwrap());
            let mut results = Vec::new();
            for mistake in P::MISTAKES {
                for variant in mistake.variants {
                    let Variant::Prints(wrong) = variant else { continue };
                    let observe = |case| {
                        let right = P::solve(case);
                        let printed = Printed::Integer(wrong(case, right).into());
                        Observation { case, right, printed }
                    };
                    let seen: Vec<_> = cases.clone().map(observe).collect();
                    let (named, certain) = recognise(P::MISTAKES, &seen);
                    results.push((mistake.code, named.iter().map(|it| it.code).collect(), certain));
                }
            }
            Self(results)
        }
    }

    #[test]
    fn the_edge_cases_alone_settle_every_slip_of_logic() {
        for Recognised(slips) in problems::all() {
            assert!(!slips.is_empty());
            for (made, named, certain) in slips {
                assert_eq!((named, certain), (vec![made], true));
            }
        }
    }
}
