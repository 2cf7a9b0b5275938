//! Finds a size that parts the cases that a program gets right from those that it gets wrong.

use super::{Diagnosis, WRONG_ON_LARGE, WRONG_ON_SMALL};
use crate::tutor::{
    check::kinds::share,
    lessons::{Lesson, kind_of},
    mistakes::{AMPLE_EVIDENCE, ENOUGH_EVIDENCE, Observation, different},
};

/// A wrong term is often zero on the few smallest sizes, so the right cases must have more sizes than that.
const RIGHT_SIZES: usize = 5;

/// One side of a boundary has only right cases, and the other has mostly wrong ones.
struct Boundary {
    /// The number of right cases on the wrong side.
    exceptions: usize,
    diagnosis: Diagnosis,
}

/// Tries each measure of a case's size, and takes the one that parts the cases most cleanly.
pub fn find<P: Lesson>(seen: &[Observation<P::Valid>]) -> Option<Diagnosis> {
    let wrong: Vec<_> = seen.iter().map(Observation::is_wrong).collect();
    let wrong_cases = seen.iter().filter(|seen| seen.is_wrong()).map(|seen| seen.case);
    let evidence = different(wrong_cases, 2 * ENOUGH_EVIDENCE);
    if evidence < ENOUGH_EVIDENCE {
        return None;
    }
    // A kind that is never wrong may take a path of its own, so it does not count against a boundary.
    let kinds: Vec<_> = seen.iter().map(|seen| 1_u32 << kind_of::<P>(seen.case)).collect();
    let affected =
        kinds.iter().zip(&wrong).filter(|(_, wrong)| **wrong).fold(0, |set, (kind, _)| set | kind);
    let at_risk: Vec<_> = kinds.iter().map(|kind| kind & affected != 0).collect();
    let results = Results { wrong, at_risk, certain: evidence == 2 * ENOUGH_EVIDENCE };

    let mut found = Vec::new();
    let mut measure = |name: &str, size: &dyn Fn(P::Valid) -> Option<i64>| {
        let sizes: Vec<_> = seen.iter().map(|seen| size(seen.case).unwrap_or(0)).collect();
        found.extend(
            [true, false].into_iter().filter_map(|large| results.part(name, &sizes, large)),
        );
    };
    measure("the largest number", &|case| P::numbers(case).as_ref().iter().copied().max());
    measure("the smallest number", &|case| P::numbers(case).as_ref().iter().copied().min());
    for (field, name) in P::LAYOUT.names().into_iter().enumerate() {
        measure(name, &|case| P::numbers(case).as_ref().get(field).copied());
    }
    for size in P::SIZES {
        measure(size.name, &|case| Some((size.of)(case)));
    }
    let answers: Vec<_> = seen.iter().map(|seen| seen.right).collect();
    // A small answer marks a kind of case, which the report covers already.
    found.extend(results.part("the answer", &answers, true));
    found.into_iter().min_by_key(|boundary| boundary.exceptions).map(|boundary| boundary.diagnosis)
}

/// For each case, whether it is wrong, and whether any case of its kind is.
struct Results {
    wrong: Vec<bool>,
    at_risk: Vec<bool>,
    certain: bool,
}

impl Results {
    /// The boundary in these `sizes` that has the wrong cases on its `large` side, or else its small one.
    fn part(&self, name: &str, sizes: &[i64], large: bool) -> Option<Boundary> {
        let wrong_sizes =
            sizes.iter().zip(&self.wrong).filter(|(_, wrong)| **wrong).map(|(size, _)| *size);
        let wrong = wrong_sizes.clone().count();
        let edge = if large { wrong_sizes.min() } else { wrong_sizes.max() }?;
        let is_beyond = |size: i64| if large { size >= edge } else { size <= edge };
        let right_sizes = sizes.iter().copied().filter(|&size| !is_beyond(size));
        let right = right_sizes.clone().count();
        let at_risk =
            sizes.iter().zip(&self.at_risk).filter(|&(&size, &at_risk)| at_risk && is_beyond(size));
        let is_clear = right >= if large { AMPLE_EVIDENCE } else { AMPLE_EVIDENCE.max(wrong) }
            && 4 * wrong >= 3 * at_risk.count()
            && different(right_sizes.clone(), RIGHT_SIZES) == RIGHT_SIZES;
        if !is_clear {
            return None;
        }
        let (code, nearest, [right_side, wrong_side], cause) = if large {
            let cause = "Look for an array that is too small, or a type that is too narrow.";
            (WRONG_ON_LARGE, right_sizes.max()?, ["at most", "at least"], cause)
        } else {
            let cause =
                "Look for a special case, or a formula that does not hold for such small values.";
            (WRONG_ON_SMALL, right_sizes.min()?, ["at least", "at most"], cause)
        };
        let beyond = sizes.len() - right;
        let detail = format!(
            "The program is right on all {right} cases where {name} is {right_side} {nearest}, and wrong on {} \
             where it is {wrong_side} {edge}. {cause}",
            share(wrong, beyond),
        );
        Some(Boundary {
            exceptions: beyond - wrong,
            diagnosis: Diagnosis::new(code, self.certain, detail),
        })
    }
}
