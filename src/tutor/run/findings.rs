//! The diagnoses that need more than an output: how the program ended, or what other runs did.

use std::process::ExitStatus;

use super::{
    crash,
    process::Ending,
    subject::{Attempt, Outcome},
};
use crate::{
    format::text::{Lines, counted, decode},
    tutor::{
        check::{
            diagnose::{Diagnosis, NO_OUTPUT, STOPPED_EARLY},
            report::{CheckReport, expected},
            verdict::same_tokens,
        },
        lessons::Lesson,
    },
};

/// A check has to guess how the program ended and which input it had. This puts in what is known.
pub fn correct_guesses(report: &mut CheckReport, outcome: Outcome) {
    if let Outcome::Failed(_) = outcome {
        // The verdict already says why the output ends.
        report.diagnoses.retain(|diagnosis| ![NO_OUTPUT, STOPPED_EARLY].contains(&diagnosis.code));
    }
    let cases = counted(report.cases, "case");
    for Diagnosis { code, detail, .. } in &mut report.diagnoses {
        *detail = match *code {
            NO_OUTPUT => "The program ended with exit code 0, but printed nothing. Look for a loop that \
                never starts, because it tests a variable that was never set. Also look for a file such as \
                in.txt or output.txt in place of standard input or output, and for a buffer that is never flushed."
                .to_owned(),
            STOPPED_EARLY => "The program ended with exit code 0 before it had answered every case. Look for a \
                `return`, a `break` or a condition that leaves the loop too soon, and for a buffer that is never flushed."
                .to_owned(),
            "surplus_answers" if detail.contains(" input") => format!(
                "The program prints more answers than the {cases} that it was given. Look for a loop that \
                 goes on after the last case, and for numbers in the output that are not answers."
            ),
            _ => continue,
        };
    }
}

/// What a program had printed when it crashed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Answers {
    AllRight,
    /// This many whole lines, all of them right.
    RightSoFar(usize),
    NotRight,
}

impl Answers {
    pub fn of<P: Lesson>(Attempt { cases, run, .. }: &Attempt<P>) -> Self {
        let (expected, output) = (expected::<P>(cases), decode(&run.stdout).text);
        let printed: Vec<_> = Lines::new(&output).filter(|line| !line.trim().is_empty()).collect();
        let pairs = expected.lines().zip(&printed);
        let right = pairs.take_while(|(expected, got)| same_tokens(expected, got)).count();
        // A crash can cut the last line short.
        let is_cut = |last: &str| {
            !output.ends_with('\n')
                && expected.lines().nth(right).is_some_and(|it| it.starts_with(last))
        };
        match printed[right..] {
            _ if right == cases.len() => Self::AllRight,
            [] => Self::RightSoFar(right),
            [last] if is_cut(last) => Self::RightSoFar(right),
            _ => Self::NotRight,
        }
    }
}

pub fn crashed(status: ExitStatus, answers: Answers, on_every_input: bool) -> Diagnosis {
    let (before, hint) = match answers {
        Answers::AllRight => (
            "all its answers before that were right".to_owned(),
            " A judge still rejects it. Look for `void main`, a `main` that does not return 0, or a read past the end of the input.",
        ),
        Answers::RightSoFar(0) => ("no answer had come out before that".to_owned(), ""),
        Answers::RightSoFar(right) => {
            (format!("it had printed {} before that, all right", counted(right, "answer")), "")
        }
        Answers::NotRight => ("what it printed before that was not all right".to_owned(), ""),
    };
    let always =
        if on_every_input { " It did the same on every input that was tried." } else { "" };
    let detail = format!("The program {}; {before}.{hint}{always}", crash::in_words(status));
    Diagnosis::new("crashed", true, detail)
}

pub fn ignores_input() -> Diagnosis {
    let detail = "The program prints the same for different inputs. Look for a file such as in.txt that \
        it reads instead of standard input, or for cases that are written into the code. A `freopen` can \
        stay between `#ifndef ONLINE_JUDGE` and `#endif`.";
    Diagnosis::new("ignores_input", true, detail)
}

/// For a second run on the same input that ended otherwise, or that printed other answers.
pub fn not_repeatable<P: Lesson>(first: &Attempt<P>, second: &Attempt<P>) -> Option<Diagnosis> {
    let seen = if first.outcome != second.outcome {
        format!("A second run on the same input {}", in_words(second.outcome))
    } else if matches!(first.outcome, Outcome::Judged(_)) && first.run.stdout != second.run.stdout {
        "A second run on the same input printed something else".to_owned()
    } else {
        return None;
    };
    let causes = if [first.outcome, second.outcome].contains(&Outcome::OUT_OF_TIME) {
        "a busy machine, a slow first start, and a program that needs almost the whole time limit"
    } else {
        "a variable that was never set, an index outside an array, random numbers, the clock, and a \
         file that an earlier run left"
    };
    Some(Diagnosis::new("not_repeatable", true, format!("{seen}. The usual causes are {causes}.")))
}

fn in_words(outcome: Outcome) -> String {
    match outcome {
        Outcome::ACCEPTED => "was accepted".to_owned(),
        Outcome::Failed(Ending::Exited(status)) => crash::in_words(status),
        _ => format!("got `{}`", outcome.code()),
    }
}
