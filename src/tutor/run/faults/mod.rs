//! Points at the lines of source that are at fault. The tools find them, and their words are passed on.

mod place;
mod traces;
pub mod uva;
mod warnings;

use std::time::Duration;

use serde::Serialize;

use self::{
    place::Place,
    traces::{Kind, Trace},
};
use super::{
    process::{Bounds, Ending, Limits},
    source::Source,
    subject::{Outcome, output_limit},
    trial::Trial,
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
pub struct SourceFault {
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

impl SourceFault {
    fn new(Place { file, line }: Place, message: &str, origin: Origin) -> Self {
        let code = decode(&file.bytes).text;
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

/// Adds the faults in `source` to its failed `trial` on the input `batch`, and lets them weigh on the
/// findings. It replaces the built program with a checked one.
pub async fn add_to(trial: &mut Trial, source: &Source, batch: &str, limits: Limits) {
    let language = source.language();
    let (trace, overflow) = match language.checked {
        Some(command) => {
            checked_run(trial, source, command, batch, limits).await.unwrap_or_default()
        }
        None => (exception(trial, source), None),
    };
    let mut faults = Vec::from_iter(trace.map(Trace::into_fault));
    if let Some(command) = language.warn
        && let Some((_, messages)) = source.compile_again(command).await
    {
        faults.extend(warnings::predictive(source, &messages).take(WARNINGS));
    }
    let has_other_fault = faults.len() > usize::from(overflow == Some(true));
    trial.report.diagnoses.run = Some(RunFacts { overflow, has_other_fault });
    trial.source_faults = faults;
}

/// An ordinary run has already shown it. One that was caught and printed is no fault.
fn exception<'a>(trial: &Trial, source: &'a Source) -> Option<Trace<'a>> {
    let stderr = trial.smallest.as_ref().map_or(&trial.stderr, |smallest| &smallest.stderr);
    let has_crashed = matches!(trial.outcome, Outcome::Failed(Ending::Exited(_)));
    traces::read(source, stderr).filter(|it| has_crashed || it.kind == Kind::Uncaught)
}

/// The first fault, and whether the program overflows. That is unknown if the run was cut short by
/// anything else. There is no result at all if the compiler has no sanitizers.
async fn checked_run<'a>(
    trial: &Trial,
    source: &'a Source,
    command: &str,
    batch: &str,
    limits: Limits,
) -> Option<(Option<Trace<'a>>, Option<bool>)> {
    source.compile_again(command).await.filter(|(is_built, _)| *is_built)?;
    let mut program = source.program();
    let variables = CHECKED_ENVIRONMENT.map(|(name, value)| (name.into(), value.into()));
    program.environment.get_or_insert_default().extend(variables);
    let limits =
        Limits { time: CHECKED_TIME, memory_bytes: 2 * limits.memory_bytes + SANITIZER_BYTES };
    let bounds = limits.bounds(output_limit(trial.report.cases));
    let bounds = Bounds { stack_bytes: Some(CHECKED_STACK_BYTES), ..bounds };
    // Checks take stack too, so an overflow of it counts only if the ordinary build could have had one.
    let may_lack_stack =
        matches!(trial.outcome, Outcome::Failed(Ending::Exited(_) | Ending::OutOfMemory));

    // The smallest input may fail through another mistake, which must not hide a fault in the batch.
    let smallest = trial.smallest.as_ref().map(|it| it.input.as_str()).filter(|&it| it != batch);
    for input in smallest.into_iter().chain([batch]) {
        let run = program.run(input, bounds).await.ok()?;
        if !run.ending.is_success() {
            let trace = traces::read(source, &String::from_utf8_lossy(&run.stderr));
            let trace = trace.filter(|it| may_lack_stack || it.kind != Kind::StackOverflow);
            let overflow =
                trace.as_ref().is_some_and(|it| it.kind == Kind::Overflow).then_some(true);
            return Some((trace, overflow));
        }
    }
    Some((None, Some(false)))
}
