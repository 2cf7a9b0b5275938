//! The lines around the cases of judge text or a table: headings, the count and the end marker.

use serde::de::DeserializeOwned;

use super::{
    cell::Cell,
    error::InputError,
    fault::{Clue, Fault, FaultCode, Place},
    layout::{Framing, Layout},
    sink::{BadCase, Sink},
    text::{counted, quote},
};

/// What an input held besides its cases.
#[derive(Clone, Copy, Default)]
pub struct Summary {
    /// The number of headings, and of non-blank lines after the end marker.
    pub ignored_lines: usize,
    pub has_end_marker: bool,
}

/// What a row of zeros means, for a problem whose judge input has an end marker.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Zeros {
    /// In judge text, it ends the input.
    End,
    /// In a table that was sent as plain text, it could mean either, so no case may follow it.
    Ambiguous,
    /// In a table that was declared to be one, it is an ordinary case.
    Case,
}

pub struct Frame<'a> {
    layout: &'a Layout,
    zeros: Zeros,
    /// The number of the count line, and the count as it was written.
    pub count: Option<(usize, String)>,
    /// The number of the first heading line, and a quotation of it.
    heading: Option<(usize, String)>,
    pub end_marker: Option<usize>,
    pub cases: usize,
    pub ignored_lines: usize,
}

impl<'a> Frame<'a> {
    pub fn new(layout: &'a Layout, zeros: Zeros) -> Self {
        let zeros = if layout.framing == Framing::EndMarker { zeros } else { Zeros::Case };
        Self {
            layout,
            zeros,
            count: None,
            heading: None,
            end_marker: None,
            cases: 0,
            ignored_lines: 0,
        }
    }

    pub fn skip_heading(&mut self, line: usize, text: &str) {
        self.heading.get_or_insert_with(|| (line, quote(text)));
        self.ignored_lines += 1;
    }

    /// Takes a row that is not blank, with the fault in its shape if it has one.
    pub fn row<Case: DeserializeOwned>(
        &mut self,
        line: usize,
        cells: &[Cell],
        fault: Option<Fault>,
        sink: &mut impl Sink<Case>,
    ) -> Result<(), InputError> {
        let place = Place::Line(line);
        let all = |test: fn(&Cell) -> bool| {
            fault.is_none() && cells.iter().take(self.layout.width()).all(test)
        };
        let is_zeros = all(|cell| *cell == Cell::Integer(0));
        if let Some(marker) = self.end_marker {
            if self.zeros == Zeros::Ambiguous
                && !is_zeros
                && all(|cell| matches!(cell, Cell::Integer(_)))
            {
                return Err(case_after_end_marker(marker, line).into());
            }
            self.ignored_lines += 1;
        } else if is_zeros && self.zeros != Zeros::Case {
            self.end_marker = Some(line);
        } else {
            self.cases += 1;
            let case = match fault {
                None => self.layout.case(place, cells, None),
                Some(fault) => {
                    Err(BadCase { id: self.layout.id(cells), faults: fault.at(place).into() })
                }
            };
            sink.push_either(place, case)?;
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Summary, InputError> {
        if let Some((line, count)) = &self.count
            && Ok(Cell::parse(count)) != self.cases.try_into().map(Cell::Integer)
        {
            let (count, found) = (quote(count), counted(self.cases, "case"));
            let detail = format!("the count line says {count}, but the input has {found}");
            return Err(Fault::new(FaultCode::CountMismatch, detail).at(Place::Line(*line)).into());
        }
        let has_end_marker = self.end_marker.is_some();
        let summary = Summary { ignored_lines: self.ignored_lines, has_end_marker };
        let (line, cause) = match self.heading {
            _ if self.cases > 0 => return Ok(summary),
            None if has_end_marker || self.count.is_some() => return Ok(summary),
            None => (1, "the input is empty".to_owned()),
            Some((line, heading)) => (line, format!("no case follows the heading {heading}")),
        };
        let detail = format!("{cause}; a case is a line of {}", self.layout.names().join(" "));
        Err(Fault::bad_shape(detail).at(Place::Line(line)).into())
    }
}

fn case_after_end_marker(marker: usize, case: usize) -> Fault {
    let detail = format!(
        "this row of zeros is the judge's end marker, but another case follows on line {case}; \
         remove the row of zeros or the rows after it"
    );
    Fault { clue: Some(Clue::ZerosInsideTable), ..Fault::bad_shape(detail).at(Place::Line(marker)) }
}
