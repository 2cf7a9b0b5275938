//! Finds out why a program is out of time: it hangs, is slow to start, or is slow on large values.
//!
//! A run that is out of time takes the whole limit, so the search can afford only a few. It explores
//! with a shorter limit, and confirms what it finds with the real one.

use std::time::Duration;

use super::{
    findings::correct_guesses,
    shrink::{FEW_CASES, shrink},
    subject::{Attempt, Outcome, Subject, sample},
};
use crate::tutor::{
    check::{diagnose::Diagnosis, report::CheckReport},
    lessons::{Lesson, size},
};

pub const SLOW_START: &str = "slow_start";
/// Even a program that tries every pair of squares is quick on values up to this.
const SMALL: i64 = 20;
/// Each batch that the values are judged on goes this many times higher than the one before.
const GROWTH: i64 = 10;

/// The smallest input that was seen to run out of time, and the diagnoses that the runs give.
pub async fn investigate<P: Lesson>(
    subject: &Subject<'_, P>,
    failing: Attempt<P>,
) -> (Attempt<P>, Vec<Diagnosis>) {
    let (smaller, diagnoses) = search(subject, &failing).await.unwrap_or_default();
    (smaller.unwrap_or(failing), diagnoses)
}

async fn search<P: Lesson>(
    subject: &Subject<'_, P>,
    failing: &Attempt<P>,
) -> Option<(Option<Attempt<P>>, Vec<Diagnosis>)> {
    let limit = subject.limits.time;
    let hung = |attempt| Some((Some(attempt), vec![hangs(patience(limit))]));
    let small = sample::<P>(SMALL);
    let first = subject.retry(small.get(..1)?.to_vec(), patience(limit)).await?;
    let start = first.run.usage.time;
    match first.outcome {
        Outcome::OUT_OF_TIME => return hung(first),
        Outcome::Judged(_) if start > limit / 2 => {
            return Some((None, vec![slow_start(start, limit)]));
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
    let diagnoses = values.map(|values| too_slow(values, smaller.is_some()));
    Some((smaller, diagnoses.unwrap_or_default()))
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
        correct_guesses(&mut report, attempt.outcome);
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
    let own_time = alone.run.usage.time.saturating_sub(start).as_micros().max(1);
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

fn hangs(waited: Duration) -> Diagnosis {
    let detail = format!(
        "The program did not end in {} s on a very small input. \
         Look for a loop that misses its last step, or that waits for more input.",
        waited.as_secs_f64()
    );
    Diagnosis::new("hangs", true, detail)
}

fn slow_start(start: Duration, limit: Duration) -> Diagnosis {
    let detail = format!(
        "The program needs {:.2} s even for one very small case, and the limit is {} s. \
         That time goes into starting up or filling a table. Try a longer --time-limit.",
        start.as_secs_f64(),
        limit.as_secs_f64()
    );
    Diagnosis::new(SLOW_START, start > limit, detail)
}

/// `too_slow`, and then the mistakes on smaller values. `is_narrowed` says that a part of the batch
/// was enough to run out of time, so that the number of cases is not the cause.
fn too_slow(Values { max, outcome, report }: Values, is_narrowed: bool) -> Vec<Diagnosis> {
    let values = format!("a short batch of values up to {max}");
    let seen = if outcome == Outcome::ACCEPTED {
        format!("The program is right on {values}, but runs out of time on large input.")
    } else {
        let example =
            report.smallest_wrong.as_ref().map(|it| format!(", for example on `{}`", it.input));
        format!(
            "The program runs out of time on large input, and gets `{}` on {values}{}. `--max {max}` shows that mistake.",
            outcome.code(),
            example.filter(|_| outcome == Outcome::WRONG_ANSWER).unwrap_or_default(),
        )
    };
    let cure = if is_narrowed {
        "Replace any loop over steps or squares with a formula."
    } else {
        "No single case was seen to be slow, so the time may also go into reading and printing."
    };
    let too_slow = Diagnosis::new("too_slow", is_narrowed, format!("{seen} {cure}"));
    std::iter::once(too_slow).chain(report.diagnoses).collect()
}
