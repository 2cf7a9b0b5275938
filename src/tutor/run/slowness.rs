//! Tells a program that is too slow from one that hangs, and finds a small input that shows it.
//!
//! A run that is out of time takes the whole limit, so the search can afford only a few. It explores
//! with a shorter limit, and confirms what it finds with the real one.

use std::time::Duration;

use super::{
    process::Ending,
    shrink::{FEW_CASES, shrink},
    subject::{Attempt, Outcome, Subject},
};
use crate::{
    batch::read::valid,
    tutor::check::{diagnose::Diagnosis, verdict::Verdict},
    tutor::generate::{Recipe, cases},
    tutor::lessons::{Lesson, size},
};

/// Even a program that tries every pair of squares is quick on values up to this.
const SMALL: i64 = 20;
const OUT_OF_TIME: Outcome = Outcome::Failed(Ending::OutOfTime);

/// The smallest input that was seen to run out of time, and the diagnosis if the runs give one.
pub async fn investigate<P: Lesson>(
    subject: &Subject<'_, P>,
    failing: Attempt<P>,
) -> (Attempt<P>, Option<Diagnosis>) {
    let mut on_small_values = None;
    let smaller = search(subject, &failing, &mut on_small_values).await;
    let smallest = smaller.unwrap_or(failing);
    let is_small = |&case: &P::Valid| size(P::numbers(case).as_ref()).0 <= SMALL;
    let diagnosis = if smallest.cases.len() <= FEW_CASES && smallest.cases.iter().all(is_small) {
        let detail = "The program runs out of time on a very small input, so it does not seem to end. \
            Look for a loop that misses its last step, or that waits for more input.";
        Some(Diagnosis::new("hangs", true, detail))
    } else {
        on_small_values.filter(|&outcome| outcome != OUT_OF_TIME).map(too_slow)
    };
    (smallest, diagnosis)
}

fn too_slow(on_small_values: Outcome) -> Diagnosis {
    let is_right = on_small_values == Outcome::Judged(Verdict::Accepted);
    let detail = if is_right {
        format!(
            "The program is right on a batch of values up to {SMALL}, but runs out of time on large input. \
                 Replace any loop over steps or squares with a formula."
        )
    } else {
        format!(
            "The program runs out of time on large input. It ends on a batch of values up to {SMALL}, but \
                 is not accepted on that either, so start there."
        )
    };
    Diagnosis::new("too_slow", is_right, detail)
}

async fn search<P: Lesson>(
    subject: &Subject<'_, P>,
    failing: &Attempt<P>,
    on_small_values: &mut Option<Outcome>,
) -> Option<Attempt<P>> {
    let limit = subject.time_limit;
    let small = cases::<P>(Recipe { count: 50, seed: 0, max: Some(SMALL) });
    let small: Vec<_> = small.filter_map(|numbers| valid::<P>(numbers.as_ref())).collect();
    let first = subject.retry(small.get(..1)?.to_vec(), limit).await?;
    if first.outcome == OUT_OF_TIME {
        return Some(first);
    }

    let short = limit.min(3 * first.run.time + Duration::from_millis(300));
    let mut batch = subject.retry(small, short).await?;
    if batch.outcome == OUT_OF_TIME {
        let small = batch.cases.clone();
        if let Some(hanging) = shrink_and_confirm(subject, batch, short).await {
            return Some(hanging);
        }
        batch = subject.retry(small, limit).await?;
    }
    *on_small_values = Some(batch.outcome);

    let hardest = failing.cases.iter().copied().max_by_key(|&case| P::solve(case))?;
    let alone = subject.retry(vec![hardest], limit).await?;
    if alone.outcome == OUT_OF_TIME {
        return Some(alone);
    }
    // If that case takes a measurable time, enough copies of it will take too long.
    let own_time = alone.run.time.saturating_sub(first.run.time).as_micros().max(1);
    let copies = usize::try_from((2 * limit).as_micros().div_ceil(own_time)).ok()?;
    if copies < failing.cases.len()
        && let Some(repeated) =
            subject.retry(vec![hardest; copies], limit).await.filter(|it| it.outcome == OUT_OF_TIME)
    {
        return Some(repeated);
    }
    let whole =
        subject.retry(failing.cases.clone(), short).await.filter(|it| it.outcome == OUT_OF_TIME)?;
    shrink_and_confirm(subject, whole, short).await
}

/// Shrinks under the `short` limit. The result counts only if it is a few cases that are still out
/// of time under the real limit. Time for that last run is kept back from the search.
async fn shrink_and_confirm<P: Lesson>(
    subject: &Subject<'_, P>,
    failing: Attempt<P>,
    short: Duration,
) -> Option<Attempt<P>> {
    let cases = shrink(&subject.sparing(subject.time_limit), failing, short, None).await.cases;
    if cases.len() > FEW_CASES {
        return None;
    }
    subject.attempt(cases, subject.time_limit).await.ok().filter(|it| it.outcome == OUT_OF_TIME)
}
