//! The findings that need more than an output: how the program ended, or what a second run did.

use super::{
    process::Ending,
    subject::{Attempt, Outcome},
};
use crate::{
    format::text::{Lines, decode},
    tutor::{
        check::{report::expected, verdict::same_tokens},
        findings::{
            Finding,
            claim::{BeforeCrash, Claim, SecondRun},
        },
        lessons::Lesson,
    },
};

pub fn before_crash<P: Lesson>(Attempt { cases, run, .. }: &Attempt<P>) -> BeforeCrash {
    let (expected, output) = (expected::<P>(cases), decode(&run.stdout));
    let printed: Vec<_> = Lines::new(&output).filter(|line| !line.trim().is_empty()).collect();
    let pairs = expected.lines().zip(&printed);
    let right = pairs.take_while(|(expected, got)| same_tokens(expected, got)).count();
    // A crash can cut the last line short.
    let is_cut = |last: &str| {
        !output.ends_with('\n')
            && expected.lines().nth(right).is_some_and(|it| it.starts_with(last))
    };
    match printed[right..] {
        _ if right == cases.len() => BeforeCrash::AllRight,
        [] => BeforeCrash::RightSoFar(right),
        [last] if is_cut(last) => BeforeCrash::RightSoFar(right),
        _ => BeforeCrash::NotRight,
    }
}

/// For a second run on the same input that ended otherwise, or that printed other answers.
pub fn not_repeatable<P: Lesson>(first: &Attempt<P>, second: &Attempt<P>) -> Option<Finding> {
    let was_out_of_time = [first.outcome, second.outcome].contains(&Outcome::OUT_OF_TIME);
    let second = match second.outcome {
        same if same == first.outcome => {
            let is_whole = matches!(same, Outcome::Judged(_));
            (is_whole && first.run.stdout != second.run.stdout).then_some(SecondRun::OtherOutput)?
        }
        Outcome::ACCEPTED => SecondRun::Accepted,
        Outcome::Failed(Ending::Exited(status)) => SecondRun::Crashed(status),
        other => SecondRun::Verdict(other.code()),
    };
    Some(Claim::NotRepeatable { second, was_out_of_time }.proven())
}
