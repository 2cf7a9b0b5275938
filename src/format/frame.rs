//! The lines around the cases of judge text or a table: titles, the count and the end marker.

use super::{
    cause::{Cause, FaultCode},
    cell::{Cell, is_digits},
    fault::{Clue, Fault, Place},
    layout::{Framing, Layout},
    rows::Row,
    sink::{Pushed, Sink},
    text::{Excerpt, Lines, counted},
    values::Id,
    words::{is_blank, words},
};

/// What an input held besides its cases.
#[derive(Clone, Copy, Default)]
pub struct Summary {
    /// The number of titles, repeated headings, and non-blank lines after the end marker.
    pub ignored_lines: usize,
    pub has_end_marker: bool,
}

pub struct Frame<'a> {
    pub text: &'a str,
    pub layout: &'static Layout,
    /// Only a judge's file can have an end marker.
    pub is_judges_file: bool,
    /// The number of the count line, and the count as it was written.
    pub count: Option<(usize, String)>,
    /// The number and the text of the last title or heading.
    pub heading: Option<(usize, &'a str)>,
    pub cases: usize,
    pub summary: Summary,
}

impl<'a> Frame<'a> {
    pub fn new(text: &'a str, layout: &'static Layout, is_judges_file: bool) -> Self {
        let summary = Summary::default();
        Self { text, layout, is_judges_file, count: None, heading: None, cases: 0, summary }
    }

    pub fn may_have_count(&self) -> bool {
        self.layout.framing == Framing::Counted && self.count.is_none() && self.cases == 0
    }

    /// Passes the lines above a heading. A lone number on the last of them is the count line.
    pub fn pass_titles(&mut self, heading: &Row<'a>) {
        let (mut lines, mut last) = (Lines::new(&self.text[..heading.start]), (0, ""));
        while let Some(line) = lines.find(|line| !is_blank(line)) {
            last = (lines.number(), line);
            self.summary.ignored_lines += 1;
        }
        if let [count] = words(last.1).take(2).collect::<Vec<_>>()[..]
            && is_digits(count.text)
            && self.may_have_count()
        {
            self.count = Some((last.0, count.text.to_owned()));
            self.summary.ignored_lines -= 1;
        }
        self.heading = Some((heading.line, heading.text));
    }

    pub fn is_end_marker(&self, cells: &[Cell]) -> bool {
        self.is_judges_file
            && self.layout.framing == Framing::EndMarker
            && cells.iter().all(|cell| *cell == Cell::Integer(0))
    }

    /// Passes the lines after the end marker.
    pub fn end(&mut self, rest: &str) {
        self.summary.has_end_marker = true;
        self.summary.ignored_lines += Lines::new(rest).filter(|line| !is_blank(line)).count();
    }

    /// Gives `sink` one case: these `cells`, or the `fault` in the shape of their line.
    pub fn push(
        &mut self,
        line: usize,
        cells: &[Cell],
        id: Result<Option<Id>, Cause>,
        fault: Option<Fault>,
        sink: &mut impl Sink,
    ) -> Pushed {
        self.cases += 1;
        match fault {
            None => sink.push_cells(Place::Line(line), cells, id, None),
            Some(fault) => sink.push_bad(id.ok().flatten(), fault.into()),
        }
    }

    /// A fault on a line, which may be a whole file that has lost its line ends.
    pub fn fault(&self, cause: Cause, line: usize, text: &str) -> Fault {
        let clue = (text.len() == self.text.len()).then_some(Clue::NoLineEnds);
        Fault { clue, ..cause.at(Place::Line(line)) }
    }

    pub fn finish(self) -> Result<Summary, Fault> {
        if let Some((line, count)) = &self.count
            && Ok(Cell::parse(count)) != self.cases.try_into().map(Cell::Integer)
        {
            let (count, found) = (Excerpt::from(count.as_str()), counted(self.cases, "case"));
            let detail = format!("the count line says {count}, but the input has {found}");
            return Err(Cause::new(FaultCode::CountMismatch, detail).at(Place::Line(*line)));
        }
        let rule = || format!("a case is a line of {}", self.layout.names().join(" "));
        match self.heading {
            _ if self.cases > 0 => Ok(self.summary),
            None if self.summary.has_end_marker || self.count.is_some() => Ok(self.summary),
            None => {
                Err(Cause::bad_shape(format!("the input is empty; {}", rule())).at(Place::Line(1)))
            }
            Some((line, text)) => {
                let detail =
                    format!("no case follows the heading {}; {}", Excerpt::from(text), rule());
                Err(self.fault(Cause::bad_shape(detail).quoting(text), line, text))
            }
        }
    }
}
