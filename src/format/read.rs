//! Picks the reader for an input, from what its sender declared and from how it starts.

use serde::de::DeserializeOwned;

use super::{
    error::InputError,
    frame::{Summary, Zeros},
    json::{self, walk::Sequence},
    judge,
    layout::Layout,
    sink::Sink,
    table::{self, heading::Heading},
    text::Decoded,
    write::Format,
};

/// What the sender declared an input to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Declared {
    Json,
    JsonLines,
    Table,
    /// Judge text, unless it starts like JSON or has a table's heading.
    Text,
    /// JSON, or JSON Lines if it starts with an object.
    Nothing,
}

/// Gives `sink` every case. Also returns the format that answers take unless another is asked for.
pub fn read_cases<Case: DeserializeOwned>(
    decoded: &Decoded,
    declared: Declared,
    layout: &Layout,
    sink: &mut impl Sink<Case>,
) -> Result<(Format, Summary), InputError> {
    let text = &*decoded.text;
    let (sequence, format) = match (declared, text.trim_start().chars().next()) {
        (Declared::JsonLines, _) | (Declared::Text | Declared::Nothing, Some('{')) => {
            (Sequence::Lines, Format::JsonLines)
        }
        (Declared::Json | Declared::Nothing, _) | (Declared::Text, Some('[')) => {
            (Sequence::Array, Format::Json)
        }
        (Declared::Text, _) => return Ok((Format::Text, read_text(decoded, layout, sink)?)),
        (Declared::Table, _) => {
            let heading = Heading::find(text, layout);
            let summary =
                table::reader::read_table(decoded, layout, heading.as_ref(), Zeros::Case, sink)?;
            return Ok((Format::Json, summary));
        }
    };
    // JSON has no headings or notes, so every damaged byte is part of a name or a value.
    if let Some(line) = decoded.damaged_line() {
        return Err(InputError::undecodable(line));
    }
    json::reader::read_json(text, sequence, layout, sink)?;
    Ok((format, Summary::default()))
}

fn read_text<Case: DeserializeOwned>(
    decoded: &Decoded,
    layout: &Layout,
    sink: &mut impl Sink<Case>,
) -> Result<Summary, InputError> {
    match Heading::find(&decoded.text, layout) {
        // The judge's reader suits these rows, and also accepts spaces between the numbers.
        Some(heading) if heading.lists_only_the_fields(layout) => {
            judge::reader::read_judge_text(&decoded.text, layout, Some(heading.line), sink)
        }
        Some(heading) if heading.needs_reading_by_name(layout) => {
            table::reader::read_table(decoded, layout, Some(&heading), Zeros::Ambiguous, sink)
        }
        _ => judge::reader::read_judge_text(&decoded.text, layout, None, sink),
    }
}
