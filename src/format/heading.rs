//! Finds a table's heading: the first record that names the fields, above any line that could be a case.

use std::cmp::Reverse;

use csv::StringRecord;

use super::{
    cause::Cause,
    cell::{Cell, is_digits},
    fault::{Fault, Place},
    layout::{Layout, letters},
    rows::{DELIMITERS, Row, Rows},
    text::{Lines, quote},
    words::{MOST_WORDS, is_blank, words},
};

/// A heading is looked for in this many records, as far as they start within this many bytes.
const SEARCHED_ROWS: usize = 1000;
const SEARCHED_BYTES: usize = 32 << 10;

pub struct Heading<'a> {
    pub row: Row<'a>,
    /// Absent if the names have spaces between them, as in judge text.
    pub delimiter: Option<char>,
    pub names: Vec<Name>,
    pub cells: StringRecord,
    /// What a later row must have to be the same heading.
    spelling: Vec<(usize, char)>,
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
            if delimiter != ',' && !searched(text).contains(delimiter) {
                continue;
            }
            let mut rows = Rows::new(text, None, delimiter);
            for _ in 0..SEARCHED_ROWS {
                let Some(row) = rows.advance().ok().flatten().filter(|row| row.start <= last_start)
                else {
                    break;
                };
                let heading = Self::of(row, &rows, delimiter, layout);
                let is_complete = heading.as_ref().is_some_and(|it| it.is_complete(layout));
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
        let name = |text: &str| match text.trim() {
            "" => Name::Empty,
            text if let Some(at) = layout.column(text) => {
                Name::Cell { at, exact: layout.position(text).is_some() }
            }
            _ => Name::Other,
        };
        let heading = |delimiter, names| {
            let (cells, spelling) = (rows.cells.iter().collect(), spelling(&rows.cells).collect());
            Self { row, delimiter, names, cells, spelling }
        };
        let is_cell = |name: &Name| matches!(name, Name::Cell { .. });
        let cells: Vec<_> = rows.cells.iter().map(name).collect();
        let words: Vec<_> = words(row.text).take(MOST_WORDS).map(|word| name(word.text)).collect();
        let [named_cells, named_words] =
            [&cells, &words].map(|it| it.iter().filter(|name| is_cell(name)).count());
        // A sentence can mention the fields too, so between spaces every word must be a name.
        let is_spaced = named_words == words.len() && named_words > named_cells;
        if cells.len() > 1 && named_cells > 0 && !is_spaced {
            return Some(heading(Some(delimiter), cells));
        }
        // A line such as `id size` is a heading too, or its id would be read as a value.
        let has_id = words.iter().any(|name| name.holds(layout.width()));
        let is_heading =
            is_spaced && words.len() >= layout.width() || has_id && words.len() == layout.width();
        is_heading.then(|| heading(None, words))
    }

    /// How many of the fields it names.
    fn fields(&self, layout: &Layout) -> usize {
        (0..layout.width()).filter(|&at| self.names.iter().any(|name| name.holds(at))).count()
    }

    pub fn is_complete(&self, layout: &Layout) -> bool {
        self.fields(layout) == layout.width()
    }

    /// Whether a later row, with this `text` and these `cells`, is the heading again.
    pub fn is_repeated_by<'c>(&self, text: &str, cells: impl IntoIterator<Item = &'c str>) -> bool {
        // A quote after a byte order mark opens no cell, so the cells alone could differ.
        text.strip_prefix('\u{feff}').unwrap_or(text) == self.row.text
            || spelling(cells).eq(self.spelling.iter().copied())
    }

    /// If a later row is another heading, whether it has the fields in other columns. It is one if
    /// it names every field, and has no number where a field belongs.
    pub fn is_moved_by<'c>(
        &self,
        cells: impl Iterator<Item = (usize, &'c str)>,
        layout: &Layout,
    ) -> Option<bool> {
        let (mut named, mut is_moved) = (0_u64, false);
        for (column, cell) in cells {
            let own = self.names.get(column);
            let is_field =
                |name: &Name| matches!(*name, Name::Cell { at, .. } if at < layout.width());
            if own.is_some_and(is_field) && Cell::is_integer(cell.trim()) {
                return None;
            }
            if let Some(at) = layout.column(cell).filter(|&at| at < layout.width()) {
                named |= 1 << at;
                is_moved |= !own.is_some_and(|name| name.holds(at));
            }
        }
        (named.count_ones() as usize == layout.width()).then_some(is_moved)
    }

    /// Whether it lacks a field, but agrees with reading by position, as `rows,n` does.
    pub fn is_mere_title(&self, layout: &Layout) -> bool {
        let names = self.names.iter().filter(|&&name| name != Name::Empty);
        !self.is_complete(layout)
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
            let cause = format!("{cause} `{field}`");
            return Err(bad_heading(self.row.line, self.row.text, &cause, layout));
        }
        Ok(columns)
    }
}

impl Name {
    fn holds(self, cell: usize) -> bool {
        matches!(self, Self::Cell { at, .. } if at == cell)
    }
}

/// The start of the text, in which a heading is looked for.
pub fn searched(text: &str) -> &str {
    &text[..text.floor_char_boundary(SEARCHED_BYTES)]
}

/// Each letter of a row's names, with its column.
fn spelling<'c>(cells: impl IntoIterator<Item = &'c str>) -> impl Iterator<Item = (usize, char)> {
    let cells = cells.into_iter().enumerate();
    cells.flat_map(|(column, cell)| letters(cell).map(move |letter| (column, letter)))
}

/// Without a heading to show where the cases start, only a line of words can be a title.
pub fn is_title(line: &str, layout: &Layout) -> bool {
    words(line).all(|word| word.text.starts_with(char::is_alphabetic))
        && (layout.other_notation)(line).is_none()
}

/// Refuses a heading that names no field, such as `board,rows,columns`, if the first row under it
/// has too many cells to be read by position.
pub fn refuse_unnamed(text: &str, layout: &Layout) -> Result<(), Fault> {
    let (mut lines, mut above) = (Lines::new(searched(text)), (0, ""));
    while let Some(line) = lines.next() {
        let cells = || line.split(DELIMITERS);
        if could_be_case(line, cells(), layout) {
            let is_table = cells().filter(|cell| !is_blank(cell)).count() > layout.width()
                && cells().count() == above.1.split(DELIMITERS).count();
            if is_table {
                return Err(bad_heading(above.0, above.1, "none of the columns", layout));
            }
            break;
        }
        if line.contains(char::is_alphabetic) && !words(line).any(|it| Cell::is_integer(it.text)) {
            above = (lines.number(), line);
        }
    }
    Ok(())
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

pub fn bad_heading(line: usize, text: &str, cause: &str, layout: &Layout) -> Fault {
    let (heading, names) = (quote(text), layout.names().join(", "));
    let detail = format!("the heading {heading} has {cause}; a table needs the columns {names}");
    Cause::bad_shape(detail).quoting(text).at(Place::Line(line))
}
