//! Reads a batch of cases from JSON.
//!
//! Cases go straight into the problem's derived struct. From the first one that fails, the rest
//! are read cell by cell, which accepts `4.0` and `1e6` and can name every fault. Both ways end in
//! the same struct, so the detailed messages do not slow a clean batch down.

use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use super::walk::{Object, Sequence, for_each_member, for_each_value};
use crate::format::{
    cause::Cause,
    cell::Cell,
    error::InputError,
    fault::{Clue, Faults, Place},
    judge::words::{MOST_WORDS, words},
    layout::Layout,
    sink::{BadCase, Sink},
    text::{Lines, quote},
};

pub fn read_json<Case: DeserializeOwned>(
    text: &str,
    sequence: Sequence,
    layout: &'static Layout,
    sink: &mut impl Sink<Case>,
) -> Result<(), InputError> {
    if sequence == Sequence::Array && !text.trim_start().starts_with('[') {
        return Err(not_an_array(text, layout));
    }
    let mut done = 0;
    let direct = for_each_value(text, sequence, |Object(case)| {
        done += 1;
        sink.push(Place::Index(done - 1), case)
    });
    direct.unwrap_or_else(|_| read_cells(text, sequence, layout, done, sink))
}

#[cold]
fn read_cells<Case: DeserializeOwned>(
    text: &str,
    sequence: Sequence,
    layout: &'static Layout,
    done: usize,
    sink: &mut impl Sink<Case>,
) -> Result<(), InputError> {
    if sequence == Sequence::Lines
        && let Some(cure) =
            serde_json::from_str(text).ok().and_then(|json| wrapped_batch(json, layout))
    {
        return Err(Cause::bad_shape(cure).at(Place::Document).into());
    }
    let mut indices = 0..;
    let walked = for_each_value(text, sequence, |json| match indices.next() {
        Some(index) if index >= done => {
            sink.push_either(Place::Index(index), case(json, Place::Index(index), layout))
        }
        _ => Ok(()),
    });
    walked.map_err(|error| InputError::syntax(&error, text, None))?
}

fn case<Case: DeserializeOwned>(
    json: &RawValue,
    place: Place,
    layout: &'static Layout,
) -> Result<Case, BadCase> {
    let (mut cells, mut faults) = (vec![Cell::Missing; layout.width() + 1], None);
    let is_object = for_each_member(json, |name, value| {
        let Some(at) = layout.position(name) else {
            return Faults::add(&mut faults, || Cause::UnknownField(layout, name.into()).at(place));
        };
        if cells[at] != Cell::Missing {
            let name = layout.cell_names().nth(at).unwrap_or_default();
            return Faults::add(&mut faults, || Cause::RepeatedField(layout, name).at(place));
        }
        cells[at] = match Cell::parse(value.get()) {
            cell if at < layout.width() => cell,
            Cell::NotInteger("null") => Cell::Empty,
            Cell::Huge(json) | Cell::NotInteger(json) => Cell::Json(json),
            cell => cell,
        };
    });
    if !is_object {
        return Err(Cause::NotAnObject(layout, json.get().into()).at(place).into());
    }
    layout.case(place, &cells, faults)
}

/// Says what the text is instead, as far as it shows.
fn not_an_array(text: &str, layout: &Layout) -> InputError {
    let is_numbers = |line| {
        let first: Vec<_> = words(line).take(MOST_WORDS).collect();
        let integers = first.iter().filter(|word| Cell::is_integer(word.text)).count();
        integers > 0 && integers * 2 >= first.len()
    };
    let is_object = text.trim_start().starts_with('{');
    let clue = if is_object {
        let is_whole = |line: &str| serde_json::from_str::<&RawValue>(line).is_ok();
        let mut lines = Lines::new(text.trim_start());
        (lines.next().is_some_and(is_whole) && lines.rest().trim_start().starts_with('{'))
            .then_some(Clue::JsonLinesAsJson)
    } else {
        Lines::new(text).take(10).any(is_numbers).then_some(Clue::TextAsJson)
    };
    let json: &RawValue = match serde_json::from_str(text) {
        Ok(json) => json,
        Err(error) => return InputError::syntax(&error, text, clue),
    };
    let detail = match wrapped_batch(json, layout) {
        Some(cure) => cure,
        None if is_object => {
            "a batch is an array of cases, even of one: wrap this object in [ ]".to_owned()
        }
        None => format!("a batch is an array of cases, but this is {}", quote(json.get())),
    };
    Cause::bad_shape(detail).at(Place::Document).into()
}

/// Recognises an object that holds a whole batch instead of one case, and says what to send.
fn wrapped_batch(json: &RawValue, layout: &Layout) -> Option<String> {
    let (mut columns, mut numbers, mut inner) = (0, 0, None);
    for_each_member(json, |name, value| {
        let is_number_field = layout.position(name).is_some_and(|at| at < layout.width());
        let items = value.get().strip_prefix('[').map(str::trim_start);
        if is_number_field && value.get().starts_with(['{', '[']) {
            columns += 1;
        } else if is_number_field {
            numbers += 1;
        } else if items.is_some_and(|items| items.starts_with(['{', ']'])) {
            inner.get_or_insert_with(|| quote(name));
        }
    });
    let cure = match inner {
        _ if numbers > 0 => return None,
        _ if columns > 0 => {
            "this object holds columns; in pandas, use to_json(orient=\"records\")".to_owned()
        }
        Some(name) => {
            format!("this object wraps one; send only the inner array, which is under {name}")
        }
        None => return None,
    };
    Some(format!("a batch is an array of cases, but {cure}"))
}
