//! The middleware that gives every request an id, logs it and counts it in the metrics.

use std::{sync::Arc, time::Instant};

use axum::{
    extract::{MatchedPath, Request, State},
    http::{HeaderName, HeaderValue, Method},
    middleware::Next,
    response::Response,
};

use super::{
    app::App,
    reply::Tally,
    request_id::{self, X_REQUEST_ID},
};

const TRACEPARENT: HeaderName = HeaderName::from_static("traceparent");
/// The label for every unknown path and method.
const OTHER: &str = "other";

pub async fn observe(State(app): State<Arc<App>>, request: Request, next: Next) -> Response {
    let started = Instant::now();
    let _in_flight = app.metrics.enter();
    let method = method_label(request.method());
    let route = request.extensions().get::<MatchedPath>().cloned();
    let id = request_id::of(request.headers());
    let trace_id = request.headers().get(TRACEPARENT).and_then(trace_id).map(str::to_owned);

    let mut response = request_id::CURRENT.scope(id.clone(), next.run(request)).await;

    let (status, duration) = (response.status(), started.elapsed());
    let route = route.as_ref().map_or(OTHER, MatchedPath::as_str);
    app.metrics.count_request(method, route, status, duration);
    tracing::info!(
        method,
        route,
        status = status.as_u16(),
        cases = response.extensions().get().map_or(0, |tally: &Tally| tally.cases),
        duration_ms = (duration.as_secs_f64() * 1e6).round() / 1e3,
        request_id = id.to_str().ok(),
        trace_id,
        "request"
    );
    response.headers_mut().insert(X_REQUEST_ID, id);
    response
}

fn method_label(method: &Method) -> &'static str {
    let known = ["GET", "POST", "HEAD", "OPTIONS", "PUT", "PATCH", "DELETE"];
    known.into_iter().find(|&name| method == name).unwrap_or(OTHER)
}

/// The trace id of a `traceparent` that is valid by W3C Trace Context.
fn trace_id(traceparent: &HeaderValue) -> Option<&str> {
    let mut parts = traceparent.to_str().ok()?.split('-');
    let is_hex = |part: &str| part.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'));
    let mut hex = |length| parts.next().filter(|part| part.len() == length && is_hex(part));
    let (version, trace, parent, _flags) = (hex(2)?, hex(32)?, hex(16)?, hex(2)?);
    let is_set = |id: &str| id.bytes().any(|byte| byte != b'0');
    // Later versions may add parts.
    let fits_version = version != "ff" && (version != "00" || parts.next().is_none());
    (fits_version && is_set(trace) && is_set(parent)).then_some(trace)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_valid_traceparent_gives_a_trace_id() {
        let (trace, parent) = ("0123456789abcdef0123456789abcdef", "00000000000000a1");
        for (header, valid) in [
            (format!("00-{trace}-{parent}-01"), true),
            (format!("01-{trace}-{parent}-00-more"), true),
            (format!("00-{trace}-{parent}-01-more"), false),
            (format!("ff-{trace}-{parent}-01"), false),
            (format!("00-{trace}-{parent}"), false),
            (format!("00-{}-{parent}-01", trace.to_uppercase()), false),
            (format!("00-{:032}-{parent}-01", 0), false),
            (format!("00-{trace}-{:016}-01", 0), false),
        ] {
            let value = HeaderValue::from_str(&header).unwrap();
            assert_eq!(trace_id(&value), valid.then_some(trace), "{header}");
        }
    }
}
