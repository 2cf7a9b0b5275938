//! Successful responses. A long one is written piece by piece, as fast as its client reads it.

use std::{io, iter, sync::Arc};

use axum::{
    body::{Body, Bytes},
    http::{HeaderMap, HeaderName, HeaderValue, header},
    response::{IntoResponse, IntoResponseParts, Response, ResponseParts},
};
use futures_util::stream;

use super::{
    capacity::{clients::Client, memory::Lease},
    error::ApiError,
    extract::accept::Offer,
};
use crate::{
    batch::read::Batch,
    format::write::{PIECE_BYTES, Pieces},
    problems::problem::Problem,
};

pub const X_IGNORED_LINES: HeaderName = HeaderName::from_static("x-ignored-lines");
pub const X_SEED: HeaderName = HeaderName::from_static("x-seed");
/// The cap on the kernel's send buffer for one connection.
pub const SEND_BUFFER_BYTES: usize = 128 << 10;
/// While memory is plentiful, the first write takes up to this many more pieces. Every write wakes
/// the client, so a judge-sized answer is much cheaper to send whole.
const EXTRA_PIECES: usize = 7;

/// What the log and the response headers say about a batch.
#[derive(Clone, Copy)]
pub struct Tally {
    pub cases: usize,
    pub ignored_lines: usize,
}

impl Tally {
    pub fn of<P: Problem>(batch: &Batch<P>) -> Self {
        Self { cases: batch.count(), ignored_lines: batch.summary.ignored_lines }
    }
}

impl IntoResponseParts for Tally {
    type Error = std::convert::Infallible;

    fn into_response_parts(self, mut parts: ResponseParts) -> Result<ResponseParts, Self::Error> {
        if self.ignored_lines > 0 {
            parts.headers_mut().insert(X_IGNORED_LINES, self.ignored_lines.into());
        }
        parts.extensions_mut().insert(self);
        Ok(parts)
    }
}

/// A body in the format that was negotiated. The lease covers what the pieces are made from.
pub struct Reply {
    pub offer: Offer,
    pub pieces: Pieces,
    pub lease: Lease,
}

impl IntoResponse for Reply {
    fn into_response(self) -> Response {
        let mut headers = HeaderMap::with_capacity(6);
        headers.insert(header::CONTENT_TYPE, HeaderValue::from_static(self.offer.content_type));
        headers.insert(header::VARY, HeaderValue::from_static("Accept"));
        let mut response = match respond(self.pieces, self.lease) {
            Ok(response) => response,
            Err(error) => return ApiError::internal(error).into_response(),
        };
        *response.headers_mut() = headers;
        response
    }
}

fn respond(mut pieces: Pieces, mut lease: Lease) -> io::Result<Response> {
    let mut first = pieces.next().transpose()?.unwrap_or_default();
    if first.len() < PIECE_BYTES {
        return Ok(Response::new(Body::from(first)));
    }
    let extra = if lease.memory_is_plentiful() { EXTRA_PIECES } else { 0 };
    let more: Vec<_> = pieces.by_ref().take(extra).collect::<io::Result<_>>()?;
    first.reserve_exact(more.iter().map(Vec::len).sum());
    for piece in &more {
        first.extend_from_slice(piece);
    }

    lease.set(lease.bytes() + first.len() + PIECE_BYTES + SEND_BUFFER_BYTES);
    let client = Arc::new(lease.client());
    let charge = Charge { lease, client: Arc::clone(&client) };
    let body = if more.len() < extra {
        Body::from(Bytes::from_owner(Whole { bytes: first, _charge: charge }))
    } else {
        streamed(iter::once(Ok(first)).chain(pieces), charge)
    };
    // The response carries its client, so that the server can close the connection on an eviction.
    let mut response = Response::new(body);
    response.extensions_mut().insert(client);
    Ok(response)
}

fn streamed(
    pieces: impl Iterator<Item = io::Result<Vec<u8>>> + Send + 'static,
    charge: Charge,
) -> Body {
    Body::from_stream(stream::unfold((pieces, charge), async |(mut pieces, charge)| {
        // A fast reader is always ready, so other requests need their turn between pieces.
        tokio::task::yield_now().await;
        charge.client.credit(charge.lease.time_for(PIECE_BYTES));
        Some((pieces.next()?, (pieces, charge)))
    }))
}

/// The memory that a long response holds until it has been sent, and the client that can lose it.
struct Charge {
    lease: Lease,
    client: Arc<Client>,
}

/// A long response that goes out in one write.
struct Whole {
    bytes: Vec<u8>,
    _charge: Charge,
}

impl AsRef<[u8]> for Whole {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}
