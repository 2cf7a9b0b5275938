//! Writes the result of `queenside test`, for a person or as JSON.

use std::{process::ExitStatus, time::Duration};

use serde_json::json;

use crate::{
    cli::describe,
    format::text::{Lines, counted, cut, visible},
    tutor::run::{
        process::Ending,
        subject::{Outcome, output_limit},
        trial::{Smallest, Trial},
    },
};

/// The most lines that are shown of any input or output.
const SHOWN: usize = 12;

/// A check report, with the verdict of the run and the facts about it.
pub fn json(Trial { outcome, report, stderr, smallest }: &Trial, seed: Option<u32>) -> String {
    let (verdict, exit_code, signal) = match *outcome {
        Outcome::Judged(verdict) => (json!(verdict), Some(0), None),
        Outcome::Failed(Ending::Exited(status)) => {
            (json!("runtime_error"), status.code(), signal(status))
        }
        Outcome::Failed(Ending::OutOfTime) => (json!("time_limit_exceeded"), None, None),
        Outcome::Failed(Ending::TooMuchOutput) => (json!("output_limit_exceeded"), None, None),
    };
    let mut json = json!(report);
    json["verdict"] = verdict;
    json["seed"] = json!(seed);
    json["exit_code"] = json!(exit_code);
    json["signal"] = json!(signal);
    json["stderr"] = json!(stderr);
    json["smallest"] = json!(smallest);
    json.to_string()
}

pub fn text(
    Trial { outcome, report, stderr, smallest }: &Trial,
    seed: Option<u32>,
    time_limit: Duration,
) -> String {
    let cases = counted(report.cases, "case");
    let verdict = match *outcome {
        Outcome::Judged(_) => describe::verdict(report),
        Outcome::Failed(Ending::Exited(status)) => {
            format!("runtime error: {cases}, {}", crash(status))
        }
        Outcome::Failed(Ending::OutOfTime) => {
            format!("time limit exceeded: {cases}, not finished in {} s", time_limit.as_secs_f64())
        }
        Outcome::Failed(Ending::TooMuchOutput) => {
            format!(
                "output limit exceeded: {cases}, more than {} bytes printed",
                output_limit(report.cases)
            )
        }
    };
    let seed = seed.map(|seed| format!(" (seed {seed})")).unwrap_or_default();
    let mut paragraphs = vec![verdict + &seed];
    if let Some(smallest) = smallest {
        let lines: Vec<_> = Lines::new(stderr.trim_end()).collect();
        let end = lines[lines.len().saturating_sub(SHOWN)..].join("\n");
        paragraphs.extend((!end.is_empty()).then(|| block("The end of standard error", &end)));
        paragraphs.push(describe::kinds(report));
        paragraphs.extend(describe::diagnoses(report));
        paragraphs.push(describe_smallest(smallest));
    }
    describe::page(paragraphs)
}

fn describe_smallest(Smallest { input, expected, got, working }: &Smallest) -> String {
    let blocks = [
        ("The smallest failing input that was found", input),
        ("Expected", expected),
        ("Printed", got),
    ];
    let blocks = blocks.into_iter().map(|(title, text)| block(title, text));
    let is_cut = Lines::new(input).count() > SHOWN;
    let whole = is_cut.then(|| "With --json, `smallest` has the whole input.".to_owned());
    blocks.chain(working.clone()).chain(whole).collect::<Vec<_>>().join("\n")
}

/// A title with indented lines below it. A line with white space at either end is put in quotes.
fn block(title: &str, text: &str) -> String {
    let show = |line: &str| {
        let shown = visible(cut(line, 200));
        if line.trim_end() == line && !line.is_empty() {
            format!("\n    {shown}")
        } else {
            format!("\n    \"{shown}\"")
        }
    };
    let lines: String = Lines::new(text).take(SHOWN).map(show).collect();
    let more = if Lines::new(text).nth(SHOWN).is_some() { "\n    …" } else { "" };
    if text.is_empty() { format!("{title}: nothing") } else { format!("{title}:{lines}{more}") }
}

fn crash(status: ExitStatus) -> String {
    let Some(signal) = signal(status) else {
        return format!("exit code {}", status.code().unwrap_or_default());
    };
    // These numbers are the same on every Unix.
    let meaning = match signal {
        4 => "SIGILL, an illegal instruction",
        6 => "SIGABRT, which a failed assertion or an uncaught exception raises",
        8 => "SIGFPE, an arithmetic error such as division by zero",
        9 => "SIGKILL, as happens when memory runs out",
        11 => "SIGSEGV, a segmentation fault from a bad index or pointer, or a stack overflow",
        _ => return status.to_string(),
    };
    format!("killed by {meaning}")
}

fn signal(status: ExitStatus) -> Option<i32> {
    #[cfg(unix)]
    return std::os::unix::process::ExitStatusExt::signal(&status);
    #[cfg(not(unix))]
    None
}
