//! Tests a program: one run on the whole batch, and after a failure, the search for a smaller input.

use std::{io, time::Duration};

use serde::Serialize;
use tokio::time::Instant;

use super::{
    process::Ending,
    shrink::shrink,
    slowness::investigate,
    subject::{Attempt, Outcome, Subject, judge_input},
};
use crate::{
    format::text::{cut, decode},
    tutor::check::{
        diagnose::{NO_OUTPUT, STOPPED_EARLY},
        report::{CheckReport, expected, report},
        verdict::Verdict,
    },
    tutor::lessons::Lesson,
};

pub struct Trial {
    pub outcome: Outcome,
    /// About what the program printed for the whole batch.
    pub report: CheckReport,
    /// The end of standard error.
    pub stderr: String,
    pub smallest: Option<Smallest>,
}

/// The smallest input that was seen to fail in the same way as the whole batch.
#[derive(Serialize)]
pub struct Smallest {
    pub input: String,
    pub expected: String,
    /// It is cut 2,000 characters after the length of `expected`.
    pub got: String,
    /// How the right answer comes about, if the input has one case.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub working: Option<String>,
}

/// Fails only if the program cannot be started.
pub async fn trial<P: Lesson>(
    mut subject: Subject<'_, P>,
    cases: Vec<P::Valid>,
    search_time: Duration,
) -> io::Result<Trial> {
    let first = subject.attempt(cases, subject.time_limit).await?;
    let (outcome, stderr) =
        (first.outcome, String::from_utf8_lossy(&first.run.stderr).into_owned());
    let mut report = report::<P>(&first.cases, true, &first.run.stdout);
    if let Outcome::Failed(_) = outcome {
        // These two only guess at why the output ends, and here the reason is known.
        report.diagnoses.retain(|diagnosis| ![NO_OUTPUT, STOPPED_EARLY].contains(&diagnosis.code));
    }
    subject.deadline = Instant::now() + search_time;
    let smallest = match outcome {
        Outcome::Judged(Verdict::Accepted) => None,
        Outcome::Failed(Ending::OutOfTime) => {
            let (smallest, diagnosis) = investigate(&subject, first).await;
            report.diagnoses.splice(..0, diagnosis);
            Some(smallest)
        }
        _ => {
            let suspect = report
                .smallest_wrong
                .as_ref()
                .and_then(|wrong| first.cases.get(wrong.case - 1))
                .copied();
            Some(shrink(&subject, first, subject.time_limit, suspect).await)
        }
    };
    Ok(Trial { outcome, report, stderr, smallest: smallest.as_ref().map(Smallest::of) })
}

impl Smallest {
    fn of<P: Lesson>(Attempt { cases, run, .. }: &Attempt<P>) -> Self {
        let expected = expected::<P>(cases);
        Self {
            input: judge_input::<P>(cases),
            got: cut(&decode(&run.stdout).text, expected.len() + 2000).to_owned(),
            expected,
            working: if let [case] = cases[..] { Some(P::working(case)) } else { None },
        }
    }
}
