//! The Prometheus metrics. Every label comes from a fixed set, so clients cannot add series.

use std::{fmt, time::Duration};

use axum::http::StatusCode;
use prometheus_client::{
    encoding::{EncodeLabelSet, prometheus_text},
    metrics::{counter::Counter, family::Family, gauge::Gauge, histogram::Histogram},
    registry::{Registry, Unit},
};

use super::alarm::Alarm;
use crate::problems::{self, PerProblem, problem::Problem};

const DURATION_BUCKETS: [f64; 11] =
    [0.0001, 0.0005, 0.001, 0.005, 0.01, 0.05, 0.1, 0.5, 1.0, 5.0, 30.0];

pub struct Metrics {
    registry: Registry,
    requests: Family<RequestLabels, Counter>,
    durations: Family<RouteLabel, Histogram>,
    solved: Family<[(&'static str, &'static str); 1], Counter>,
    pub in_flight: Gauge,
    shed: Alarm,
    dropped: Family<[(&'static str, &'static str); 1], Counter>,
}

struct ProblemName(&'static str);

impl<P: Problem> PerProblem<P> for ProblemName {
    fn of(_: P) -> Self {
        Self(P::NAME)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct RequestLabels {
    method: &'static str,
    route: String,
    status: u16,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct RouteLabel {
    route: String,
}

impl Metrics {
    pub fn new() -> Self {
        let shed = Counter::default();
        let mut metrics = Self {
            registry: Registry::with_prefix("queenside"),
            requests: Family::default(),
            durations: Family::new_with_constructor(|| Histogram::new(DURATION_BUCKETS)),
            solved: Family::default(),
            in_flight: Gauge::default(),
            shed: Alarm::new("the service is overloaded, so a request got a 503", shed.clone()),
            dropped: Family::default(),
        };
        let Self { registry, requests, durations, solved, in_flight, dropped, .. } = &mut metrics;
        registry.register("requests", "Requests answered", requests.clone());
        let help = "Time from a request's headers until its response starts";
        registry.register_with_unit("request_duration", help, Unit::Seconds, durations.clone());
        registry.register("cases_solved", "Cases answered by the solving routes", solved.clone());
        registry.register(
            "requests_in_flight",
            "Requests that have no response yet",
            in_flight.clone(),
        );
        registry.register("requests_shed", "Requests that got a 503 because of overload", shed);
        registry.register("clients_dropped", "Clients that the service cut off", dropped.clone());
        for ProblemName(name) in problems::all() {
            metrics.count_solved(name, 0);
        }
        metrics
    }

    /// An alarm for clients that are dropped for this `reason`.
    pub fn alarm(&self, reason: &'static str, message: &'static str) -> Alarm {
        Alarm::new(message, self.dropped.get_or_create_owned(&[("reason", reason)]))
    }

    pub fn count_request(
        &self,
        method: &'static str,
        route: &str,
        status: StatusCode,
        duration: Duration,
    ) {
        // A 503 from `/ready` only reports a shutdown, so no work was refused.
        if status == StatusCode::SERVICE_UNAVAILABLE && route != "/ready" {
            self.shed.raise();
        }
        let labels = RequestLabels { method, route: route.to_owned(), status: status.as_u16() };
        self.requests.get_or_create(&labels).inc();
        self.durations
            .get_or_create(&RouteLabel { route: labels.route })
            .observe(duration.as_secs_f64());
    }

    pub fn count_solved(&self, problem: &'static str, cases: usize) {
        self.solved.get_or_create(&[("problem", problem)]).inc_by(cases as u64);
    }

    pub fn encode(&self) -> Result<String, fmt::Error> {
        let mut text = String::new();
        prometheus_text::encode(&mut text, &self.registry).map(|()| text)
    }
}
