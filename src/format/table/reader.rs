//! Reads a table's columns by name, or by position if it has no heading.

use csv::StringRecord;
use serde::de::DeserializeOwned;

use super::{
    heading::{Heading, columns},
    rows::Rows,
};
use crate::format::{
    cell::{Cell, is_digits},
    error::InputError,
    fault::{Fault, FaultCode, Place},
    frame::{Frame, Summary, Zeros},
    judge::words::{is_blank, is_grouped, ungroup, words},
    layout::{Framing, Layout},
    sink::Sink,
    text::{Decoded, Lines, counted, quote},
};

pub fn read_table<Case: DeserializeOwned>(
    decoded: &Decoded,
    layout: &Layout,
    heading: Option<&Heading>,
    zeros: Zeros,
    sink: &mut impl Sink<Case>,
) -> Result<Summary, InputError> {
    let mut frame = Frame::new(layout, zeros);
    let (mut rows, table) = match heading {
        Some(heading) => {
            frame.skip_heading(heading.line, heading.text);
            // The heading itself is read, so only the lines above it count as ignored.
            frame.ignored_lines = heading.titles;
            Table::by_name(heading, layout)?
        }
        None => Table::by_position(&decoded.text, layout)?,
    };
    let mut is_first = true;
    while let Some(line) = rows.advance()? {
        let row = &rows.cells;
        let may_be_count = std::mem::take(&mut is_first) && layout.framing == Framing::Counted;
        if may_be_count && is_count(row, zeros) {
            frame.count = Some((line, row.as_slice().to_owned()));
            continue;
        }
        let cells = table.cells(row);
        let is_damaged = |cell: &Cell| matches!(cell, Cell::Text(text) if text.contains(char::REPLACEMENT_CHARACTER));
        if decoded.damaged && cells.iter().any(is_damaged) {
            return Err(InputError::undecodable(line));
        }
        frame.row(line, &cells, table.check_shape(row).err(), sink)?;
    }
    frame.finish()
}

/// A spreadsheet pads a count line with empty cells. In a declared table, that is a bad case.
fn is_count(row: &StringRecord, zeros: Zeros) -> bool {
    let is_alone = row.len() == 1 || zeros != Zeros::Case && row.get(0) == Some(row.as_slice());
    is_alone && is_digits(row.as_slice())
}

struct Table<'a> {
    layout: &'a Layout,
    /// The column of each field. An optional field may have none.
    columns: Vec<Option<usize>>,
    /// The number of columns that a row may fill.
    width: usize,
}

impl<'a> Table<'a> {
    fn by_name<'t>(heading: &Heading<'t>, layout: &'a Layout) -> Result<(Rows<'t>, Self), Fault> {
        let mut rows = Rows::new(heading.table, heading.line, heading.delimiter);
        rows.advance()?;
        let named: Vec<_> = columns(rows.cells.iter(), layout).collect();
        let column = |(position, name)| {
            let mut found = named.iter().filter(|&&(_, field)| field == position);
            match (found.next(), found.next()) {
                (None, _) if position < layout.width() => Err(format!("no column {name}")),
                (_, Some(_)) => Err(format!("more than one column {name}")),
                (found, None) => Ok(found.map(|&(column, _)| column)),
            }
        };
        let wanted = layout.cell_names().map(quote);
        let columns = wanted.enumerate().map(column).collect::<Result<_, _>>();
        let columns =
            columns.map_err(|cause| bad_heading(heading.line, heading.text, &cause, layout))?;
        let width = rows.cells.len();
        Ok((rows, Self { layout, columns, width }))
    }

    fn by_position<'t>(text: &'t str, layout: &'a Layout) -> Result<(Rows<'t>, Self), Fault> {
        let mut lines = Lines::new(text);
        let first = lines.find(|line| !is_blank(line)).unwrap_or_default();
        if !first.is_empty() && words(first).all(|word| word.text.starts_with(char::is_alphabetic))
        {
            return Err(bad_heading(lines.number(), first, "none of the columns", layout));
        }
        // The first line may be a count, which shows no delimiter.
        let sample = [first].into_iter().chain(lines.find(|line| !is_blank(line)));
        let widest = sample.flat_map(Rows::splits).max_by_key(|(_, cells)| cells.len());
        let rows = Rows::new(text, 1, widest.map_or(b',', |(delimiter, _)| delimiter));
        Ok((
            rows,
            Self {
                layout,
                columns: (0..layout.width()).map(Some).collect(),
                width: layout.width(),
            },
        ))
    }

    /// The row's cells in the order of the fields.
    fn cells<'r>(&self, row: &'r StringRecord) -> Vec<Cell<'r>> {
        let texts = self.columns.iter().map(|column| column.and_then(|column| row.get(column)));
        let cells = texts.enumerate().map(|(at, text)| match text {
            None => Cell::Missing,
            Some("") => Cell::Empty,
            Some(text) if at == self.layout.width() => Cell::Text(text),
            Some(text) if let Ok(value) = text.parse::<u32>() => Cell::Integer(value.into()),
            Some(text) if text.trim().is_empty() => Cell::Empty,
            Some(text) => Cell::parse(text.trim().trim_matches('"')),
        });
        cells.collect()
    }

    /// Refuses a row whose numbers may have been split or shifted by a thousands separator.
    fn check_shape(&self, row: &StringRecord) -> Result<(), Fault> {
        if let Some(extra) = row.iter().skip(self.width).find(|cell| !cell.trim().is_empty()) {
            let (columns, extra) = (counted(self.width, "column"), quote(extra));
            return Err(Fault::bad_shape(format!(
                "the table has {columns}, but this row goes on with {extra}"
            )));
        }
        let numbers = self.columns.iter().take(self.layout.width()).flatten();
        for (&column, text) in numbers.filter_map(|column| Some((column, row.get(*column)?))) {
            // An unquoted `1,000` arrives as two cells, of which the second is padded with zeros.
            let before = || column.checked_sub(1).and_then(|column| row.get(column));
            let suspect = match text.as_bytes() {
                [b'0', _, _] => before().map(|before| format!("{before},{text}")),
                _ if is_digits(text) => None,
                _ => Some(text.trim().trim_matches('"').to_owned()),
            };
            if let Some(number) =
                suspect.filter(|number| is_grouped(number) && self.layout.has_thousands())
            {
                return Err(Fault::new(FaultCode::NotAnInteger, ungroup(&number)));
            }
        }
        Ok(())
    }
}

fn bad_heading(line: usize, text: &str, cause: &str, layout: &Layout) -> Fault {
    let (heading, names) = (quote(text), layout.names().join(", "));
    Fault::bad_shape(format!(
        "the heading {heading} has {cause}; a table needs the columns {names}"
    ))
    .at(Place::Line(line))
}
