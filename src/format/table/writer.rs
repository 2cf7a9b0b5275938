//! Writes a table as CSV, a piece at a time.

use std::io;

use crate::format::{
    text::spreadsheet_text,
    write::{PIECE_BYTES, Pieces, pieces},
};

/// The row that is being written.
pub struct RowWriter<'a>(csv::Writer<&'a mut Vec<u8>>);

impl RowWriter<'_> {
    pub fn number(&mut self, number: impl itoa::Integer) -> io::Result<()> {
        Ok(self.0.write_field(itoa::Buffer::new().format(number))?)
    }

    /// Writes text that stays text in a spreadsheet.
    pub fn text(&mut self, text: &str) -> io::Result<()> {
        Ok(self.0.write_field(spreadsheet_text(text).as_bytes())?)
    }
}

/// A table with this `heading`. `write` fills the row of each item.
pub fn table<T>(
    heading: &[&str],
    mut items: impl Iterator<Item = T> + Send + 'static,
    write: impl Fn(&mut RowWriter, T) -> io::Result<()> + Send + 'static,
) -> Pieces {
    pieces(heading.join(",") + "\n", items.size_hint().1, move |piece| {
        // The writer's own buffer is small, so that the piece's length is nearly up to date.
        let mut row = RowWriter(csv::WriterBuilder::new().buffer_capacity(128).from_writer(piece));
        while row.0.get_ref().len() < PIECE_BYTES {
            let Some(item) = items.next() else { break };
            write(&mut row, item)?;
            row.0.write_record(None::<&[u8]>)?;
        }
        let is_full = row.0.get_ref().len() >= PIECE_BYTES;
        row.0.flush().map(|()| is_full)
    })
}
