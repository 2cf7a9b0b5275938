//! Query parameters. One derived struct gives a route both their parsing and their spec.

use std::sync::Arc;

use axum::{extract::FromRequestParts, http::request::Parts};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};
use utoipa::{
    IntoParams,
    openapi::path::{Parameter, ParameterIn},
};

use crate::{
    format::text::quote,
    http::{
        app::App,
        error::{ApiError, ErrorCode},
    },
};

pub trait Options: IntoParams + DeserializeOwned + Default {
    /// The parameters, for a service that takes up to `max_cases` cases a batch.
    fn parameters(_max_cases: usize) -> Vec<Parameter> {
        Self::into_params(|| Some(ParameterIn::Query))
    }
}

/// Unknown parameters are ignored, because gateways add their own.
pub struct Query<T>(pub T);

impl<T: Options> FromRequestParts<Arc<App>> for Query<T> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, ApiError> {
        let Some(query) = parts.uri.query() else { return Ok(Self(T::default())) };
        let mut values = Map::new();
        for Parameter { name, schema, .. } in T::parameters(app.settings.max_cases) {
            let schema = json!(schema);
            let mut given =
                form_urlencoded::parse(query.as_bytes()).filter(|(key, _)| *key == name);
            let value = match (given.next(), given.next()) {
                (None, _) => continue,
                (Some((_, text)), None) => parse(&text, &schema).ok_or_else(|| quote(&text)),
                (Some(_), Some(_)) => Err("repeated".to_owned()),
            };
            let value = value.map_err(|found| invalid(&name, &found, &schema))?;
            values.insert(name, value);
        }
        serde_json::from_value(values.into()).map(Self).map_err(ApiError::internal)
    }
}

/// Python's requests sends `True`, and many people write `1`.
fn parse(text: &str, schema: &Value) -> Option<Value> {
    match (range(schema), text.to_ascii_lowercase().as_str()) {
        (Some((min, max)), _) => {
            text.parse::<i64>().ok().filter(|value| (min..=max).contains(value)).map(Value::from)
        }
        (None, "true" | "1") => Some(true.into()),
        (None, "false" | "0") => Some(false.into()),
        (None, _) => None,
    }
}

/// A parameter is either an integer with a minimum, or a boolean.
fn range(schema: &Value) -> Option<(i64, i64)> {
    Some((schema["minimum"].as_i64()?, schema["maximum"].as_i64().unwrap_or(i64::MAX)))
}

fn invalid(name: &str, found: &str, schema: &Value) -> ApiError {
    let rule = range(schema).map(|(min, max)| format!("an integer from {min} to {max}"));
    let rule = rule.as_deref().unwrap_or("true or false");
    let detail = format!("the query parameter {name} is {found}, but must be {rule}, given once");
    ApiError::new(ErrorCode::InvalidParameter, detail)
}
