//! Reads a table's columns by name, or by position if it has no heading.

use csv::StringRecord;
use serde::de::DeserializeOwned;

use super::{
    heading::{Heading, Name, bad_heading, could_be_case},
    rows::{DELIMITERS, Row, Rows},
};
use crate::format::{
    cause::Cause,
    cell::{Cell, is_digits},
    error::InputError,
    fault::{Clue, Fault, Place},
    frame::Frame,
    judge::{
        reader::is_title,
        words::{MOST_WORDS, grouped_number, has_empty_cell, is_blank, is_grouped, words},
    },
    layout::Layout,
    sink::Sink,
    text::Lines,
};

/// Gives `sink` one case, good or bad, for every row that is not empty.
pub fn read_table<Case: DeserializeOwned>(
    frame: &mut Frame,
    heading: Option<&Heading>,
    is_damaged: bool,
    sink: &mut impl Sink<Case>,
) -> Result<(), InputError> {
    let table = Table::new(frame, heading)?;
    let mut rows = Rows::new(frame.text, heading.map(|heading| heading.row), table.delimiter);
    if heading.is_some() {
        rows.advance()?;
    }
    let mut is_first = true;
    while let Some(row) = rows.advance()? {
        if rows.cells.as_slice().trim().is_empty() {
            continue;
        }
        if std::mem::take(&mut is_first) && table.pass_top(row, &rows.cells, frame) {
            continue;
        }
        table.split_if_typed(row, &mut rows.cells);
        let cells = table.cells(&rows.cells);
        if is_damaged
            && matches!(cells.last(), Some(Cell::Text(id)) if id.contains(char::REPLACEMENT_CHARACTER))
        {
            return Err(InputError::undecodable(row.line));
        }
        if frame.is_end_marker(&cells) && table.has_only_numbers(&rows.cells) {
            refuse_later_cases(row.line, rows.rest(), table.layout)?;
            frame.end(rows.rest());
            break;
        }
        let cause = table.check_shape(&rows.cells, &cells).err();
        frame.push(row.line, &cells, cause.map(|it| it.at(Place::Line(row.line))), sink)?;
    }
    Ok(())
}

struct Table<'h> {
    layout: &'static Layout,
    delimiter: char,
    /// The column of each field, and then that of the id if there is one.
    columns: Vec<usize>,
    /// Empty if there is no heading.
    names: &'h [Name],
    /// Whether the heading is only the fields between tabs, as people type above lined-up numbers.
    is_lined_up: bool,
}

impl<'h> Table<'h> {
    fn new(frame: &Frame, heading: Option<&'h Heading>) -> Result<Self, Fault> {
        let layout = frame.layout;
        if let Some(heading @ &Heading { delimiter: Some(delimiter), ref names, .. }) = heading {
            let is_lined_up = delimiter == '\t'
                && names.first() != Some(&Name::Empty)
                && names.iter().filter(|&&name| name != Name::Empty).count() == layout.width();
            return Ok(Self {
                layout,
                delimiter,
                columns: heading.columns(layout)?,
                names,
                is_lined_up,
            });
        }
        let mut lines = Lines::new(frame.text);
        let first = lines.find(|line| !is_blank(line)).unwrap_or_default();
        if !first.is_empty() && is_title(first, layout) {
            let row = Row { line: lines.number(), start: 0, text: first };
            return Err(bad_heading(row, "none of the columns", layout));
        }
        // The first line may be a count, which shows no delimiter.
        let sample = [first, lines.find(|line| !is_blank(line)).unwrap_or_default()];
        let delimiter =
            DELIMITERS.into_iter().find(|&it| sample.iter().any(|line| line.contains(it)));
        Ok(Self {
            layout,
            delimiter: delimiter.unwrap_or(','),
            columns: (0..layout.width()).collect(),
            names: &[],
            is_lined_up: false,
        })
    }

    /// Whether the first row is no case: it is the rule of a Markdown table, or the count line.
    fn pass_top(&self, row: Row, cells: &StringRecord, frame: &mut Frame) -> bool {
        // A spreadsheet pads a judge's count line with empty cells. Anywhere else, that is a bad case.
        let may_be_padded =
            frame.is_judges_file && self.columns.get(self.layout.width()) != Some(&0);
        let is_alone = cells.len() == 1 || may_be_padded && cells.get(0) == Some(cells.as_slice());
        if frame.may_have_count() && is_alone && is_digits(cells.as_slice().trim()) {
            frame.count = Some((row.line, cells.as_slice().trim().to_owned()));
            return true;
        }
        self.delimiter == '|'
            && cells.as_slice().contains("---")
            && row.text.chars().all(|c| "|-: ".contains(c))
    }

