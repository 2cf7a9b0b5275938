//! Decides which cases to blame for missing answers, where the values allow more than one choice.

use std::ops::Range;

use super::{
    LIKELY, Lists, Pairing,
    cost::{Bits, Costs},
};
use crate::tutor::mistakes::AMPLE_EVIDENCE;

/// Moves each gap to the first cases that it could be, and notes the cases that are in doubt.
pub fn settle(pairing: &mut Pairing, costs: &Costs) {
    let Lists { right, values, .. } = *costs.lists;
    let partners = &mut pairing.partners;
    let mut floor = 0;
    // A gap that ends the output stays there, since the program may have stopped.
    for gap in gaps(partners).into_iter().filter(|gap| gap.end < right.len()) {
        for (from, to) in (floor..gap.start).rev().zip((0..gap.end).rev()) {
            if partners[from].is_none_or(|answer| values[answer] != right[to]) {
                break;
            }
            partners.swap(from, to);
        }
        floor = gap.end;
    }

    let gaps = gaps(partners);
    let is_thin = |between: Range<usize>| {
        let answers = partners[between].iter().flatten();
        answers.map(|&answer| costs.surprise(answer)).sum::<Bits>() < 2.0 * LIKELY
    };
    for (at, gap) in gaps.iter().enumerate() {
        let is_crowded = gaps[..at].last().is_some_and(|before| is_thin(before.end..gap.start))
            || gaps.get(at + 1).is_some_and(|after| is_thin(gap.end..after.start));
        // An answer beside the gap may belong inside it, if it is wrong or is right there too.
        let could_move = |case: usize| {
            let value = partners.get(case).copied().flatten().map(|answer| values[answer]);
            value.is_some_and(|value| value != right[case] || right[gap.clone()].contains(&value))
        };
        let is_short = gap.len() < AMPLE_EVIDENCE;
        if is_short && (is_crowded || could_move(gap.start.wrapping_sub(1)) || could_move(gap.end))
        {
            pairing.doubtful.extend(gap.clone());
        } else {
            // A long gap can only start later, by as many cases as repeat after it.
            let repeated = gap.clone().zip(gap.end..right.len());
            let repeated = repeated.take_while(|&(case, after)| right[case] == right[after]);
            pairing.doubtful.extend(repeated.map(|(case, _)| case));
        }
    }
}

/// The runs of cases that have no answer.
fn gaps(partners: &[Option<usize>]) -> Vec<Range<usize>> {
    let mut end = 0;
    let runs = partners.chunk_by(|a, b| a.is_some() == b.is_some()).filter_map(|run| {
        end += run.len();
        run[0].is_none().then_some(end - run.len()..end)
    });
    runs.collect()
}
