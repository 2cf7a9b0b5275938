//! What a team would put around its axum handlers before deploying them: a request id, a JSON log
//! line, Prometheus metrics, a timeout and a body limit.

use std::{
    io::{self, BufWriter},
    time::{Duration, Instant},
};

use axum::{
    Router,
    extract::{MatchedPath, Request, State},
    http::StatusCode,
    middleware::{self, Next},
    response::Response,
    routing::get,
};
use prometheus_client::{
    encoding::{EncodeLabelSet, text},
    metrics::{
        counter::Counter,
        family::Family,
        histogram::{Histogram, exponential_buckets},
    },
    registry::Registry,
};
use tower_http::{
    limit::RequestBodyLimitLayer,
    request_id::{MakeRequestUuid, PropagateRequestIdLayer, SetRequestIdLayer},
    timeout::TimeoutLayer,
    trace::{DefaultOnResponse, TraceLayer},
};
use tracing::Level;
use tracing_appender::non_blocking::WorkerGuard;

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Labels {
    method: String,
    route: String,
    status: u16,
}

#[derive(Clone)]
struct Metrics {
    requests: Family<Labels, Counter>,
    durations: Family<Labels, Histogram>,
}

/// The log is written as Queenside's is: buffered, on a thread of its own.
pub fn start_log() -> WorkerGuard {
    let (writer, guard) = tracing_appender::non_blocking(BufWriter::new(io::stderr()));
    let lines = tracing_subscriber::fmt().with_writer(writer).with_target(false);
    lines.json().flatten_event(true).with_span_list(false).init();
    guard
}

pub fn around(routes: Router) -> Router {
    let metrics = Metrics {
        requests: Family::default(),
        durations: Family::new_with_constructor(|| {
            Histogram::new(exponential_buckets(0.0001, 3.5, 11))
        }),
    };
    let mut registry = Registry::default();
    registry.register("requests", "Requests answered", metrics.requests.clone());
    registry.register("request_seconds", "Their durations", metrics.durations.clone());
    let registry = std::sync::Arc::new(registry);
    let scrape = async move || {
        let mut page = String::new();
        text::encode(&mut page, &registry).map(|()| page).map_err(|error| error.to_string())
    };
    let trace = TraceLayer::new_for_http()
        .make_span_with(|request: &Request| {
            let id = request.headers().get("x-request-id").and_then(|id| id.to_str().ok());
            let (method, path) = (request.method().as_str(), request.uri().path());
            tracing::info_span!("request", method, path, id)
        })
        .on_response(DefaultOnResponse::new().level(Level::INFO));
    // One call with a tuple boxes the route once, where a call for each layer would box it each time.
    routes.route("/metrics", get(scrape)).layer((
        SetRequestIdLayer::x_request_id(MakeRequestUuid),
        PropagateRequestIdLayer::x_request_id(),
        trace,
        middleware::from_fn_with_state(metrics, count),
        RequestBodyLimitLayer::new(crate::BODY_LIMIT),
        TimeoutLayer::with_status_code(StatusCode::REQUEST_TIMEOUT, Duration::from_secs(30)),
    ))
}

async fn count(State(metrics): State<Metrics>, request: Request, next: Next) -> Response {
    let route = request.extensions().get().map_or("other", MatchedPath::as_str).to_owned();
    let (method, started) = (request.method().as_str().to_owned(), Instant::now());
    let response = next.run(request).await;
    let labels = Labels { method, route, status: response.status().as_u16() };
    metrics.requests.get_or_create(&labels).inc();
    metrics.durations.get_or_create(&labels).observe(started.elapsed().as_secs_f64());
    response
}
