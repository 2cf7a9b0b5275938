//! Turns bytes into values that the solver can answer.

use std::marker::PhantomData;

use crate::{
    format::{
        self,
        cell::Cell,
        error::InputError,
        fault::{Fault, Faults, Place},
        frame::Summary,
        read::Declared,
        sink::{BadCase, Sink},
        text::{Decoded, decode},
        values::Id,
        write::Format,
    },
    problems::problem::Problem,
};

/// The most cases in a batch, unless the operator chooses another limit.
pub const DEFAULT_MAX_CASES: usize = 100_000;

/// The cases of one input, in order.
pub struct Batch<Case> {
    pub cases: Vec<Case>,
    /// The ids of the cases that have one, each with the index of its case.
    pub ids: Vec<(usize, Id)>,
    /// The format of the answers, unless another is asked for.
    pub format: Format,
    pub summary: Summary,
    /// The memory that the batch takes.
    pub bytes_held: usize,
}

/// A valid case, or the first fault of a bad one.
pub type Checked<P> = Result<<P as Problem>::Valid, Box<Fault>>;

/// Reads a batch that succeeds or fails whole. The error lists the faults of every bad case.
pub fn read<P: Problem>(
    bytes: &[u8],
    declared: Declared,
    max_cases: usize,
) -> Result<Batch<P::Valid>, InputError> {
    let decoded = decode(bytes);
    let mut faults = None;
    let batch = collect::<P, _>(&decoded, declared, max_cases, |case| match case {
        Ok(valid) => Some(valid),
        Err(found) => {
            faults = Some(found.after(faults.take()));
            None
        }
    });
    let error = match (batch, faults) {
        (Ok(batch), None) => return Ok(batch),
        (Ok(_), Some(faults)) => InputError::Faults(faults),
        (Err(InputError::Faults(last)), earlier) => InputError::Faults(last.after(earlier)),
        (Err(error), _) => error,
    };
    Err(error.or_wrong_encoding(&decoded))
}

/// Reads a batch whose bad cases stay in their places. Only a fault in the whole input is an error.
pub fn read_each<P: Problem>(
    bytes: &[u8],
    declared: Declared,
    max_cases: usize,
) -> Result<Batch<Checked<P>>, InputError> {
    let decoded = decode(bytes);
    let batch = collect::<P, _>(&decoded, declared, max_cases, |case| {
        Some(case.map_err(|faults| faults.first))
    });
    let mut batch = batch.map_err(|error| error.or_wrong_encoding(&decoded))?;
    let faults = batch.cases.iter().filter_map(|case| case.as_ref().err());
    batch.bytes_held += faults.map(|fault| fault.bytes_held()).sum::<usize>();
    Ok(batch)
}

/// The solver's value for these numbers, if they make a valid case.
pub fn valid<P: Problem>(numbers: &[i64]) -> Option<P::Valid> {
    let cells: Vec<_> = numbers.iter().copied().map(Cell::Integer).collect();
    P::validate(&P::layout().case(Place::Document, &cells, None).ok()?).ok()
}

/// Validates every case, and stores what `keep` makes of the result.
fn collect<P: Problem, Kept>(
    decoded: &Decoded,
    declared: Declared,
    max_cases: usize,
    keep: impl FnMut(Result<P::Valid, Faults>) -> Option<Kept>,
) -> Result<Batch<Kept>, InputError> {
    let mut sink = Collector::<P, _, _> {
        cases: Vec::new(),
        ids: Vec::new(),
        seen: 0,
        max_cases,
        keep,
        problem: PhantomData,
    };
    let (format, summary) = format::read::read(decoded, declared, P::layout(), &mut sink)?;
    let Collector { cases, ids, .. } = sink;
    let bytes_held = cases.capacity() * size_of::<Kept>()
        + ids.capacity() * size_of::<(usize, Id)>()
        + ids.iter().map(|(_, id)| id.bytes_held()).sum::<usize>();
    Ok(Batch { cases, ids, format, summary, bytes_held })
}

struct Collector<P, Kept, Keep> {
    cases: Vec<Kept>,
    ids: Vec<(usize, Id)>,
    /// The number of cases so far, good and bad.
    seen: usize,
    max_cases: usize,
    keep: Keep,
    problem: PhantomData<P>,
}

impl<P: Problem, Kept, Keep> Sink<P::Case> for Collector<P, Kept, Keep>
where
    Keep: FnMut(Result<P::Valid, Faults>) -> Option<Kept>,
{
    #[inline]
    fn push(&mut self, place: Place, case: Result<P::Case, BadCase>) -> Result<(), InputError> {
        if self.seen == self.max_cases {
            return Err(InputError::TooManyCases { limit: self.max_cases });
        }
        let (checked, id) = match case {
            Ok(case) => (P::validate(&case).map_err(|fault| fault.at(place).into()), P::id(case)),
            Err(BadCase { id, faults }) => (Err(faults), id),
        };
        if let Some(kept) = (self.keep)(checked) {
            self.cases.push(kept);
        }
        if let Some(id) = id {
            self.ids.push((self.seen, id));
        }
        self.seen += 1;
        Ok(())
    }
}
