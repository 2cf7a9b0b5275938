//! The program under test. It runs the program on any cases, and says how it did.

use std::{cell::Cell, io, marker::PhantomData, rc::Rc, time::Duration};

use tokio::time::Instant;

use super::process::{Bounds, CLOCK_FACTOR, Ending, FILE_BYTES, Limits, Program, Run};
use crate::{
    batch::read::valid,
    format::{
        text::decode,
        write::{self, Format},
    },
    tutor::{
        check::{
            Check, check, expected,
            verdict::{Verdict, verdict},
        },
        generate::{Recipe, cases},
        lessons::{Lesson, size},
    },
};

/// Even a program that tries every pair of squares is quick on values up to this.
pub const SMALL: i64 = 20;
/// An input with no more cases than this is short enough to follow by hand.
pub const FEW_CASES: usize = 3;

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

    /// Whether the program failed by itself, and was not stopped at a limit.
    pub fn is_crash(self) -> bool {
        matches!(self, Self::Failed(Ending::Exited(_)))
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

impl<P: Lesson> Attempt<P> {
    /// Checks what the run printed.
    pub fn check<T>(&self, ask: impl FnOnce(&Check<P>) -> T) -> T {
        check(&self.cases, &self.run.stdout, matches!(self.outcome, Outcome::Failed(_)), ask)
    }

    /// The integer that was printed for each case.
    #[expect(clippy::redundant_closure_for_method_calls, reason = "a path would fix the lifetime")]
    pub fn values(&self) -> Vec<Option<i64>> {
        self.check(|check| check.values())
    }
}

pub struct Subject<'a, P> {
    pub program: &'a Program,
    pub limits: Limits,
    pub stack_bytes: u64,
    /// When the search for a smaller input must stop.
    deadline: Instant,
    pub progress: &'a dyn Fn(Step),
    /// What went wrong with any run of this trial. The subjects of one trial share it.
    pub mishaps: Rc<Mishaps>,
    problem: PhantomData<P>,
}

#[derive(Default)]
pub struct Mishaps {
    /// A search was cut short by its deadline.
    pub ran_out_of_time: Cell<bool>,
    /// Why a run could not be made.
    pub error: Cell<Option<io::Error>>,
}

impl<'a, P: Lesson> Subject<'a, P> {
    pub fn new(program: &'a Program, limits: Limits, progress: &'a dyn Fn(Step)) -> Self {
        let (stack_bytes, deadline, mishaps) = (limits.memory_bytes, Instant::now(), Rc::default());
        Self { program, limits, stack_bytes, deadline, progress, mishaps, problem: PhantomData }
    }

    /// The same program, for a search that may take this `time` from now.
    pub fn searching(&self, time: Duration) -> Self {
        Self { deadline: Instant::now() + time, mishaps: Rc::clone(&self.mishaps), ..*self }
    }

    /// The same program, with a deadline that leaves `time` to spare.
    pub fn sparing(&self, time: Duration) -> Self {
        self.searching((self.deadline - Instant::now()).saturating_sub(time))
    }

    /// Whether a search that wants another run may have it.
    pub fn has_time(&self) -> bool {
        let has_time = Instant::now() < self.deadline;
        self.mishaps.ran_out_of_time.update(|before| before || !has_time);
        has_time
    }

    /// One run, with a limit of `time`.
    pub async fn run(&self, cases: Vec<P::Valid>, time: Duration) -> io::Result<Attempt<P>> {
        (self.progress)(Step::Running { cases: cases.len() });
        let bounds = Bounds {
            time,
            // A time that is longer than the limit already allows for waiting.
            clock: time.max(CLOCK_FACTOR * time.min(self.limits.time)),
            memory_bytes: self.limits.memory_bytes,
            stack_bytes: Some(self.stack_bytes),
            output_bytes: output_limit(cases.len()),
            file_bytes: FILE_BYTES,
        };
        let run = self.program.run(&judge_input::<P>(&cases), bounds).await?;
        let outcome = if run.ending.is_success() {
            Outcome::Judged(verdict(&expected::<P>(&cases), &decode(&run.stdout)))
        } else {
            Outcome::Failed(run.ending)
        };
        Ok(Attempt { cases, run, outcome })
    }

    /// A further run. If it cannot be made, the cause is kept in [`Mishaps::error`].
    pub async fn attempt(&self, cases: Vec<P::Valid>, time: Duration) -> Option<Attempt<P>> {
        self.run(cases, time).await.map_err(|error| self.mishaps.error.set(Some(error))).ok()
    }

    /// One run of the search. There is none after the deadline.
    pub async fn retry(&self, cases: Vec<P::Valid>, time: Duration) -> Option<Attempt<P>> {
        if !self.has_time() {
            return None;
        }
        self.attempt(cases, time).await
    }
}

/// The largest value in these cases.
pub fn largest<P: Lesson>(cases: &[P::Valid]) -> i64 {
    cases.iter().map(|&case| size(P::numbers(case).as_ref()).0).max().unwrap_or(0)
}

pub fn is_tiny<P: Lesson>(cases: &[P::Valid]) -> bool {
    cases.len() <= FEW_CASES && largest::<P>(cases) <= SMALL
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
