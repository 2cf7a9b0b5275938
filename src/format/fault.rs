//! What is wrong with an input, and where.

use std::fmt;

use serde::Serialize;
use utoipa::ToSchema;

/// The most faults or mismatches that one response lists. The others are only counted.
pub const MAX_LISTED: usize = 100;

/// One thing wrong with the input. It has either a `pointer` or a `line`.
#[derive(Debug, Serialize, ToSchema)]
pub struct Fault {
    pub code: FaultCode,
    /// The cause, in words.
    pub detail: String,
    /// The place in JSON: `#/3/x2` is a field of the fourth case, and `#/3` is that whole case.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, examples("#/3/x2"))]
    pub pointer: Option<String>,
    /// The place in judge text or in a table, counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = i64, required = false, minimum = 1)]
    pub line: Option<usize>,
    #[serde(skip)]
    pub clue: Option<Clue>,
}

/// The kind of a fault.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum FaultCode {
    OutOfRange,
    Unreachable,
    NotAnInteger,
    BadShape,
    CountMismatch,
}

/// Something a reader noticed whose cure is a header or a flag. The front end words the advice.
#[derive(Clone, Copy, Debug)]
pub enum Clue {
    NoLineEnds,
    TextAsJson,
    JsonLinesAsJson,
    ZerosInsideTable,
}

/// Where a case stands in its input.
#[derive(Clone, Copy)]
pub enum Place {
    /// The whole of a JSON document.
    Document,
    /// A case in JSON, counted from 0.
    Index(usize),
    /// A line of text, counted from 1.
    Line(usize),
}

impl Fault {
    /// A fault that [`Fault::at`] has yet to give a place.
    pub fn new(code: FaultCode, detail: impl Into<String>) -> Self {
        Self { code, detail: detail.into(), pointer: None, line: None, clue: None }
    }

    pub fn bad_shape(detail: impl Into<String>) -> Self {
        Self::new(FaultCode::BadShape, detail)
    }

    pub fn at(mut self, place: Place) -> Self {
        match place {
            Place::Document => self.pointer = Some("#".to_owned()),
            Place::Index(index) => self.pointer = Some(format!("#/{index}")),
            Place::Line(line) => self.line = Some(line),
        }
        self
    }

    /// Extends the pointer to a field, unless the name is long or would need escaping.
    pub fn in_field(mut self, name: &str) -> Self {
        let plain = |byte: u8| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte);
        if let Some(pointer) = &mut self.pointer
            && name.len() <= 40
            && name.bytes().all(plain)
        {
            pointer.extend(["/", name]);
        }
        self
    }

    /// The memory that a boxed fault takes.
    pub fn bytes_held(&self) -> usize {
        let pointer = self.pointer.as_ref().map_or(0, String::capacity);
        size_of::<Self>() + self.detail.capacity() + pointer
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.detail),
            None => write!(f, "{}: {}", self.pointer.as_deref().unwrap_or_default(), self.detail),
        }
    }
}

/// One or more faults. It cannot be empty, so a case is never refused without a reason.
#[derive(Debug)]
pub struct Faults {
    pub first: Box<Fault>,
    others: Vec<Fault>,
    count: usize,
}

impl Faults {
    /// Adds a fault to those `found` so far. Its message is built only if it will be listed.
    pub fn add(found: &mut Option<Self>, fault: impl FnOnce() -> Fault) {
        let Some(faults) = found else {
            *found = Some(fault().into());
            return;
        };
        faults.count += 1;
        if faults.count <= MAX_LISTED {
            faults.others.push(fault());
        }
    }

    /// These faults, after any that were found `earlier`.
    pub fn after(self, earlier: Option<Self>) -> Self {
        let Some(mut all) = earlier else { return self };
        let room = MAX_LISTED.saturating_sub(all.count);
        all.count += self.count;
        all.others.extend(self.into_listed().take(room));
        all
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// The first [`MAX_LISTED`] faults.
    pub fn into_listed(self) -> impl Iterator<Item = Fault> {
        std::iter::once(*self.first).chain(self.others)
    }
}

impl From<Fault> for Faults {
    fn from(fault: Fault) -> Self {
        Self { first: Box::new(fault), others: Vec::new(), count: 1 }
    }
}
