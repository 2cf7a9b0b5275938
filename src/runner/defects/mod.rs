//! Points at the lines of source that are at fault. The tools find them, and their words are passed on.

mod location;
mod traces;
pub mod uva;
mod warnings;

use std::time::Duration;

use serde::Serialize;

use self::{
    location::Location,
    traces::{Nature, Trace},
};
use super::{
    process::{Bounds, Ending, Limits},
    source::Source,
    subject::{Outcome, output_limit},
};
use crate::{
    format::text::{Lines, cut, decode},
    tutor::findings::RunFacts,
};

/// The time limit of a checked run. A fault usually shows early, or else the program is merely slow.
const CHECKED_TIME: Duration = Duration::from_secs(2);
/// The sanitizers need this much memory, besides doubling the program's own.
const SANITIZER_BYTES: u64 = 512 << 20;
const CHECKED_STACK_BYTES: u64 = 256 << 20;
const CHECKED_ENVIRONMENT: [(&str, &str); 3] = [
    ("ASAN_OPTIONS", "detect_leaks=0:alloc_dealloc_mismatch=0:handle_abort=1"),
    ("UBSAN_OPTIONS", "print_stacktrace=1"),
    ("RUST_BACKTRACE", "1"),
];
/// The most warnings that are reported.
const WARNINGS: usize = 5;
/// The most characters that are kept of a line of source, and of a message.
const CHARS: usize = 300;

#[derive(Serialize)]
pub struct Defect {
    /// The author's own name for the file.
    pub file: String,
    pub line: usize,
    pub text: String,
    pub message: String,
    pub origin: Origin,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    Run,
    Compiler,
}

impl Defect {
    fn new(Location { file, line }: Location, message: &str, origin: Origin) -> Self {
        let code = decode(&file.bytes);
        let text = Lines::new(&code).nth(line - 1).unwrap_or_default();
        Self {
            file: file.path.to_string_lossy().into_owned(),
            line,
            text: cut(text.trim(), CHARS).to_owned(),
            message: cut(message.trim(), CHARS).to_owned(),
            origin,
        }
    }
}

/// What is known of a program's failure.
pub struct Failure<'a> {
    pub outcome: Outcome,
    /// The judge input of the whole batch, and its number of cases.
    pub batch: &'a str,
    pub cases: usize,
    /// The smallest input that fails in the same way.
    pub smallest: Option<&'a str>,
    pub stderr: &'a str,
    pub limits: Limits,
}

/// The defects in a `source` that failed. It replaces the built program with a checked one.
pub async fn find(source: &Source, failure: &Failure<'_>) -> (Vec<Defect>, RunFacts) {
    let language = source.language();
    let (trace, overflow) = match language.checked {
        Some(command) => checked_run(source, command, failure).await.unwrap_or_default(),
        None => (exception(source, failure), None),
    };
    let mut faults = Vec::from_iter(trace.map(Trace::into_defect));
    if let Some(command) = language.warn
        && let Some((_, messages)) = source.compile_again(command).await
    {
        faults.extend(warnings::predictive(source, &messages).take(WARNINGS));
    }
    let has_other_fault = faults.len() > usize::from(overflow == Some(true));
    (faults, RunFacts { overflow, has_other_fault })
}

/// An ordinary run has already shown it. One that was caught and printed is no fault.
fn exception<'a>(source: &'a Source, failure: &Failure) -> Option<Trace<'a>> {
    let has_crashed = matches!(failure.outcome, Outcome::Failed(Ending::Exited(_)));
    traces::read(source, failure.stderr).filter(|it| has_crashed || it.nature == Nature::Uncaught)
}

/// The first fault, and whether the program overflows. That is unknown if the run was cut short by
/// anything else. There is no result at all if the compiler has no sanitizers.
async fn checked_run<'a>(
    source: &'a Source,
    command: &str,
    failure: &Failure<'_>,
) -> Option<(Option<Trace<'a>>, Option<bool>)> {
    source.compile_again(command).await.filter(|(is_built, _)| *is_built)?;
    let Failure { batch, limits, .. } = *failure;
    let mut program = source.program();
    let variables = CHECKED_ENVIRONMENT.map(|(name, value)| (name.into(), value.into()));
    program.environment.get_or_insert_default().extend(variables);
    let limits =
        Limits { time: CHECKED_TIME, memory_bytes: 2 * limits.memory_bytes + SANITIZER_BYTES };
    let bounds = limits.bounds(output_limit(failure.cases));
    let bounds = Bounds { stack_bytes: Some(CHECKED_STACK_BYTES), ..bounds };
    // Checks take stack too, so an overflow of it counts only if the ordinary build could have had one.
    let may_lack_stack =
        matches!(failure.outcome, Outcome::Failed(Ending::Exited(_) | Ending::OutOfMemory));

    // The smallest input may fail through another mistake, which must not hide a fault in the batch.
    let smallest = failure.smallest.filter(|&it| it != batch);
    for input in smallest.into_iter().chain([batch]) {
        let run = program.run(input, bounds).await.ok()?;
        if !run.ending.is_success() {
            let trace = traces::read(source, &String::from_utf8_lossy(&run.stderr));
            let trace = trace.filter(|it| may_lack_stack || it.nature != Nature::StackOverflow);
            let overflow =
                trace.as_ref().is_some_and(|it| it.nature == Nature::Overflow).then_some(true);
            return Some((trace, overflow));
        }
    }
    Some((None, Some(false)))
}
