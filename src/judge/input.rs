//! Reads a judge's input file, one case a line.
//!
//! It is never read as a stream of tokens: `curl -d @file` deletes line ends, and the numbers that
//! then run together would be answered without a word.

use super::{
    Framing, Layout,
    cell::Cell,
    fault::{Fault, FaultCode},
    fields::{fields, grouped_number, has_empty_cell, is_blank},
    plain,
    text::{Lines, counted, quote},
};

/// Gives the cases between [`Reader::open`] and [`Reader::finish`], which check what frames them.
pub struct Reader<'a> {
    layout: &'a Layout,
    text: &'a str,
    lines: Lines<'a>,
    cells: Vec<Cell<'a>>,
    /// The count line's number, and the count as written.
    count: Option<(usize, &'a str)>,
    /// The first heading's line number and text.
    heading: Option<(usize, &'a str)>,
    cases: usize,
    summary: Summary,
}

/// What a file held besides its cases.
#[derive(Clone, Copy, Default)]
pub struct Summary {
    /// Headings, and lines after the end marker that are not blank.
    pub ignored_lines: usize,
    pub has_end_marker: bool,
}

impl<'a> Reader<'a> {
    /// Reads up to the first case.
    pub fn open(text: &'a str, layout: &'a Layout) -> Result<Self, Fault> {
        let mut reader = Self {
            layout,
            text,
            lines: Lines::new(text),
            cells: Vec::with_capacity(layout.fields.len()),
            count: None,
            heading: None,
            cases: 0,
            summary: Summary::default(),
        };
        if text.trim_start().starts_with(['[', '{']) {
            reader.next_line();
            return Err(reader.bad_shape(
                "this looks like JSON, not judge text: send it with Content-Type: application/json, \
                 or read it with --from-json",
            ));
        }
        reader.skip_headings(|field| field.starts_with(char::is_alphabetic))?;
        if layout.framing == Framing::Counted {
            reader.read_count()?;
            // Below the count, words are a bad case unless they are the names of the columns.
            reader.skip_headings(|field| layout.position(field).is_some())?;
        }
        Ok(reader)
    }

    /// Gives `each` the line number and the values of every case up to the next line that is not
    /// in plain digits. `Values` is an array, so that the loop over its length unrolls.
    pub fn read_plain_cases<Values: Default + AsMut<[i64]>, E>(
        &mut self,
        mut each: impl FnMut(usize, Values) -> Result<(), E>,
    ) -> Result<(), E> {
        while let Some((mut values, length)) = plain::read_line::<Values>(self.lines.rest()) {
            // A line of zeros may be the end marker.
            if values.as_mut().iter().all(|&value| value == 0) {
                break;
            }
            self.lines.pass_line(length);
            self.cases += 1;
            each(self.lines.number(), values)?;
        }
        Ok(())
    }

    /// The next case's line number and values, or `None` at the end. A fault does not end the file.
    pub fn next_case(&mut self) -> Option<Result<(usize, &[Cell<'a>]), Fault>> {
        let line = self.next_line()?;
        let read = self.read_cells(line);
        let zeros = read.is_ok() && self.cells.iter().all(|&cell| cell == Cell::Integer(0));
        if zeros && self.layout.framing == Framing::EndMarker {
            self.summary.has_end_marker = true;
            self.summary.ignored_lines += std::iter::from_fn(|| self.next_line()).count();
            return None;
        }
        self.cases += 1;
        Some(read.map(|()| (self.lines.number(), &self.cells[..])))
    }

    pub fn finish(self) -> Result<Summary, Fault> {
        if let Some((line, count)) = self.count
            && Ok(Cell::parse(count)) != self.cases.try_into().map(Cell::Integer)
        {
            let (count, found) = (quote(count), counted(self.cases, "case"));
            let detail = format!("the count line says {count}, but the input has {found}");
            return Err(Fault::on_line(line, FaultCode::CountMismatch, detail));
        }
        let closed = self.summary.has_end_marker || self.count.is_some();
        let (line, cause) = match self.heading {
            _ if self.cases > 0 => return Ok(self.summary),
            None if closed => return Ok(self.summary),
            None => (1, "the input is empty".to_owned()),
            Some((line, heading)) => {
                (line, format!("no case follows the heading {}", quote(heading)))
            }
        };
        let detail = format!("{cause}; a case is a line of {}", self.layout.fields.join(" "));
        Err(Fault::on_line(line, FaultCode::BadShape, detail))
    }

    fn next_line(&mut self) -> Option<&'a str> {
        self.lines.find(|line| !is_blank(line))
    }

    fn skip_headings(&mut self, is_word: impl Fn(&str) -> bool) -> Result<(), Fault> {
        let is_heading = |line: &&str| fields(line).all(|field| is_word(field.text));
        loop {
            let before = self.lines.clone();
            let Some(line) = self.next_line().filter(is_heading) else {
                self.lines = before;
                return Ok(());
            };
            if !fields(line).filter_map(|field| self.layout.position(field.text)).is_sorted() {
                let (heading, order) = (quote(line), self.layout.fields.join(" "));
                return Err(self.bad_shape(format!(
                    "the heading {heading} lists the columns in another order; they must be {order}"
                )));
            }
            self.heading.get_or_insert((self.lines.number(), line));
            self.summary.ignored_lines += 1;
        }
    }

    fn read_count(&mut self) -> Result<(), Fault> {
        let Some(line) = self.next_line() else {
            return Ok(());
        };
        let found = fields(line).count();
        let count = fields(line).next().map_or("", |field| field.text);
        let grouped = grouped_number(line, found > 1).filter(|_| found < self.layout.fields.len());
        let (code, hint) = match (grouped, Cell::parse(count)) {
            (Some(number), _) => (FaultCode::NotAnInteger, format!("; {}", ungroup(&number))),
            _ if found > 1 => (FaultCode::BadShape, self.lost_line_ends(line).to_owned()),
            (_, Cell::Integer(..0)) => (FaultCode::OutOfRange, String::new()),
            (_, Cell::NotInteger(_)) => (FaultCode::NotAnInteger, String::new()),
            _ => {
                self.count = Some((self.lines.number(), count));
                return Ok(());
            }
        };
        let rule = "the input must start with a count line, the number of cases alone";
        Err(self.fault(code, format!("{rule}, but has {}{hint}", quote(line))))
    }

    fn read_cells(&mut self, line: &'a str) -> Result<(), Fault> {
        if has_empty_cell(line) {
            return Err(
                self.bad_shape(format!("{} has an empty cell between two values", quote(line)))
            );
        }
        let (wanted, found) = (self.layout.fields.len(), fields(line).count());
        let has_thousands = *self.layout.range.end() >= 1000;
        let grouped = if has_thousands { grouped_number(line, found > wanted) } else { None };
        let hint = match grouped {
            None if found == wanted => {
                self.cells.clear();
                self.cells.extend(fields(line).map(|field| Cell::parse(field.text)));
                return Ok(());
            }
            Some(number) if found == wanted => {
                return Err(self.fault(FaultCode::NotAnInteger, ungroup(&number)));
            }
            _ if found < wanted => String::new(),
            Some(number) => format!("; {}", ungroup(&number)),
            None => self.lost_line_ends(line).to_owned(),
        };
        let (names, line, found) =
            (self.layout.fields.join(" "), quote(line), counted(found, "value"));
        let detail = format!(
            "a case is {wanted} numbers on one line ({names}), but {line} has {found}{hint}"
        );
        Err(self.bad_shape(detail))
    }

    /// Asked for every overfull line, so it must not search the text.
    fn lost_line_ends(&self, line: &str) -> &'static str {
        if line.len() < self.text.len() {
            return "";
        }
        "; the input has no line ends, which curl -d deletes and --data-binary keeps"
    }

    fn bad_shape(&self, detail: impl Into<String>) -> Fault {
        self.fault(FaultCode::BadShape, detail)
    }

    fn fault(&self, code: FaultCode, detail: impl Into<String>) -> Fault {
        Fault::on_line(self.lines.number(), code, detail)
    }
}

fn ungroup(number: &str) -> String {
    format!(
        "{} may be one number with a thousands separator: write plain digits, with no leading \
         zeros and a space between numbers",
        quote(number)
    )
}
