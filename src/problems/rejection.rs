//! Why an input was refused, in terms that suit HTTP and the command line alike.

use crate::judge::{
    fault::Fault,
    text::{Decoded, Lines, quote},
};

/// The most faults or mismatches that one response lists. All of them are counted.
pub const MAX_LISTED: usize = 100;

#[derive(Debug)]
pub enum Rejection {
    /// The bytes are not text.
    Undecodable {
        line: usize,
        cause: &'static str,
    },
    /// The text is not JSON.
    Syntax {
        line: usize,
        cause: String,
    },
    TooManyCases {
        limit: usize,
    },
    Invalid(Faults),
    /// A failure of serde that no input can cause.
    Internal(serde_json::Error),
}

impl Rejection {
    /// Adds what stands at the place, since serde says `expected value` for `NaN` and comments alike.
    pub fn syntax(error: &serde_json::Error, text: &str) -> Self {
        let lines_before = text.split_inclusive('\n').take(error.line().saturating_sub(1));
        let at = lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let (before, after) = text.split_at(text.floor_char_boundary(at));
        let found = match Lines::new(after).next() {
            _ if text.trim().is_empty() => ": it is empty".to_owned(),
            _ if after.starts_with([']', '}']) && before.trim_end().ends_with(',') => {
                ": remove the comma before the closing bracket".to_owned()
            }
            Some(rest) if !error.is_eof() && !rest.is_empty() => format!(", at {}", quote(rest)),
            _ => String::new(),
        };
        Self::Syntax { line: error.line(), cause: format!("{error}{found}") }
    }

    /// Blames the encoding if it is wrong, since every other complaint would follow from that.
    ///
    /// Only a refused input is asked, so stray bytes in a heading or after the end marker are free.
    pub fn or_undecodable(self, Decoded { text, damaged }: &Decoded) -> Self {
        let (sign, cause) = if *damaged {
            ('\u{fffd}', "the text has bytes that do not decode; save it as UTF-8")
        } else {
            (
                '\0',
                "the text has NUL bytes, as UTF-16 without a byte order mark does; save it as UTF-8",
            )
        };
        match Lines::new(text).position(|line| line.contains(sign)) {
            Some(index) => Self::Undecodable { line: index + 1, cause },
            None => self,
        }
    }
}

impl From<Fault> for Rejection {
    fn from(fault: Fault) -> Self {
        Self::Invalid(Faults { count: 1, listed: vec![fault] })
    }
}

#[derive(Clone, Debug, Default)]
pub struct Faults {
    pub count: usize,
    /// The first [`MAX_LISTED`].
    pub listed: Vec<Fault>,
}

impl Faults {
    /// Counts a fault, and builds its message only if it will be listed.
    pub fn add(&mut self, fault: impl FnOnce() -> Fault) {
        self.count += 1;
        if self.listed.len() < MAX_LISTED {
            self.listed.push(fault());
        }
    }

    pub fn into_result(self) -> Result<(), Rejection> {
        if self.count == 0 { Ok(()) } else { Err(Rejection::Invalid(self)) }
    }
}
