//! Observations that need more than an output: how the program ended, or what other runs did.

use std::{process::ExitStatus, time::Duration};

use super::{FREOPEN, Words};
use crate::{
    format::text::{Excerpt, counted},
    tutor::findings::{
        claim::{BeforeCrash, QuickFailure, SecondRun},
        exit,
    },
};

pub fn crashed(status: ExitStatus, before: BeforeCrash, on_every_input: bool) -> Words {
    let printed = match before {
        BeforeCrash::AllRight => "all its answers before that were right".to_owned(),
        BeforeCrash::RightSoFar(0) => "no answer had come out before that".to_owned(),
        BeforeCrash::RightSoFar(right) => {
            format!("it had printed {} before that, all right", counted(right, "answer"))
        }
        BeforeCrash::NotRight => "what it printed before that was not all right".to_owned(),
    };
    let is_at_the_end = before == BeforeCrash::AllRight;
    Words::new(format!("The program {}; {printed}.", exit::in_words(status)))
        .then_if(is_at_the_end, "A judge still rejects it.")
        .then_if(on_every_input, "It did the same on every input that was tried.")
        .causes_if(
            is_at_the_end,
            &["`void main`", "a `main` that does not return 0", "a read past the end of the input"],
        )
}

pub fn only_a_file(name: &Excerpt) -> Words {
    Words::new(format!("The program printed nothing, but it created the file {name}."))
        .cure("The judge reads no files, so print the answers to standard output.")
        .then(FREOPEN)
}

pub fn endless_output() -> Words {
    Words::new("The program prints without end: even a very small input took it past the limit.")
        .causes(&[
            "a loop that misses the end of the input",
            "a loop whose condition never changes",
        ])
}

pub fn not_repeatable(second: &SecondRun, was_out_of_time: bool) -> Words {
    let seen = match second {
        SecondRun::Accepted => "was accepted".to_owned(),
        SecondRun::Crashed(status) => exit::in_words(*status),
        SecondRun::Verdict(verdict) => format!("got `{verdict}`"),
        SecondRun::OtherOutput => "printed something else".to_owned(),
    };
    Words::new(format!("A second run on the same input {seen}.")).causes(if was_out_of_time {
        &[
            "a busy machine",
            "a slow first start",
            "a program that needs almost the whole time limit",
        ]
    } else {
        &[
            "a variable that was never set",
            "an index outside an array",
            "random numbers or the clock",
        ]
    })
}

pub fn hangs(waited: Duration) -> Words {
    let seconds = waited.as_secs_f64();
    Words::new(format!("The program did not end in {seconds} s on a very small input."))
        .causes(&["a loop that misses its last step", "a loop that waits for more input"])
}

pub fn slow_start(start: Duration, limit: Duration) -> Words {
    Words::new(format!(
        "The program needs {:.2} s even for one very small case, and the limit is {} s.",
        start.as_secs_f64(),
        limit.as_secs_f64()
    ))
    .causes(&[
        "a table that is filled first",
        "a --time-limit that is too short for the language to start",
    ])
}

pub fn too_slow(max: i64, failure: Option<&QuickFailure>, is_narrowed: bool) -> Words {
    let values = format!("a short batch of values up to {max}");
    let words = match failure {
        None => Words::new(format!(
            "The program is quick and right on {values}, but runs out of time on large input."
        )),
        Some(QuickFailure { verdict, wrong_case }) => {
            let example = wrong_case.as_ref().map(|case| format!(", for example on `{case}`"));
            Words::new(format!(
                "The program runs out of time on large input, and gets `{verdict}` on {values}{}.",
                example.unwrap_or_default()
            ))
            .then(format!("`--max {max}` shows that mistake."))
        }
    };
    words
        .then_if(!is_narrowed, "No single case was seen to be slow.")
        .causes(&["a loop over steps or squares where a formula is needed"])
        .causes_if(!is_narrowed, &["slow reading and printing"])
}
