//! Reads a request body, within the limits on its size, its time and the service's memory.

use std::io;

use async_compression::tokio::bufread::GzipDecoder;
use axum::{
    body::{Body, HttpBody},
    http::{HeaderMap, header},
};
use http_body_util::BodyExt;
use tokio_util::io::{ReaderStream, StreamReader};

use super::{
    App,
    admission::Buffer,
    error::{ApiError, ErrorCode},
};
use crate::judge::text::quote;

/// A gzipped body can go on giving bytes without ever waiting for the network, so the reader
/// gives other requests a turn after this many.
const TURN: usize = 256 << 10;

pub async fn read(app: &App, headers: &HeaderMap, body: Body) -> Result<Buffer, ApiError> {
    let body = decompress(headers, body)?;
    let timeout = app.settings.body_timeout;
    tokio::time::timeout(timeout, collect(app, body)).await.unwrap_or_else(|_| {
        let detail =
            format!("the body did not arrive within {} s (--body-timeout)", timeout.as_secs_f64());
        Err(ApiError::new(ErrorCode::RequestTimeout, detail))
    })
}

/// Tower-http's layer uses the same decoder, but stops at the end of the first gzip member. It
/// would answer the first half of `cat a.gz b.gz`, and say nothing of the second.
fn decompress(headers: &HeaderMap, body: Body) -> Result<Body, ApiError> {
    let stated = headers.get_all(header::CONTENT_ENCODING).iter();
    let stated: Vec<_> = stated.map(|value| String::from_utf8_lossy(value.as_bytes())).collect();
    match stated.join(", ").to_ascii_lowercase().as_str() {
        "" | "identity" => Ok(body),
        "gzip" | "x-gzip" => {
            let compressed = StreamReader::new(body.map_err(io::Error::other).into_data_stream());
            let mut decoder = GzipDecoder::new(compressed);
            decoder.multiple_members(true);
            Ok(Body::from_stream(ReaderStream::with_capacity(decoder, 16 << 10)))
        }
        other => {
            let detail = format!(
                "the Content-Encoding {} is not supported; send gzip or none",
                quote(other)
            );
            Err(ApiError::new(ErrorCode::UnsupportedMediaType, detail))
        }
    }
}

async fn collect(app: &App, mut body: Body) -> Result<Buffer, ApiError> {
    let limit = app.settings.max_body_bytes;
    let declared =
        body.size_hint().exact().map(|length| usize::try_from(length).unwrap_or(usize::MAX));
    if declared.is_some_and(|length| length > limit) {
        return Err(too_large(limit));
    }

    let mut buffer = Buffer::default();
    while let Some(frame) = body.frame().await {
        let Ok(data) = frame.map_err(unreadable)?.into_data() else {
            continue;
        };
        let length = buffer.bytes.len() + data.len();
        if length > limit {
            return Err(too_large(limit));
        }
        if length > buffer.bytes.capacity() {
            app.admission.grow(&mut buffer, length, declared).await?;
        }
        if declared.is_none() && length / TURN > buffer.bytes.len() / TURN {
            tokio::task::yield_now().await;
        }
        buffer.bytes.extend_from_slice(&data);
    }
    Ok(buffer)
}

fn too_large(limit: usize) -> ApiError {
    let detail = format!(
        "the body is larger than the limit of {limit} bytes (--max-body-bytes); split the batch"
    );
    ApiError::new(ErrorCode::BodyTooLarge, detail)
}

#[expect(clippy::needless_pass_by_value, reason = "it is passed to map_err")]
fn unreadable(error: axum::Error) -> ApiError {
    let detail = format!("the body is cut short, or its chunks or its gzip are damaged: {error}");
    ApiError::new(ErrorCode::MalformedBody, detail)
}
