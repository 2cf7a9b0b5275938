//! Extracts a batch from a request body, in any format.

use std::sync::Arc;

use axum::{
    extract::{FromRequest, Request},
    http::request::Parts,
};

use super::{media, upload::Upload};
use crate::{
    batch::read::{Batch, read_batch, read_each},
    format::{
        error::InputError,
        fault::Clue,
        read::Declared,
        text::{Decoded, decode_as},
    },
    http::{app::App, capacity::memory::Lease, error::ApiError},
    problems::problem::Problem,
};

/// Most bodies of this size are read in under 10 ms. `bench/load` times the slowest that are known.
const INLINE_BYTES: usize = 128 << 10;
const SUPPORTED: &str = "application/json, application/x-ndjson, text/csv or text/plain";
const NOT_A_FORM: &str = "the file itself as the body: in place of curl -F, use \
    curl --data-binary @FILE -H 'Content-Type: text/csv', or text/plain for judge text";

/// A batch in which every case is valid, and the lease on its memory. A bad case gets a 422.
pub struct Cases<P: Problem>(pub Batch<P>, pub Lease);

/// A batch whose bad cases stay in their places, and the lease on its memory.
pub struct EachCase<P: Problem>(pub Batch<P>, pub Lease);

impl<P: Problem> FromRequest<Arc<App>> for Cases<P> {
    type Rejection = ApiError;

    async fn from_request(request: Request, app: &Arc<App>) -> Result<Self, ApiError> {
        extract(request, app, read_batch).await.map(|(batch, lease)| Self(batch, lease))
    }
}

impl<P: Problem> FromRequest<Arc<App>> for EachCase<P> {
    type Rejection = ApiError;

    async fn from_request(request: Request, app: &Arc<App>) -> Result<Self, ApiError> {
        extract(request, app, read_each).await.map(|(batch, lease)| Self(batch, lease))
    }
}

async fn extract<P: Problem>(
    request: Request,
    app: &App,
    read: fn(&Decoded, Declared, usize) -> Result<Batch<P>, InputError>,
) -> Result<(Batch<P>, Lease), ApiError> {
    let (Parts { headers, .. }, body) = request.into_parts();
    let (essence, charset) = (media::essence(&headers), media::charset(&headers));
    let instead = if essence == "multipart/form-data" { NOT_A_FORM } else { SUPPORTED };
    let declared =
        media::declared(&essence).ok_or_else(|| media::unsupported(&headers, instead))?;
    let upload = Upload::receive(app, &headers, body).await?;
    let max_cases = app.settings.max_cases;
    let job = move |body: &[u8]| {
        let batch = read(&decode_as(charset, body), declared, max_cases)
            .map_err(|error| error.advise(|clue| Some(advice(clue))))?;
        let held = batch.bytes_held();
        Ok((batch, held))
    };
    let (batch, lease) = upload.process(app, INLINE_BYTES, job).await?;
    app.metrics.count_solved(P::NAME, batch.cases.len());
    Ok((batch, lease))
}

fn advice(clue: Clue) -> &'static str {
    match clue {
        Clue::NoLineEnds => {
            "the input has no line ends, which curl -d deletes and --data-binary keeps"
        }
        Clue::NotText => "unpack a compressed file, or send gzip with Content-Encoding: gzip",
        Clue::TextAsJson => {
            "judge text needs Content-Type: text/plain, and with curl --data-binary"
        }
        Clue::JsonLinesAsJson => "JSON Lines need Content-Type: application/x-ndjson",
        Clue::ZerosInsideTable => "with Content-Type: text/csv, every row is a case",
    }
}
