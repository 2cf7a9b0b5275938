//! Reads a batch of cases from JSON.
//!
//! Cases go straight into the problem's derived struct. From the first one that fails, the rest
//! are read cell by cell, which accepts `4.0` and `1e6` and can name every fault. So the detailed
//! messages do not slow a clean batch down.

use serde_json::value::RawValue;

use super::{
    instead::{not_an_array, wrapped_batch},
    walk::{Object, Sequence, for_each_member, for_each_value},
};
use crate::format::{
    cause::Cause,
    cell::Cell,
    error::InputError,
    fault::{Faults, Place},
    sink::{Pushed, Sink},
    values::Id,
};

pub fn read_json<S: Sink>(text: &str, sequence: Sequence, sink: &mut S) -> Result<(), InputError> {
    if sequence == Sequence::Array && !text.trim_start().starts_with('[') {
        return Err(not_an_array(text, S::LAYOUT));
    }
    let mut done = 0;
    let direct = for_each_value(text, sequence, |Object(case)| {
        done += 1;
        sink.push_json(Place::Index(done - 1), case)
    });
    direct.unwrap_or_else(|_| read_cells(text, sequence, done, sink))
}

#[cold]
fn read_cells<S: Sink>(
    text: &str,
    sequence: Sequence,
    done: usize,
    sink: &mut S,
) -> Result<(), InputError> {
    if sequence == Sequence::Lines
        && let Some(cure) =
            serde_json::from_str(text).ok().and_then(|json| wrapped_batch(json, S::LAYOUT))
    {
        return Err(Cause::bad_shape(cure).at(Place::Document).into());
    }
    let mut indices = 0..;
    let walked = for_each_value(text, sequence, |json| match indices.next() {
        Some(index) if index >= done => push_case(json, Place::Index(index), sink),
        _ => Ok(()),
    });
    walked.map_err(|error| InputError::syntax(&error, text, None))?
}

fn push_case<S: Sink>(json: &RawValue, place: Place, sink: &mut S) -> Pushed {
    let layout = S::LAYOUT;
    let (mut cells, mut faults) = (vec![Cell::Missing; layout.width() + 1], None);
    let is_object = for_each_member(json, |name, value| {
        let Some(at) = layout.position(name) else {
            return Faults::add(&mut faults, || Cause::UnknownField(layout, name.into()).at(place));
        };
        if cells[at] != Cell::Missing {
            let name = layout.cell_names().nth(at).unwrap_or_default();
            return Faults::add(&mut faults, || Cause::RepeatedField(layout, name).at(place));
        }
        cells[at] = Cell::parse(value.get());
    });
    if !is_object {
        return sink.push_bad(None, Cause::NotAnObject(layout, json.get().into()).at(place).into());
    }
    let id = match cells.pop() {
        Some(Cell::Integer(id)) => Ok(Some(Id::integer(id))),
        Some(Cell::Huge(id) | Cell::NotInteger(id)) => {
            serde_json::from_str(id).map_err(|_| Cause::Id(id.into()))
        }
        _ => Ok(None),
    };
    sink.push_cells(place, &cells, id, faults)
}
