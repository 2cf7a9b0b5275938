//! Successful responses. A long one is written piece by piece, as fast as its client reads it.

use std::sync::Arc;

use axum::{
    body::Body,
    http::{HeaderMap, HeaderName, HeaderValue, header},
    response::{IntoResponse, IntoResponseParts, Response, ResponseParts},
};
use futures_util::stream;

use super::{capacity::memory::Lease, error::ApiError, extract::accept::Offer};
use crate::{
    batch::read::Batch,
    format::write::{PIECE_BYTES, Pieces},
};

pub const X_IGNORED_LINES: HeaderName = HeaderName::from_static("x-ignored-lines");
pub const X_SEED: HeaderName = HeaderName::from_static("x-seed");
/// The cap on the kernel's send buffer for one connection.
pub const SEND_BUFFER_BYTES: usize = 128 << 10;
/// What a long response takes while it is being sent: two pieces, and the kernel's buffer.
const SENDING_BYTES: usize = 2 * PIECE_BYTES + SEND_BUFFER_BYTES;

/// What the log and the response headers say about a batch.
#[derive(Clone, Copy)]
pub struct Tally {
    pub cases: usize,
    pub ignored_lines: usize,
}

impl Tally {
    pub fn of<Case>(batch: &Batch<Case>) -> Self {
        Self { cases: batch.cases.len(), ignored_lines: batch.summary.ignored_lines }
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
    fn into_response(mut self) -> Response {
        let mut headers = HeaderMap::with_capacity(6);
        headers.insert(header::CONTENT_TYPE, HeaderValue::from_static(self.offer.content_type));
        headers.insert(header::VARY, HeaderValue::from_static("Accept"));
        let mut response = match self.pieces.next().transpose().map(Option::unwrap_or_default) {
            Ok(whole) if whole.len() < PIECE_BYTES => Response::new(Body::from(whole)),
            Ok(first) => self.stream(first),
            Err(error) => return ApiError::internal(error).into_response(),
        };
        *response.headers_mut() = headers;
        response
    }
}

impl Reply {
    /// The response carries its client, so that the server can close the connection on an eviction.
    fn stream(self, first: Vec<u8>) -> Response {
        let Self { pieces, mut lease, .. } = self;
        lease.set(lease.bytes() + SENDING_BYTES);
        let client = Arc::new(lease.client());
        let state = (std::iter::once(Ok(first)).chain(pieces), lease, Arc::clone(&client));
        let body = stream::unfold(state, async |(mut pieces, lease, client)| {
            // A fast reader is always ready, so other requests need their turn between pieces.
            tokio::task::yield_now().await;
            client.credit(lease.time_for(PIECE_BYTES));
            Some((pieces.next()?, (pieces, lease, client)))
        });
        let mut response = Response::new(Body::from_stream(body));
        response.extensions_mut().insert(client);
        response
    }
}
