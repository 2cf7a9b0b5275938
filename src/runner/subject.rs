//! The program under test. It runs the program on any cases, and says how it did.

use std::{io, marker::PhantomData, time::Duration};

use tokio::time::Instant;

use super::process::{Bounds, CLOCK_FACTOR, Ending, Limits, Program, Run};
use crate::{
    batch::read::valid,
    format::{
        text::decode,
        write::{self, Format},
    },
    tutor::{
        check::{
            report::{CheckReport, expected, report},
            verdict::{Verdict, verdict},
        },
        generate::{Recipe, cases},
        lessons::Lesson,
    },
};

/// How a run went. Two runs fail in the same way when their outcomes are equal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    /// The program exited with code 0.
    Judged(Verdict),
    Failed(Ending),
}

impl Outcome {
    pub const ACCEPTED: Self = Self::Judged(Verdict::Accepted);
    pub const WRONG_ANSWER: Self = Self::Judged(Verdict::WrongAnswer);
    pub const OUT_OF_TIME: Self = Self::Failed(Ending::OutOfTime);

    fn of(ending: Ending, verdict: impl FnOnce() -> Verdict) -> Self {
        if ending.is_success() { Self::Judged(verdict()) } else { Self::Failed(ending) }
    }

    /// The verdict, as a judge names it.
    pub fn code(self) -> &'static str {
        match self {
            Self::Judged(Verdict::Accepted) => "accepted",
            Self::Judged(Verdict::PresentationError) => "presentation_error",
            Self::Judged(Verdict::WrongAnswer) => "wrong_answer",
            Self::Failed(Ending::Exited(_)) => "runtime_error",
            Self::Failed(Ending::OutOfTime) => "time_limit_exceeded",
            Self::Failed(Ending::OutOfMemory) => "memory_limit_exceeded",
            Self::Failed(Ending::TooMuchOutput | Ending::TooMuchInFiles) => "output_limit_exceeded",
        }
    }
}

/// What a test is about to do.
#[derive(Clone, Copy)]
pub enum Step {
    Compiling,
    Running { cases: usize },
    Checking,
}

/// One run, with the cases that it was given.
pub struct Attempt<P: Lesson> {
    pub cases: Vec<P::Valid>,
    pub run: Run,
    pub outcome: Outcome,
}

pub struct Subject<'a, P> {
    program: &'a Program,
    pub limits: Limits,
    /// When the search for a smaller input must stop.
    pub deadline: Instant,
    pub progress: &'a dyn Fn(Step),
    problem: PhantomData<P>,
}

impl<'a, P: Lesson> Subject<'a, P> {
    pub fn new(program: &'a Program, limits: Limits, progress: &'a dyn Fn(Step)) -> Self {
        Self { program, limits, deadline: Instant::now(), progress, problem: PhantomData }
    }

    /// The same program, with a deadline that leaves `time` to spare.
    pub fn sparing(&self, time: Duration) -> Self {
        Self { deadline: self.deadline.checked_sub(time).unwrap_or(self.deadline), ..*self }
    }

    pub fn has_time(&self) -> bool {
        Instant::now() < self.deadline
    }

    /// One run, with a full report on what it printed.
    pub async fn examine(
        &self,
        cases: Vec<P::Valid>,
        time: Duration,
    ) -> io::Result<(Attempt<P>, CheckReport)> {
        let run = self.run(&cases, time).await?;
        let report = report::<P>(&cases, true, &run.stdout);
        Ok((Attempt { outcome: Outcome::of(run.ending, || report.verdict), cases, run }, report))
    }

    /// One run, of which only the outcome is worked out. There is none if the program no longer starts.
    pub async fn attempt(&self, cases: Vec<P::Valid>, time: Duration) -> Option<Attempt<P>> {
        let run = self.run(&cases, time).await.ok()?;
        let judge = || verdict(&expected::<P>(&cases), &decode(&run.stdout));
        Some(Attempt { outcome: Outcome::of(run.ending, judge), cases, run })
    }

    /// One run of the search. There is none after the deadline.
    pub async fn retry(&self, cases: Vec<P::Valid>, time: Duration) -> Option<Attempt<P>> {
        if !self.has_time() {
            return None;
        }
        self.attempt(cases, time).await
    }

    async fn run(&self, cases: &[P::Valid], time: Duration) -> io::Result<Run> {
        (self.progress)(Step::Running { cases: cases.len() });
        // A time that is longer than the limit already allows for waiting.
        let clock = time.max(CLOCK_FACTOR * time.min(self.limits.time));
        let bounds = Bounds { time, clock, ..self.limits.bounds(output_limit(cases.len())) };
        self.program.run(&judge_input::<P>(cases), bounds).await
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

pub fn generated<P: Lesson>(recipe: Recipe) -> Vec<P::Valid> {
    cases::<P>(recipe).filter_map(|numbers| valid::<P>(numbers.as_ref())).collect()
}

/// A fixed batch with no value above `max`. It has enough cases to make a diagnosis certain.
pub fn sample<P: Lesson>(max: i64) -> Vec<P::Valid> {
    generated::<P>(Recipe { count: 50, seed: 0, max: Some(max) })
}
