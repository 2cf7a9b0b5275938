//! Reads a table row by row, and tells its cases from the rows that are none.

use csv::StringRecord;

use super::{columns::Columns, kept::KeptTable};
use crate::format::{
    cause::Cause,
    cell::{Cell, is_digits},
    error::InputError,
    fault::{Clue, Fault, Place},
    frame::Frame,
    heading::{Heading, could_be_case},
    layout::Layout,
    rows::{DELIMITERS, Row, Rows},
    sink::Sink,
    text::Lines,
    values::Id,
};

/// Gives `sink` one case, good or bad, for every row that is neither empty nor the heading again.
/// `kept` is given the same rows, and needs a `frame` that has no end marker.
pub fn read_table<S: Sink>(
    frame: &mut Frame,
    heading: Option<&Heading>,
    is_damaged: bool,
    mut kept: Option<&mut KeptTable>,
    sink: &mut S,
) -> Result<(), InputError> {
    let columns = Columns::new(frame.text, heading, S::LAYOUT)?;
    let mut rows = Rows::new(frame.text, heading.map(|heading| heading.row), columns.delimiter);
    let mut is_markdown =
        columns.delimiter == '|' && heading.is_some_and(|heading| heading.row.text.contains(" |"));
    // `moved` is the line of a second heading, while the rows are in its order.
    let (mut is_top, mut moved) = (true, None);
    while let Some(row) = rows.advance()? {
        // A table that was copied from Markdown may end in a fence.
        if matches!(rows.cells.as_slice().trim(), "" | "```") {
            continue;
        }
        if heading.is_some_and(|heading| heading.is_repeated_by(row.text, &rows.cells)) {
            frame.summary.ignored_lines += 1;
            (is_top, moved) = (true, None);
            continue;
        }
        if std::mem::take(&mut is_top) {
            let is_rule = columns.delimiter == '|' && is_markdown_rule(row.text);
            is_markdown |= is_rule;
            if is_rule || pass_count(row, &rows.cells, &columns, frame) {
                continue;
            }
        }
        if let Some(kept) = &mut kept {
            kept.push(row.line, &rows.cells)?;
        }
        let cells = columns.split_if_typed(row, &mut rows.cells);
        let numbers = columns.numbers(cells);
        let id = columns.id.and_then(|column| cells.get(column));
        let id = id.map(|id| if is_markdown { id.trim() } else { id }).filter(|id| !id.is_empty());
        if is_damaged && id.is_some_and(|id| id.contains(char::REPLACEMENT_CHARACTER)) {
            return Err(InputError::undecodable(row.line));
        }
        if frame.is_end_marker(&numbers) && columns.has_only_numbers(cells) {
            refuse_later_cases(row.line, rows.rest(), S::LAYOUT)?;
            frame.end(rows.rest());
            break;
        }
        let mut cause = moved.map(Cause::UnderSecondHeading);
        if !numbers.iter().all(|number| matches!(number, Cell::Integer(_)))
            && let Some(is_moved) = heading.and_then(|it| it.is_moved_by(cells.iter(), S::LAYOUT))
        {
            moved = is_moved.then_some(row.line);
            cause = Some(Cause::SecondHeading { row: row.text.into(), is_moved });
        }
        let cause = cause.or_else(|| columns.check_shape(cells, &numbers).err());
        let id = id.map(|id| Id::text(id).ok_or_else(|| Cause::Id(id.into()))).transpose();
        frame.push(row.line, &numbers, id, cause.map(|it| it.at(Place::Line(row.line))), sink)?;
    }
    Ok(())
}

fn is_markdown_rule(row: &str) -> bool {
    row.contains("---") && row.chars().all(|c| "|-: ".contains(c))
}

/// Takes the row as the judge's count line, if it is a lone number above the first case.
fn pass_count(row: Row, cells: &StringRecord, columns: &Columns, frame: &mut Frame) -> bool {
    // A spreadsheet pads a judge's count line with empty cells. Anywhere else, that is a bad case.
    let may_be_padded = frame.is_judges_file && columns.id != Some(0);
    let is_alone = cells.len() == 1 || may_be_padded && cells.get(0) == Some(cells.as_slice());
    let count = cells.as_slice().trim();
    let is_count = frame.may_have_count() && is_alone && is_digits(count);
    if is_count {
        frame.count = Some((row.line, count.to_owned()));
    }
    is_count
}

/// In a table that came as plain text, a row of zeros may have been meant as a case. So unlike
/// the end marker of judge text, it must not hide the cases in the `rest`.
fn refuse_later_cases(marker: usize, rest: &str, layout: &Layout) -> Result<(), Fault> {
    let mut lines = Lines::from_line(marker, rest);
    let is_case = |line: &str| {
        line.len() > layout.width()
            && line.contains(|c: char| c.is_alphanumeric() && c != '0')
            && could_be_case(line, line.split(DELIMITERS), layout)
    };
    if !lines.any(is_case) {
        return Ok(());
    }
    let detail = format!(
        "this row of zeros is the judge's end marker, but another case follows on line {}; \
         remove the row of zeros or the rows after it",
        lines.number()
    );
    Err(Fault {
        clue: Some(Clue::ZerosInsideTable),
        ..Cause::bad_shape(detail).at(Place::Line(marker))
    })
}
