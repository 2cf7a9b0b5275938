//! Runs a program that has failed again, on the same and on other inputs, to find out why it fails.

use std::time::Duration;

use super::{
    process::{Ending, Run},
    shrink::shrink,
    slowness::investigate,
    subject::{Attempt, Outcome, SMALL, Subject, is_tiny, output_limit, sample},
};
use crate::tutor::{
    check::Check,
    findings::{
        Finding,
        claim::{BeforeCrash, Claim, SecondRun},
    },
    lessons::Lesson,
};

/// What the first run and the further ones have shown.
pub struct Explanation<P: Lesson> {
    /// The most important first.
    pub findings: Vec<Finding>,
    /// The smallest run that failed in the same way. There is none if a second run ended otherwise.
    pub smallest: Option<Attempt<P>>,
    /// Whether any other input would show the failure as well.
    pub fails_on_any_input: bool,
    pub stopped_in_next_case: bool,
}

pub async fn explain<P: Lesson>(
    subject: &Subject<'_, P>,
    first: &Attempt<P>,
    search_time: Duration,
) -> Explanation<P> {
    let (outcome, time) = (first.outcome, subject.limits.time);
    let (mut findings, suspect, reached, before) = first.check(|it| {
        (it.diagnose(true), it.smallest_wrong(), it.judged_cases(), before_crash(it, first))
    });
    let stop = stop_in_next_case(subject, first, reached).await;
    let stopped_in_next_case = stop.is_some();
    let second =
        if stop.is_some() { stop } else { subject.attempt(first.cases.clone(), time).await };
    let unsteady = second.as_ref().and_then(|second| not_repeatable(first, second));
    let repeated = second.filter(|second| second.outcome == outcome);
    let is_constant = repeated.is_some() && is_same_on_other_inputs(subject, first).await;

    let (search, mut slowness) = (subject.searching(search_time), Vec::new());
    let smallest = match repeated {
        Some(failing) if outcome == Outcome::OUT_OF_TIME => {
            let (smallest, found) = investigate(&search, failing).await;
            slowness = found;
            Some(smallest)
        }
        Some(failing) => {
            Some(shrink(&search, failing, time, suspect.map(|at| first.cases[at])).await)
        }
        None => None,
    };
    let has_cases =
        |test: fn(&[P::Valid]) -> bool| smallest.as_ref().is_some_and(|it| test(&it.cases));

    let is_silent = findings.iter().any(|it| matches!(it.claim, Claim::NoOutput));
    let leading = match outcome {
        Outcome::Failed(Ending::Exited(status)) => {
            Some(Claim::Crashed { status, before, on_every_input: is_constant })
        }
        Outcome::Failed(Ending::TooMuchOutput) if is_constant || has_cases(is_tiny::<P>) => {
            Some(Claim::EndlessOutput)
        }
        Outcome::WRONG_ANSWER if is_silent => first
            .run
            .created
            .as_ref()
            .map(|name| Claim::OnlyAFile((&*name.to_string_lossy()).into())),
        Outcome::WRONG_ANSWER if is_constant => Some(Claim::IgnoresInput),
        _ => None,
    };
    // An output that does not come again, or that is not about the cases, gives no findings of its own.
    let is_replaced =
        matches!(outcome, Outcome::Judged(_) | Outcome::Failed(Ending::TooMuchOutput));
    if smallest.is_none() || leading.is_some() && is_replaced && (is_constant || is_silent) {
        findings.clear();
    }
    findings.retain(|own| slowness.iter().all(|it| it.claim.code() != own.claim.code()));
    findings.splice(..0, leading.map(Claim::proven).into_iter().chain(slowness));
    findings.extend(unsteady);
    let fails_on_any_input = is_constant
        || findings.iter().any(|it| match it.claim {
            Claim::Crashed { before: BeforeCrash::AllRight, .. } => {
                has_cases(|cases| cases.len() == 1)
            }
            Claim::SlowStart { .. } => true,
            _ => false,
        });
    Explanation { findings, smallest, fails_on_any_input, stopped_in_next_case }
}

fn before_crash<P: Lesson>(check: &Check<P>, first: &Attempt<P>) -> BeforeCrash {
    match check.judged_cases() {
        _ if !check.is_right_so_far() => BeforeCrash::NotRight,
        all if all == first.cases.len() => BeforeCrash::AllRight,
        some => BeforeCrash::RightSoFar(some),
    }
}

/// A run which shows that the program stopped in the case after the last that it `reached`: it fails in
/// the same way when that case is the last, and ends well without it.
async fn stop_in_next_case<P: Lesson>(
    subject: &Subject<'_, P>,
    first: &Attempt<P>,
    reached: usize,
) -> Option<Attempt<P>> {
    let (cases, time) = (first.cases.get(..=reached).filter(|_| reached > 0)?, subject.limits.time);
    let with =
        subject.attempt(cases.to_vec(), time).await.filter(|it| it.outcome == first.outcome)?;
    let without = subject.attempt(cases[..reached].to_vec(), time).await?;
    without.run.ending.is_success().then_some(with)
}

/// For a second run on the same input that ended otherwise, or that printed other answers.
fn not_repeatable<P: Lesson>(first: &Attempt<P>, second: &Attempt<P>) -> Option<Finding> {
    let was_out_of_time = [first.outcome, second.outcome].contains(&Outcome::OUT_OF_TIME);
    let second = match second.outcome {
        same if same == first.outcome => {
            let is_whole = matches!(same, Outcome::Judged(_));
            (is_whole && first.run.stdout != second.run.stdout).then_some(SecondRun::OtherOutput)?
        }
        Outcome::ACCEPTED => SecondRun::Accepted,
        Outcome::Failed(Ending::Exited(status)) => SecondRun::Crashed(status),
        other => SecondRun::Verdict(other.code()),
    };
    Some(Claim::NotRepeatable { second, was_out_of_time }.proven())
}

/// Whether the program ends in the same way, and prints the same, on inputs that have other answers.
/// Some of those have a single case, because a program may answer only its first case or its last.
async fn is_same_on_other_inputs<P: Lesson>(subject: &Subject<'_, P>, first: &Attempt<P>) -> bool {
    if first.outcome == Outcome::OUT_OF_TIME {
        return false;
    }
    let mut cases = sample::<P>(SMALL);
    cases.sort_by_key(|&case| P::solve(case));
    cases.dedup_by_key(|case| P::solve(*case));
    let singles = cases.iter().rev().step_by(cases.len().div_ceil(3)).map(|&case| vec![case]);
    for other in singles.chain([cases.clone()]) {
        let other = subject.attempt(other, subject.limits.time).await;
        // The verdict may differ, because a fixed output can be the right one for some input.
        if !other.is_some_and(|it| {
            it.run.ending == first.run.ending && start(&it.run) == start(&first.run)
        }) {
            return false;
        }
    }
    true
}

/// The output, as far as every run is allowed to print. An endless one is cut at different lengths.
fn start(run: &Run) -> &[u8] {
    run.stdout.get(..output_limit(0)).unwrap_or(&run.stdout)
}
