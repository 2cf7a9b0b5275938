//! Scores a program by the groups of cases on which every value is right, as with subtasks at a contest.

use std::collections::BTreeSet;

use super::{
    process::Ending,
    subject::{Attempt, SMALL, Subject, largest},
};
use crate::tutor::lessons::{Lesson, kind_of};

/// One value can be right for most groups: four of queen's six kinds need one move.
const MOST_FOR_A_CONSTANT: usize = 25;

/// The index of a kind of case, and whether the values are small.
type Group = (usize, bool);

/// The share of the batch's groups that a program which failed it has right, from 0 to 100.
pub async fn score<P: Lesson>(subject: &Subject<'_, P>, first: &Attempt<P>) -> u8 {
    let groups: BTreeSet<_> = first.cases.iter().copied().map(group::<P>).collect();
    let mut values = values(first);
    let mut earned = right_groups::<P>(&first.cases, &values);

    let small: Vec<_> = first.cases.iter().copied().filter(|&case| group::<P>(case).1).collect();
    if small.len() < first.cases.len()
        && groups.difference(&earned).any(|&(_, is_small)| is_small)
        && let Some(second) = subject.attempt(small, subject.limits.time).await
    {
        let more = self::values(&second);
        earned.extend(right_groups::<P>(&second.cases, &more));
        values.extend(more);
    }
    let share = (100 * earned.len() + groups.len() / 2) / groups.len().max(1);
    let is_constant = values.iter().flatten().collect::<BTreeSet<_>>().len() == 1 && share < 100;
    u8::try_from(if is_constant { share.min(MOST_FOR_A_CONSTANT) } else { share }).unwrap_or(100)
}

fn group<P: Lesson>(case: P::Valid) -> Group {
    (kind_of::<P>(case), largest::<P>(&[case]) <= SMALL)
}

/// A run that passes a limit gives no values, because how far it got depends on the machine.
fn values<P: Lesson>(attempt: &Attempt<P>) -> Vec<Option<i64>> {
    let has_ended = matches!(attempt.run.ending, Ending::Exited(_));
    if has_ended { attempt.values() } else { Vec::new() }
}

fn right_groups<P: Lesson>(cases: &[P::Valid], values: &[Option<i64>]) -> BTreeSet<Group> {
    let is_wrong = |&at: &usize| values.get(at) != Some(&Some(P::solve(cases[at])));
    let failed: BTreeSet<_> =
        (0..cases.len()).filter(is_wrong).map(|at| group::<P>(cases[at])).collect();
    cases.iter().copied().map(group::<P>).filter(|group| !failed.contains(group)).collect()
}
