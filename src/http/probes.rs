//! What an orchestrator and a monitor ask. None of it goes through admission, so none is shed.

use std::sync::{Arc, atomic::Ordering};

use axum::{Json, extract::State, http::header, response::IntoResponse};
use prometheus_client::encoding::prometheus_text::CONTENT_TYPE;
use serde::Serialize;
use utoipa::ToSchema;

use super::{
    App,
    error::{ApiError, ErrorCode},
};

/// A probe's answer.
#[derive(Serialize, ToSchema)]
pub struct Health {
    /// Always `ok`.
    #[schema(examples("ok"))]
    status: &'static str,
}

pub async fn health() -> Json<Health> {
    Json(Health { status: "ok" })
}

pub async fn ready(State(app): State<Arc<App>>) -> Result<Json<Health>, ApiError> {
    if app.draining.load(Ordering::Relaxed) {
        return Err(ApiError::new(
            ErrorCode::Overloaded,
            "this replica is shutting down; use another",
        ));
    }
    Ok(health().await)
}

pub async fn metrics(State(app): State<Arc<App>>) -> Result<impl IntoResponse, ApiError> {
    let text = app.metrics.encode().map_err(ApiError::unexpected)?;
    Ok(([(header::CONTENT_TYPE, CONTENT_TYPE)], text))
}
