//! Warnings about things that can happen thousands of times a second.

use std::{
    error::Error,
    time::{Duration, Instant},
};

use parking_lot::Mutex;
use prometheus_client::metrics::counter::Counter;

const QUIET_TIME: Duration = Duration::from_secs(10);

/// Counts every event, and logs a warning at most once in ten seconds.
pub struct Alarm {
    message: &'static str,
    counter: Counter,
    last_warning: Mutex<Option<Instant>>,
}

impl Alarm {
    pub fn new(message: &'static str, counter: Counter) -> Self {
        Self { message, counter, last_warning: Mutex::new(None) }
    }

    pub fn raise(&self) {
        self.raise_with(None);
    }

    pub fn raise_with(&self, error: Option<&(dyn Error + 'static)>) {
        let total = self.counter.inc() + 1;
        let mut last = self.last_warning.lock();
        if last.is_none_or(|last| last.elapsed() >= QUIET_TIME) {
            *last = Some(Instant::now());
            tracing::warn!(total, error, "{}", self.message);
        }
    }
}
