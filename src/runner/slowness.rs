//! Finds out why a program is out of time: it hangs, is slow to start, or is slow on large values.
//!
//! A run that is out of time takes the whole limit, so the search can afford only a few. It explores
//! with a shorter limit, and confirms what it finds with the real one.

use std::time::Duration;

use super::{
    shrink::{FEW_CASES, shrink},
    subject::{Attempt, Outcome, Subject, sample},
};
use crate::tutor::{
    check::report::CheckReport,
    findings::{
        Evidence, Finding,
        claim::{Claim, QuickFailure},
    },
    lessons::{Lesson, size},
};

/// Even a program that tries every pair of squares is quick on values up to this.
const SMALL: i64 = 20;
/// Each batch that the values are judged on goes this many times higher than the one before.
const GROWTH: i64 = 10;

/// The smallest input that was seen to run out of time, and the findings that the runs give.
pub async fn investigate<P: Lesson>(
    subject: &Subject<'_, P>,
    failing: Attempt<P>,
) -> (Attempt<P>, Vec<Finding>) {
    let (smaller, findings) = search(subject, &failing).await.unwrap_or_default();
    (smaller.unwrap_or(failing), findings)
}

async fn search<P: Lesson>(
    subject: &Subject<'_, P>,
    failing: &Attempt<P>,
) -> Option<(Option<Attempt<P>>, Vec<Finding>)> {
    let limit = subject.limits.time;
    let hung =
        |attempt| Some((Some(attempt), vec![Claim::Hangs { waited: patience(limit) }.proven()]));
    let small = sample::<P>(SMALL);
    let first = subject.retry(small.get(..1)?.to_vec(), patience(limit)).await?;
    let start = first.run.usage.charged_time();
    match first.outcome {
        Outcome::OUT_OF_TIME => return hung(first),
        Outcome::Judged(_) if start > limit / 2 => {
            let evidence = Evidence::direct(start > limit);
            return Some((None, vec![Claim::SlowStart { start, limit }.given(evidence)]));
        }
        _ => {}
    }

    let short = limit.min(3 * start + Duration::from_millis(300));
    let batch = subject.retry(small, short).await?;
    if batch.outcome == Outcome::OUT_OF_TIME
        && let Some(hanging) = shrink_and_confirm(subject, batch, short).await
    {
        return hung(hanging);
    }
    let values = judge_values(subject, largest::<P>(&failing.cases), short).await;
    let smaller = slow_input(subject, failing, start, short).await;
    if smaller.as_ref().is_some_and(|it| is_tiny::<P>(&it.cases)) {
        return hung(smaller?);
    }
    let findings = values.map(|values| too_slow(values, smaller.is_some()));
    Some((smaller, findings.unwrap_or_default()))
}

/// How long a tiny input is given before the program is said to hang.
fn patience(limit: Duration) -> Duration {
    (3 * limit).max(Duration::from_secs(10))
}

fn largest<P: Lesson>(cases: &[P::Valid]) -> i64 {
    cases.iter().map(|&case| size(P::numbers(case).as_ref()).0).max().unwrap_or(0)
}

fn is_tiny<P: Lesson>(cases: &[P::Valid]) -> bool {
    cases.len() <= FEW_CASES && largest::<P>(cases) <= SMALL
}

/// How the program did on a batch of values up to `max`, which it finished in time.
struct Values {
    max: i64,
    outcome: Outcome,
    report: CheckReport,
}

/// Tries ever larger values, until the program is wrong on them or needs more than `short`.
async fn judge_values<P: Lesson>(
    subject: &Subject<'_, P>,
    largest: i64,
    short: Duration,
) -> Option<Values> {
    let (mut max, mut time, mut finished) = (SMALL, subject.limits.time, None);
    while let Ok((attempt, mut report)) = subject.examine(sample::<P>(max), time).await
        && attempt.outcome != Outcome::OUT_OF_TIME
    {
        report.diagnoses.note_run(matches!(attempt.outcome, Outcome::Failed(_)));
        finished = Some(Values { max, outcome: attempt.outcome, report });
        if attempt.outcome != Outcome::ACCEPTED || max >= largest || !subject.has_time() {
            break;
        }
        (max, time) = (largest.min(max * GROWTH), short);
    }
    finished
}

/// Looks for a short input that is out of time. `start` is what the program needs for a tiny one.
async fn slow_input<P: Lesson>(
    subject: &Subject<'_, P>,
    failing: &Attempt<P>,
    start: Duration,
    short: Duration,
) -> Option<Attempt<P>> {
    let hardest = vec![failing.cases.iter().copied().max_by_key(|&case| P::solve(case))?];
    let alone = subject.retry(hardest.clone(), time_for(subject, &hardest)).await?;
    if alone.outcome == Outcome::OUT_OF_TIME {
        return Some(alone);
    }
    // If that case takes a measurable time, enough copies of it will take too long.
    let own_time = alone.run.usage.charged_time().saturating_sub(start).as_micros().max(1);
    let copies = usize::try_from((2 * subject.limits.time).as_micros().div_ceil(own_time)).ok()?;
    if copies < failing.cases.len()
        && subject.has_time()
        && let Some(repeated) = confirm(subject, hardest.repeat(copies)).await
    {
        return Some(repeated);
    }
    let whole = subject.retry(failing.cases.clone(), short).await;
    shrink_and_confirm(subject, whole.filter(|it| it.outcome == Outcome::OUT_OF_TIME)?, short).await
}

/// Shrinks under the `short` limit, and stops early enough to confirm the result. Only a result of
/// a few cases counts.
async fn shrink_and_confirm<P: Lesson>(
    subject: &Subject<'_, P>,
    failing: Attempt<P>,
    short: Duration,
) -> Option<Attempt<P>> {
    let cases = shrink(&subject.sparing(subject.limits.time), failing, short, None).await.cases;
    if cases.len() > FEW_CASES {
        return None;
    }
    confirm(subject, cases).await
}

/// Runs `cases` with their full time, and returns the run if it is still out of time.
async fn confirm<P: Lesson>(subject: &Subject<'_, P>, cases: Vec<P::Valid>) -> Option<Attempt<P>> {
    let time = time_for(subject, &cases);
    subject.attempt(cases, time).await.filter(|it| it.outcome == Outcome::OUT_OF_TIME)
}

fn time_for<P: Lesson>(subject: &Subject<'_, P>, cases: &[P::Valid]) -> Duration {
    if is_tiny::<P>(cases) { patience(subject.limits.time) } else { subject.limits.time }
}

/// `too_slow`, and then the findings on smaller values.
fn too_slow(Values { max, outcome, report }: Values, is_narrowed: bool) -> Vec<Finding> {
    let wrong = report.smallest_wrong.filter(|_| outcome == Outcome::WRONG_ANSWER);
    let failure = (outcome != Outcome::ACCEPTED)
        .then(|| QuickFailure { verdict: outcome.code(), wrong_case: wrong.map(|it| it.input) });
    let too_slow =
        Claim::TooSlow { max, failure, is_narrowed }.given(Evidence::direct(is_narrowed));
    std::iter::once(too_slow).chain(report.diagnoses.list).collect()
}
