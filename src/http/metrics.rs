//! The Prometheus metrics. Every label comes from a fixed set, so clients cannot add series.

use std::{fmt, time::Duration};

use axum::http::StatusCode;
use prometheus_client::{
    encoding::{EncodeLabelSet, prometheus_text},
    metrics::{counter::Counter, family::Family, gauge::Gauge, histogram::Histogram, info::Info},
    registry::{Registry, Unit},
};

use super::{alarm::Alarm, capacity::memory::Memory};
use crate::problems::{self, PerProblem, problem::Problem};

const DURATION_BUCKETS: [f64; 11] =
    [0.0001, 0.0005, 0.001, 0.005, 0.01, 0.05, 0.1, 0.5, 1.0, 5.0, 30.0];

pub struct Metrics {
    registry: Registry,
    requests: Family<RequestLabels, Counter>,
    durations: Family<RouteLabel, Histogram>,
    solved: Family<[(&'static str, &'static str); 1], Counter>,
    pub in_flight: Gauge,
    pub connections: Gauge,
    memory_used: Gauge,
    memory_budget: Gauge,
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
            registry: Registry::default(),
            requests: Family::default(),
            durations: Family::new_with_constructor(|| Histogram::new(DURATION_BUCKETS)),
            solved: Family::default(),
            in_flight: Gauge::default(),
            connections: Gauge::default(),
            memory_used: Gauge::default(),
            memory_budget: Gauge::default(),
            shed: Alarm::new("the service is overloaded, so a request got a 503", shed.clone()),
            dropped: Family::default(),
        };
        metrics.registry = metrics.registry(shed);
        for ProblemName(name) in problems::all() {
            metrics.count_solved(name, 0);
        }
        metrics
    }

    fn registry(&self, shed: Counter) -> Registry {
        let mut all = Registry::with_prefix("queenside");
        all.register("requests", "Requests answered", self.requests.clone());
        let help = "Time from a request's headers until its response starts";
        all.register_with_unit("request_duration", help, Unit::Seconds, self.durations.clone());
        all.register("cases_solved", "Cases answered by the solving routes", self.solved.clone());
        let help = "Requests that have no response yet";
        all.register("requests_in_flight", help, self.in_flight.clone());
        all.register("requests_shed", "Requests that got a 503 because of overload", shed);
        all.register("clients_dropped", "Clients that the service cut off", self.dropped.clone());
        all.register("connections", "Open connections", self.connections.clone());
        let help = "Memory that uploads and unsent answers are charged for";
        all.register_with_unit("memory_used", help, Unit::Bytes, self.memory_used.clone());
        let help = "Memory that uploads and unsent answers may hold";
        all.register_with_unit("memory_budget", help, Unit::Bytes, self.memory_budget.clone());
        let version = Info::new([("version", env!("CARGO_PKG_VERSION"))]);
        all.register("build", "The service's version", version);
        all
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

    pub fn encode(&self, memory: &Memory) -> Result<String, fmt::Error> {
        self.memory_used.set(memory.used().try_into().unwrap_or(i64::MAX));
        self.memory_budget.set(memory.budget().try_into().unwrap_or(i64::MAX));
        let mut text = String::new();
        prometheus_text::encode(&mut text, &self.registry).map(|()| text)
    }
}
