//! Every error that the service answers with, as an RFC 9457 problem document.

use axum::{
    Extension,
    http::{HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use serde::Serialize;
use utoipa::ToSchema;

use crate::{
    judge::fault::Fault,
    problems::rejection::{Faults, Rejection},
};

pub const PROBLEM_JSON: &str = "application/problem+json";

/// The kind of an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ErrorCode {
    MalformedBody,
    InvalidParameter,
    NotFound,
    MethodNotAllowed,
    RequestTimeout,
    BodyTooLarge,
    TooManyCases,
    UnsupportedMediaType,
    InvalidBatch,
    InternalError,
    Overloaded,
}

impl ErrorCode {
    fn status(self) -> StatusCode {
        match self {
            Self::MalformedBody | Self::InvalidParameter => StatusCode::BAD_REQUEST,
            Self::NotFound => StatusCode::NOT_FOUND,
            Self::MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
            Self::RequestTimeout => StatusCode::REQUEST_TIMEOUT,
            Self::BodyTooLarge | Self::TooManyCases => StatusCode::PAYLOAD_TOO_LARGE,
            Self::UnsupportedMediaType => StatusCode::UNSUPPORTED_MEDIA_TYPE,
            Self::InvalidBatch => StatusCode::UNPROCESSABLE_ENTITY,
            Self::InternalError => StatusCode::INTERNAL_SERVER_ERROR,
            Self::Overloaded => StatusCode::SERVICE_UNAVAILABLE,
        }
    }
}

#[derive(Clone, Debug)]
pub struct ApiError {
    code: ErrorCode,
    detail: String,
    faults: Option<Faults>,
}

/// An error, as RFC 9457 describes.
#[derive(Serialize, ToSchema)]
pub struct ProblemDetails {
    /// Always `about:blank`: `code` tells errors apart.
    #[serde(rename = "type")]
    kind: &'static str,
    /// The status's reason phrase.
    title: &'static str,
    /// The response's status.
    #[schema(value_type = i32)]
    status: u16,
    /// The cause, and what to do about it.
    detail: String,
    code: ErrorCode,
    /// The same as the `X-Request-Id` header.
    request_id: String,
    /// With `invalid_batch`: the number of faults.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = i64, required = false, minimum = 1)]
    error_count: Option<usize>,
    /// With `invalid_batch`: the first 100 faults.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    errors: Option<Vec<Fault>>,
}

impl ApiError {
    pub fn new(code: ErrorCode, detail: impl Into<String>) -> Self {
        Self { code, detail: detail.into(), faults: None }
    }

    pub fn internal() -> Self {
        let detail =
            "the service failed on this request; its log has the cause, beside this request id";
        Self::new(ErrorCode::InternalError, detail)
    }

    /// Logs `cause`, and keeps it from the client.
    pub fn unexpected(cause: impl std::fmt::Display) -> Self {
        tracing::error!(%cause, "a request failed");
        Self::internal()
    }

    /// Adds `hint`, if there is one, to the message of a body that did not parse.
    pub fn with_hint(mut self, hint: Option<&str>) -> Self {
        if let (ErrorCode::MalformedBody, Some(hint)) = (self.code, hint) {
            self.detail = format!("{}; {hint}", self.detail);
        }
        self
    }

    /// Writes the document of a response that was made from an error. Other responses stay as they are.
    pub fn render(response: &mut Response, request_id: &str) {
        let Some(Self { code, detail, faults }) = response.extensions_mut().remove() else {
            return;
        };
        let document = ProblemDetails {
            kind: "about:blank",
            title: code.status().canonical_reason().unwrap_or_default(),
            status: code.status().as_u16(),
            detail,
            code,
            request_id: request_id.to_owned(),
            error_count: faults.as_ref().map(|faults| faults.count),
            errors: faults.map(|faults| faults.listed),
        };
        *response.body_mut() = axum::Json(document).into_response().into_body();
    }
}

/// The body waits for [`ApiError::render`], because only the outermost layer knows the request id.
impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let advice = match self.code {
            ErrorCode::Overloaded => Some([(header::RETRY_AFTER, HeaderValue::from(1))]),
            _ => None,
        };
        let content_type = [(header::CONTENT_TYPE, HeaderValue::from_static(PROBLEM_JSON))];
        (self.code.status(), content_type, advice, Extension(self)).into_response()
    }
}

impl From<Rejection> for ApiError {
    fn from(rejection: Rejection) -> Self {
        match rejection {
            Rejection::Undecodable { line, cause } => {
                Self::new(ErrorCode::MalformedBody, format!("line {line}: {cause}"))
            }
            Rejection::Syntax { cause, .. } => {
                Self::new(ErrorCode::MalformedBody, format!("the body is not JSON: {cause}"))
            }
            Rejection::TooManyCases { limit } => Self::new(
                ErrorCode::TooManyCases,
                format!(
                    "the batch has more cases than the limit of {limit} (--max-cases); split it"
                ),
            ),
            Rejection::Invalid(faults) => {
                let first = faults.listed.first().map(ToString::to_string).unwrap_or_default();
                let detail = match faults.count {
                    1 => first,
                    count => format!("{count} faults, the first at {first}"),
                };
                Self { code: ErrorCode::InvalidBatch, detail, faults: Some(faults) }
            }
            Rejection::Internal(error) => Self::unexpected(error),
        }
    }
}
