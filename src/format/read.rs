//! Picks the reader for an input, from what its sender declared and from how it starts.

use super::{
    error::InputError,
    fault::Clue,
    frame::{Frame, Summary},
    heading::{Heading, refuse_unnamed},
    json::{
        instead::{is_encoded_twice, refuse_preamble},
        reader::read_json,
        walk::Sequence,
    },
    judge::reader::read_judge_text,
    sink::Sink,
    table::{kept::KeptTable, reader::read_table},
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
pub fn read_cases<S: Sink>(
    input: &Decoded,
    declared: Declared,
    sink: &mut S,
) -> Result<(Format, Summary), InputError> {
    let text = text_of(input)?;
    let sequence = match json_sequence(text, declared) {
        Some(sequence) => sequence,
        None => match Heading::find(text, S::LAYOUT) {
            None if declared == Declared::Nothing => Sequence::Array,
            heading => {
                let frame = Frame::new(text, S::LAYOUT, declared == Declared::Text);
                let format = if frame.is_judges_file { Format::Text } else { Format::Json };
                return Ok((format, read_lines(frame, heading, input.damaged, sink)?));
            }
        },
    };
    // JSON has no headings or notes, so every damaged byte is part of a name or a value.
    if let Some(line) = input.damaged_line() {
        return Err(InputError::undecodable(line));
    }
    read_json(text, sequence, sink)?;
    let format = if sequence == Sequence::Array { Format::Json } else { Format::JsonLines };
    Ok((format, Summary::default()))
}

/// Gives `sink` every case of a table with a heading, and keeps the table for the `added` columns.
/// No row is an end marker here, because that row would be missing from the table.
pub fn read_and_keep<S: Sink>(
    input: &Decoded,
    declared: Declared,
    added: &[&str],
    sink: &mut S,
) -> Result<(KeptTable, Summary), InputError> {
    let text = text_of(input)?;
    let is_json = json_sequence(text, declared).is_some();
    let heading = if is_json { None } else { Heading::find(text, S::LAYOUT) };
    let Some(ref heading @ Heading { delimiter: Some(delimiter), .. }) = heading else {
        let cause = format!(
            "only a table can keep its columns, but this {}; it needs a heading with the columns \
             {}, between commas, semicolons, tabs or `|`",
            if is_json { "is read as JSON" } else { "input has no such heading" },
            S::LAYOUT.names().join(", ")
        );
        return Err(InputError::Malformed {
            line: 1,
            cause,
            quoted: None,
            clue: Some(Clue::NoHeading),
        });
    };
    let mut kept = KeptTable::new(input, heading, delimiter, added)?;
    let mut frame = Frame::new(text, S::LAYOUT, false);
    frame.pass_titles(&heading.row);
    read_table(&mut frame, Some(heading), input.damaged, Some(&mut kept), sink)?;
    Ok((kept, frame.finish()?))
}

fn text_of<'a>(input: &'a Decoded) -> Result<&'a str, InputError> {
    InputError::unless_text(input)?;
    // Ctrl-Z ends a file that was typed or joined in a Windows console.
    Ok(input.text.trim_end().strip_suffix('\x1a').unwrap_or(&input.text))
}

/// How the cases follow one another, if the text is to be read as JSON.
fn json_sequence(text: &str, declared: Declared) -> Option<Sequence> {
    match (declared, text.trim_start().chars().next()) {
        (Declared::Table, _) => None,
        (Declared::Json, _) => Some(Sequence::Array),
        (Declared::JsonLines, _) | (_, Some('{')) => Some(Sequence::Lines),
        (_, first) => (first == Some('[') || is_encoded_twice(text)).then_some(Sequence::Array),
    }
}

/// A heading decides the reader. Only without one does the declared type decide.
fn read_lines<'a, S: Sink>(
    mut frame: Frame<'a>,
    heading: Option<Heading<'a>>,
    is_damaged: bool,
    sink: &mut S,
) -> Result<Summary, InputError> {
    if heading.as_ref().is_none_or(|heading| !heading.is_complete(S::LAYOUT)) {
        refuse_preamble(frame.text, S::LAYOUT)?;
    }
    let heading = heading.filter(|it| !frame.is_judges_file || !it.is_mere_title(S::LAYOUT));
    match &heading {
        Some(heading) => frame.pass_titles(&heading.row),
        None => refuse_unnamed(frame.text, S::LAYOUT)?,
    }
    if heading.as_ref().map_or(!frame.is_judges_file, |heading| heading.delimiter.is_some()) {
        read_table(&mut frame, heading.as_ref(), is_damaged, None, sink)?;
    } else {
        read_judge_text(&mut frame, heading.as_ref(), sink)?;
    }
    Ok(frame.finish()?)
}
