//! Judge text: lines in, lines out, and comparing outputs. Knows no problem.

pub mod cell;
pub mod compare;
pub mod fault;
mod fields;
pub mod input;
mod plain;
pub mod text;

use std::ops::RangeInclusive;

/// How a problem's input and output files are laid out.
pub struct Layout {
    /// The names of the numbers in a case, in order and in lower case.
    pub fields: &'static [&'static str],
    /// What each of those numbers may be.
    pub range: RangeInclusive<i64>,
    pub framing: Framing,
    /// Whether an answer follows `Case k: `.
    pub labelled: bool,
}

/// How an input says where its cases end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Framing {
    /// The first line is the number of cases.
    Counted,
    /// A line of zeros follows the last case.
    EndMarker,
}

impl Layout {
    /// Which of the fields `name` is, in either letter case.
    pub fn position(&self, name: &str) -> Option<usize> {
        self.fields.iter().position(|field| field.eq_ignore_ascii_case(name))
    }

    /// Appends a line of output for each answer.
    pub fn write_answers(&self, out: &mut String, answers: impl Iterator<Item = i64>) {
        let mut digits = itoa::Buffer::new();
        for (number, answer) in (1_usize..).zip(answers) {
            if self.labelled {
                out.push_str("Case ");
                out.push_str(digits.format(number));
                out.push_str(": ");
            }
            out.push_str(digits.format(answer));
            out.push('\n');
        }
    }

    /// A whole input file.
    pub fn write_input(&self, cases: impl ExactSizeIterator<Item = impl AsRef<[i64]>>) -> String {
        let mut out = match self.framing {
            Framing::Counted => format!("{}\n", cases.len()),
            Framing::EndMarker => String::new(),
        };
        out.extend(cases.map(|case| case_line(case.as_ref()) + "\n"));
        if self.framing == Framing::EndMarker {
            out += &(case_line(&vec![0; self.fields.len()]) + "\n");
        }
        out
    }
}

/// A case as an input file holds it, without the line end.
pub fn case_line(values: &[i64]) -> String {
    let mut line = String::new();
    for &value in values {
        if !line.is_empty() {
            line.push(' ');
        }
        line.push_str(itoa::Buffer::new().format(value));
    }
    line
}
