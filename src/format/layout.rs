//! What a problem's cases hold, and how its judge files are laid out.

use std::ops::RangeInclusive;

use serde::{
    Deserialize,
    de::{DeserializeOwned, value::MapDeserializer},
};

use super::{
    cell::Cell,
    fault::{Fault, FaultCode, Faults, Place},
    sink::BadCase,
    text::quote,
    values::Id,
};

pub struct Layout {
    /// The numbers of a case, in the judge's order. A case may also have an [`Id`].
    pub fields: &'static [Field],
    pub framing: Framing,
    /// Whether each answer follows a `Case k: ` label.
    pub labelled: bool,
    /// Recognises a line that writes a case in another notation, and says what to write instead.
    pub other_notation: fn(&str) -> Option<&'static str>,
}

/// How a judge's input says where its cases end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Framing {
    /// The first line is the number of cases.
    Counted,
    /// A line of zeros follows the last case.
    EndMarker,
}

pub struct Field {
    pub name: &'static str,
    pub range: RangeInclusive<i64>,
}

impl Layout {
    /// How many numbers a case has.
    pub fn width(&self) -> usize {
        self.fields.len()
    }

    /// The names of those numbers, in order.
    pub fn names(&self) -> Vec<&'static str> {
        self.fields.iter().map(|field| field.name).collect()
    }

    /// The name of each cell of a case: the numbers, and then the id.
    pub fn cell_names(&self) -> impl Iterator<Item = &'static str> {
        self.fields.iter().map(|field| field.name).chain([Id::FIELD])
    }

    /// Which cell of a case `name` is, in either letter case.
    pub fn position(&self, name: &str) -> Option<usize> {
        self.cell_names().position(|own| own.eq_ignore_ascii_case(name))
    }

    /// Whether a value can be large enough for someone to write it with a thousands separator.
    pub fn has_thousands(&self) -> bool {
        self.fields.iter().any(|field| *field.range.end() > 999)
    }

    /// Fills the case's struct from `cells`, which are its numbers and then perhaps its id.
    /// `faults` are any that the reader has already found in this case.
    pub fn case<Case: DeserializeOwned>(
        &self,
        place: Place,
        cells: &[Cell],
        mut faults: Option<Faults>,
    ) -> Result<Case, BadCase> {
        for (field, &cell) in self.fields.iter().zip(cells) {
            if !matches!(cell, Cell::Integer(value) if field.range.contains(&value)) {
                let (min, max) = (field.range.start(), field.range.end());
                let rule = || format!("an integer from {min} to {max}");
                Faults::add(&mut faults, || fault(field.name, cell, &rule(), place));
            }
        }
        if let Some(faults) = faults {
            return Err(BadCase { id: self.id(cells), faults });
        }
        let members = self.cell_names().zip(cells.iter().copied());
        let members = members.filter(|(_, cell)| !matches!(cell, Cell::Missing | Cell::Empty));
        // The numbers are in range, so only the id can fail here.
        Case::deserialize(MapDeserializer::new(members)).map_err(|_| {
            let id = cells.get(self.width()).copied().unwrap_or(Cell::Missing);
            let rule = format!("a string of up to {} characters", Id::MAX_CHARS);
            fault(Id::FIELD, id, &rule, place).into()
        })
    }

    /// The id among the cells of a bad case.
    pub fn id(&self, cells: &[Cell]) -> Option<Id> {
        Id::deserialize(*cells.get(self.width())?).ok()
    }
}

impl Field {
    pub const fn new(name: &'static str, range: RangeInclusive<i64>) -> Self {
        Self { name, range }
    }
}

fn fault(name: &str, cell: Cell, rule: &str, place: Place) -> Fault {
    let (code, found) = match cell {
        Cell::Integer(value) => (FaultCode::OutOfRange, value.to_string()),
        Cell::Huge(text) => (FaultCode::OutOfRange, quote(text)),
        Cell::NotInteger(text) => (FaultCode::NotAnInteger, quote(text)),
        Cell::Text(text) | Cell::Json(text) => (FaultCode::BadShape, quote(text)),
        Cell::Empty => (FaultCode::BadShape, "empty".to_owned()),
        Cell::Missing => (FaultCode::BadShape, "missing".to_owned()),
    };
    Fault::new(code, format!("{name} is {found}, but must be {rule}")).at(place).in_field(name)
}
