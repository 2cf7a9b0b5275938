//! The one validation path: values from either format in, cases for the solver out.

use super::{
    Format, Problem, json,
    rejection::{Faults, Rejection},
};
use crate::{
    judge::{
        cell::Cell,
        fault::{Fault, FaultCode},
        input::{Reader, Summary},
        text::{decode, quote},
    },
    solver::{OutOfRange, steps::Unreachable},
};

/// Reads and validates a whole batch.
pub fn read<P: Problem>(
    bytes: &[u8],
    format: Format,
    max_cases: usize,
) -> Result<(Vec<P::Case>, Summary), Rejection> {
    let decoded = decode(bytes);
    let read = match format {
        Format::Json => {
            json::read::<P>(&decoded.text, max_cases).map(|cases| (cases, Summary::default()))
        }
        Format::Text => read_text::<P>(&decoded.text, max_cases),
    };
    read.map_err(|rejection| rejection.or_undecodable(&decoded))
}

fn read_text<P: Problem>(
    text: &str,
    max_cases: usize,
) -> Result<(Vec<P::Case>, Summary), Rejection> {
    let mut reader = Reader::open(text, &P::ABOUT.layout)?;
    let mut batch = Batch::<P>::new(max_cases);
    loop {
        reader.read_plain_cases(|line, values| {
            batch.count_case().map(|_| batch.push(Place::Line(line), values))
        })?;
        let Some(case) = reader.next_case() else { break };
        batch.count_case()?;
        match case {
            Ok((line, cells)) => batch.push_cells(Place::Line(line), cells),
            Err(fault) => batch.faults.add(|| fault),
        }
    }
    let summary = reader.finish().unwrap_or_else(|fault| {
        batch.faults.add(|| fault);
        Summary::default()
    });
    Ok((batch.finish()?, summary))
}

/// Why a problem refuses a case's values.
pub enum Invalid {
    /// One at least is outside the layout's range.
    OutOfRange,
    Unreachable(Unreachable),
}

impl From<OutOfRange> for Invalid {
    fn from(_: OutOfRange) -> Self {
        Self::OutOfRange
    }
}

/// Where a case stands in its input.
#[derive(Clone, Copy)]
pub enum Place {
    /// In a JSON array, from 0.
    Index(usize),
    Line(usize),
}

impl Place {
    /// A fault in one field of the case, or in all of it.
    pub fn fault(self, field: Option<&str>, code: FaultCode, detail: String) -> Fault {
        match (self, field) {
            (Self::Line(line), _) => Fault::on_line(line, code, detail),
            (Self::Index(index), None) => Fault::at(format!("#/{index}"), code, detail),
            (Self::Index(index), Some(field)) => {
                Fault::at(format!("#/{index}/{field}"), code, detail)
            }
        }
    }
}

/// Collects valid cases and the faults of the others.
pub struct Batch<P: Problem> {
    cases: Vec<P::Case>,
    pub faults: Faults,
    seen: usize,
    max_cases: usize,
}

impl<P: Problem> Batch<P> {
    pub fn new(max_cases: usize) -> Self {
        Self { cases: Vec::new(), faults: Faults::default(), seen: 0, max_cases }
    }

    /// Counts a case, good or bad, against the limit, and returns its index.
    pub fn count_case(&mut self) -> Result<usize, Rejection> {
        if self.seen == self.max_cases {
            return Err(Rejection::TooManyCases { limit: self.max_cases });
        }
        self.seen += 1;
        Ok(self.seen - 1)
    }

    pub fn push_cells(&mut self, place: Place, cells: &[Cell]) {
        let mut values = P::Values::default();
        for (value, cell) in values.as_mut().iter_mut().zip(cells) {
            match cell {
                Cell::Integer(integer) => *value = *integer,
                _ => return self.refuse_cells(place, cells.iter().copied()),
            }
        }
        self.push(place, values);
    }

    #[inline]
    pub fn push(&mut self, place: Place, values: P::Values) {
        match P::validate(values) {
            Ok(case) => self.cases.push(case),
            Err(invalid) => self.refuse(place, values, &invalid),
        }
    }

    #[cold]
    fn refuse(&mut self, place: Place, values: P::Values, invalid: &Invalid) {
        match invalid {
            Invalid::OutOfRange => {
                self.refuse_cells(place, values.as_ref().iter().copied().map(Cell::Integer));
            }
            Invalid::Unreachable(cause) => {
                self.faults.add(|| place.fault(None, FaultCode::Unreachable, cause.to_string()));
            }
        }
    }

    #[cold]
    fn refuse_cells<'a>(&mut self, place: Place, cells: impl Iterator<Item = Cell<'a>>) {
        let layout = &P::ABOUT.layout;
        let (min, max) = (layout.range.start(), layout.range.end());
        for (name, cell) in layout.fields.iter().zip(cells) {
            let (code, found) = match cell {
                Cell::Integer(value) if layout.range.contains(&value) => continue,
                Cell::Integer(value) => (FaultCode::OutOfRange, value.to_string()),
                Cell::Huge(text) => (FaultCode::OutOfRange, quote(text)),
                Cell::NotInteger(text) => (FaultCode::NotAnInteger, quote(text)),
                Cell::Missing => (FaultCode::BadShape, "missing".to_owned()),
            };
            self.faults.add(|| {
                let detail =
                    format!("{name} is {found}, but must be an integer from {min} to {max}");
                place.fault(Some(name), code, detail)
            });
        }
    }

    pub fn finish(self) -> Result<Vec<P::Case>, Rejection> {
        self.faults.into_result().map(|()| self.cases)
    }
}
