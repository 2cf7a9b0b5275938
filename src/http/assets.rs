//! The documents that the binary carries. Their links are relative, to work under any path prefix.

use std::sync::Arc;

use axum::{
    Router,
    body::Bytes,
    extract::Request,
    http::header,
    response::{IntoResponse, Redirect},
    routing::{MethodRouter, get},
};
use utoipa_swagger_ui::Config;

use super::{
    Settings,
    error::{ApiError, ErrorCode},
};

pub fn spec(settings: &Settings) -> Router {
    // Written once, so that a response which nobody reads holds no copy of its own.
    fn document(content_type: &'static str, text: Result<String, ApiError>) -> MethodRouter {
        let bytes = text.map(Bytes::from);
        get(async move || bytes.map(|bytes| ([(header::CONTENT_TYPE, content_type)], bytes)))
    }
    let spec = super::spec::document(settings.max_cases);
    Router::new()
        .route(
            "/openapi.json",
            document("application/json", spec.to_json().map_err(ApiError::unexpected)),
        )
        .route(
            "/openapi.yaml",
            document("application/yaml", spec.to_yaml().map_err(ApiError::unexpected)),
        )
}

/// Swagger UI. Its crate's own routes redirect to an absolute path, and answer 404 with no body.
pub fn docs() -> Router {
    let config = Arc::new(Config::from("../openapi.json").use_base_layout().validator_url("none"));
    let file = get(async move |request: Request| swagger_file(request.uri().path(), config));
    Router::new()
        .route("/docs", get(async || Redirect::to("docs/")))
        .route("/docs/", file.clone())
        .route("/docs/{file}", file)
}

fn swagger_file(
    path: &str,
    config: Arc<Config<'static>>,
) -> Result<impl IntoResponse + use<>, ApiError> {
    let name = path.strip_prefix("/docs/").unwrap_or_default();
    let file = utoipa_swagger_ui::serve(name, config).map_err(ApiError::unexpected)?;
    let file = file.ok_or_else(|| {
        ApiError::new(ErrorCode::NotFound, "the docs have no such file; they start at /docs")
    })?;
    Ok(([(header::CONTENT_TYPE, file.content_type)], file.bytes))
}
