//! Reads a check that was sent as a form.

use std::convert::Infallible;

use axum::{
    body::Bytes,
    http::{HeaderMap, header},
};
use futures_util::{FutureExt, stream};

use super::{
    admission::Buffer,
    error::{ApiError, ErrorCode},
};
use crate::problems::submission::{Parts, Submission};

pub fn boundary(headers: &HeaderMap) -> Result<String, ApiError> {
    let content_type = headers.get(header::CONTENT_TYPE).and_then(|value| value.to_str().ok());
    multer::parse_boundary(content_type.unwrap_or_default()).map_err(|error| malformed(&error))
}

/// Axum's extractor would read from the network itself, outside the limits on time and memory.
pub fn submission(body: &Buffer, boundary: String) -> Result<Submission, ApiError> {
    let chunks =
        body.bytes.chunks(64 << 10).map(|chunk| Ok::<_, Infallible>(Bytes::copy_from_slice(chunk)));
    let mut form = multer::Multipart::new(stream::iter(chunks), boundary);
    let read = async {
        let mut parts = Parts::default();
        while let Some(field) = form.next_field().await? {
            let name = field.name().unwrap_or_default().to_owned();
            parts.add(&name, field.bytes().await?.into());
        }
        Ok(parts)
    };
    // The whole body is at hand, so the parser never has to wait.
    let parts = read.now_or_never().unwrap_or(Err(multer::Error::IncompleteStream));
    Ok(parts.map_err(|error| malformed(&error))?.finish()?)
}

/// The parser's own messages can quote a name of any length.
fn malformed(error: &multer::Error) -> ApiError {
    let cause = match error {
        multer::Error::NoBoundary | multer::Error::DecodeContentType(_) => {
            "its Content-Type names no boundary"
        }
        multer::Error::IncompleteStream | multer::Error::IncompleteFieldData { .. } => {
            "it ends before its closing boundary"
        }
        _ => "the headers of a part are damaged",
    };
    let detail = format!(
        "the body is not a form: {cause}; curl sends one with -F input=@in.txt -F output=@out.txt"
    );
    ApiError::new(ErrorCode::MalformedBody, detail)
}
