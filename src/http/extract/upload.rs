//! Receives a request body and works on it, within the limits on size, time and memory.

use std::{
    borrow::Cow,
    error::Error,
    future::poll_fn,
    io::{self, Read},
    pin::Pin,
    task::Poll,
};

use axum::{
    body::{Body, HttpBody},
    http::{HeaderMap, header},
};
use flate2::bufread::MultiGzDecoder;
use tokio::{task::spawn_blocking, time::timeout};

use crate::{
    format::text::quote,
    http::{
        app::App,
        capacity::{
            MAX_WAIT,
            clients::Client,
            memory::{FREE_SHARE, Lease},
        },
        error::{ApiError, ErrorCode},
        request_id,
    },
};

/// The most cases that are read on an async thread. They take about two milliseconds.
const INLINE_CASES: usize = 8192;
/// Deflate cannot shrink anything by more than this factor.
const MAX_GZIP_RATIO: usize = 1032;

/// A whole body as it was sent. It stays compressed until it is worked on.
pub struct Upload {
    bytes: Vec<u8>,
    is_gzip: bool,
    lease: Lease,
}

impl Upload {
    pub async fn receive(app: &App, headers: &HeaderMap, body: Body) -> Result<Self, ApiError> {
        let mut upload =
            Self { bytes: Vec::new(), is_gzip: is_gzip(headers)?, lease: app.memory.lease() };
        let time = app.settings.body_timeout;
        timeout(time, upload.fill(app, body)).await.map_err(|_| {
            let detail =
                format!("the body did not arrive within {} s (--body-timeout)", time.as_secs_f64());
            ApiError::new(ErrorCode::RequestTimeout, detail)
        })??;
        Ok(upload)
    }

    async fn fill(&mut self, app: &App, mut body: Body) -> Result<(), ApiError> {
        let limit =
            if self.is_gzip { app.settings.largest_body() } else { app.settings.max_body_bytes };
        let declared =
            body.size_hint().exact().map(|bytes| usize::try_from(bytes).unwrap_or(usize::MAX));
        let total = declared.unwrap_or(limit);
        if total > limit {
            return Err(too_large(app.settings.max_body_bytes));
        }
        // Only an upload that is charged for its memory can be evicted.
        let mut client: Option<Client> = None;
        loop {
            let frame = poll_fn(|cx| match (Pin::new(&mut body).poll_frame(cx), &client) {
                (Poll::Pending, Some(client)) => {
                    client.poll_evicted(cx).map(|()| Some(Err(too_slow())))
                }
                (frame, _) => frame.map_err(|error| unreadable(&error)),
            });
            let Some(frame) = frame.await else { return Ok(()) };
            let data = frame?.into_data().unwrap_or_default();
            let length = self.bytes.len() + data.len();
            if length > total {
                return Err(too_large(app.settings.max_body_bytes));
            }
            if length > self.bytes.capacity() {
                // Time spent waiting for memory is not the client's fault.
                drop(client.take());
                // A declared length makes larger steps safe, and they copy less.
                let step = if declared.is_some() && length > FREE_SHARE { 4 } else { 1 };
                self.reserve(length.next_power_of_two().saturating_mul(step).min(total), total)
                    .await?;
                client = (self.bytes.capacity() > FREE_SHARE).then(|| self.lease.client());
            } else if let Some(client) = &client {
                client.credit(self.lease.time_for(data.len()));
            }
            self.bytes.extend_from_slice(&data);
        }
    }

    async fn reserve(&mut self, capacity: usize, total: usize) -> Result<(), ApiError> {
        if capacity > FREE_SHARE {
            let granted = Box::pin(timeout(MAX_WAIT, self.lease.grow(capacity, total))).await;
            granted.map_err(|_| ApiError::overloaded("the service has no memory to spare"))?;
        }
        self.bytes.reserve_exact(capacity - self.bytes.len());
        Ok(())
    }

