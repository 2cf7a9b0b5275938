//! Decodes bytes, splits text into lines, and quotes text safely in messages.

use std::borrow::Cow;

pub struct Decoded<'a> {
    pub text: Cow<'a, str>,
    /// Whether some bytes did not decode, and became U+FFFD.
    pub damaged: bool,
}

impl Decoded<'_> {
    /// The first line, counted from 1, that has bytes which did not decode.
    pub fn damaged_line(&self) -> Option<usize> {
        let is_damaged = |line: &str| line.contains(char::REPLACEMENT_CHARACTER);
        self.damaged.then(|| Lines::new(&self.text).position(is_damaged).unwrap_or(0) + 1)
    }
}

/// Decodes UTF-8, or the encoding that a byte order mark names.
pub fn decode(bytes: &[u8]) -> Decoded<'_> {
    let (text, _, damaged) = encoding_rs::UTF_8.decode(bytes);
    Decoded { text, damaged }
}

/// The lines of a text, which may end in LF, CRLF or CR. The last needs no line end.
#[derive(Clone)]
pub struct Lines<'a> {
    rest: &'a str,
    number: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, number: 0 }
    }

    /// The number of the line that was returned last, from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// The text from the next line on.
    pub fn rest(&self) -> &'a str {
        self.rest
    }

    /// Skips a line that the caller has read from [`Lines::rest`]. `length` includes the line end.
    pub fn pass_line(&mut self, length: usize) {
        self.rest = self.rest.get(length..).unwrap_or_default();
        self.number += 1;
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        if self.rest.is_empty() {
            return None;
        }
        let length = self.rest.bytes().position(|byte| matches!(byte, b'\n' | b'\r'));
        let (line, rest) = self.rest.split_at(length.unwrap_or(self.rest.len()));
        let rest = rest.strip_prefix('\r').unwrap_or(rest);
        self.rest = rest.strip_prefix('\n').unwrap_or(rest);
        self.number += 1;
        Some(line)
    }
}

/// The first `chars` characters of `text`.
pub fn cut(text: &str, chars: usize) -> &str {
    text.char_indices().nth(chars).map_or(text, |(end, _)| &text[..end])
}

/// `text` with control and invisible characters spelt out, so that a terminal shows them.
pub fn visible(text: &str) -> String {
    let mut shown = String::new();
    for c in text.chars() {
        match c {
            '"' | '\'' | '\\' => shown.push(c),
            _ => shown.extend(c.escape_debug()),
        }
    }
    shown
}

/// Quotes up to 40 characters of someone's input for a message.
pub fn quote(text: &str) -> String {
    let start = cut(text, 40);
    let more = if start.len() < text.len() { "…" } else { "" };
    format!("`{}{more}`", visible(start))
}

/// `text` as a cell that a spreadsheet will not run: if it could start a formula, it gets a `'`.
pub fn spreadsheet_text(text: &str) -> Cow<'_, str> {
    let is_formula = text.starts_with(['\t', '\r', '\n'])
        || text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_formula { format!("'{text}").into() } else { text.into() }
}

/// `1 case`, `2 cases`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
