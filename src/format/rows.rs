//! The `csv` crate's records, with line numbers and with the guards that it leaves to its caller.

use std::io::{Read, Take};

use csv::{ReaderBuilder, StringRecord};

use super::{
    cause::Cause,
    fault::{Fault, Place},
    text::Lines,
};

/// When a line has several of these, the earlier one is preferred. A comma can be part of a number.
pub const DELIMITERS: [char; 4] = ['\t', ';', '|', ','];
const LINE_ENDS: [char; 2] = ['\r', '\n'];
/// The parser takes eight bytes for each cell, so a row of nothing but commas must be bounded.
const MAX_ROW_BYTES: usize = 256 << 10;

/// Where a record stands in the text.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    /// The line that it starts on, counted from 1.
    pub line: usize,
    pub start: usize,
    /// The record as it was written, without its line end.
    pub text: &'a str,
}

pub struct Rows<'a> {
    text: &'a str,
    parser: csv::Reader<Take<&'a [u8]>>,
    /// The offset in `text` at which the parser started.
    origin: usize,
    /// The offset at which the last row ended, and the line that it ended on.
    end: usize,
    line: usize,
    /// The cells of the row that was read last.
    pub cells: StringRecord,
}

impl<'a> Rows<'a> {
    /// The rows of `text` below its `heading`, or all of them.
    pub fn new(text: &'a str, heading: Option<Row>, delimiter: char) -> Self {
        let (line, start) = heading.map_or((1, 0), |row| {
            (row.line + Lines::new(row.text).count() - 1, row.start + row.text.len())
        });
        let mut builder = ReaderBuilder::new();
        builder.has_headers(false).flexible(true).delimiter(delimiter as u8);
        let parser = builder.from_reader(text.as_bytes()[start..].take(0));
        Self { text, parser, origin: start, end: start, line, cells: StringRecord::new() }
    }

    /// The text after the row that was read last.
    pub fn rest(&self) -> &'a str {
        &self.text[self.end..]
    }

    /// Reads the next row into `cells`. It passes over empty lines, but not over empty cells.
    pub fn advance(&mut self) -> Result<Option<Row<'a>>, Fault> {
        let start = self.text.len() - self.rest().trim_start_matches(LINE_ENDS).len();
        // The parser's own line numbers count only LF.
        let line = self.line + Lines::new(&self.text[self.end..start]).count();
        let fault = |cause: &'static str| Cause::bad_shape(cause).at(Place::Line(line));

        self.parser.get_mut().set_limit((start - self.end + MAX_ROW_BYTES) as u64);
        let found = self.parser.read_record(&mut self.cells);
        let length = usize::try_from(self.parser.position().byte()).unwrap_or_default();
        let text = match (found, self.text.get(start..self.origin + length)) {
            (Ok(false), _) => return Ok(None),
            (Ok(true), Some(text)) if self.parser.get_ref().limit() > 0 => {
                text.trim_end_matches(LINE_ENDS)
            }
            _ => {
                return Err(fault(
                    "this row is longer than 256 KiB, or opens a quote that is not closed",
                ));
            }
        };
        (self.end, self.line) = (start + text.len(), line);
        if memchr::memchr2(b'\r', b'\n', text.as_bytes()).is_some() {
            self.line += Lines::new(text).count() - 1;
            check_quotes(text, &self.cells).map_err(fault)?;
        }
        Ok(Some(Row { line, start, text }))
    }
}

/// The parser reads on after a stray quote, which joins the rows below it into one cell. So a cell
/// of several lines must stand in the row's `text` exactly as a CSV writer would have quoted it.
fn check_quotes(mut text: &str, cells: &StringRecord) -> Result<(), &'static str> {
    for cell in cells.iter().map(str::trim_end).filter(|cell| cell.contains(LINE_ENDS)) {
        let opened = format!("\"{}", cell.replace('"', "\"\""));
        text = match text.split_once(&opened).map(|(_, rest)| rest.trim_start()) {
            Some("") => return Err("this row opens a quote that is never closed"),
            Some(rest) if rest.starts_with('"') => &rest[1..],
            _ => {
                return Err(
                    "this row opens a quote that is not closed before a delimiter or a line end",
                );
            }
        };
    }
    Ok(())
}
