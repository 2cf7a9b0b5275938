//! Tests a program: one run on the whole batch, and after a failure, the runs that explain it.

use std::{io, time::Duration};

use serde::Serialize;
use tokio::time::Instant;

use super::{
    defects::{self, Defect, Failure},
    findings::{before_crash, not_repeatable},
    process::{Ending, Run, Usage},
    shrink::shrink,
    slowness::investigate,
    source::Source,
    subject::{Attempt, Outcome, Step, Subject, judge_input, output_limit, sample},
};
use crate::{
    format::text::{cut, decode},
    tutor::{
        check::report::{CheckReport, expected, report},
        findings::claim::{BeforeCrash, Claim},
        lessons::Lesson,
    },
};

/// Everything but `smallest` is about the first run, on the whole batch.
pub struct Trial {
    pub outcome: Outcome,
    pub usage: Usage,
    pub report: CheckReport,
    pub stderr: String,
    /// There is none if the program was accepted, or if a second run ended in another way.
    pub smallest: Option<Smallest>,
    /// The first fault of a run, if there was one, and then the compiler's warnings.
    pub source_faults: Vec<Defect>,
}

/// The smallest input that was seen to fail in the same way as the whole batch.
#[derive(Serialize)]
pub struct Smallest {
    pub input: String,
    pub expected: String,
    /// What the program printed. It is at most 2,000 characters longer than `expected`.
    pub got: String,
    /// How the right answer comes about, if the input has one case.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub working: Option<String>,
    #[serde(skip)]
    pub blame: Blame,
    #[serde(skip)]
    pub stderr: String,
}

/// What the smallest input has to do with the failure.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Blame {
    /// Any other input would do as well.
    Nothing,
    /// It shows the failure, but not a wrong number.
    Input,
    /// The program prints a wrong number for it.
    Arithmetic,
}

/// Fails only if the program cannot be started.
pub async fn trial<P: Lesson>(
    mut subject: Subject<'_, P>,
    source: Option<&Source>,
    cases: Vec<P::Valid>,
    search_time: Duration,
) -> io::Result<Trial> {
    let (first, mut report) = subject.examine(cases, subject.limits.time).await?;
    let (outcome, usage) = (first.outcome, first.run.usage);
    let stderr = String::from_utf8_lossy(&first.run.stderr).into_owned();
    let (mut smallest, mut source_faults) = (None, Vec::new());
    if outcome != Outcome::ACCEPTED {
        report.diagnoses.note_run(matches!(outcome, Outcome::Failed(_)));
        let batch = judge_input::<P>(&first.cases);
        smallest = explain(&mut subject, first, &mut report, search_time).await;
        if let Some(source) = source {
            (subject.progress)(Step::Checking);
            let failure = Failure {
                outcome,
                batch: &batch,
                cases: report.cases,
                smallest: smallest.as_ref().map(|it| it.input.as_str()),
                stderr: smallest.as_ref().map_or(&stderr, |it| &it.stderr),
                limits: subject.limits,
            };
            let (found, facts) = defects::find(source, &failure).await;
            (source_faults, report.diagnoses.run) = (found, Some(facts));
        }
    }
    Ok(Trial { outcome, usage, report, stderr, smallest, source_faults })
}

/// Adds what further runs show to the `report` on a failure, and finds the smallest failing input.
async fn explain<P: Lesson>(
    subject: &mut Subject<'_, P>,
    first: Attempt<P>,
    report: &mut CheckReport,
    search_time: Duration,
) -> Option<Smallest> {
    let (outcome, time, before) = (first.outcome, subject.limits.time, before_crash(&first));
    let second = subject.attempt(first.cases.clone(), time).await;
    let unsteady = second.as_ref().and_then(|second| not_repeatable(&first, second));
    let is_repeated = second.is_some_and(|second| second.outcome == outcome);
    let is_constant = is_repeated && is_same_on_other_inputs(subject, &first).await;
    let has_wrong_output =
        matches!(outcome, Outcome::WRONG_ANSWER | Outcome::Failed(Ending::TooMuchOutput));

    let findings = &mut report.diagnoses;
    if !is_repeated {
        findings.list.clear();
    }
    if let Outcome::Failed(Ending::Exited(status)) = outcome {
        let crashed = Claim::Crashed { status, before, on_every_input: is_constant };
        findings.list.insert(0, crashed.proven());
    } else if is_constant && has_wrong_output && !findings.has(|it| matches!(it, Claim::NoOutput)) {
        findings.list = vec![Claim::IgnoresInput.proven()];
    }
    findings.list.extend(unsteady);
    if !is_repeated {
        return None;
    }

    subject.deadline = Instant::now() + search_time;
    let smallest = if outcome == Outcome::OUT_OF_TIME {
        let (smallest, found) = investigate(subject, first).await;
        findings.list.retain(|own| found.iter().all(|it| it.claim.code() != own.claim.code()));
        findings.list.splice(..0, found);
        smallest
    } else {
        let wrong = report.smallest_wrong.as_ref();
        let suspect = wrong.and_then(|wrong| first.cases.get(wrong.case - 1)).copied();
        shrink(subject, first, time, suspect).await
    };
    let fails_on_any_input = findings.has(|claim| match claim {
        Claim::Crashed { before: BeforeCrash::AllRight, .. } => smallest.cases.len() == 1,
        Claim::SlowStart { .. } => true,
        _ => false,
    });
    Some(Smallest::of(&smallest, is_constant || fails_on_any_input))
}

/// Whether the program ends in the same way, and prints the same, on inputs that have other answers.
/// Some of those have a single case, because a program may answer only its first case or its last.
async fn is_same_on_other_inputs<P: Lesson>(subject: &Subject<'_, P>, first: &Attempt<P>) -> bool {
    if first.outcome == Outcome::OUT_OF_TIME {
        return false;
    }
    let mut cases = sample::<P>(20);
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

impl Smallest {
    fn of<P: Lesson>(Attempt { cases, run, outcome }: &Attempt<P>, is_arbitrary: bool) -> Self {
        let expected = expected::<P>(cases);
        let has_wrong_number =
            || report::<P>(cases, true, &run.stdout).kinds.iter().any(|kind| kind.wrong > 0);
        let blame = if is_arbitrary {
            Blame::Nothing
        } else if *outcome == Outcome::WRONG_ANSWER && cases.len() == 1 && has_wrong_number() {
            Blame::Arithmetic
        } else {
            Blame::Input
        };
        Self {
            input: judge_input::<P>(cases),
            got: cut(&decode(&run.stdout), expected.len() + 2000).to_owned(),
            expected,
            working: if let [case] = cases[..] { Some(P::working(case)) } else { None },
            blame,
            stderr: String::from_utf8_lossy(&run.stderr).into_owned(),
        }
    }
}
