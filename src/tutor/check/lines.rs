//! Finds the number in a line of output.

use crate::{format::text::Lines, tutor::mistakes::Printed};

/// A line of the output.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    pub text: &'a str,
}

impl<'a> Line<'a> {
    pub fn all(output: &'a str) -> impl Iterator<Item = Self> {
        Lines::new(output).zip(1..).map(|(text, number)| Self { number, text })
    }

    /// The lines that are not blank.
    pub fn filled(output: &'a str) -> impl Iterator<Item = Self> {
        Self::all(output).filter(|line| !line.is_blank())
    }

    pub fn is_blank(self) -> bool {
        self.text.chars().all(char::is_whitespace)
    }
}

/// A line that holds a number, split around its last one.
#[derive(Clone, Copy)]
pub struct Answer<'a> {
    pub before: &'a str,
    pub number: &'a str,
    pub after: &'a str,
}

impl<'a> Answer<'a> {
    /// Digits are no answer if they belong to a colour code, a name such as `x1`, a label such as
    /// `Case 1:` or a prompt such as `Row (1-8)?`.
    pub fn find(line: &'a str) -> Option<Self> {
        if line.bytes().all(|byte| byte.is_ascii_digit()) {
            return (!line.is_empty()).then_some(Self { before: "", number: line, after: "" });
        }
        // Testing whole blocks is many times quicker on a long line that has no digits.
        let has_digit =
            |block: &[u8]| block.iter().fold(false, |has, byte| has | byte.is_ascii_digit());
        let searched = &line.as_bytes()
            [..line.len() - 64 * line.as_bytes().rchunks(64).position(has_digit)?];
        let mut end = searched.iter().rposition(u8::is_ascii_digit)? + 1;
        while let Some(rest) =
            line[..end].trim_end_matches(|c| is_digit(c) || c == ';').strip_suffix("\x1b[")
        {
            end = rest.rfind(is_digit)? + 1;
        }
        // From the right: the last digits, and then any mantissa, whole part and sign before them.
        let mut before = line[..end].trim_end_matches(is_digit);
        let digits_before = |rest: Option<&'a str>| {
            rest.filter(|rest| rest.ends_with(is_digit)).map(|rest| rest.trim_end_matches(is_digit))
        };
        let unsigned = before.strip_suffix(['+', '-']).unwrap_or(before);
        before = digits_before(unsigned.strip_suffix(['e', 'E'])).unwrap_or(before);
        before = digits_before(before.strip_suffix('.')).unwrap_or(before);
        before =
            before.strip_suffix('-').filter(|rest| !rest.ends_with(is_digit)).unwrap_or(before);
        let (number, after) = (&line[before.len()..end], line[end..].trim_end());
        let before = before.trim_start();
        let is_prompt = after.starts_with(':') || after.ends_with([':', '?', '=']);
        let letters = before.bytes().rev().take(2).take_while(u8::is_ascii_alphabetic).count();
        let is_name = letters == 1 && number.len() == 1 && !before.contains('\x1b');
        (!is_prompt && !is_name).then_some(Self { before, number, after })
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

    /// A hash that is the same for lines that differ only in their numbers and white space.
    pub fn form(self) -> u64 {
        let text = self.before.bytes().chain(self.after.bytes());
        let text = text.filter(|byte| !matches!(byte, b'0'..=b'9' | b'-' | b' ' | b'\t'));
        text.fold(0, |hash: u64, byte| hash.wrapping_mul(257).wrapping_add(u64::from(byte) + 1))
    }
}

pub fn printed(line: &str) -> Printed {
    Answer::find(line).map_or(Printed::NoNumber, |answer| Printed::parse(answer.number))
}

fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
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
            (&format!("{0} 12 {0}", "é".repeat(100)), Some("12")),
            ("Case 4:", None),
            ("Enter x1", None),
            ("Row (1-8)? ", None),
            ("\x1b[0m", None),
        ] {
            assert_eq!(Answer::find(line).map(|answer| answer.number), number, "{line:?}");
        }
    }
}
