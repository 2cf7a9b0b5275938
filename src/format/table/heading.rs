//! Finds a table's heading: the first record that names the fields, above any line that could be a case.

use std::cmp::Reverse;

use super::rows::{DELIMITERS, Row, Rows};
use crate::format::{
    cause::Cause,
    cell::{Cell, is_digits},
    fault::{Fault, Place},
    judge::words::{MOST_WORDS, words},
    layout::Layout,
    text::{Lines, quote},
};

/// A heading is looked for in this many records, as far as they start within this many bytes.
const SEARCHED_ROWS: usize = 1000;
const SEARCHED_BYTES: usize = 32 << 10;

pub struct Heading<'a> {
    pub row: Row<'a>,
    /// Absent if the names have spaces between them, as in judge text.
    pub delimiter: Option<char>,
    pub names: Vec<Name>,
}

/// What a heading says of one column.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Name {
    /// The column holds this cell of a case. `X1` is an `exact` name, and `x_1` is not.
    Cell {
        at: usize,
        exact: bool,
    },
    Other,
    Empty,
}

impl<'a> Heading<'a> {
    /// If no record names every field, this is the one that names the most, so that the reader
    /// can say which column is missing.
    pub fn find(text: &'a str, layout: &Layout) -> Option<Self> {
        // This spares a judge's file the cost of setting up the parsers.
        let first = Lines::new(text).take(2).find(|line| !is_digits(line));
        if first.is_some_and(|line| is_only_numbers(line, layout)) {
            return None;
        }
        // Each delimiter splits the text into its own records. The search ends at the earliest
        // heading or case that any of them shows.
        let (mut found, mut last_start) = (Vec::new(), SEARCHED_BYTES);
        for delimiter in DELIMITERS {
            if delimiter != ','
                && !text[..text.floor_char_boundary(SEARCHED_BYTES)].contains(delimiter)
            {
                continue;
            }
            let mut rows = Rows::new(text, None, delimiter);
            for _ in 0..SEARCHED_ROWS {
                let Some(row) = rows.advance().ok().flatten().filter(|row| row.start <= last_start)
                else {
                    break;
                };
                let heading = Self::of(row, &rows, delimiter, layout);
                let is_complete =
                    heading.as_ref().is_some_and(|it| it.fields(layout) == layout.width());
                let is_case = !is_complete && could_be_case(row.text, rows.cells.iter(), layout);
                found.extend(heading.filter(|_| !is_case));
                if is_complete || is_case {
                    last_start = row.start;
                    break;
                }
            }
        }
        found.retain(|heading| heading.row.start <= last_start);
        found
            .into_iter()
            .min_by_key(|it| Reverse((it.fields(layout), it.delimiter.is_some(), it.row.line)))
    }

    /// The row as a heading, if it names a field or the id.
    fn of(row: Row<'a>, rows: &Rows, delimiter: char, layout: &Layout) -> Option<Self> {
        let name = |text: &str| match layout.column(text) {
            Some(at) => Name::Cell { at, exact: layout.position(text.trim()).is_some() },
            None if text.trim().is_empty() => Name::Empty,
            None => Name::Other,
        };
        let is_cell = |name: &Name| matches!(name, Name::Cell { .. });
        let cells: Vec<_> = rows.cells.iter().map(name).collect();
        let words: Vec<_> = words(row.text).take(MOST_WORDS).map(|word| name(word.text)).collect();
        let [named_cells, named_words] =
            [&cells, &words].map(|it| it.iter().filter(|name| is_cell(name)).count());
        // A sentence can mention the fields too, so between spaces every word must be a name.
        let is_spaced = named_words == words.len() && named_words > named_cells;
        if cells.len() > 1 && named_cells > 0 && !is_spaced {
            return Some(Self { row, delimiter: Some(delimiter), names: cells });
        }
        // A line such as `id size` is a heading too, or its id would be read as a value.
        let has_id = words.iter().any(|name| name.holds(layout.width()));
        let is_heading =
            is_spaced && words.len() >= layout.width() || has_id && words.len() == layout.width();
        is_heading.then_some(Self { row, delimiter: None, names: words })
    }

    /// How many of the fields it names.
    fn fields(&self, layout: &Layout) -> usize {
        (0..layout.width()).filter(|&at| self.names.iter().any(|name| name.holds(at))).count()
    }

    /// Whether it lacks a field, but agrees with reading by position, as `rows,n` does.
    pub fn is_mere_title(&self, layout: &Layout) -> bool {
        let names = self.names.iter().filter(|&&name| name != Name::Empty);
        self.fields(layout) < layout.width()
            && names.clone().count() == layout.width()
            && names.enumerate().all(|(at, &name)| name == Name::Other || name.holds(at))
    }

    /// The column of each field, and then that of the id if there is one.
    pub fn columns(&self, layout: &Layout) -> Result<Vec<usize>, Fault> {
        let mut columns = Vec::new();
        for (at, field) in layout.cell_names().enumerate() {
            // An exact name wins, so that a table can have both `id` and `_id`.
            let exact = self.names.contains(&Name::Cell { at, exact: true });
            let mut found = (0..self.names.len())
                .filter(|&column| self.names[column] == Name::Cell { at, exact });
            let cause = match (found.next(), found.next()) {
                (None, _) if at < layout.width() => "no column",
                (_, Some(_)) => "more than one column",
                (column, None) => {
                    columns.extend(column);
                    continue;
                }
            };
            return Err(bad_heading(self.row, &format!("{cause} `{field}`"), layout));
        }
        Ok(columns)
    }
}

impl Name {
    fn holds(self, cell: usize) -> bool {
        matches!(self, Self::Cell { at, .. } if at == cell)
    }
}

/// Whether a line has as many numbers as a case, either alone or each in one of its `cells`.
pub fn could_be_case<'c>(
    line: &str,
    cells: impl Iterator<Item = &'c str>,
    layout: &Layout,
) -> bool {
    let numbers = cells.filter(|cell| Cell::is_integer(cell.trim().trim_matches('"')));
    numbers.take(layout.width()).count() == layout.width() || is_only_numbers(line, layout)
}

fn is_only_numbers(line: &str, layout: &Layout) -> bool {
    let count = |count, word: &str| Cell::is_integer(word).then_some(count + 1);
    let numbers = words(line).take(MOST_WORDS).map(|word| word.text).try_fold(0, count);
    numbers.is_some_and(|numbers| numbers >= layout.width())
}

pub fn bad_heading(row: Row, cause: &str, layout: &Layout) -> Fault {
    let (heading, names) = (quote(row.text), layout.names().join(", "));
    let detail = format!("the heading {heading} has {cause}; a table needs the columns {names}");
    Cause::bad_shape(detail).at(Place::Line(row.line))
}
