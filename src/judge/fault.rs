//! One thing wrong with an input, and where.

use std::fmt;

use serde::Serialize;
use utoipa::ToSchema;

/// One thing wrong with the input. It has either a `pointer` or a `line`.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Fault {
    code: FaultCode,
    /// The cause, for a person.
    detail: String,
    /// The place in JSON: `#/3/x2` is a field of the fourth case, and `#/3` that whole case.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, examples("#/3/x2"))]
    pointer: Option<String>,
    /// The place in judge text, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = i64, required = false, minimum = 1)]
    line: Option<usize>,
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

impl Fault {
    pub fn on_line(line: usize, code: FaultCode, detail: impl Into<String>) -> Self {
        Self { code, detail: detail.into(), pointer: None, line: Some(line) }
    }

    pub fn at(pointer: String, code: FaultCode, detail: impl Into<String>) -> Self {
        Self { code, detail: detail.into(), pointer: Some(pointer), line: None }
    }

    /// The line number or the pointer.
    pub fn place(&self) -> String {
        let line = self.line.map(|line| line.to_string());
        line.or_else(|| self.pointer.clone()).unwrap_or_default()
    }

    pub fn detail(&self) -> &str {
        &self.detail
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = if self.line.is_some() { "line " } else { "" };
        write!(f, "{kind}{}: {}", self.place(), self.detail)
    }
}