    /// Runs `job`, which is given the body and the most cases that it may read. It returns a
    /// result and the memory that the result holds, which the lease then covers.
    ///
    /// A body of up to `inline_bytes` is first tried right here, with low limits. If it exceeds
    /// them, it waits for a worker thread like any large body, so that it delays no other request.
    pub async fn process<T: Send + 'static>(
        mut self,
        app: &App,
        inline_bytes: usize,
        job: impl Fn(&[u8], usize) -> Result<(T, usize), ApiError> + Send + 'static,
    ) -> Result<(T, Lease), ApiError> {
        let (max_bytes, max_cases) = (app.settings.max_body_bytes, app.settings.max_cases);
        if self.bytes.len() <= inline_bytes {
            let body = self.decompressed(inline_bytes.min(max_bytes));
            match body.and_then(|body| job(&body, INLINE_CASES.min(max_cases))) {
                Ok((result, held)) if self.lease.try_set(held) => return Ok((result, self.lease)),
                Err(error)
                    if !matches!(error.code, ErrorCode::BodyTooLarge | ErrorCode::TooManyCases) =>
                {
                    return Err(error);
                }
                _ => {}
            }
        }

        // Boxing the rare path keeps every request's future small.
        Box::pin(self.process_on_worker(app, job)).await
    }

    async fn process_on_worker<T: Send + 'static>(
        mut self,
        app: &App,
        job: impl Fn(&[u8], usize) -> Result<(T, usize), ApiError> + Send + 'static,
    ) -> Result<(T, Lease), ApiError> {
        let (max_bytes, max_cases) = (app.settings.max_body_bytes, app.settings.max_cases);
        let waiting = async {
            let ratio = if self.is_gzip { MAX_GZIP_RATIO } else { 1 };
            let turn = app.workers.turn(self.bytes.len().saturating_mul(ratio)).await;
            app.memory.wait_until_within_budget().await;
            turn
        };
        let turn = timeout(MAX_WAIT, waiting).await;
        let turn = turn
            .map_err(|_| ApiError::overloaded("the service is busy with other large requests"))?;
        let work = move || {
            let (result, held) = job(&self.decompressed(max_bytes)?, max_cases)?;
            self.lease.set(held);
            drop((self.bytes, turn));
            Ok((result, self.lease))
        };
        let id = request_id::CURRENT.get();
        spawn_blocking(|| request_id::CURRENT.sync_scope(id, work))
            .await
            .map_err(ApiError::internal)?
    }

    /// Reads every gzip member, so that `cat a.gz b.gz` is not answered as half a batch.
    fn decompressed(&self, limit: usize) -> Result<Cow<'_, [u8]>, ApiError> {
        if !self.is_gzip {
            return Ok(Cow::Borrowed(&self.bytes));
        }
        let (mut decoder, mut body) = (MultiGzDecoder::new(&self.bytes[..]), Vec::new());
        let read = decoder
            .by_ref()
            .take(limit as u64)
            .read_to_end(&mut body)
            .and_then(|_| decoder.read(&mut [0]));
        match read {
            Ok(0) => Ok(Cow::Owned(body)),
            Ok(_) => Err(too_large(limit)),
            Err(error) => Err(ApiError::new(
                ErrorCode::MalformedBody,
                format!("the body is not valid gzip: {error}"),
            )),
        }
    }
}

fn is_gzip(headers: &HeaderMap) -> Result<bool, ApiError> {
    let stated = headers.get_all(header::CONTENT_ENCODING).iter();
    let stated: Vec<_> = stated.map(|value| String::from_utf8_lossy(value.as_bytes())).collect();
    match stated.join(", ").to_ascii_lowercase().as_str() {
        "" | "identity" => Ok(false),
        "gzip" | "x-gzip" => Ok(true),
        other => Err(ApiError::unsupported_encoding(&quote(other))),
    }
}

fn too_large(limit: usize) -> ApiError {
    let detail = format!(
        "the body is larger than the limit of {limit} bytes (--max-body-bytes); split the batch"
    );
    ApiError::new(ErrorCode::BodyTooLarge, detail)
}

fn too_slow() -> ApiError {
    let detail = "the body was arriving too slowly while other clients were waiting; send it again";
    ApiError::new(ErrorCode::RequestTimeout, detail)
}

/// The server makes a read time out when it evicts the connection.
fn unreadable(error: &axum::Error) -> ApiError {
    let causes = std::iter::successors(error.source(), |&error| error.source());
    if causes
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|cause| cause.kind() == io::ErrorKind::TimedOut)
    {
        return too_slow();
    }
    ApiError::new(
        ErrorCode::MalformedBody,
        format!("the body is cut short, or its chunks are damaged: {error}"),
    )
}
