//! What a problem's cases hold, and how its judge files are laid out.

use std::ops::RangeInclusive;

use serde::{
    Deserialize,
    de::{DeserializeOwned, value::MapDeserializer},
};
use serde_json::{Value, json};
use utoipa::{
    ToSchema,
    openapi::{RefOr, Schema},
};

use super::{
    cell::Cell,
    fault::{Fault, FaultCode, Faults, Place},
    sink::BadCase,
    text::quote,
    values::Id,
};

pub struct Layout {
    /// Every field of a case, the required ones first.
    pub fields: Vec<Field>,
    /// The number of required fields, which are the numbers on a line of judge text.
    pub width: usize,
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
    pub name: String,
    /// The values that the field may have, if it is a number.
    pub range: Option<RangeInclusive<i64>>,
    required: bool,
    /// What the field must be, such as "an integer from 1 to 8".
    rule: String,
}

impl Layout {
    /// Takes the fields, their order and their ranges from the schema that `Case` derives.
    pub fn of<Case: ToSchema>(framing: Framing) -> Self {
        let mut fields = Vec::new();
        if let RefOr::T(Schema::Object(case)) = schema::<Case>() {
            let field =
                |(name, schema)| Field::new(name, &json!(schema), case.required.contains(name));
            fields.extend(case.properties.iter().map(field));
        }
        fields.sort_by_key(|field| !field.required);
        let width = fields.iter().filter(|field| field.required).count();
        Self { fields, width, framing, labelled: false, other_notation: |_| None }
    }

    /// The names of the numbers in a case, in order.
    pub fn names(&self) -> Vec<&str> {
        self.fields.iter().take(self.width).map(|field| field.name.as_str()).collect()
    }

    /// Which of the fields `name` is, in either letter case.
    pub fn position(&self, name: &str) -> Option<usize> {
        self.fields.iter().position(|field| field.name.eq_ignore_ascii_case(name))
    }

    /// Whether a value can be large enough for someone to write it with a thousands separator.
    pub fn has_thousands(&self) -> bool {
        self.fields.iter().filter_map(|field| field.range.as_ref()).any(|range| *range.end() > 999)
    }

    /// Fills the case's struct from `cells`, which are in the order of the fields.
    /// `faults` are any that the reader has already found in this case.
    pub fn case<Case: DeserializeOwned>(
        &self,
        place: Place,
        cells: &[Cell],
        mut faults: Option<Faults>,
    ) -> Result<Case, BadCase> {
        let given = self.fields.iter().zip(cells.iter().copied());
        let given = given
            .filter(|(field, cell)| field.required || !matches!(cell, Cell::Missing | Cell::Empty));
        for (field, cell) in given.clone().filter(|(field, cell)| field.is_bad_number(*cell)) {
            Faults::add(&mut faults, || field.fault(place, cell));
        }
        let case = faults.map_or_else(|| fill(place, given), Err);
        case.map_err(|faults| BadCase { id: self.id(cells), faults })
    }

    /// The id among the cells of a bad case.
    pub fn id(&self, cells: &[Cell]) -> Option<Id> {
        Id::deserialize(*cells.get(self.position(Id::FIELD)?)?).ok()
    }
}

/// Runs the derived `Deserialize`. If that fails, the field that it read last is the one at fault.
fn fill<'a, Case: DeserializeOwned>(
    place: Place,
    given: impl Iterator<Item = (&'a Field, Cell<'a>)>,
) -> Result<Case, Faults> {
    let mut last = None;
    let members = given.inspect(|&given| last = Some(given));
    let members = members.map(|(field, cell)| (field.name.as_str(), cell));
    Case::deserialize(MapDeserializer::new(members)).map_err(|error| match last {
        Some((field, cell)) => field.fault(place, cell).into(),
        None => Fault::bad_shape(error.to_string()).at(place).into(),
    })
}

impl Field {
    fn new(name: &String, schema: &Value, required: bool) -> Self {
        let range = schema["minimum"].as_i64().zip(schema["maximum"].as_i64());
        let rule = match (range, schema["maxLength"].as_u64()) {
            (Some((min, max)), _) => format!("an integer from {min} to {max}"),
            (_, Some(length)) => format!("a string of up to {length} characters"),
            _ => format!("of the type {}", schema["type"]),
        };
        Self { name: name.to_owned(), range: range.map(|(min, max)| min..=max), required, rule }
    }

    fn is_bad_number(&self, cell: Cell) -> bool {
        let fits = |range: &RangeInclusive<_>| matches!(cell, Cell::Integer(value) if range.contains(&value));
        self.range.as_ref().is_some_and(|range| !fits(range))
    }

    fn fault(&self, place: Place, cell: Cell) -> Fault {
        let (code, found) = match cell {
            Cell::Integer(value) => (FaultCode::OutOfRange, value.to_string()),
            Cell::Huge(text) => (FaultCode::OutOfRange, quote(text)),
            Cell::NotInteger(text) => (FaultCode::NotAnInteger, quote(text)),
            Cell::Text(text) | Cell::Json(text) => (FaultCode::BadShape, quote(text)),
            Cell::Empty => (FaultCode::BadShape, "empty".to_owned()),
            Cell::Missing => (FaultCode::BadShape, "missing".to_owned()),
        };
        let detail = [&self.name, " is ", &found, ", but must be ", &self.rule].concat();
        Fault::new(code, detail).at(place).in_field(&self.name)
    }
}

/// The schema of a case. Utoipa wraps a documented field in an `allOf` of its type and its
/// description. This merges the two, because client generators handle a plain field better.
pub fn schema<Case: ToSchema>() -> RefOr<Schema> {
    let mut schema = Case::schema();
    if let RefOr::T(Schema::Object(case)) = &mut schema {
        for field in case.properties.values_mut() {
            if let RefOr::T(Schema::AllOf(parts)) = field
                && let [RefOr::T(Schema::Object(merged)), RefOr::T(Schema::Object(docs))] =
                    &mut parts.items[..]
            {
                merged.description = docs.description.take();
                *field = Schema::Object(merged.clone()).into();
            }
        }
    }
    schema
}
