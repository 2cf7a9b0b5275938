//! What a reader hands its cases to.

use super::{
    error::InputError,
    fault::{Fault, Faults, Place},
    values::Id,
};

/// Receives every case of an input in order, whether it could be read or not.
/// An error from the sink stops the reader.
pub trait Sink<Case> {
    fn push(&mut self, place: Place, case: Case) -> Result<(), InputError>;

    fn push_bad(&mut self, case: BadCase) -> Result<(), InputError>;

    fn push_either(&mut self, place: Place, case: Result<Case, BadCase>) -> Result<(), InputError> {
        match case {
            Ok(case) => self.push(place, case),
            Err(case) => self.push_bad(case),
        }
    }
}

pub struct BadCase {
    /// The case's id, if that much could be read.
    pub id: Option<Id>,
    pub faults: Faults,
}

impl From<Fault> for BadCase {
    fn from(fault: Fault) -> Self {
        Self { id: None, faults: fault.into() }
    }
}
