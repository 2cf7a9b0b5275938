//! The routes for an orchestrator and a monitor. They need no memory or worker, so they never wait.

use std::sync::{Arc, atomic::Ordering};

use axum::{Json, extract::State, http::header, response::IntoResponse};
use prometheus_client::encoding::prometheus_text::CONTENT_TYPE;
use serde::Serialize;
use utoipa::ToSchema;

use super::{app::App, error::ApiError};

/// The routes that machines poll. Their successes are logged only at debug level.
pub const ROUTES: [&str; 3] = ["/health", "/ready", "/metrics"];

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
        return Err(ApiError::stopping());
    }
    Ok(health().await)
}

pub async fn metrics(State(app): State<Arc<App>>) -> Result<impl IntoResponse, ApiError> {
    let text =
        app.metrics.encode(app.memory.used(), app.memory.budget()).map_err(ApiError::internal)?;
    Ok(([(header::CONTENT_TYPE, CONTENT_TYPE)], text))
}