    /// Splits a row of numbers that was typed as judge text: with spaces for the delimiter, or
    /// lined up with extra tabs. A comma never splits such a row, because `2,5` may be a decimal.
    fn split_if_typed(&self, row: Row, cells: &mut StringRecord) {
        let may_be_typed = cells.len() == 1 || self.is_lined_up && cells.len() != self.names.len();
        if !may_be_typed
            || row.text.contains(',')
            || !row.text.trim().contains([' ', '\t', ';', '\u{a0}'])
        {
            return;
        }
        let words: Vec<_> = words(row.text).take(MOST_WORDS).collect();
        let are_numbers =
            words.len() < MOST_WORDS && words.iter().all(|word| Cell::is_integer(word.text));
        if are_numbers && !has_empty_cell(&words) && grouped_number(&words, false).is_none() {
            cells.clear();
            for word in words {
                while self.names.get(cells.len()) == Some(&Name::Empty) {
                    cells.push_field("");
                }
                cells.push_field(word.text);
            }
        }
    }

    /// The cells of the case in this row.
    fn cells<'r>(&self, row: &'r StringRecord) -> Vec<Cell<'r>> {
        let cells = self.columns.iter().enumerate().map(|(at, &column)| match row.get(column) {
            None => Cell::Missing,
            Some("") => Cell::Empty,
            Some(id) if at == self.layout.width() => Cell::Text(id),
            Some(text) if let Ok(value) = text.parse::<u32>() => Cell::Integer(value.into()),
            Some(text) if text.trim().is_empty() => Cell::Empty,
            Some(text) => Cell::parse(text.trim().trim_matches('"')),
        });
        cells.collect()
    }

    /// Whether the row has no id or other cell. A spreadsheet's empty margin does not count.
    fn has_only_numbers(&self, row: &StringRecord) -> bool {
        row.iter().enumerate().all(|(column, cell)| {
            let is_unnamed = self.names.get(column).is_none_or(|&name| name == Name::Empty);
            self.columns[..self.layout.width()].contains(&column)
                || is_unnamed && cell.trim().is_empty()
        })
    }

    /// Refuses a row whose numbers may have been split or shifted by a thousands separator.
    fn check_shape(&self, row: &StringRecord, cells: &[Cell]) -> Result<(), Cause> {
        let columns = self.names.len().max(self.layout.width());
        if let Some(extra) = row.iter().skip(columns).find(|cell| !cell.trim().is_empty()) {
            return Err(Cause::ExtraCell { columns, cell: extra.into() });
        }
        if !self.layout.has_thousands() {
            return Ok(());
        }
        let numbers = self.columns[..self.layout.width()].iter().zip(cells);
        for (&column, _) in numbers.filter(|(_, cell)| !matches!(cell, Cell::Integer(1000..))) {
            let text = row.get(column).unwrap_or_default();
            let suspect = match text.as_bytes() {
                // An unquoted `1,000` arrives as two cells, and the second starts with 0.
                [b'0', _, _] if self.delimiter == ',' && column > 0 => {
                    format!("{},{text}", row.get(column - 1).unwrap_or_default())
                }
                _ if is_digits(text) => continue,
                _ => text.trim().trim_matches('"').to_owned(),
            };
            if is_grouped(&suspect) {
                return Err(Cause::Grouped(suspect.as_str().into()));
            }
        }
        Ok(())
    }
}

/// In a table that came as plain text, a row of zeros may have been meant as a case. So unlike
/// the end marker of judge text, it must not hide the cases in the `rest`.
fn refuse_later_cases(marker: usize, rest: &str, layout: &Layout) -> Result<(), Fault> {
    let mut lines = Lines::from_line(marker, rest);
    let is_case = |line: &str| {
        line.len() > layout.width()
            && line.contains(|c: char| c.is_alphanumeric() && c != '0')
            && could_be_case(line, line.split(DELIMITERS), layout)
    };
    if !lines.any(is_case) {
        return Ok(());
    }
    let detail = format!(
        "this row of zeros is the judge's end marker, but another case follows on line {}; \
         remove the row of zeros or the rows after it",
        lines.number()
    );
    Err(Fault {
        clue: Some(Clue::ZerosInsideTable),
        ..Cause::bad_shape(detail).at(Place::Line(marker))
    })
}
