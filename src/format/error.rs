//! Why a whole input could not be used. HTTP and the command line each present this their own way.

use super::{
    fault::{Clue, Fault, Faults},
    text::{Decoded, Excerpt, Lines},
};

pub enum InputError {
    /// The bytes are not text, or the text is not JSON.
    Malformed {
        line: usize,
        cause: String,
        /// The part of the input that `cause` quotes.
        quoted: Option<Excerpt>,
        clue: Option<Clue>,
    },
    TooManyCases {
        limit: usize,
    },
    Faults(Faults),
}

const UNDECODABLE: &str = "the text has bytes that do not decode; save it as UTF-8";
const NOT_TEXT: &str = "this is not text, because it has NUL bytes; save a workbook as CSV, and UTF-16 \
    without a byte order mark as UTF-8";

impl InputError {
    /// Quotes the text at the error, because serde says `expected value` for many different slips.
    pub fn syntax(error: &serde_json::Error, text: &str, clue: Option<Clue>) -> Self {
        let lines_before = text.split_inclusive('\n').take(error.line().saturating_sub(1));
        let at = lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let (before, after) = text.split_at(text.floor_char_boundary(at));
        let mut quoted = None;
        let found = match Lines::new(after).next() {
            _ if text.trim().is_empty() => ": it is empty".to_owned(),
            _ if after.starts_with([']', '}']) && before.trim_end().ends_with(',') => {
                ": remove the comma before the closing bracket".to_owned()
            }
            Some(rest) if !error.is_eof() && !rest.is_empty() => {
                format!(", at {}", quoted.insert(Excerpt::from(rest)))
            }
            _ => String::new(),
        };
        let cause = format!("this is not JSON: {error}{found}");
        Self::Malformed { line: error.line(), cause, quoted, clue }
    }

    pub fn undecodable(line: usize) -> Self {
        Self::Malformed { line, cause: UNDECODABLE.to_owned(), quoted: None, clue: None }
    }

    /// Refuses a binary file whole, so that its bytes are not taken for thousands of bad cases.
    /// Such a file has a NUL on its first line, or has both a NUL and bytes that do not decode.
    pub fn unless_text(decoded: &Decoded) -> Result<(), Self> {
        let text = decoded.text.trim_start();
        let first_line =
            Lines::new(&text[..text.floor_char_boundary(256)]).next().unwrap_or_default();
        let searched = if decoded.damaged { text } else { first_line };
        if searched.contains('\0') { Err(Self::not_text(1)) } else { Ok(()) }
    }

    fn not_text(line: usize) -> Self {
        Self::Malformed {
            line,
            cause: NOT_TEXT.to_owned(),
            quoted: None,
            clue: Some(Clue::NotText),
        }
    }

    /// Blames the encoding instead, if the error quotes a character that shows it to be wrong.
    /// Damage elsewhere, such as a Latin-1 heading, has nothing to do with the error.
    pub fn or_wrong_encoding(self, decoded: &Decoded) -> Self {
        let (quoted, line) = match &self {
            Self::Malformed { quoted, line, .. } => (quoted.as_ref(), *line),
            Self::Faults(Faults { first, .. }) => (first.cause.quoted(), first.line().unwrap_or(1)),
            Self::TooManyCases { .. } => return self,
        };
        let quoted = quoted.map_or("", Excerpt::start);
        if decoded.damaged && quoted.contains(char::REPLACEMENT_CHARACTER) {
            Self::undecodable(line)
        } else if quoted.contains('\0') && decoded.text.contains('\0') {
            Self::not_text(line)
        } else {
            self
        }
    }

    pub fn clue(&self) -> Option<Clue> {
        match self {
            Self::Malformed { clue, .. } => *clue,
            Self::Faults(faults) => faults.first.clue,
            Self::TooManyCases { .. } => None,
        }
    }
}

impl From<Fault> for InputError {
    fn from(fault: Fault) -> Self {
        Self::Faults(fault.into())
    }
}
