//! The program under test. It runs the program on any cases, and says how it did.

use std::{ffi::OsString, io, marker::PhantomData, time::Duration};

use tokio::time::Instant;

use super::process::{Ending, Limits, Run, run};
use crate::{
    format::{
        text::decode,
        write::{self, Format},
    },
    tutor::check::{
        report::expected,
        verdict::{Verdict, verdict},
    },
    tutor::lessons::Lesson,
};

/// How a run went. Two runs fail in the same way when their outcomes are equal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    /// The program exited with code 0.
    Judged(Verdict),
    Failed(Ending),
}

/// One run, with the cases that it was given.
pub struct Attempt<P: Lesson> {
    pub cases: Vec<P::Valid>,
    pub run: Run,
    pub outcome: Outcome,
}

pub struct Subject<'a, P> {
    command: &'a [OsString],
    pub time_limit: Duration,
    /// When the search for a smaller input must stop.
    pub deadline: Instant,
    /// Is told the number of cases before each run of that search.
    progress: &'a dyn Fn(usize),
    problem: PhantomData<P>,
}

impl<'a, P: Lesson> Subject<'a, P> {
    pub fn new(command: &'a [OsString], time_limit: Duration, progress: &'a dyn Fn(usize)) -> Self {
        Self { command, time_limit, deadline: Instant::now(), progress, problem: PhantomData }
    }

    /// The same program, with a deadline that leaves `time` to spare.
    pub fn sparing(&self, time: Duration) -> Self {
        Self { deadline: self.deadline.checked_sub(time).unwrap_or(self.deadline), ..*self }
    }

    pub async fn attempt(&self, cases: Vec<P::Valid>, time: Duration) -> io::Result<Attempt<P>> {
        let limits = Limits { time, output_bytes: output_limit(cases.len()) };
        let run = run(self.command, judge_input::<P>(&cases).as_bytes(), &limits).await?;
        let outcome = match run.ending {
            Ending::Exited(status) if status.success() => {
                Outcome::Judged(verdict(&expected::<P>(&cases), &decode(&run.stdout).text))
            }
            ending => Outcome::Failed(ending),
        };
        Ok(Attempt { cases, run, outcome })
    }

    /// One run of the search. There is none after the deadline, or if the program no longer starts.
    pub async fn retry(&self, cases: Vec<P::Valid>, time: Duration) -> Option<Attempt<P>> {
        (Instant::now() < self.deadline).then(|| (self.progress)(cases.len()))?;
        self.attempt(cases, time).await.ok()
    }
}

/// The most that a program may print for this many cases. No right line has more than 32 bytes.
pub fn output_limit(cases: usize) -> usize {
    (1 << 20) + 256 * cases
}

/// A whole judge input, with its count line or its end marker.
pub fn judge_input<P: Lesson>(cases: &[P::Valid]) -> String {
    let numbers: Vec<_> = cases.iter().copied().map(P::numbers).collect();
    write::to_string(write::input(P::LAYOUT, Format::Text, cases.len(), numbers.into_iter()))
}
