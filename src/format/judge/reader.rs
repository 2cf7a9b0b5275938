//! Reads judge text, one case a line.
//!
//! The text is never read as a stream of numbers. If line ends were lost on the way, two numbers
//! would run together, and the wrong case would be answered without any error.

use serde::de::DeserializeOwned;

use super::{
    plain,
    words::{grouped_number, has_empty_cell, is_blank, ungroup, words},
};
use crate::format::{
    cell::Cell,
    error::InputError,
    fault::{Clue, Fault, FaultCode, Place},
    frame::{Frame, Summary, Zeros},
    layout::{Framing, Layout},
    sink::Sink,
    text::{Lines, counted, quote},
};

/// `table_heading` is the number of a line that names exactly the fields, between delimiters.
/// Such a text needs no count line, and every line below that one is a row.
pub fn read_judge_text<Case: DeserializeOwned>(
    text: &str,
    layout: &Layout,
    table_heading: Option<usize>,
    sink: &mut impl Sink<Case>,
) -> Result<Summary, InputError> {
    let zeros = if table_heading.is_some() { Zeros::Ambiguous } else { Zeros::End };
    let mut frame = Frame::new(layout, zeros);
    let reader = Reader { layout, text, table_heading };
    let mut lines = reader.read_top(&mut frame)?;
    let mut cells = Vec::new();
    loop {
        while frame.end_marker.is_none()
            && let Some((case, length)) = plain::read_line(lines.rest(), layout.width())
        {
            lines.pass_line(length);
            frame.cases += 1;
            sink.push(Place::Line(lines.number()), case)?;
        }
        let Some(line) = lines.find(|line| !is_blank(line)) else { break };
        cells.clear();
        cells.extend(words(line).take(layout.width()).map(|word| Cell::parse(word.text)));
        frame.row(lines.number(), &cells, reader.check_shape(line).err(), sink)?;
    }
    frame.finish()
}

struct Reader<'a> {
    layout: &'a Layout,
    text: &'a str,
    table_heading: Option<usize>,
}

impl<'a> Reader<'a> {
    /// Reads the headings and the count line, and returns the lines from the first case on.
    fn read_top(&self, frame: &mut Frame) -> Result<Lines<'a>, Fault> {
        let mut lines = Lines::new(self.text);
        loop {
            let from_here = lines.clone();
            let Some(line) = lines.find(|line| !is_blank(line)) else { return Ok(lines) };
            let (number, place) = (lines.number(), Place::Line(lines.number()));
            let wants_count = self.layout.framing == Framing::Counted && frame.count.is_none();
            let count = wants_count.then(|| self.read_count(line));
            if let Some(Ok(count)) = count {
                frame.count = Some((number, count.to_owned()));
            } else if self.is_heading(number, line, frame).map_err(|fault| fault.at(place))? {
                frame.skip_heading(number, line);
            } else if let (Some(Err(fault)), None) = (count, self.table_heading) {
                return Err(fault.at(place));
            } else {
                return Ok(from_here);
            }
        }
    }

    fn is_heading(&self, number: usize, line: &str, frame: &Frame) -> Result<bool, Fault> {
        if self.table_heading.is_some_and(|heading| number <= heading) {
            return Ok(true);
        }
        // Below a count line or a table's heading, words such as `NA` are a bad case.
        let is_heading = if self.table_heading.is_some() || frame.count.is_some() {
            words(line).all(|word| self.layout.position(word.text).is_some())
        } else {
            words(line).all(|word| word.text.starts_with(char::is_alphabetic))
                && (self.layout.other_notation)(line).is_none()
        };
        if is_heading && !words(line).filter_map(|word| self.layout.position(word.text)).is_sorted()
        {
            let (heading, order) = (quote(line), self.layout.names().join(" "));
            return Err(Fault::bad_shape(format!(
                "the heading {heading} lists the columns in another order; they must be {order}, \
                 unless commas, semicolons or tabs separate them"
            )));
        }
        Ok(is_heading)
    }

    fn read_count<'l>(&self, line: &'l str) -> Result<&'l str, Fault> {
        let found = words(line).count();
        let count = words(line).next().map_or("", |word| word.text);
        let grouped = grouped_number(line, found > 1).filter(|_| found < self.layout.width());
        let fault = |code, hint: &str| {
            let rule =
                "the input must start with a count line, which holds only the number of cases";
            Fault::new(code, format!("{rule}, but it has {}{hint}", quote(line)))
        };
        Err(match (grouped, Cell::parse(count)) {
            (Some(number), _) => fault(FaultCode::NotAnInteger, &format!("; {}", ungroup(&number))),
            _ if found > 1 => {
                Fault { clue: self.line_ends(line), ..fault(FaultCode::BadShape, "") }
            }
            (_, Cell::Integer(..0)) => fault(FaultCode::OutOfRange, ""),
            (_, Cell::NotInteger(_)) => fault(FaultCode::NotAnInteger, ""),
            _ => return Ok(count),
        })
    }

    /// Checks that the line has one word for each number of a case, and only one reading.
    fn check_shape(&self, line: &str) -> Result<(), Fault> {
        if has_empty_cell(line) {
            return Err(Fault::bad_shape(format!(
                "{} has an empty cell between two values",
                quote(line)
            )));
        }
        let (wanted, found) = (self.layout.width(), words(line).count());
        let grouped =
            self.layout.has_thousands().then(|| grouped_number(line, found > wanted)).flatten();
        let (hint, clue) = match grouped {
            None if found == wanted => return Ok(()),
            Some(number) if found == wanted => {
                return Err(Fault::new(FaultCode::NotAnInteger, ungroup(&number)));
            }
            _ if found < wanted => ((self.layout.other_notation)(line).map(str::to_owned), None),
            Some(number) => (Some(ungroup(&number)), None),
            None => (None, self.line_ends(line)),
        };
        let (names, line, found) =
            (self.layout.names().join(" "), quote(line), counted(found, "value"));
        let hint = hint.map(|hint| format!("; {hint}")).unwrap_or_default();
        let detail = format!(
            "a case is {wanted} numbers on one line ({names}), but {line} has {found}{hint}"
        );
        Err(Fault { clue, ..Fault::bad_shape(detail) })
    }

    fn line_ends(&self, line: &str) -> Option<Clue> {
        (line.len() == self.text.len()).then_some(Clue::NoLineEnds)
    }
}
