//! The two texts that a check needs, gathered from the members of an object or the parts of a form.

use std::fmt;

use serde::{
    Deserializer,
    de::{self, Visitor},
};
use utoipa::ToSchema;

use super::{
    json::{self, pointable},
    rejection::{Faults, Rejection},
    wire::for_each_member,
};
use crate::judge::{
    fault::{Fault, FaultCode},
    text::{decode, quote},
};

/// A judge input, and what a program printed for it.
#[derive(ToSchema)]
#[schema(as = CheckRequest)]
#[serde(deny_unknown_fields)]
pub struct Submission {
    /// A judge's input file.
    #[schema(value_type = String)]
    pub input: Vec<u8>,
    /// Whatever the program printed.
    #[schema(value_type = String)]
    pub output: Vec<u8>,
}

#[derive(Default)]
pub struct Parts {
    input: Option<Vec<u8>>,
    output: Option<Vec<u8>>,
    faults: Faults,
}

impl Parts {
    pub fn add(&mut self, name: &str, bytes: Vec<u8>) {
        let cause = match name {
            "input" if self.input.is_none() => return self.input = Some(bytes),
            "output" if self.output.is_none() => return self.output = Some(bytes),
            "input" | "output" => "is repeated",
            _ => "is an unknown field",
        };
        self.faults.add(|| bad_field(name, cause));
    }

    pub fn finish(mut self) -> Result<Submission, Rejection> {
        let [input, output] =
            [("input", self.input), ("output", self.output)].map(|(name, bytes)| {
                bytes.unwrap_or_else(|| {
                    self.faults.add(|| bad_field(name, "is missing"));
                    Vec::new()
                })
            });
        self.faults.into_result().map(|()| Submission { input, output })
    }
}

impl Submission {
    pub fn from_json(bytes: &[u8]) -> Result<Self, Rejection> {
        let decoded = decode(bytes);
        let parse = || {
            let json = json::parse(&decoded.text)?;
            if decoded.damaged || !json.get().starts_with('{') {
                let detail = format!("{} is not an object; {SHAPE}", quote(json.get()));
                return Err(Fault::at("#".to_owned(), FaultCode::BadShape, detail).into());
            }
            let mut parts = Parts::default();
            for_each_member(json, |name, value| {
                let text = value.deserialize_bytes(StringBytes).ok();
                if text.is_none() && matches!(name, "input" | "output") {
                    parts.faults.add(|| bad_field(name, "is not a string"));
                }
                parts.add(name, text.unwrap_or_default());
            })
            .map_err(Rejection::Internal)?;
            parts.finish()
        };
        parse().map_err(|rejection| rejection.or_undecodable(&decoded))
    }
}

const SHAPE: &str = "a check takes two texts, named input and output";

fn bad_field(name: &str, cause: &str) -> Fault {
    let pointer = pointable(name).map_or_else(|| "#".to_owned(), |name| format!("#/{name}"));
    Fault::at(pointer, FaultCode::BadShape, format!("{} {cause}; {SHAPE}", quote(name)))
}

/// Takes a string as bytes, so that half a surrogate pair in an output still gets its verdict.
struct StringBytes;

impl Visitor<'_> for StringBytes {
    type Value = Vec<u8>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<Vec<u8>, E> {
        Ok(bytes.to_vec())
    }
}
