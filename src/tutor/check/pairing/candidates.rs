//! The pairings that are worth a price. Each is made in time that grows in step with the lists.

use super::{
    Lists, Pairing, Shape,
    search::{align, embed},
};

/// The most answers that a program is understood to print for one case.
pub const MOST_FOR_A_CASE: usize = 3;
/// Few sets of kinds give exactly the right number of answers, so this only bounds the work.
const MOST_BY_KINDS: usize = 20;

pub fn all(lists: &Lists) -> impl Iterator<Item = Pairing> {
    by_labels(lists).into_iter().chain(by_kinds(lists).take(MOST_BY_KINDS)).chain(by_values(lists))
}

/// Gives each answer to the case that its label names. An answer that repeats a label is surplus.
fn by_labels(lists: &Lists) -> Option<Pairing> {
    if lists.labels.is_empty() || !lists.labels.is_sorted() {
        return None;
    }
    let mut partners = vec![None; lists.right.len()];
    for (answer, label) in lists.labels.iter().enumerate() {
        partners.get_mut(label.checked_sub(1)?)?.get_or_insert(answer);
    }
    // Labels that stick, or that start too high and skip nothing, may come from a faulty counter.
    let pairing = Pairing::new(Shape::Labelled, partners);
    let (paired, last) = (pairing.pairs().count(), *lists.labels.last()?);
    let reaches_the_end = last == lists.right.len() && lists.answers != last;
    (reaches_the_end || paired == lists.answers && last - lists.labels[0] >= paired)
        .then_some(pairing)
}

/// Finds each set of kinds that would give the output its length, if all its cases had no answer
/// or all had several.
fn by_kinds(lists: &Lists) -> impl Iterator<Item = Pairing> {
    let mut sizes = [0; u32::BITS as usize];
    lists.kinds.iter().for_each(|&kind| sizes[kind] += 1);
    let present = lists.kinds.iter().fold(0_u32, |set, kind| set | 1 << kind);
    let fitting = (1..=present).filter(move |set| set & !present == 0).filter_map(move |set| {
        let members: usize = (0..sizes.len()).filter(|k| set & 1 << k != 0).map(|k| sizes[k]).sum();
        let theirs = lists.answers.checked_sub(lists.kinds.len() - members)?;
        let each = theirs / members;
        (theirs.is_multiple_of(members) && each != 1 && each <= MOST_FOR_A_CASE)
            .then_some((set, each))
    });
    fitting.filter_map(move |(set, each)| {
        // Of a case's several answers, take the one that is most often right.
        let choices = (0..each.max(1)).map(move |meant| {
            let mut next = 0;
            let partner = |kind: &usize| {
                let (count, meant) = if set & 1 << kind == 0 { (1, 0) } else { (each, meant) };
                next += count;
                (count > 0).then(|| next - count + meant)
            };
            let shape = Shape::Kinds { set, each, others: set != present };
            Pairing::new(shape, lists.kinds.iter().map(partner).collect())
        });
        choices.min_by_key(|pairing| pairing.wrong_values(lists))
    })
}

/// Lines the values up with the right answers. That means something only if most of them then agree.
fn by_values(lists: &Lists) -> impl Iterator<Item = Pairing> {
    let Lists { right, values, .. } = *lists;
    let is_short = values.len() < right.len();
    let (short, long) = if is_short { (values, right) } else { (right, values) };
    [embed, align].into_iter().filter_map(move |search| {
        let (mut partners, mut agreeing) = (vec![None; right.len()], 0);
        for (in_short, in_long) in search(short, long) {
            let (case, answer) = if is_short { (in_long, in_short) } else { (in_short, in_long) };
            partners[case] = Some(answer);
            agreeing += usize::from(right[case] == values[answer]);
        }
        pair_what_is_between(&mut partners);
        (2 * agreeing > short.len()).then(|| Pairing::new(Shape::Shifted, partners))
    })
}

/// Where both cases and answers were passed over, those answers are wrong values for those cases,
/// and not a loss and a surplus in the same place.
fn pair_what_is_between(partners: &mut [Option<usize>]) {
    let (mut next_case, mut next_answer) = (0, 0);
    for case in 0..partners.len() {
        let Some(answer) = partners[case] else { continue };
        for (skipped, unused) in (next_case..case).zip(next_answer..answer) {
            partners[skipped] = Some(unused);
        }
        (next_case, next_answer) = (case + 1, answer + 1);
    }
}
