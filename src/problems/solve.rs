//! Answers a batch.

use serde::Serializer;

use super::{About, Format, Problem, batch, rejection::Rejection};

/// What is written for each case.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Output {
    Answers(Format),
    /// Answers with their explanations, which only JSON can hold.
    Explained,
}

impl Output {
    pub fn new(format: Format, explain: bool) -> Self {
        if explain { Self::Explained } else { Self::Answers(format) }
    }

    pub fn format(self) -> Format {
        match self {
            Self::Answers(format) => format,
            Self::Explained => Format::Json,
        }
    }
}

/// The most bytes that one answer takes, for case numbers of up to six digits.
pub struct Widths {
    pub text: usize,
    pub json: usize,
    pub explained: usize,
}

impl About {
    /// Room for the answers to `cases` cases.
    pub fn answer_bytes(&self, cases: usize, output: Output) -> usize {
        let width = match output {
            Output::Answers(Format::Text) => self.widths.text,
            Output::Answers(Format::Json) => self.widths.json,
            Output::Explained => self.widths.explained,
        };
        cases.saturating_mul(width).saturating_add("[]".len())
    }

    /// The most cases that `bytes` bytes can hold.
    pub fn most_cases(&self, bytes: usize, format: Format) -> usize {
        let shortest_field = match format {
            Format::Json => r#""m":0,"#.len(),
            Format::Text => "0 ".len(),
        };
        bytes.div_ceil(shortest_field * self.layout.fields.len())
    }
}

pub struct Solved {
    pub bytes: Vec<u8>,
    pub cases: usize,
    pub ignored_lines: usize,
}

pub(super) fn solve<P: Problem>(
    input: &[u8],
    from: Format,
    to: Output,
    max_cases: usize,
) -> Result<Solved, Rejection> {
    let (cases, summary) = batch::read::<P>(input, from, max_cases)?;
    let bytes = match to.format() {
        Format::Text => write_text::<P>(&cases).into_bytes(),
        Format::Json => write_json::<P>(&cases, to).map_err(Rejection::Internal)?,
    };
    Ok(Solved { bytes, cases: cases.len(), ignored_lines: summary.ignored_lines })
}

/// The judge's output.
pub(super) fn write_text<P: Problem>(cases: &[P::Case]) -> String {
    let mut out =
        String::with_capacity(P::ABOUT.answer_bytes(cases.len(), Output::Answers(Format::Text)));
    P::ABOUT.layout.write_answers(&mut out, cases.iter().copied().map(P::solve));
    out
}

fn write_json<P: Problem>(cases: &[P::Case], output: Output) -> serde_json::Result<Vec<u8>> {
    let mut out = Vec::with_capacity(P::ABOUT.answer_bytes(cases.len(), output));
    let explain = output == Output::Explained;
    let answers = (1..).zip(cases).map(|(number, &case)| P::answer(number, case, explain));
    serde_json::Serializer::new(&mut out).collect_seq(answers)?;
    Ok(out)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problems::PROBLEMS;

    #[test]
    fn no_answer_is_wider_than_the_room_made_for_it() {
        let outputs =
            [Output::Answers(Format::Text), Output::Answers(Format::Json), Output::Explained];
        for (problem, output) in
            PROBLEMS.iter().flat_map(|problem| outputs.map(|output| (problem, output)))
        {
            let about = problem.about();
            let batch = problem.generate(100, 1, Format::Json).unwrap();
            for case in serde_json::from_slice::<Vec<serde_json::Value>>(&batch).unwrap() {
                let alone =
                    problem.solve(format!("[{case}]").as_bytes(), Format::Json, output, 1).unwrap();
                // In a batch it has a comma instead of brackets, and may have a longer number.
                let punctuation = usize::from(output.format() == Format::Json);
                let width =
                    alone.bytes.len() - punctuation + if about.layout.labelled { 5 } else { 0 };
                assert!(1000 * width <= about.answer_bytes(1000, output), "{case} takes {width}");
            }
        }
    }
}
