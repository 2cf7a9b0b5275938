//! Finds the lines of an output that are answers, and the number in each.
//!
//! The output may have millions of lines, so it is only ever iterated, never collected.

use std::cmp::Reverse;

use crate::{format::text::Lines, tutor::mistakes::Printed};

/// A line that holds a number, split around its last one.
#[derive(Clone, Copy)]
pub struct Answer<'a> {
    pub before: &'a str,
    pub number: &'a str,
    pub after: &'a str,
}

impl<'a> Answer<'a> {
    /// Digits that belong to a colour code, or to a label such as `Case 1:`, are not an answer.
    pub fn find(line: &'a str) -> Option<Self> {
        let line = line.trim();
        let mut end = line.rfind(is_digit)? + 1;
        while let Some(rest) =
            line[..end].trim_end_matches(|c| is_digit(c) || c == ';').strip_suffix("\x1b[")
        {
            end = rest.rfind(is_digit)? + 1;
        }
        // From the right: the last digits, and then any mantissa, whole part and sign before them.
        let mut before = line[..end].trim_end_matches(is_digit);
        for marks in [&["e", "E", "e+", "E+", "e-", "E-"][..], &["."]] {
            let rest = marks.iter().find_map(|mark| before.strip_suffix(mark));
            if let Some(rest) = rest.filter(|rest| rest.ends_with(is_digit)) {
                before = rest.trim_end_matches(is_digit);
            }
        }
        before =
            before.strip_suffix('-').filter(|rest| !rest.ends_with(is_digit)).unwrap_or(before);
        let (number, after) = (&line[before.len()..end], &line[end..]);
        (!after.starts_with(':')).then_some(Self { before, number, after })
    }

    /// The `k` of a label such as `Case k:`.
    pub fn label(self) -> Option<usize> {
        let label = self.before.trim_end().strip_suffix(':')?;
        label[label.trim_end_matches(is_digit).len()..].parse().ok()
    }

    /// Whether the line has the judge's form, with nothing else on it.
    pub fn is_plain(self, labelled: bool) -> bool {
        let form = self.before.chars().filter(|&c| !is_digit(c) && !c.is_whitespace());
        let expected = if labelled { "case:" } else { "" };
        self.after.is_empty() && form.map(|c| c.to_ascii_lowercase()).eq(expected.chars())
    }
}

pub fn printed(line: &str) -> Printed {
    Answer::find(line).map_or(Printed::NoNumber, |answer| Printed::parse(answer.number))
}

fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

/// Which lines are answers. The others are remarks, such as prompts and debugging lines.
#[derive(Clone, Copy)]
pub enum Answers<'a> {
    Plain {
        labelled: bool,
    },
    WithNumber,
    NotBlank,
    /// The lines that differ from this one only in their numbers.
    Like(&'a str),
}

impl<'a> Answers<'a> {
    /// Takes the lines in the judge's form if there is one for each case. Otherwise it takes the
    /// choice that gives the most `right` answers.
    pub fn choose(output: &'a str, right: &[i64], labelled: bool) -> Self {
        /// A program that prints more lines than this for one case is not understood.
        const FORMS: usize = 4;
        let plain = Self::Plain { labelled };
        let mut choices = vec![Self::WithNumber, Self::NotBlank];
        match plain.among(output).count() {
            0 => choices.extend(Self::WithNumber.among(output).take(FORMS).map(Self::Like)),
            lines if lines == right.len() => return plain,
            _ => choices.insert(0, plain),
        }
        let merit = |choice: &Self| {
            let mut lines = choice.among(output);
            let values =
                right.iter().zip(lines.by_ref()).map(|(&right, line)| printed(line).is(right));
            let (paired, agreeing) =
                values.fold((0, 0), |(all, good), agrees| (all + 1, good + usize::from(agrees)));
            Reverse((agreeing, paired == right.len() && lines.next().is_none()))
        };
        choices.into_iter().min_by_key(merit).unwrap_or(plain)
    }

    pub fn include(self, line: &str) -> bool {
        fn form(line: &str) -> impl Iterator<Item = char> {
            line.chars().filter(|&c| !is_digit(c) && c != '-')
        }
        match self {
            Self::Plain { labelled } => Answer::find(line).is_some_and(|it| it.is_plain(labelled)),
            Self::WithNumber => Answer::find(line).is_some(),
            Self::NotBlank => !line.trim().is_empty(),
            Self::Like(other) => Answer::find(line).is_some() && form(line).eq(form(other)),
        }
    }

    pub fn among(self, output: &'a str) -> impl Iterator<Item = &'a str> + Clone {
        Lines::new(output).filter(move |line| self.include(line))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_number_is_found_whole() {
        for (line, number) in [
            ("Case 1: -12", Some("-12")),
            ("Enter m n: 12n", Some("12")),
            ("\x1b[1;32m-7\x1b[0m", Some("-7")),
            ("3.60292e+16", Some("3.60292e+16")),
            ("Case2.", Some("2")),
            ("é1-2.50", Some("2.50")),
            ("Case 4:", None),
            ("\x1b[0m", None),
        ] {
            assert_eq!(Answer::find(line).map(|answer| answer.number), number, "{line:?}");
        }
    }
}
