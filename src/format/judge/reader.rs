//! Reads judge text, one case a line.
//!
//! The text is never read as a stream of numbers. If line ends were lost on the way, two numbers
//! would run together, and the wrong case would be answered without any error.

use super::plain;
use crate::format::{
    cause::{Cause, FaultCode},
    cell::Cell,
    error::InputError,
    fault::{Fault, Place},
    frame::Frame,
    heading::{Heading, is_title},
    layout::Layout,
    sink::Sink,
    text::{Lines, quote},
    words::{MOST_WORDS, Word, grouped_number, has_empty_cell, is_blank, words},
};

/// `heading` has its names between spaces. Below it every line is a case, apart from a count line
/// and the heading again.
pub fn read_judge_text<S: Sink>(
    frame: &mut Frame,
    heading: Option<&Heading>,
    sink: &mut S,
) -> Result<(), InputError> {
    let (layout, mut lines) = (S::LAYOUT, Lines::new(frame.text));
    if let Some(heading @ Heading { row, .. }) = heading {
        heading.columns(layout)?;
        check_order(row.line, row.text, layout)?;
        lines = Lines::from_line(row.line, &frame.text[row.start..]);
        lines.next();
        frame.summary.ignored_lines += 1;
    }
    read_top(frame, &mut lines, heading.is_some())?;

    let (mut first_words, mut cells) = (Vec::new(), Vec::new());
    loop {
        while let Some((numbers, length)) = plain::read_line::<S>(lines.rest()) {
            lines.pass_line(length);
            frame.cases += 1;
            sink.push(Place::Line(lines.number()), numbers, None)?;
        }
        let Some(line) = lines.find(|line| !is_blank(line)) else { return Ok(()) };
        if heading.is_some_and(|heading| heading.is_repeated_by(line, [line])) {
            frame.summary.ignored_lines += 1;
            continue;
        }
        let mut all_words = words(line);
        first_words.clear();
        first_words.extend(all_words.by_ref().take(MOST_WORDS));
        cells.clear();
        cells.extend(first_words.iter().take(layout.width()).map(|word| Cell::parse(word.text)));

        let found = first_words.len() + all_words.count();
        let fault = check_shape(line, &first_words, found, layout).err().map(|cause| match cause {
            Cause::ValueCount { grouped: None, .. } if found > layout.width() => {
                frame.fault(cause, lines.number(), line)
            }
            _ => cause.at(Place::Line(lines.number())),
        });
        if fault.is_none() && frame.is_end_marker(&cells) {
            frame.end(lines.rest());
            return Ok(());
        }
        frame.push(lines.number(), &cells, Ok(None), fault, sink)?;
    }
}

/// Moves `lines` past the titles and the count line. Under a heading, the count may be left out.
fn read_top<'a>(
    frame: &mut Frame<'a>,
    lines: &mut Lines<'a>,
    has_heading: bool,
) -> Result<(), Fault> {
    let mut ahead = lines.clone();
    while let Some(line) = ahead.find(|line| !is_blank(line)) {
        if !has_heading && is_title(line, frame.layout) {
            check_order(ahead.number(), line, frame.layout)?;
            frame.heading = Some((ahead.number(), line));
            frame.summary.ignored_lines += 1;
            *lines = ahead.clone();
            continue;
        }
        if frame.may_have_count() {
            match read_count(frame, ahead.number(), line) {
                Ok(count) => (frame.count, *lines) = (Some((ahead.number(), count.into())), ahead),
                Err(_) if has_heading => {}
                Err(fault) => return Err(fault),
            }
        }
        break;
    }
    Ok(())
}

/// Judge text is read by position, so a line above it must not name the fields in another order.
fn check_order(number: usize, line: &str, layout: &Layout) -> Result<(), Fault> {
    if words(line).filter_map(|word| layout.column(word.text)).is_sorted() {
        return Ok(());
    }
    let (heading, order) = (quote(line), layout.names().join(" "));
    let detail = format!(
        "the heading {heading} lists the columns in another order; they must be {order}, \
         unless commas, semicolons, tabs or `|` separate them"
    );
    Err(Cause::bad_shape(detail).quoting(line).at(Place::Line(number)))
}

fn read_count<'l>(frame: &Frame, number: usize, line: &'l str) -> Result<&'l str, Fault> {
    let first: Vec<_> = words(line).take(MOST_WORDS).collect();
    let count = first.first().map_or("", |word| word.text);
    let grouped =
        grouped_number(&first, first.len() > 1).filter(|_| first.len() < frame.layout.width());
    let cause = |code, hint: &str| {
        let rule = "the input must start with a count line, which holds only the number of cases";
        Cause::new(code, format!("{rule}, but it has {}{hint}", quote(line))).quoting(line)
    };
    let cause = match (grouped, Cell::parse(count)) {
        (Some(grouped), _) => {
            cause(FaultCode::NotAnInteger, &format!("; {}", Cause::Grouped(grouped)))
        }
        _ if first.len() > 1 => {
            return Err(frame.fault(cause(FaultCode::BadShape, ""), number, line));
        }
        (_, Cell::Integer(..0)) => cause(FaultCode::OutOfRange, ""),
        (_, Cell::NotInteger(_)) => cause(FaultCode::NotAnInteger, ""),
        _ => return Ok(count),
    };
    Err(cause.at(Place::Line(number)))
}

/// Checks that a line of `found` words has one for each number of a case, and only one reading.
fn check_shape(
    line: &str,
    words: &[Word],
    found: usize,
    layout: &'static Layout,
) -> Result<(), Cause> {
    if has_empty_cell(words) {
        return Err(Cause::EmptyCell(line.into()));
    }
    let may_be_grouped = layout.has_thousands() && found >= layout.width();
    let grouped = may_be_grouped.then(|| grouped_number(words, found > layout.width())).flatten();
    if found != layout.width() {
        return Err(Cause::ValueCount { layout, line: line.into(), found, grouped });
    }
    grouped.map_or(Ok(()), |number| Err(Cause::Grouped(number)))
}
