//! The table of routes.

use std::sync::Arc;

use axum::{
    Router,
    extract::Request,
    routing::{get, post},
};

use super::{
    App, assets,
    error::{ApiError, ErrorCode},
    handlers::{self, Endpoint},
    page, probes,
};
use crate::{judge::text::quote, problems::PROBLEMS};

pub fn table(app: &Arc<App>) -> Router {
    let mut router = Router::new()
        .route("/health", get(probes::health))
        .route("/ready", get(probes::ready))
        .route("/metrics", get(probes::metrics))
        .with_state(Arc::clone(app))
        .merge(assets::spec(&app.settings))
        .merge(assets::docs())
        .merge(page::routes());

    for &problem in PROBLEMS {
        let name = problem.about().name;
        let own = Router::new()
            .route(&format!("/{name}"), post(handlers::solve))
            .route(&format!("/{name}/check"), post(handlers::check))
            .route(&format!("/{name}/generate"), get(handlers::generate));
        router = router.merge(own.with_state(Endpoint { app: Arc::clone(app), problem }));
    }
    router.fallback(not_found).method_not_allowed_fallback(method_not_allowed)
}

pub async fn not_found(request: Request) -> ApiError {
    let detail =
        format!("there is nothing at {}; /docs lists the routes", quote(request.uri().path()));
    ApiError::new(ErrorCode::NotFound, detail)
}

/// Axum adds the `Allow` header.
async fn method_not_allowed(request: Request) -> ApiError {
    let (path, method) = (quote(request.uri().path()), quote(request.method().as_str()));
    let detail = format!("{path} does not take {method}; use a method that the Allow header lists");
    ApiError::new(ErrorCode::MethodNotAllowed, detail)
}
