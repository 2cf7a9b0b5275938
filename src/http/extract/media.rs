//! What a request's `Content-Type` declares.

use axum::http::{HeaderMap, HeaderValue, header};

use crate::{
    format::{read::Declared, text::quote},
    http::error::{ApiError, ErrorCode},
};

/// The type in lower case. Its parameters are dropped, so a malformed one does no harm.
pub fn essence(headers: &HeaderMap) -> String {
    let value = headers.get(header::CONTENT_TYPE).map(HeaderValue::as_bytes).unwrap_or_default();
    let essence = value.split(|&byte| byte == b';').next().unwrap_or_default();
    String::from_utf8_lossy(essence.trim_ascii()).to_ascii_lowercase()
}

pub fn declared(essence: &str) -> Option<Declared> {
    Some(match essence {
        "application/json" => Declared::Json,
        "application/x-ndjson" | "application/jsonl" => Declared::JsonLines,
        "text/csv" | "text/tab-separated-values" => Declared::Table,
        "text/plain" => Declared::Text,
        // `curl -d` sends the form type whatever the data is.
        "" | "application/x-www-form-urlencoded" => Declared::Nothing,
        _ if essence.starts_with("application/") && essence.ends_with("+json") => Declared::Json,
        _ => return None,
    })
}

/// The 415 of a route that reads only the `supported` types.
pub fn unsupported(headers: &HeaderMap, supported: &str) -> ApiError {
    let given = headers.get(header::CONTENT_TYPE).map(HeaderValue::as_bytes).unwrap_or_default();
    let given = quote(&String::from_utf8_lossy(given));
    let detail = format!("this route does not read the Content-Type {given}; send {supported}");
    ApiError::new(ErrorCode::UnsupportedMediaType, detail)
}
