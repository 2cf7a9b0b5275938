//! The one place where findings are put into words.

mod mistakes;
mod output;
mod runs;

use super::{Findings, RunFacts, certainty::Doubt, claim::Claim};

const FREOPEN: &str = "A `freopen` can stay between `#ifndef ONLINE_JUDGE` and `#endif`.";

/// A finding's sentences. A mistake has a cure, and an observation has possible causes.
pub(super) struct Words {
    summary: String,
    cure: Option<String>,
    /// Whole sentences that follow those two in the long form.
    more: Vec<String>,
    /// Every usual cause, the likeliest first. Each completes "Possible causes are".
    causes: Vec<&'static str>,
}

/// `run` is `None` if only the output is known.
pub(super) fn of(claim: &Claim, run: Option<RunFacts>) -> Words {
    let (was_run, has_read) = (run.is_some(), run.is_some_and(|run| run.has_read_input));
    match claim {
        Claim::Known { cause, cure, .. } => Words::new(*cause).cure(*cure),
        Claim::LowBits => mistakes::low_bits(run.and_then(|run| run.overflow)),
        Claim::FieldOrder { given, read, is_only_order } => {
            mistakes::field_order(given, read, *is_only_order)
        }
        Claim::AnsweredEndMarker => mistakes::answered_end_marker(),
        Claim::CaseLabel => mistakes::case_label(),
        Claim::ExtraText { line, text, could_be_error } => {
            mistakes::extra_text(*line, text, *could_be_error)
        }
        Claim::DecimalPoint { example } => mistakes::decimal_point(example),
        Claim::MissingLineEnds => mistakes::missing_line_ends(),
        Claim::WhiteSpace { line, got, expected } => output::white_space(*line, got, expected),
        Claim::EmptyLine { line, is_at_the_end } => output::empty_line(*line, *is_at_the_end),
        Claim::IgnoresInput => mistakes::ignores_input(has_read),
        Claim::NoOutput => output::no_output(was_run, has_read),
        Claim::OnlyAFile(name) => runs::only_a_file(name),
        Claim::EndlessOutput => runs::endless_output(),
        Claim::StoppedEarly => output::stopped_early(was_run),
        Claim::MissingAnswers(missing) => output::missing_answers(missing, was_run),
        Claim::SurplusAnswers { answers, cases, place } => {
            output::surplus_answers(*answers, *cases, place, was_run)
        }
        Claim::Boundary(boundary) => output::boundary(boundary),
        Claim::Crashed { status, before, on_every_input } => {
            runs::crashed(*status, *before, *on_every_input)
        }
        Claim::NotRepeatable { second, was_out_of_time } => {
            runs::not_repeatable(second, *was_out_of_time)
        }
        Claim::Hangs { waited } => runs::hangs(*waited),
        Claim::SlowStart { start, limit } => runs::slow_start(*start, *limit),
        Claim::TooSlow { max, failure, is_narrowed } => {
            runs::too_slow(*max, failure.as_ref(), *is_narrowed)
        }
    }
}

impl Words {
    fn new(summary: impl Into<String>) -> Self {
        Self { summary: summary.into(), cure: None, more: Vec::new(), causes: Vec::new() }
    }

    fn cure(self, sentences: impl Into<String>) -> Self {
        Self { cure: Some(sentences.into()), ..self }
    }

    fn then(mut self, sentences: impl Into<String>) -> Self {
        self.more.push(sentences.into());
        self
    }

    fn then_if(self, applies: bool, sentences: &str) -> Self {
        if applies { self.then(sentences) } else { self }
    }

    fn causes(mut self, causes: &[&'static str]) -> Self {
        self.causes.extend(causes);
        self
    }

    fn causes_if(self, apply: bool, causes: &[&'static str]) -> Self {
        if apply { self.causes(causes) } else { self }
    }

    /// What is wrong, and the cure if there is one.
    pub fn short(&self) -> String {
        self.cure.iter().fold(self.summary.clone(), |summary, cure| format!("{summary} {cure}"))
    }

    /// All the sentences. No causes are suggested when a line of the source is known to be at fault.
    pub fn detail(&self, doubt: Option<Doubt>, findings: &Findings) -> String {
        let is_traced =
            findings.run.is_some_and(|run| run.has_other_fault || run.overflow == Some(true));
        let causes = match &self.causes[..] {
            _ if is_traced => None,
            [] => None,
            [only] => Some(format!("A possible cause is {only}.")),
            [first, last] => Some(format!("Possible causes are {first}, and {last}.")),
            [rest @ .., last] => {
                Some(format!("Possible causes are {}; and {last}.", rest.join("; ")))
            }
        };
        let doubt = doubt.map(|doubt| match (doubt, findings.could_generate) {
            (Doubt::Unsettled, None) => "This input does not settle it.".to_owned(),
            (Doubt::Unsettled, Some(problem)) => format!(
                "This input does not settle it: try a batch from `queenside generate {problem}`."
            ),
            (Doubt::Unconfirmed, _) => "A run with overflow checks saw none, but those miss \
                unsigned types and a value that is stored in a narrower type."
                .to_owned(),
            (Doubt::Outranked, _) => {
                "The fault that was found in the source may be the real cause, so mend that first."
                    .to_owned()
            }
        });
        let short = self.short();
        let sentences = [&short].into_iter().chain(&self.more).chain(&causes).chain(&doubt);
        sentences.map(String::as_str).collect::<Vec<_>>().join(" ")
    }
}

/// `the one case`, `all 5 cases`, `2 of the 5 cases`.
pub fn share(count: usize, cases: usize) -> String {
    match cases {
        1 => "the one case".to_owned(),
        _ if count == cases => format!("all {cases} cases"),
        _ => format!("{count} of the {cases} cases"),
    }
}
