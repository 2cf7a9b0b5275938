//! Why a case is refused. A cause is small data, and is put into words only when it is written.
//!
//! A batch can have 100,000 bad cases, and each message can be a hundred times longer than its line.

use std::fmt::{self, Display};

use serde::Serialize;
use utoipa::ToSchema;

use super::{
    cell::Cell,
    layout::{Field, Layout},
    text::{Excerpt, counted},
    values::Id,
};
use crate::solver::OutOfRange;

/// The kind of the fault.
#[derive(Clone, Copy, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum FaultCode {
    OutOfRange,
    Unreachable,
    NotAnInteger,
    BadShape,
    CountMismatch,
}

pub const ENCODED_TWICE: &str =
    "is a string that holds JSON, so it was encoded twice; send the JSON itself";

pub enum Cause {
    Number(&'static Field, Found),
    Id(Excerpt),
    NotAnObject(&'static Layout, Excerpt),
    UnknownField(&'static Layout, Excerpt),
    RepeatedField(&'static Layout, &'static str),
    /// A line of judge text has too many or too few values. Two of them may be one `grouped` number.
    ValueCount {
        layout: &'static Layout,
        line: Excerpt,
        found: usize,
        grouped: Option<Excerpt>,
    },
    EmptyCell(Excerpt),
    /// This may be one number with a thousands separator.
    Grouped(Excerpt),
    ExtraCell {
        columns: usize,
        cell: Excerpt,
    },
    /// A row names the fields, but is not the heading. It `is_moved` if it has them in other columns.
    SecondHeading {
        row: Excerpt,
        is_moved: bool,
    },
    /// The row is below the second heading on this line, which moved the fields.
    UnderSecondHeading(usize),
    /// A rule of one problem, or something that an input can have wrong only once.
    Other {
        code: FaultCode,
        field: Option<Excerpt>,
        /// The part of the input that `detail` quotes.
        quoted: Option<Excerpt>,
        detail: Box<dyn Display + Send + Sync>,
    },
}

/// What stood in the place of a number.
pub enum Found {
    Integer(i64),
    Huge(Excerpt),
    NotInteger(Excerpt),
    Empty,
    Missing,
}

impl From<Cell<'_>> for Found {
    fn from(cell: Cell) -> Self {
        match cell {
            Cell::Integer(value) => Self::Integer(value),
            Cell::Huge(text) => Self::Huge(text.into()),
            Cell::NotInteger(text) => Self::NotInteger(text.into()),
            Cell::Empty => Self::Empty,
            Cell::Missing => Self::Missing,
        }
    }
}

impl From<OutOfRange> for Cause {
    #[cold]
    fn from(error: OutOfRange) -> Self {
        Self::new(FaultCode::OutOfRange, error)
    }
}

impl Cause {
    pub fn new(code: FaultCode, detail: impl Display + Send + Sync + 'static) -> Self {
        Self::Other { code, field: None, quoted: None, detail: Box::new(detail) }
    }

    pub fn bad_shape(detail: impl Display + Send + Sync + 'static) -> Self {
        Self::new(FaultCode::BadShape, detail)
    }

    /// Records that the detail which was given to [`Cause::new`] quotes this `text`.
    pub fn quoting(mut self, text: &str) -> Self {
        if let Self::Other { quoted, .. } = &mut self {
            *quoted = Some(text.into());
        }
        self
    }

    pub fn code(&self) -> FaultCode {
        match self {
            Self::Number(_, Found::Integer(_) | Found::Huge(_)) => FaultCode::OutOfRange,
            Self::Number(_, Found::NotInteger(_)) | Self::Grouped(_) => FaultCode::NotAnInteger,
            Self::Other { code, .. } => *code,
            _ => FaultCode::BadShape,
        }
    }

    /// The name of the field that is at fault, if only one is.
    pub fn field(&self) -> Option<&str> {
        match self {
            Self::Number(field, _) => Some(field.name),
            Self::Id(_) => Some(Id::FIELD),
            Self::RepeatedField(_, name) => Some(name),
            Self::UnknownField(_, name) | Self::Other { field: Some(name), .. } => name.whole(),
            _ => None,
        }
    }

    /// The part of the input that the message quotes.
    pub fn quoted(&self) -> Option<&Excerpt> {
        match self {
            Self::Number(_, Found::Huge(text) | Found::NotInteger(text))
            | Self::Id(text)
            | Self::NotAnObject(_, text)
            | Self::UnknownField(_, text)
            | Self::ValueCount { line: text, .. }
            | Self::EmptyCell(text)
            | Self::Grouped(text)
            | Self::SecondHeading { row: text, .. }
            | Self::ExtraCell { cell: text, .. } => Some(text),
            Self::Other { quoted, .. } => quoted.as_ref(),
            Self::Number(..) | Self::RepeatedField(..) | Self::UnderSecondHeading(_) => None,
        }
    }

    /// The memory that the cause takes outside itself.
    pub fn bytes_held(&self) -> usize {
        let more = match self {
            Self::ValueCount { grouped: Some(number), .. } => number.bytes_held(),
            Self::Other { detail, .. } => size_of_val(&**detail),
            _ => 0,
        };
        self.quoted().map_or(0, Excerpt::bytes_held) + more
    }
}

impl Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const GROUPED: &str = "may be one number with a thousands separator; write plain digits with no leading zeros";
        let object = |layout: &Layout| {
            format!("a case is an object with the fields {}", layout.names().join(", "))
        };
        match self {
            Self::Number(Field { name, range }, found) => {
                let (min, max) = (range.start(), range.end());
                write!(f, "{name} is {found}, but must be an integer from {min} to {max}")
            }
            Self::Id(id) => {
                write!(f, "id is {id}, but must be a string of up to {} characters", Id::MAX_CHARS)
            }
            Self::NotAnObject(_, json) if json.start().starts_with(r#""{\""#) => {
                write!(f, "{json} {ENCODED_TWICE}")
            }
            Self::NotAnObject(layout, json) => {
                write!(f, "{json} is not an object; {}", object(layout))
            }
            Self::UnknownField(layout, name) => {
                write!(f, "{name} is an unknown field; {}", object(layout))
            }
            Self::RepeatedField(layout, name) => {
                write!(f, "{name} is repeated; {}", object(layout))
            }
            Self::ValueCount { layout, line, found, grouped } => {
                let (wanted, names) = (layout.width(), layout.names().join(" "));
                write!(
                    f,
                    "a case is {wanted} numbers on one line ({names}), but {line} has {}",
                    counted(*found, "value")
                )?;
                match (grouped, (layout.other_notation)(line.start())) {
                    (Some(number), _) => write!(f, "; {number} {GROUPED}"),
                    (_, Some(hint)) if *found < wanted => write!(f, "; {hint}"),
                    _ => Ok(()),
                }
            }
            Self::EmptyCell(line) => write!(f, "{line} has an empty cell between two values"),
            Self::Grouped(number) => write!(f, "{number} {GROUPED}"),
            Self::ExtraCell { columns, cell } => {
                write!(
                    f,
                    "the table has {}, but this row goes on with {cell}",
                    counted(*columns, "column")
                )
            }
            Self::SecondHeading { row, is_moved } => {
                let how = if *is_moved { "its columns in another order" } else { "other columns" };
                write!(f, "{row} is a second heading, with {how}; send each table on its own")
            }
            Self::UnderSecondHeading(line) => {
                write!(f, "the heading on line {line} puts this row's columns in another order")
            }
            Self::Other { detail, .. } => detail.fmt(f),
        }
    }
}

impl Display for Found {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Integer(value) => value.fmt(f),
            Self::Huge(text) | Self::NotInteger(text) => text.fmt(f),
            Self::Empty => f.write_str("empty"),
            Self::Missing => f.write_str("missing"),
        }
    }
}
