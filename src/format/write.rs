//! Writes answers and generated cases a piece at a time, so that no whole output is ever in memory.

use std::io;

use serde::{Serialize, Serializer};

use super::{
    digits,
    layout::{Framing, Layout},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Json,
    JsonLines,
    /// The judge's own text.
    Text,
}

/// Every piece but the last has at least this many bytes.
pub const PIECE_BYTES: usize = 32 << 10;

/// An output. Each piece is written only when it is asked for.
pub type Pieces = Box<dyn Iterator<Item = io::Result<Vec<u8>>> + Send>;

/// A JSON array, or one value a line if `format` is [`Format::JsonLines`].
pub fn json<T: Serialize>(
    format: Format,
    values: impl Iterator<Item = T> + Send + 'static,
) -> Pieces {
    let is_array = format != Format::JsonLines;
    let (start, end) = if is_array { ("[", "]") } else { ("", "") };
    pieces(start.into(), values, end.into(), move |out, number, value| {
        if is_array && number > 1 {
            out.push(b',');
        }
        serde_json::to_writer(&mut *out, &value)?;
        if !is_array {
            out.push(b'\n');
        }
        Ok(())
    })
}

/// The judge's output for these answers.
pub fn judge_output(
    layout: &Layout,
    answers: impl Iterator<Item = i64> + Send + 'static,
) -> Pieces {
    let labelled = layout.labelled;
    pieces(String::new(), answers, String::new(), move |out, number, answer| {
        if labelled {
            out.extend_from_slice(b"Case ");
            digits::push(out, number as u64);
            out.extend_from_slice(b": ");
        }
        if answer < 0 {
            out.push(b'-');
        }
        digits::push(out, answer.unsigned_abs());
        out.push(b'\n');
        Ok(())
    })
}

/// An input that holds these `count` cases.
pub fn input<Numbers: AsRef<[i64]> + 'static>(
    layout: &'static Layout,
    format: Format,
    count: usize,
    cases: impl Iterator<Item = Numbers> + Send + 'static,
) -> Pieces {
    struct Named<Numbers>(&'static Layout, Numbers);
    impl<Numbers: AsRef<[i64]>> Serialize for Named<Numbers> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer
                .collect_map(self.0.fields.iter().map(|field| field.name).zip(self.1.as_ref()))
        }
    }

    if format != Format::Text {
        return json(format, cases.map(move |numbers| Named(layout, numbers)));
    }
    let (start, end) = match layout.framing {
        Framing::Counted => (format!("{count}\n"), String::new()),
        Framing::EndMarker => (String::new(), case_line(&vec![0; layout.width()]) + "\n"),
    };
    pieces(start, cases, end, |out, _, numbers| {
        out.extend_from_slice(case_line(numbers.as_ref()).as_bytes());
        out.push(b'\n');
        Ok(())
    })
}

/// A case as judge text, without the line end.
pub fn case_line(numbers: &[i64]) -> String {
    numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(" ")
}

/// Joins the pieces of an output that is needed whole.
pub fn to_string(pieces: Pieces) -> String {
    pieces.flatten().map(|piece| String::from_utf8_lossy(&piece).into_owned()).collect()
}

/// `write` appends one item, and is given that item's number, counted from 1.
fn pieces<T>(
    start: String,
    mut items: impl Iterator<Item = T> + Send + 'static,
    end: String,
    write: impl Fn(&mut Vec<u8>, usize, T) -> io::Result<()> + Send + 'static,
) -> Pieces {
    /// Nearly every item is shorter than this, so a piece seldom has to grow.
    const ITEM_BYTES: usize = 256;
    let (mut start, mut end, mut number) = (start, Some(end), 0);
    Box::new(std::iter::from_fn(move || {
        end.as_ref()?;
        let most = items.size_hint().1.map_or(usize::MAX, |items| items.saturating_mul(ITEM_BYTES));
        let mut piece = Vec::with_capacity(most.min(PIECE_BYTES) + ITEM_BYTES);
        piece.extend_from_slice(std::mem::take(&mut start).as_bytes());
        while piece.len() < PIECE_BYTES {
            let Some(item) = items.next() else {
                piece.extend_from_slice(end.take()?.as_bytes());
                break;
            };
            number += 1;
            if let Err(error) = write(&mut piece, number, item) {
                return Some(Err(error));
            }
        }
        Some(Ok(piece))
    }))
}
