//! Picks the reader for an input, from what its sender declared and from how it starts.

use serde::de::DeserializeOwned;

use super::{
    error::InputError,
    frame::{Frame, Summary},
    json::{reader::read_json, walk::Sequence},
    judge::reader::read_judge_text,
    layout::Layout,
    sink::Sink,
    table::{heading::Heading, reader::read_table},
    text::Decoded,
    write::Format,
};

/// What the sender declared an input to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Declared {
    Json,
    JsonLines,
    Table,
    /// A judge's file, unless it starts like JSON.
    Text,
    /// JSON, JSON Lines or a table with a heading, whichever it is.
    Nothing,
}

/// Gives `sink` every case. Also returns the format that answers take unless another is asked for.
pub fn read_cases<Case: DeserializeOwned>(
    decoded: &Decoded,
    declared: Declared,
    layout: &'static Layout,
    sink: &mut impl Sink<Case>,
) -> Result<(Format, Summary), InputError> {
    InputError::unless_text(decoded)?;
    // Ctrl-Z ends a file that was typed or joined in a Windows console.
    let text = decoded.text.trim_end().strip_suffix('\x1a').unwrap_or(&decoded.text);
    let (sequence, format) = match (declared, text.trim_start().chars().next()) {
        (Declared::JsonLines, _) | (Declared::Text | Declared::Nothing, Some('{')) => {
            (Sequence::Lines, Format::JsonLines)
        }
        (Declared::Json, _) | (Declared::Text | Declared::Nothing, Some('[')) => {
            (Sequence::Array, Format::Json)
        }
        _ => match Heading::find(text, layout) {
            None if declared == Declared::Nothing => (Sequence::Array, Format::Json),
            heading => {
                let frame = Frame::new(text, layout, declared == Declared::Text);
                let format = if frame.is_judges_file { Format::Text } else { Format::Json };
                return Ok((format, read_lines(frame, heading, decoded.damaged, sink)?));
            }
        },
    };
    // JSON has no headings or notes, so every damaged byte is part of a name or a value.
    if let Some(line) = decoded.damaged_line() {
        return Err(InputError::undecodable(line));
    }
    read_json(text, sequence, layout, sink)?;
    Ok((format, Summary::default()))
}

/// A heading decides the reader. Only without one does the declared type decide.
fn read_lines<'a, Case: DeserializeOwned>(
    mut frame: Frame<'a>,
    heading: Option<Heading<'a>>,
    is_damaged: bool,
    sink: &mut impl Sink<Case>,
) -> Result<Summary, InputError> {
    let heading = heading.filter(|it| !frame.is_judges_file || !it.is_mere_title(frame.layout));
    if let Some(heading) = &heading {
        frame.pass_titles(&heading.row);
    }
    if heading.as_ref().map_or(!frame.is_judges_file, |heading| heading.delimiter.is_some()) {
        read_table(&mut frame, heading.as_ref(), is_damaged, sink)?;
    } else {
        read_judge_text(&mut frame, heading.as_ref(), sink)?;
    }
    Ok(frame.finish()?)
}
