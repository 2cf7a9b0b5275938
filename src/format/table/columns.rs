//! Finds the cells of a case in a row. A row costs its own length, however wide the heading is.

use csv::StringRecord;

use crate::format::{
    cause::Cause,
    cell::{Cell, is_digits},
    fault::Fault,
    heading::{Heading, Name, bad_heading, is_title},
    layout::Layout,
    rows::{DELIMITERS, Row},
    text::Lines,
    words::{MOST_WORDS, grouped_number, has_empty_cell, is_blank, is_grouped, words},
};

pub struct Columns<'h> {
    layout: &'static Layout,
    pub delimiter: char,
    /// The column of each field.
    numbers: Vec<usize>,
    pub id: Option<usize>,
    /// Empty if there is no heading.
    names: &'h [Name],
    /// Where the numbers of a typed row go: the first columns that are not an empty margin.
    typed: Vec<usize>,
    /// Whether the heading is only the fields between tabs, as people type above lined-up numbers.
    is_lined_up: bool,
}

/// The cells of one row.
#[derive(Clone, Copy)]
pub struct Cells<'r> {
    record: &'r StringRecord,
    /// The column of each cell, unless the cells fill the columns from the first on.
    columns: Option<&'r [usize]>,
}

impl<'r> Cells<'r> {
    pub fn get(self, column: usize) -> Option<&'r str> {
        self.record.get(self.columns.map_or(Some(column), |it| it.binary_search(&column).ok())?)
    }

    /// Each cell with its column.
    pub fn iter(self) -> impl Iterator<Item = (usize, &'r str)> {
        let column = move |at: usize| self.columns.map_or(at, |columns| columns[at]);
        self.record.iter().enumerate().map(move |(at, cell)| (column(at), cell))
    }
}

impl<'h> Columns<'h> {
    /// The columns by name, or by position if `text` has no heading.
    pub fn new(
        text: &str,
        heading: Option<&'h Heading>,
        layout: &'static Layout,
    ) -> Result<Self, Fault> {
        let (delimiter, mut numbers, names) = match heading {
            Some(heading @ &Heading { delimiter: Some(delimiter), .. }) => {
                (delimiter, heading.columns(layout)?, &heading.names[..])
            }
            _ => (first_delimiter(text, layout)?, (0..layout.width()).collect(), &[][..]),
        };
        let id = numbers.split_off(layout.width()).pop();
        let typed = (0..names.len() + MOST_WORDS).filter(|&at| names.get(at) != Some(&Name::Empty));
        let typed = typed.take(MOST_WORDS).collect();
        let is_lined_up = delimiter == '\t'
            && names.first() != Some(&Name::Empty)
            && names.iter().filter(|&&name| name != Name::Empty).count() == layout.width();
        Ok(Self { layout, delimiter, numbers, id, names, typed, is_lined_up })
    }

    /// Splits a row of numbers that was typed as judge text: with spaces for the delimiter, or
    /// lined up with extra tabs. A comma never splits such a row, because `2,5` may be a decimal.
    pub fn split_if_typed<'r>(&'r self, row: Row, record: &'r mut StringRecord) -> Cells<'r> {
        let may_be_typed =
            record.len() == 1 || self.is_lined_up && record.len() != self.names.len();
        if may_be_typed
            && !row.text.contains(',')
            && row.text.trim().contains([' ', '\t', ';', '\u{a0}'])
            && let words = words(row.text).take(MOST_WORDS).collect::<Vec<_>>()
            && words.len() < MOST_WORDS
            && words.iter().all(|word| Cell::is_integer(word.text))
            && !has_empty_cell(&words)
            && grouped_number(&words, false).is_none()
        {
            record.clear();
            record.extend(words.iter().map(|word| word.text));
            return Cells { record, columns: Some(&self.typed) };
        }
        Cells { record, columns: None }
    }

    /// What the row has for each number of a case.
    pub fn numbers<'r>(&self, row: Cells<'r>) -> Vec<Cell<'r>> {
        let cells = self.numbers.iter().map(|&column| match row.get(column) {
            None => Cell::Missing,
            Some(text) if let Ok(value) = text.parse::<u32>() => Cell::Integer(value.into()),
            Some(text) if text.trim().is_empty() => Cell::Empty,
            Some(text) => Cell::parse(text.trim().trim_matches('"')),
        });
        cells.collect()
    }

    /// Whether the row has no id or other cell. A spreadsheet's empty margin does not count.
    pub fn has_only_numbers(&self, row: Cells) -> bool {
        row.iter().all(|(column, cell)| {
            let is_unnamed = self.names.get(column).is_none_or(|&name| name == Name::Empty);
            self.numbers.contains(&column) || is_unnamed && cell.trim().is_empty()
        })
    }

    /// Refuses a row whose `numbers` may have been split or shifted by a thousands separator.
    pub fn check_shape(&self, row: Cells, numbers: &[Cell]) -> Result<(), Cause> {
        let columns = self.names.len().max(self.layout.width());
        if let Some((_, extra)) = row.iter().find(|it| it.0 >= columns && !it.1.trim().is_empty()) {
            return Err(Cause::ExtraCell { columns, cell: extra.into() });
        }
        if !self.layout.has_thousands() {
            return Ok(());
        }
        let numbers = self.numbers.iter().zip(numbers);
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

/// The delimiter of a table that has no heading.
fn first_delimiter(text: &str, layout: &Layout) -> Result<char, Fault> {
    let mut lines = Lines::new(text);
    let first = lines.find(|line| !is_blank(line)).unwrap_or_default();
    if !first.is_empty() && is_title(first, layout) {
        return Err(bad_heading(lines.number(), first, "none of the columns", layout));
    }
    // The first line may be a count, which shows no delimiter.
    let sample = [first, lines.find(|line| !is_blank(line)).unwrap_or_default()];
    let is_used = |&delimiter: &char| sample.iter().any(|line| line.contains(delimiter));
    Ok(DELIMITERS.into_iter().find(is_used).unwrap_or(','))
}
