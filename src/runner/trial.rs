//! Tests a program: one run on the whole batch, and after a failure, the runs that explain it.

use std::{io, time::Duration};

use serde::Serialize;

use super::{
    defects::{self, Defect, Defects},
    plain_cause::PlainCause,
    process::Usage,
    reruns::explain,
    score::score,
    source::Source,
    subject::{Attempt, Outcome, Subject, judge_input},
};
use crate::{
    format::{
        text::{cut, decode},
        write::case_line,
    },
    tutor::{
        check::{
            expected,
            report::{self, CheckReport},
        },
        findings::{Findings, RunFacts},
        generate::looks_generated,
        lessons::Lesson,
    },
};

/// The outcome, usage, report and standard error are those of the first run, on the whole batch.
pub struct Trial {
    pub outcome: Outcome,
    pub usage: Usage,
    pub report: CheckReport,
    pub stderr: String,
    /// Why a source crashed, if standard error shows that.
    pub cause: Option<PlainCause>,
    /// There is none if the program was accepted, or if a second run ended in another way.
    pub smallest: Option<Smallest>,
    /// The lines at fault, in the order to mend them.
    pub source_faults: Vec<Defect>,
    /// Whether `smallest` shows another fault than the one that a checked run found.
    pub has_two_faults: bool,
    /// The share of the groups of cases that are wholly right, from 0 to 100.
    pub score: u8,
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
    /// Whether the search ended because its time was up, so that a smaller input may fail too.
    pub search_timed_out: bool,
    #[serde(skip)]
    pub blame: Blame,
}

/// What the smallest input has to do with the failure.
#[derive(PartialEq, Eq)]
pub enum Blame {
    /// Any other input would do as well.
    Nothing,
    /// It shows the failure, but not a wrong number.
    Input,
    /// The program prints a wrong number for its one case.
    Arithmetic { case: String },
}

/// Fails only if a run cannot be made. The `source` is searched for defects after a failure.
pub async fn trial<P: Lesson>(
    subject: Subject<'_, P>,
    source: Option<&Source>,
    cases: Vec<P::Valid>,
    search_time: Duration,
) -> io::Result<Trial> {
    let first = subject.run(cases, subject.limits.time).await?;
    let mut run = RunFacts::default();
    let (mut list, mut smallest, mut defects, mut points) =
        (Vec::new(), None, Defects::default(), 100);
    if first.outcome != Outcome::ACCEPTED {
        points = score(&subject, &first).await;
        let explanation = explain(&subject, &first, search_time).await;
        let (failing, timed_out) =
            (explanation.smallest.as_ref(), subject.mishaps.ran_out_of_time.get());
        smallest = failing.map(|it| Smallest::of(it, explanation.fails_on_any_input, timed_out));
        if let Some(source) = source {
            defects = defects::find(source, &subject, &first, failing, search_time).await;
        }
        list = explanation.findings;
        run = RunFacts {
            overflow: defects.overflow,
            has_other_fault: defects.list.len() > usize::from(defects.overflow == Some(true)),
            has_read_input: first.run.has_read_input,
            stopped_in_next_case: explanation.stopped_in_next_case,
        };
    }
    if let Some(error) = subject.mishaps.error.take() {
        return Err(error);
    }
    let could_generate = (!looks_generated::<P>(&first.cases)).then_some(P::NAME);
    let findings = Findings { list, run: Some(run), could_generate };
    let stderr = String::from_utf8_lossy(&first.run.stderr).into_owned();
    let has_source_crashed = source.is_some() && first.outcome.is_crash();
    Ok(Trial {
        outcome: first.outcome,
        usage: first.run.usage,
        report: first.check(|check| report::build(check, findings)),
        cause: if has_source_crashed { PlainCause::of_crash(&stderr) } else { None },
        stderr,
        smallest,
        source_faults: defects.list,
        has_two_faults: defects.has_two_faults,
        score: points,
    })
}

impl Smallest {
    fn of<P: Lesson>(attempt: &Attempt<P>, is_arbitrary: bool, search_timed_out: bool) -> Self {
        let Attempt { cases, run, outcome } = attempt;
        let expected = expected::<P>(cases);
        let has_wrong_number =
            |case| matches!(attempt.values()[..], [Some(value)] if value != P::solve(case));
        let blame = match cases[..] {
            _ if is_arbitrary => Blame::Nothing,
            [case] if *outcome == Outcome::WRONG_ANSWER && has_wrong_number(case) => {
                Blame::Arithmetic { case: case_line(P::numbers(case).as_ref()) }
            }
            _ => Blame::Input,
        };
        Self {
            input: judge_input::<P>(cases),
            got: cut(&decode(&run.stdout), expected.len() + 2000).to_owned(),
            expected,
            working: if let [case] = cases[..] { Some(P::working(case)) } else { None },
            search_timed_out,
            blame,
        }
    }
}
