//! What a reader hands its cases to.

use super::{
    error::InputError,
    fault::{Fault, Faults, Place},
    values::Id,
};

/// Receives every case of an input in order, whether it could be read or not.
pub trait Sink<Case> {
    /// An error stops the reader.
    fn push(&mut self, place: Place, case: Result<Case, BadCase>) -> Result<(), InputError>;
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
