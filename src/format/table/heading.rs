//! Finds the line that names a table's columns.

use super::rows::Rows;
use crate::format::{
    judge::words::{has_empty_cell, integers, is_blank, words},
    layout::Layout,
    text::Lines,
};

/// The most non-blank lines that are searched for a heading.
const SEARCHED_LINES: usize = 50;

pub struct Heading<'a> {
    pub line: usize,
    pub text: &'a str,
    /// The input from the heading on.
    pub table: &'a str,
    /// The number of non-blank lines above the heading.
    pub titles: usize,
    pub delimiter: u8,
    /// The columns that are named after a field, each with the position of that field.
    named: Vec<(usize, usize)>,
    columns: usize,
}

impl<'a> Heading<'a> {
    /// The line above the first case that names the most fields. A title may name one by chance.
    pub fn find(text: &'a str, layout: &Layout) -> Option<Self> {
        let (mut lines, mut best) = (Lines::new(text), None::<Self>);
        for titles in 0..SEARCHED_LINES {
            let mut with_rest = std::iter::from_fn(|| Some((lines.rest(), lines.next()?)));
            let Some((table, text)) = with_rest.find(|(_, line)| !is_blank(line)) else { break };
            if !words(text).any(|word| layout.position(word.text).is_some()) {
                if integers(text) >= layout.width() {
                    break;
                }
                continue;
            }
            let readings = Rows::splits(text).map(|(delimiter, cells)| {
                let named = columns(cells.iter(), layout).collect();
                Self {
                    line: lines.number(),
                    text,
                    table,
                    titles,
                    delimiter,
                    named,
                    columns: cells.len(),
                }
            });
            best = best.into_iter().chain(readings).max_by_key(|heading| heading.named.len());
        }
        best.filter(|heading| heading.named.iter().any(|&(_, field)| field < layout.width()))
    }

    /// Whether the heading is just the fields in the judge's order, as in `m,n`.
    pub fn lists_only_the_fields(&self, layout: &Layout) -> bool {
        let fields = words(self.text).map(|word| layout.position(word.text));
        fields.eq((0..layout.width()).map(Some))
            && self.named.first().is_some_and(|&(column, field)| column == 0 || field > 0)
            && self.columns > 1
            && !has_empty_cell(self.text)
    }

    /// Whether plain text must be read by name. It need not be if its rows use other separators, or
    /// if the heading fits a reading by position, as `rows,n` does and `id,m` does not.
    pub fn needs_reading_by_name(&self, layout: &Layout) -> bool {
        let mut rows = Lines::new(self.table).skip(1).filter(|line| words(line).nth(1).is_some());
        let is_delimited = rows.next().is_none_or(|row| row.as_bytes().contains(&self.delimiter));
        let fields = words(self.text).map(|word| layout.position(word.text));
        let fits_by_position = self.named.len() < layout.width()
            && words(self.text).count() == layout.width()
            && fields.enumerate().all(|(at, field)| field.is_none_or(|field| field == at));
        self.columns > 1 && is_delimited && !fits_by_position
    }
}

/// The columns of a heading that are named after a field, each with the position of that field.
pub fn columns<'c>(
    cells: impl Iterator<Item = &'c str>,
    layout: &Layout,
) -> impl Iterator<Item = (usize, usize)> {
    let field = |cell: &str| layout.position(cell.trim().trim_matches('"'));
    cells.enumerate().filter_map(move |(column, cell)| Some((column, field(cell)?)))
}
