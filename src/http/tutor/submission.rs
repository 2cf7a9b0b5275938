//! Extracts the input and output of a check, from a JSON object or a form.

use std::{convert::Infallible, fmt, sync::Arc};

use axum::{
    body::Bytes,
    extract::{FromRequest, Request},
    http::header,
};
use encoding_rs::Encoding;
use futures_util::{FutureExt, stream};
use serde::{
    Deserializer,
    de::{self, Visitor},
};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use crate::{
    format::{
        cause::Cause,
        error::InputError,
        fault::{Clue, FaultCode, Faults, Place},
        json::walk::for_each_member,
        read::Declared,
        text::{Decoded, decode_as, quote},
    },
    http::{
        app::App,
        capacity::memory::FREE_SHARE,
        error::{ApiError, ErrorCode},
        extract::{media, upload::Upload},
    },
};

const SUPPORTED: &str = "application/json or multipart/form-data";
const SHAPE: &str = "a check takes two texts, named input and output";
const WITH_CURL: &str = "to check files with curl, use -F input=@in.txt -F output=@out.txt";

/// A judge input, and what a program printed for it.
#[derive(ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CheckRequest {
    /// A judge's input file.
    #[schema(value_type = String)]
    pub input: Vec<u8>,
    /// Whatever the program printed.
    #[schema(value_type = String)]
    pub output: Vec<u8>,
}

/// A check that has been received but not yet parsed.
pub struct Submission {
    app: Arc<App>,
    upload: Upload,
    envelope: Envelope,
}

enum Envelope {
    Json(Declared, &'static Encoding),
    Form { boundary: String },
}

impl FromRequest<Arc<App>> for Submission {
    type Rejection = ApiError;

    async fn from_request(request: Request, app: &Arc<App>) -> Result<Self, ApiError> {
        let (parts, body) = request.into_parts();
        let essence = media::essence(&parts.headers);
        let envelope = match media::declared(&essence) {
            Some(declared @ (Declared::Json | Declared::Text | Declared::Nothing)) => {
                Envelope::Json(declared, media::charset(&parts.headers))
            }
            None if essence == "multipart/form-data" => {
                let content_type =
                    parts.headers.get(header::CONTENT_TYPE).and_then(|value| value.to_str().ok());
                let boundary = multer::parse_boundary(content_type.unwrap_or_default());
                Envelope::Form { boundary: boundary.map_err(|error| not_a_form(&error))? }
            }
            _ => return Err(media::unsupported(&parts.headers, SUPPORTED)),
        };
        let upload = Upload::receive(app, &parts.headers, body).await?;
        Ok(Self { app: Arc::clone(app), upload, envelope })
    }
}

impl Submission {
    /// Parses the check and runs `judge`, which is also given the most cases that it may read.
    /// Judging is slower than solving, so all but the smallest checks run on a worker thread.
    pub async fn judge<T: Send + 'static>(
        self,
        judge: impl Fn(CheckRequest, usize) -> Result<T, InputError> + Send + 'static,
    ) -> Result<T, ApiError> {
        let job = move |body: &[u8], max_cases| {
            let request = match &self.envelope {
                Envelope::Json(declared, charset) => {
                    from_json(&decode_as(charset, body), *declared)?
                }
                Envelope::Form { boundary } => from_form(body, boundary)?,
            };
            Ok((judge(request, max_cases)?, 0))
        };
        Ok(self.upload.process(&self.app, FREE_SHARE, job).await?.0)
    }
}

