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
                if integers(text) >= layout.width {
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
        best.filter(|heading| heading.named.iter().any(|&(_, field)| field < layout.width))
    }

    /// Whether the heading is just the fields in the judge's order, as in `m,n`.
    pub fn lists_only_the_fields(&self, layout: &Layout) -> bool {
        let fields = words(self.text).map(|word| layout.position(word.text));
        fields.eq((0..layout.width).map(Some))
            && self.named.first().is_some_and(|&(column, field)| column == 0 || field > 0)
            && self.columns > 1
            && !has_empty_cell(self.text)
    }

    /// Whether reading the rows by position could contradict the heading. It could not for
    /// `rows,n`, but it would for `id,m`.
    pub fn needs_reading_by_name(&self, layout: &Layout) -> bool {
        let is_displaced =
            |&(column, field): &(usize, usize)| column != field || field >= layout.width;
        self.columns > 1
            && (self.named.len() >= layout.width || self.named.iter().any(is_displaced))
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
