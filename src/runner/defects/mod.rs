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
    process::{Ending, Limits},
    shrink::shrink,
    source::Source,
    subject::{Attempt, FEW_CASES, Outcome, Step, Subject, judge_input},
};
use crate::{
    format::text::{Lines, cut, decode},
    tutor::lessons::Lesson,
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
    /// A short input that shows it, if the smallest failing input does not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input: Option<String>,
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
            input: None,
        }
    }
}

#[derive(Default)]
pub struct Defects {
    /// In the order to mend them.
    pub list: Vec<Defect>,
    /// Whether the program overflows. That is unknown without a checked run, or if that was cut short
    /// by anything else.
    pub overflow: Option<bool>,
    /// Whether the smallest failing input also fails in the checked build, without reaching the defect
    /// that this build finds in the batch.
    pub has_two_faults: bool,
}

/// The defects in a `source` that failed its `first` run. It replaces the built program with a checked one.
pub async fn find<P: Lesson>(
    source: &Source,
    subject: &Subject<'_, P>,
    first: &Attempt<P>,
    smallest: Option<&Attempt<P>>,
    search_time: Duration,
) -> Defects {
    (subject.progress)(Step::Checking);
    let language = source.language();
    let mut defects = match language.checked {
        Some(command) => checked_run(source, command, subject, first, smallest, search_time)
            .await
            .unwrap_or_default(),
        None => exception(source, smallest.unwrap_or(first)),
    };
    if let Some(command) = language.warn
        && let Some((_, messages)) = source.compile_again(command).await
    {
        let (about_reading, others) = warnings::predictive(source, &messages);
        // A value that was misread can cause any later fault.
        defects.has_two_faults &= about_reading.is_empty();
        defects.list.splice(..0, about_reading);
        defects.list.extend(others);
    }
    defects
}

/// An ordinary run has already shown it. One that was caught and printed is no fault.
fn exception<P: Lesson>(source: &Source, failing: &Attempt<P>) -> Defects {
    let has_crashed = failing.outcome.is_crash();
    let trace = trace(source, failing).filter(|it| has_crashed || it.nature == Nature::Uncaught);
    Defects { list: Vec::from_iter(trace.map(Trace::into_defect)), ..Defects::default() }
}

fn trace<'a, P: Lesson>(source: &'a Source, attempt: &Attempt<P>) -> Option<Trace<'a>> {
    traces::read(source, &String::from_utf8_lossy(&attempt.run.stderr))
}

/// The first fault of a build with checks. There is no result if the compiler has no sanitizers.
async fn checked_run<P: Lesson>(
    source: &Source,
    command: &str,
    subject: &Subject<'_, P>,
    first: &Attempt<P>,
    smallest: Option<&Attempt<P>>,
    search_time: Duration,
) -> Option<Defects> {
    source.compile_again(command).await.filter(|(is_built, _)| *is_built)?;
    let mut program = source.program();
    let variables = CHECKED_ENVIRONMENT.map(|(name, value)| (name.into(), value.into()));
    program.environment.get_or_insert_default().extend(variables);
    let memory_bytes = 2 * subject.limits.memory_bytes + SANITIZER_BYTES;
    let mut checked =
        Subject::<P>::new(&program, Limits { time: CHECKED_TIME, memory_bytes }, subject.progress);
    checked.stack_bytes = CHECKED_STACK_BYTES;

    let mut attempt =
        checked.attempt(smallest.unwrap_or(first).cases.clone(), CHECKED_TIME).await?;
    // The smallest input may fail through another mistake, which must not hide a fault in the batch.
    let is_apart = attempt.run.ending.is_success() && attempt.cases != first.cases;
    let has_another = is_apart && attempt.outcome == first.outcome;
    if is_apart {
        attempt = checked.attempt(first.cases.clone(), CHECKED_TIME).await?;
    }
    if attempt.run.ending.is_success() {
        return Some(Defects { overflow: Some(false), ..Defects::default() });
    }
    // Checks take stack too, so an overflow of it counts only if the ordinary build could have had one.
    let may_lack_stack =
        matches!(first.outcome, Outcome::Failed(Ending::Exited(_) | Ending::OutOfMemory));
    let fault = |attempt: &Attempt<P>| {
        trace(source, attempt).filter(|it| may_lack_stack || it.nature != Nature::StackOverflow)
    };
    let (mut found, mut input) = (fault(&attempt)?, None);
    if is_apart {
        let own = shrink(&checked.searching(search_time), attempt, CHECKED_TIME, None).await;
        if let Some(trace) = fault(&own).filter(|_| own.cases.len() <= FEW_CASES) {
            (found, input) = (trace, Some(judge_input::<P>(&own.cases)));
        }
    }
    Some(Defects {
        overflow: (found.nature == Nature::Overflow).then_some(true),
        list: vec![Defect { input, ..found.into_defect() }],
        has_two_faults: has_another,
    })
}