fn from_json(decoded: &Decoded, declared: Declared) -> Result<CheckRequest, ApiError> {
    let (text, is_object) = (&decoded.text, decoded.text.trim_start().starts_with(['{', '[']));
    if declared == Declared::Text && !is_object {
        let detail = format!("{SHAPE}; send {SUPPORTED}; {WITH_CURL}");
        return Err(ApiError::new(ErrorCode::UnsupportedMediaType, detail));
    }
    if let Some(line) = decoded.damaged_line() {
        return Err(InputError::undecodable(line).into());
    }
    let json: &RawValue = serde_json::from_str(text).map_err(|error| {
        let clue = (declared == Declared::Nothing && !is_object).then_some(Clue::TextAsJson);
        InputError::syntax(&error, text, clue)
            .or_wrong_encoding(decoded)
            .advise(|_| Some(WITH_CURL))
    })?;
    let mut parts = Parts::default();
    if !for_each_member(json, |name, value| parts.add(name, string_bytes(value))) {
        let detail = format!("{} is not an object; {SHAPE}", quote(json.get()));
        return Err(InputError::from(Cause::bad_shape(detail).at(Place::Document)).into());
    }
    parts.finish()
}

/// Axum's own extractor would read from the network, outside the limits on time and memory.
fn from_form(body: &[u8], boundary: &str) -> Result<CheckRequest, ApiError> {
    let chunks =
        body.chunks(64 << 10).map(|chunk| Ok::<_, Infallible>(Bytes::copy_from_slice(chunk)));
    let mut form = multer::Multipart::new(stream::iter(chunks), boundary);
    let read = async {
        let mut parts = Parts::default();
        while let Some(field) = form.next_field().await? {
            let name = field.name().unwrap_or_default().to_owned();
            parts.add(&name, Some(field.bytes().await?.into()));
        }
        Ok(parts)
    };
    // The whole body is in memory, so the parser never has to wait.
    let parts = read.now_or_never().unwrap_or(Err(multer::Error::IncompleteStream));
    parts.map_err(|error| not_a_form(&error))?.finish()
}

/// The parser's own messages are not used, because they can quote a name of any length.
fn not_a_form(error: &multer::Error) -> ApiError {
    use multer::Error::{DecodeContentType, IncompleteFieldData, IncompleteStream, NoBoundary};
    let cause = match error {
        NoBoundary | DecodeContentType(_) => "its Content-Type names no boundary",
        IncompleteStream | IncompleteFieldData { .. } => "it ends before its closing boundary",
        _ => "the headers of a part are damaged",
    };
    ApiError::new(ErrorCode::MalformedBody, format!("the body is not a form: {cause}; {WITH_CURL}"))
}

/// Gathers the members of an object or the parts of a form.
#[derive(Default)]
struct Parts {
    input: Option<Vec<u8>>,
    output: Option<Vec<u8>>,
    faults: Option<Faults>,
}

impl Parts {
    /// `text` is absent if the value is not a string.
    fn add(&mut self, name: &str, text: Option<Vec<u8>>) {
        let part = match name {
            "input" => &mut self.input,
            "output" => &mut self.output,
            _ => return self.fault(name, "is an unknown field"),
        };
        let is_string = text.is_some();
        if part.replace(text.unwrap_or_default()).is_some() {
            self.fault(name, "is repeated");
        } else if !is_string {
            self.fault(name, "is not a string");
        }
    }

    fn fault(&mut self, name: &str, cause: &str) {
        Faults::add(&mut self.faults, || {
            let detail = Box::new(format!("{} {cause}; {SHAPE}", quote(name)));
            Cause::Other { code: FaultCode::BadShape, field: Some(name.into()), detail }
                .at(Place::Document)
        });
    }

    fn finish(mut self) -> Result<CheckRequest, ApiError> {
        let [input, output] =
            [("input", self.input.take()), ("output", self.output.take())].map(|(name, text)| {
                text.unwrap_or_else(|| {
                    self.fault(name, "is missing");
                    Vec::new()
                })
            });
        self.faults.map_or(Ok(CheckRequest { input, output }), |faults| {
            Err(InputError::Faults(faults).into())
        })
    }
}

/// Reads a string as bytes, so that an output with half of a surrogate pair still gets a verdict.
fn string_bytes(json: &RawValue) -> Option<Vec<u8>> {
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
    json.deserialize_bytes(StringBytes).ok()
}
