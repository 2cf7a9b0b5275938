//! How a problem describes what programs get wrong, and how its known mistakes are recognised.

/// Fewer distinct cases than this can fit a mistake by chance.
pub const ENOUGH_EVIDENCE: usize = 3;
/// A pattern that is picked from many needs this many cases before chance is ruled out.
pub const AMPLE_EVIDENCE: usize = 12;

/// A kind of case that programs treat in one way. A case is of the first kind that fits it.
pub struct Kind<Case> {
    pub code: &'static str,
    /// Completes "the cases where".
    pub condition: &'static str,
    pub fits: fn(Case) -> bool,
}

/// A measure of how large a case is, such as the index that a program would use for it in a table.
pub struct Size<Case> {
    pub name: &'static str,
    pub of: fn(Case) -> i64,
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

/// Each function is given a case and the answer that the program meant to print. That is the right
/// answer, unless another mistake has already changed it.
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
    let Some(wrong) = seen.iter().rfind(|seen| seen.is_wrong()) else {
        return (Vec::new(), false);
    };
    // One wrong value rules out most mistakes, so it is tried first.
    let all = [wrong].into_iter().chain(seen);
    let explains_all =
        |variant: &Variant<Case>| all.clone().all(|seen| variant.fits(seen, seen.right));
    let alone: Vec<_> =
        mistakes.iter().filter(|mistake| mistake.variants.iter().any(explains_all)).collect();
    if alone.is_empty() {
        return (recognise_pair(mistakes, wrong, seen), true);
    }
    let certain = alone.len() == 1 && enough(seen, Observation::is_wrong);
    (alone, certain)
}

/// Two mistakes that explain the values together. Pairs fit by chance more easily than single
/// mistakes do, so one is named only if it has no rival and each half is needed often enough.
fn recognise_pair<Case: Copy + PartialEq>(
    mistakes: &'static [Mistake<Case>],
    first_to_try: &Observation<Case>,
    seen: &[Observation<Case>],
) -> Vec<&'static Mistake<Case>> {
    let together = |first: &Variant<Case>, then: &Variant<Case>| {
        let Variant::Prints(wrong) = first else {
            return false;
        };
        [first_to_try]
            .into_iter()
            .chain(seen)
            .all(|seen| then.fits(seen, wrong(seen.case, seen.right)))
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
    let cases = seen.iter().filter(|seen| counts(seen)).map(|seen| seen.case);
    different(cases, ENOUGH_EVIDENCE) == ENOUGH_EVIDENCE
}

/// The number of different `items`. Counting stops at `most`.
pub fn different<T: PartialEq>(items: impl Iterator<Item = T>, most: usize) -> usize {
    let mut found = Vec::new();
    for item in items {
        if found.len() == most {
            break;
        } else if !found.contains(&item) {
            found.push(item);
        }
    }
    found.len()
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
