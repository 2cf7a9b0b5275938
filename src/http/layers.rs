//! The middleware, outermost first.

use std::{sync::Arc, time::Duration};

use axum::{
    Router,
    http::{HeaderValue, Method, header},
    middleware,
    response::IntoResponse,
};
use tower::ServiceBuilder;
use tower_http::{
    catch_panic::CatchPanicLayer,
    cors::{AllowHeaders, AllowOrigin, CorsLayer},
};

use super::{
    App,
    error::ApiError,
    handlers::{X_IGNORED_LINES, X_SEED},
    observe::{X_REQUEST_ID, observe},
};

pub fn around(routes: Router, app: &Arc<App>) -> Router {
    routes.layer(
        ServiceBuilder::new()
            // First, so that preflights and panics too get an id, a log line and a count.
            .layer(middleware::from_fn_with_state(Arc::clone(app), observe))
            .option_layer(cors(&app.settings.cors_origins))
            .map_response(IntoResponse::into_response)
            .layer(CatchPanicLayer::custom(|_| ApiError::internal().into_response())),
    )
}

fn cors(origins: &[HeaderValue]) -> Option<CorsLayer> {
    let origins = match origins {
        [] => return None,
        _ if origins.iter().any(|origin| origin == "*") => AllowOrigin::any(),
        _ => AllowOrigin::list(origins.iter().cloned()),
    };
    let layer = CorsLayer::new()
        .allow_origin(origins)
        .allow_methods([Method::GET, Method::POST])
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers([X_REQUEST_ID, X_IGNORED_LINES, X_SEED, header::RETRY_AFTER, header::ALLOW])
        .max_age(Duration::from_hours(1));
    Some(layer)
}

#[cfg(test)]
mod tests {
    use axum::{body::Body, extract::Request, routing::get};
    use serde_json::Value;
    use tower::ServiceExt;

    use super::*;
    use crate::Settings;

    #[tokio::test]
    async fn a_panic_is_a_problem_document_with_nothing_internal_in_it() {
        fn fail() -> Result<(), ApiError> {
            panic!("secret")
        }
        let app = App::new(Settings::default());
        let worker = Arc::clone(&app);
        let routes = Router::new()
            .route("/handler", get(async || fail()))
            .route("/worker", get(async move || worker.admission.run(usize::MAX, fail).await));

        for path in ["/handler", "/worker"] {
            let request = Request::get(path).header("x-request-id", "r1").body(Body::empty());
            let response = around(routes.clone(), &app).oneshot(request.unwrap()).await.unwrap();
            assert_eq!(response.status(), 500);
            assert_eq!(response.headers()["content-type"], "application/problem+json");
            let body = axum::body::to_bytes(response.into_body(), 4096).await.unwrap();
            let problem: Value = serde_json::from_slice(&body).unwrap();
            assert_eq!(
                (&problem["code"], &problem["request_id"]),
                (&"internal_error".into(), &"r1".into())
            );
            assert!(!problem.to_string().contains("secret"));
        }
    }
}
