//! Query parameters. Unknown ones are ignored, since gateways add their own.

use std::{fmt::Display, ops::RangeInclusive, str::FromStr};

use axum::http::Uri;

use super::error::{ApiError, ErrorCode};
use crate::judge::text::quote;

pub fn flag(uri: &Uri, name: &str) -> Result<bool, ApiError> {
    let flag = parameter(uri, name, "true or false", |value| value.parse().ok())?;
    Ok(flag.unwrap_or(false))
}

pub fn integer<T>(uri: &Uri, name: &str, range: RangeInclusive<T>) -> Result<Option<T>, ApiError>
where
    T: FromStr + PartialOrd + Display,
{
    let allowed = format!("an integer from {} to {}", range.start(), range.end());
    parameter(uri, name, &allowed, |value| value.parse().ok().filter(|value| range.contains(value)))
}

fn parameter<T>(
    uri: &Uri,
    name: &str,
    allowed: &str,
    parse: impl Fn(&str) -> Option<T>,
) -> Result<Option<T>, ApiError> {
    let invalid = |found: &str| {
        let detail =
            format!("the query parameter {name} is {found}, but must be {allowed}, given once");
        ApiError::new(ErrorCode::InvalidParameter, detail)
    };
    let pairs = form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes());
    let mut values = pairs.filter(|(key, _)| key == name).map(|(_, value)| value);
    match (values.next(), values.next()) {
        (None, _) => Ok(None),
        (Some(value), None) => parse(&value).map(Some).ok_or_else(|| invalid(&quote(&value))),
        (Some(_), Some(_)) => Err(invalid("repeated")),
    }
}
