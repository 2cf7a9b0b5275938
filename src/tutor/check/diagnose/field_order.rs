//! Finds a program that is right, except that it reads a case's numbers in another order.

use super::{Diagnosis, FIELD_ORDER};
use crate::{
    batch::read::valid,
    tutor::{
        lessons::Lesson,
        mistakes::{AMPLE_EVIDENCE, ENOUGH_EVIDENCE, Observation, different},
    },
};

/// Every order is tried on this many wrong cases and as many right ones. Only one is tried on them all.
const SAMPLE: usize = 40;

pub fn find<P: Lesson>(seen: &[Observation<P::Valid>]) -> Option<Diagnosis> {
    // Edge cases come first in a batch and often repeat a number, so the samples start from the end.
    let sample = |is_wrong: bool| -> Vec<_> {
        seen.iter().rev().filter(|seen| seen.is_wrong() == is_wrong).take(SAMPLE).collect()
    };
    let (wrong, right) = (sample(true), sample(false));
    let (order, evidence) = orders(P::LAYOUT.width()).into_iter().skip(1).find_map(|order| {
        let mut shown = Vec::new();
        for seen in &wrong {
            match fits::<P>(&order, seen) {
                Some(true) => shown.push(seen.case),
                Some(false) => return None,
                None => {}
            }
        }
        let evidence = different(shown.iter(), AMPLE_EVIDENCE);
        let is_shown = evidence >= ENOUGH_EVIDENCE && 4 * shown.len() >= wrong.len();
        (is_shown && right.iter().all(|seen| fits::<P>(&order, seen) != Some(false)))
            .then_some((order, evidence))
    })?;
    if seen.iter().any(|seen| fits::<P>(&order, seen) == Some(false)) {
        return None;
    }
    let names = P::LAYOUT.names();
    let read: Vec<_> = order.iter().map(|&field| names[field]).collect();
    let detail = format!(
        "The answers are those of a program that reads each case as `{}`. The input gives `{}`, so check \
         the order in which the numbers are read and passed on.",
        read.join(" "),
        names.join(" "),
    );
    Some(Diagnosis::new(FIELD_ORDER, evidence >= AMPLE_EVIDENCE, detail))
}

/// Whether reading the numbers into the fields in this `order` gives what was printed. That is not
/// known if they then make no valid case.
fn fits<P: Lesson>(order: &[usize], seen: &Observation<P::Valid>) -> Option<bool> {
    let mut fields = vec![0; order.len()];
    for (&field, &number) in order.iter().zip(P::numbers(seen.case).as_ref()) {
        fields[field] = number;
    }
    Some(seen.printed.is(P::solve(valid::<P>(&fields)?)))
}

/// Every order of `width` fields. The right one is first, and those that start as it does come early.
fn orders(width: usize) -> Vec<Vec<usize>> {
    (0..width).fold(vec![Vec::new()], |starts, _| {
        let longer = starts.iter().flat_map(|start| {
            let unused = (0..width).filter(|field| !start.contains(field));
            unused.map(|field| [start, &[field][..]].concat())
        });
        longer.collect()
    })
}
