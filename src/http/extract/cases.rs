//! Extracts a batch from a request body, in any format.

use std::sync::Arc;

use axum::extract::{FromRequest, Request};

use super::{media, upload::Upload};
use crate::{
    batch::read::{Batch, Checked, read_batch, read_each},
    format::{error::InputError, fault::Clue, read::Declared},
    http::{app::App, capacity::memory::Lease, error::ApiError},
    problems::problem::Problem,
};

/// This holds 5,000 cases however they are indented.
const INLINE_BYTES: usize = 512 << 10;
const SUPPORTED: &str = "application/json, application/x-ndjson, text/csv or text/plain";

/// A batch in which every case is valid, and the lease on its memory. A bad case gets a 422.
pub struct Cases<P: Problem>(pub Batch<P::Valid>, pub Lease);

/// A batch whose bad cases stay in their places, and the lease on its memory.
pub struct EachCase<P: Problem>(pub Batch<Checked<P>>, pub Lease);

impl<P: Problem> FromRequest<Arc<App>> for Cases<P> {
    type Rejection = ApiError;

    async fn from_request(request: Request, app: &Arc<App>) -> Result<Self, ApiError> {
        let (batch, lease) = extract(request, app, read_batch::<P>).await?;
        app.metrics.count_solved(P::NAME, batch.cases.len());
        Ok(Self(batch, lease))
    }
}

impl<P: Problem> FromRequest<Arc<App>> for EachCase<P> {
    type Rejection = ApiError;

    async fn from_request(request: Request, app: &Arc<App>) -> Result<Self, ApiError> {
        let (batch, lease) = extract(request, app, read_each::<P>).await?;
        app.metrics.count_solved(P::NAME, batch.valid_cases());
        Ok(Self(batch, lease))
    }
}

async fn extract<Case: Send + 'static>(
    request: Request,
    app: &App,
    read: impl Fn(&[u8], Declared, usize) -> Result<Batch<Case>, InputError> + Send + 'static,
) -> Result<(Batch<Case>, Lease), ApiError> {
    let (parts, body) = request.into_parts();
    let declared = media::declared(&media::essence(&parts.headers));
    let declared = declared.ok_or_else(|| media::unsupported(&parts.headers, SUPPORTED))?;
    let upload = Upload::receive(app, &parts.headers, body).await?;
    let job = move |body: &[u8], max_cases| {
        let batch = read(body, declared, max_cases)
            .map_err(|error| error.advise(|clue| Some(advice(clue))))?;
        let held = batch.bytes_held;
        Ok((batch, held))
    };
    upload.process(app, INLINE_BYTES, job).await
}

fn advice(clue: Clue) -> &'static str {
    match clue {
        Clue::NoLineEnds => {
            "the input has no line ends, which curl -d deletes and --data-binary keeps"
        }
        Clue::TextAsJson => {
            "judge text needs Content-Type: text/plain, and with curl --data-binary"
        }
        Clue::JsonLinesAsJson => "JSON Lines need Content-Type: application/x-ndjson",
        Clue::ZerosInsideTable => "with Content-Type: text/csv, every row is a case",
    }
}
