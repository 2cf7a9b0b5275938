//! Turns bytes into values that the solver can answer.

use crate::{
    format::{
        self,
        cell::Cell,
        error::InputError,
        fault::{Fault, Faults, Place},
        frame::Summary,
        read::Declared,
        sink::{BadCase, Sink},
        text::decode,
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
pub fn read_batch<P: Problem>(
    bytes: &[u8],
    declared: Declared,
    max_cases: usize,
) -> Result<Batch<P::Valid>, InputError> {
    collect::<P>(bytes, declared, max_cases, &mut |_, faults| Err(faults))
}

/// Reads a batch whose bad cases stay in their places. Only a fault in the whole input is an error.
pub fn read_each<P: Problem>(
    bytes: &[u8],
    declared: Declared,
    max_cases: usize,
) -> Result<Batch<Checked<P>>, InputError> {
    let mut bad = Vec::new();
    let Batch { cases: valid, ids, format, summary, bytes_held } =
        collect::<P>(bytes, declared, max_cases, &mut |index, faults| {
            bad.push((index, faults.first));
            Ok(())
        })?;
    let mut cases = Vec::with_capacity(valid.len() + bad.len());
    let bytes_held = bytes_held - valid.capacity() * size_of::<P::Valid>()
        + cases.capacity() * size_of::<Checked<P>>()
        + bad.iter().map(|(_, fault)| fault.bytes_held()).sum::<usize>();
    let mut valid = valid.into_iter().map(Ok);
    for (index, fault) in bad {
        cases.extend(valid.by_ref().take(index - cases.len()));
        cases.push(Err(fault));
    }
    cases.extend(valid);
    Ok(Batch { cases, ids, format, summary, bytes_held })
}

/// The solver's value for these numbers, if they make a valid case.
pub fn valid<P: Problem>(numbers: &[i64]) -> Option<P::Valid> {
    let cells: Vec<_> = numbers.iter().copied().map(Cell::Integer).collect();
    P::validate(&P::LAYOUT.case(Place::Document, &cells, None).ok()?).ok()
}

/// Takes the index and the faults of a bad case. It returns the faults to make the batch fail.
type KeepBad<'a> = &'a mut dyn FnMut(usize, Faults) -> Result<(), Faults>;

/// `keep_bad` is not generic, so each reader is compiled once for a problem and is inlined whole.
fn collect<P: Problem>(
    bytes: &[u8],
    declared: Declared,
    max_cases: usize,
    keep_bad: KeepBad,
) -> Result<Batch<P::Valid>, InputError> {
    let decoded = decode(bytes);
    let mut sink = Collector::<P> {
        cases: Vec::new(),
        ids: Vec::new(),
        faults: None,
        seen: 0,
        max_cases,
        keep_bad,
    };
    let read = format::read::read_cases(&decoded, declared, P::LAYOUT, &mut sink);
    let Collector { cases, ids, faults, .. } = sink;
    let error = match (read, faults) {
        (Ok((format, summary)), None) => {
            let bytes_held = cases.capacity() * size_of::<P::Valid>()
                + ids.capacity() * size_of::<(usize, Id)>()
                + ids.iter().map(|(_, id)| id.bytes_held()).sum::<usize>();
            return Ok(Batch { cases, ids, format, summary, bytes_held });
        }
        (Ok(_), Some(faults)) => InputError::Faults(faults),
        (Err(InputError::Faults(last)), earlier) => InputError::Faults(last.after(earlier)),
        (Err(error), _) => error,
    };
    Err(error.or_wrong_encoding(&decoded))
}

/// Validates cases. Each one ends up in `cases`, in `faults` or with `keep_bad`, so none can vanish.
struct Collector<'a, P: Problem> {
    cases: Vec<P::Valid>,
    ids: Vec<(usize, Id)>,
    faults: Option<Faults>,
    /// The number of cases so far, good and bad.
    seen: usize,
    max_cases: usize,
    keep_bad: KeepBad<'a>,
}

impl<P: Problem> Sink<P::Case> for Collector<'_, P> {
    #[inline(always)]
    fn push(&mut self, place: Place, case: P::Case) -> Result<(), InputError> {
        match P::validate(&case) {
            Ok(valid) => {
                self.count(P::id(case))?;
                self.cases.push(valid);
                Ok(())
            }
            Err(fault) => {
                self.push_bad(BadCase { id: P::id(case), faults: fault.at(place).into() })
            }
        }
    }

    #[cold]
    fn push_bad(&mut self, BadCase { id, faults }: BadCase) -> Result<(), InputError> {
        self.count(id)?;
        if let Err(faults) = (self.keep_bad)(self.seen - 1, faults) {
            self.faults = Some(faults.after(self.faults.take()));
        }
        Ok(())
    }
}

impl<P: Problem> Collector<'_, P> {
    #[inline(always)]
    fn count(&mut self, id: Option<Id>) -> Result<(), InputError> {
        if self.seen == self.max_cases {
            return Err(InputError::TooManyCases { limit: self.max_cases });
        }
        if let Some(id) = id {
            self.ids.push((self.seen, id));
        }
        self.seen += 1;
        Ok(())
    }
}
