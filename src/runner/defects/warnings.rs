//! Reads a compiler's messages, and picks the warnings that predict a wrong result.

use std::collections::HashSet;

use super::{Defect, Origin, location::Location};
use crate::runner::source::Source;

/// The most warnings that are reported.
const MOST: usize = 5;

/// A message in the form `FILE:LINE: warning: TEXT [-WOPTION]`, or the same with `error`.
pub struct Message<'a> {
    /// There is none if it is about a file of the system's.
    pub location: Option<Location<'a>>,
    pub is_error: bool,
    pub text: &'a str,
    /// The warning's name, without `-W`.
    pub option: &'a str,
    pub is_in_main: bool,
}

pub fn messages<'a>(source: &'a Source, output: &'a str) -> impl Iterator<Item = Message<'a>> {
    let mut is_in_main = false;
    output.lines().filter(|line| !line.starts_with(' ')).filter_map(move |line| {
        if let Some((_, function)) = line.split_once(": In function ") {
            is_in_main =
                function.trim_matches(|c: char| !c.is_alphanumeric() && c != '_') == "main";
        }
        let warning = line.split_once(": warning: ");
        let (location, text) = warning.or_else(|| line.split_once(" error: "))?;
        let (text, option) = text.rsplit_once(" [-W").unwrap_or((text, ""));
        Some(Message {
            location: Location::at_start(source, location),
            is_error: warning.is_none(),
            text,
            option: option.trim_end_matches(['=', ']']),
            is_in_main,
        })
    })
}

/// The warnings about reading the input, and then the others. A line of source gets at most one of each kind.
pub fn predictive(source: &Source, output: &str) -> (Vec<Defect>, Vec<Defect>) {
    let (mut seen, mut about_reading, mut others) = (HashSet::new(), Vec::new(), Vec::new());
    for message in messages(source, output).filter(Message::predicts_wrong_result) {
        let is_new = |it: &Location| {
            seen.len() < MOST && seen.insert((it.file.path.clone(), it.line, message.option))
        };
        let list = if message.is_about_reading() { &mut about_reading } else { &mut others };
        list.extend(
            message
                .location
                .filter(is_new)
                .map(|it| Defect::new(it, message.text, Origin::Compiler)),
        );
    }
    (about_reading, others)
}

impl Message<'_> {
    fn predicts_wrong_result(&self) -> bool {
        match self.option {
            "format" | "format-insufficient-args" => !self.is_about_two_longs(),
            "uninitialized" | "maybe-uninitialized" | "sometimes-uninitialized" => true,
            "parentheses" => self.text.contains("assignment"),
            _ => self.is_missing_return(),
        }
    }

    /// The formats of `scanf` are the ones that expect a pointer, apart from `printf`'s `%s`.
    fn is_about_reading(&self) -> bool {
        let expected = self.text.split(" but ").next().unwrap_or_default();
        self.option.starts_with("format") && expected.contains('*') && !expected.contains("%s")
    }

    /// GCC gives the same name to its warning about an implicit `int`.
    pub fn is_missing_return(&self) -> bool {
        self.option == "return-type" && !self.text.contains("defaults to")
    }

    /// `%lld` for a `long` or an `int64_t` is harmless where the two have the same width.
    fn is_about_two_longs(&self) -> bool {
        let Some((expected, given)) = self.text.split_once(" but ") else { return false };
        let is_long = |text: &str| text.contains("long") && !text.contains("double");
        size_of::<std::ffi::c_long>() == size_of::<i64>()
            && is_long(expected)
            && is_long(given)
            && expected.contains('*') == given.contains('*')
    }
}
