//! Turns text into values that the solver can answer.

use crate::{
    format::{
        cell::Cell,
        error::InputError,
        fault::{Fault, Faults, Place},
        frame::Summary,
        read::{Declared, read_cases},
        sink::{BadCase, Sink},
        text::Decoded,
        values::Id,
        write::Format,
    },
    problems::problem::Problem,
};

/// The most cases in a batch, unless the operator chooses another limit.
pub const DEFAULT_MAX_CASES: usize = 100_000;

/// The cases of one input. An index counts all of them, good and bad.
pub struct Batch<P: Problem> {
    /// The good cases, in order.
    pub cases: Vec<P::Valid>,
    /// The first fault of each bad case, with the index of that case. Only [`read_each`] leaves any.
    pub faults: Vec<(usize, Box<Fault>)>,
    /// The ids of the cases that have one, each with the index of its case.
    pub ids: Vec<(usize, Id)>,
    /// The format of the answers, unless another is asked for.
    pub format: Format,
    pub summary: Summary,
}

impl<P: Problem> Batch<P> {
    /// The number of cases, good and bad.
    pub fn count(&self) -> usize {
        self.cases.len() + self.faults.len()
    }

    /// The memory that the batch takes.
    pub fn bytes_held(&self) -> usize {
        let faults = self.faults.iter().map(|(_, it)| size_of::<Fault>() + it.cause.bytes_held());
        self.cases.capacity() * size_of::<P::Valid>()
            + self.faults.capacity() * size_of::<(usize, Box<Fault>)>()
            + self.ids.capacity() * size_of::<(usize, Id)>()
            + faults.chain(self.ids.iter().map(|(_, id)| id.bytes_held())).sum::<usize>()
    }
}

/// Reads a batch that succeeds or fails whole. The error lists the faults of every bad case.
pub fn read_batch<P: Problem>(
    input: &Decoded,
    declared: Declared,
    max_cases: usize,
) -> Result<Batch<P>, InputError> {
    collect(input, declared, max_cases, false)
}

/// Reads a batch whose bad cases stay in their places. Only a fault in the whole input is an error.
pub fn read_each<P: Problem>(
    input: &Decoded,
    declared: Declared,
    max_cases: usize,
) -> Result<Batch<P>, InputError> {
    collect(input, declared, max_cases, true)
}

/// The solver's value for these numbers, if they make a valid case.
pub fn valid<P: Problem>(numbers: &[i64]) -> Option<P::Valid> {
    let cells: Vec<_> = numbers.iter().copied().map(Cell::Integer).collect();
    P::validate(&P::LAYOUT.case(Place::Document, &cells, None).ok()?).ok()
}

fn collect<P: Problem>(
    input: &Decoded,
    declared: Declared,
    max_cases: usize,
    keeps_bad_cases: bool,
) -> Result<Batch<P>, InputError> {
    let (cases, faults, ids) = (Vec::new(), Vec::new(), Vec::new());
    let batch = Batch { cases, faults, ids, format: Format::Json, summary: Summary::default() };
    let mut sink = Collector { batch, refusal: None, seen: 0, max_cases, keeps_bad_cases };
    let error = match (read_cases(input, declared, P::LAYOUT, &mut sink), sink.refusal) {
        (Ok((format, summary)), None) => return Ok(Batch { format, summary, ..sink.batch }),
        (Ok(_), Some(faults)) => InputError::Faults(faults),
        (Err(InputError::Faults(last)), earlier) => InputError::Faults(last.after(earlier)),
        (Err(error), _) => error,
    };
    Err(error.or_wrong_encoding(input))
}

/// Validates cases. Each one ends up in the batch or in the refusal, so none can vanish.
struct Collector<P: Problem> {
    batch: Batch<P>,
    refusal: Option<Faults>,
    /// The number of cases so far, good and bad.
    seen: usize,
    max_cases: usize,
    keeps_bad_cases: bool,
}

impl<P: Problem> Sink<P::Case> for Collector<P> {
    // Without this, a batch of judge text takes 13% more instructions.
    #[inline(always)]
    fn push(&mut self, place: Place, case: P::Case) -> Result<(), InputError> {
        match P::validate(&case) {
            Ok(valid) => {
                self.count(P::id(case))?;
                self.batch.cases.push(valid);
                Ok(())
            }
            Err(broken) => {
                self.push_bad(BadCase { id: P::id(case), faults: broken.at(place).into() })
            }
        }
    }

    #[cold]
    fn push_bad(&mut self, BadCase { id, faults }: BadCase) -> Result<(), InputError> {
        self.count(id)?;
        if self.keeps_bad_cases {
            self.batch.faults.push((self.seen - 1, faults.first));
        } else {
            self.refusal = Some(faults.after(self.refusal.take()));
        }
        Ok(())
    }
}

impl<P: Problem> Collector<P> {
    fn count(&mut self, id: Option<Id>) -> Result<(), InputError> {
        if self.seen == self.max_cases {
            return Err(InputError::TooManyCases { limit: self.max_cases });
        }
        if let Some(id) = id {
            self.batch.ids.push((self.seen, id));
        }
        self.seen += 1;
        Ok(())
    }
}
