//! What a request's `Content-Type` and `Accept` ask for.

use axum::http::{HeaderMap, HeaderValue, header};
use mediatype::{
    MediaType, MediaTypeList, ReadParams,
    names::{
        _STAR, APPLICATION, FORM_DATA, JSON, MULTIPART, PLAIN, Q, TEXT, x_::WWW_FORM_URLENCODED,
    },
};

use super::error::{ApiError, ErrorCode};
use crate::{judge::text::quote, problems::Format};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BodyType {
    Json,
    /// No type, or the one that `curl -d` sends whatever the data is.
    Unstated,
    Text,
    Multipart,
    Other,
}

pub fn body_type(headers: &HeaderMap) -> BodyType {
    let Some(value) = headers.get(header::CONTENT_TYPE).filter(|value| !value.is_empty()) else {
        return BodyType::Unstated;
    };
    // Parameters do not matter, so one that is malformed does not either.
    let essence = value.to_str().unwrap_or_default().split(';').next().unwrap_or_default();
    match MediaType::parse(essence.trim()) {
        Ok(media) if media.ty == APPLICATION && media.suffix.unwrap_or(media.subty) == JSON => {
            BodyType::Json
        }
        Ok(media) if media == MediaType::new(TEXT, PLAIN) => BodyType::Text,
        Ok(media) if media == MediaType::new(APPLICATION, WWW_FORM_URLENCODED) => {
            BodyType::Unstated
        }
        Ok(media) if media == MediaType::new(MULTIPART, FORM_DATA) => BodyType::Multipart,
        _ => BodyType::Other,
    }
}

/// The refusal of a request's type by a route that reads JSON and `other`.
pub fn unsupported(headers: &HeaderMap, other: &str) -> ApiError {
    let given = headers.get(header::CONTENT_TYPE).map(HeaderValue::as_bytes).unwrap_or_default();
    let given = quote(&String::from_utf8_lossy(given));
    let detail = format!(
        "this route does not read the Content-Type {given}; send application/json or {other}"
    );
    ApiError::new(ErrorCode::UnsupportedMediaType, detail)
}

/// The format that `Accept` prefers, and `default` on a tie.
pub fn negotiate(headers: &HeaderMap, default: Format) -> Format {
    let json = quality(headers, &MediaType::new(APPLICATION, JSON));
    let text = quality(headers, &MediaType::new(TEXT, PLAIN));
    match json.partial_cmp(&text) {
        Some(std::cmp::Ordering::Greater) => Format::Json,
        Some(std::cmp::Ordering::Less) => Format::Text,
        _ => default,
    }
}

/// The weight of the most specific range that covers `offer` (RFC 9110, 12.5.1).
fn quality(headers: &HeaderMap, offer: &MediaType) -> f32 {
    let lists = headers.get_all(header::ACCEPT).iter().filter_map(|value| value.to_str().ok());
    lists
        .flat_map(MediaTypeList::new)
        .flatten()
        .filter_map(|range| {
            let specificity = match (range.ty == offer.ty, range.subty == _STAR) {
                (true, false) if range.essence() == *offer => 2,
                (true, true) => 1,
                (false, true) if range.ty == _STAR => 0,
                _ => return None,
            };
            let weight = range.get_param(Q).map_or(Ok(1.0), |q| q.as_str().parse());
            Some((specificity, weight.ok()?))
        })
        .max_by_key(|&(specificity, _)| specificity)
        .map_or(0.0, |(_, weight)| weight)
}

pub fn content_type(format: Format) -> HeaderValue {
    HeaderValue::from_static(match format {
        Format::Json => "application/json",
        Format::Text => "text/plain; charset=utf-8",
    })
}
