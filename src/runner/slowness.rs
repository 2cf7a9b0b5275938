//! Finds out why a program is out of time: it hangs, is slow to start, or is slow on large values.
//!
//! A run that is out of time takes the whole limit, so the search can afford only a few. It explores
//! with a shorter limit, and confirms what it finds with the real one.

use std::time::Duration;

use super::{
    shrink::shrink,
    subject::{Attempt, FEW_CASES, Outcome, SMALL, Subject, is_tiny, largest, sample},
};
use crate::{
    format::write::case_line,
    tutor::{
        findings::{
            Evidence, Finding,
            claim::{Claim, QuickFailure},
        },
        lessons::Lesson,
    },
};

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
    let findings = values.map(|(max, quick)| too_slow(max, &quick, smaller.is_some()));
    Some((smaller, findings.unwrap_or_default()))
}

/// How long a tiny input is given before the program is said to hang.
fn patience(limit: Duration) -> Duration {
    (3 * limit).max(Duration::from_secs(10))
}

/// Tries ever larger values, until the program is wrong on them or needs more than `short`. The result is
/// the last batch that it finished in time, with the bound on that batch's values.
async fn judge_values<P: Lesson>(
    subject: &Subject<'_, P>,
    largest: i64,
    short: Duration,
) -> Option<(i64, Attempt<P>)> {
    let (mut max, mut time, mut finished) = (SMALL, subject.limits.time, None);
    while let Some(attempt) = subject.attempt(sample::<P>(max), time).await
        && attempt.outcome != Outcome::OUT_OF_TIME
    {
        let is_right = attempt.outcome == Outcome::ACCEPTED;
        finished = Some((max, attempt));
        if !is_right || max >= largest || !subject.has_time() {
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
fn too_slow<P: Lesson>(max: i64, quick: &Attempt<P>, is_narrowed: bool) -> Vec<Finding> {
    let (findings, wrong) = quick.check(|check| (check.diagnose(true), check.smallest_wrong()));
    let wrong = wrong.filter(|_| quick.outcome == Outcome::WRONG_ANSWER);
    let wrong_case = wrong.map(|case| case_line(P::numbers(quick.cases[case]).as_ref()));
    let failure = (quick.outcome != Outcome::ACCEPTED)
        .then(|| QuickFailure { verdict: quick.outcome.code(), wrong_case });
    let too_slow =
        Claim::TooSlow { max, failure, is_narrowed }.given(Evidence::direct(is_narrowed));
    std::iter::once(too_slow).chain(findings).collect()
}
