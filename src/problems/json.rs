//! Reads a batch of cases from JSON.
//!
//! Nearly every batch goes straight into the problem's serde struct, with no note kept of where
//! the parser is. Whatever that refuses is read again as it was written, which accepts `4.0` and
//! `1e6` and can name each fault. So a good message costs nothing until one is needed.

use serde_json::value::RawValue;

use super::{
    Problem,
    batch::{Batch, Place},
    rejection::Rejection,
    wire::{Object, for_each_element, for_each_member},
};
use crate::judge::{
    cell::Cell,
    fault::{Fault, FaultCode},
    text::quote,
};

pub fn read<P: Problem>(text: &str, max_cases: usize) -> Result<Vec<P::Case>, Rejection> {
    let mut batch = Batch::<P>::new(max_cases);
    let read = for_each_element(text, |Object::<P::Request>(request)| {
        batch.count_case().map(|index| batch.push(Place::Index(index), request.into()))
    });
    match read {
        Ok(within_limit) => within_limit.and_then(|()| batch.finish()),
        Err(_) => read_as_written::<P>(text, max_cases),
    }
}

#[cold]
fn read_as_written<P: Problem>(text: &str, max_cases: usize) -> Result<Vec<P::Case>, Rejection> {
    let json = parse(text)?.get();
    if !json.starts_with('[') {
        let detail = if json.starts_with('{') {
            "a batch is an array of cases, even of one: wrap this object in [ ]".to_owned()
        } else {
            format!("a batch is an array of cases, but this is {}", quote(json))
        };
        return Err(Fault::at("#".to_owned(), FaultCode::BadShape, detail).into());
    }
    let mut batch = Batch::<P>::new(max_cases);
    for_each_element(json, |case| read_case(&mut batch, case)).map_err(Rejection::Internal)??;
    batch.finish()
}

fn read_case<P: Problem>(batch: &mut Batch<P>, case: &RawValue) -> Result<(), Rejection> {
    let place = Place::Index(batch.count_case()?);
    let layout = &P::ABOUT.layout;
    let bad_shape = |field: Option<&str>, cause: String| {
        let detail =
            format!("{cause}; a case is an object with the fields {}", layout.fields.join(", "));
        place.fault(field, FaultCode::BadShape, detail)
    };
    if !case.get().starts_with('{') {
        batch.faults.add(|| bad_shape(None, format!("{} is not an object", quote(case.get()))));
        return Ok(());
    }

    let mut cells = vec![Cell::Missing; layout.fields.len()];
    for_each_member(case, |name, value| {
        match layout.position(name).and_then(|at| layout.fields.get(at).zip(cells.get_mut(at))) {
            Some((_, cell @ Cell::Missing)) => *cell = Cell::parse(value.get()),
            Some((name, _)) => {
                batch.faults.add(|| bad_shape(Some(name), format!("{name} is repeated")));
            }
            None => batch
                .faults
                .add(|| bad_shape(pointable(name), format!("{} is an unknown field", quote(name)))),
        }
    })
    .map_err(Rejection::Internal)?;
    batch.push_cells(place, &cells);
    Ok(())
}

/// Checks the syntax of a whole text, after which no walk over it can fail.
pub fn parse(text: &str) -> Result<&RawValue, Rejection> {
    serde_json::from_str(text).map_err(|error| Rejection::syntax(&error, text))
}

/// `name`, if a pointer can hold it as it is. Otherwise the pointer stops at its object.
pub fn pointable(name: &str) -> Option<&str> {
    let plain = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'.');
    (name.len() <= 40 && name.bytes().all(plain)).then_some(name)
}
