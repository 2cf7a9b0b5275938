//! The `csv` crate's records, with line numbers and with the guards that it leaves to its caller.

use std::io::{Read, Take};

use csv::{ReaderBuilder, StringRecord};

use crate::format::fault::{Fault, Place};

/// The parser takes eight bytes for each cell, so a row of nothing but commas must be bounded.
const MAX_ROW_BYTES: u64 = 256 << 10;
const DELIMITERS: [u8; 3] = *b",;\t";

pub struct Rows<'a> {
    text: &'a str,
    parser: csv::Reader<Take<&'a [u8]>>,
    /// The cells of the row that was read last.
    pub cells: StringRecord,
    /// The number of the line that the unread text starts on, and its offset.
    line: usize,
    offset: usize,
}

impl<'a> Rows<'a> {
    /// `line` is the number of the first line of `text`.
    pub fn new(text: &'a str, line: usize, delimiter: u8) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.has_headers(false).flexible(true).delimiter(delimiter);
        let parser = builder.from_reader(text.as_bytes().take(0));
        Self { text, parser, cells: StringRecord::new(), line, offset: 0 }
    }

    /// The cells of one line as each of the delimiters splits it.
    pub fn splits(line: &str) -> impl Iterator<Item = (u8, StringRecord)> {
        // The comma is always tried, so that a line of one cell has a reading.
        let is_used = |delimiter: &u8| *delimiter == b',' || line.as_bytes().contains(delimiter);
        DELIMITERS.into_iter().rev().filter(is_used).filter_map(move |delimiter| {
            let mut rows = Rows::new(line, 1, delimiter);
            rows.advance().ok().map(|_| (delimiter, rows.cells))
        })
    }

    /// Reads the next row that is not blank into `cells`, and returns the line that it starts on.
    pub fn advance(&mut self) -> Result<Option<usize>, Fault> {
        loop {
            self.parser.get_mut().set_limit(MAX_ROW_BYTES);
            let found = self.parser.read_record(&mut self.cells);
            let end = usize::try_from(self.parser.position().byte()).unwrap_or(usize::MAX);
            let read = self.text.get(self.offset..end).unwrap_or_default();
            let row = read.trim_start_matches(['\r', '\n']);
            // The parser counts only LF, and counts the blank lines above a row as part of it.
            let line = self.line + self.line_ends(self.offset, end - row.len());
            self.line = line + self.line_ends(end - row.len(), end);
            self.offset = end;

            let is_cut = self.parser.get_ref().limit() == 0;
            // The parser lets an open quote run to the end of the text, and so swallow every row.
            let is_unclosed = end == self.text.len()
                && row.trim_end().contains(['\r', '\n'])
                && row.matches('"').count() % 2 == 1;
            let cause = match found {
                _ if is_cut => {
                    "this row is longer than 256 KiB, or opens a quote that is not closed"
                        .to_owned()
                }
                _ if is_unclosed => "this row opens a quote that is never closed".to_owned(),
                Err(error) => error.to_string(),
                Ok(false) => return Ok(None),
                Ok(true) if self.cells.as_slice().trim().is_empty() => continue,
                Ok(true) => return Ok(Some(line)),
            };
            return Err(Fault::bad_shape(cause).at(Place::Line(line)));
        }
    }

    /// The number of line ends between two offsets. A CRLF is counted where its LF is.
    fn line_ends(&self, from: usize, to: usize) -> usize {
        let bytes = self.text.as_bytes().get(from..).unwrap_or_default();
        let with_next = bytes.iter().zip(bytes.get(1..).unwrap_or_default()).take(to - from);
        with_next.filter(|&(&byte, &next)| byte == b'\n' || byte == b'\r' && next != b'\n').count()
    }
}
