//! The HTTP service. [`routes`] is the table of routes, and [`layers`] what stands around them.

mod admission;
mod assets;
mod body;
mod connection;
mod error;
mod handlers;
mod layers;
mod media;
mod metrics;
mod multipart;
mod observe;
mod page;
mod probes;
mod query;
mod routes;
pub mod server;
mod socket;
pub mod spec;

use std::{
    sync::{Arc, atomic::AtomicBool},
    time::Duration,
};

use axum::{Router, http::HeaderValue};

use self::{admission::Admission, metrics::Metrics};
use crate::problems::DEFAULT_MAX_CASES;

/// What the routes allow. Start from [`Settings::default`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// The largest request body, after decompression.
    pub max_body_bytes: usize,
    /// The most cases in a batch.
    pub max_cases: usize,
    /// The time that a whole request body may take to arrive.
    pub body_timeout: Duration,
    /// The origins whose pages may call the service, or `*` for all. Empty turns CORS off.
    pub cors_origins: Vec<HeaderValue>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            max_body_bytes: 16 << 20,
            max_cases: DEFAULT_MAX_CASES,
            body_timeout: Duration::from_secs(30),
            cors_origins: Vec::new(),
        }
    }
}

impl Settings {
    /// What pools and drains are sized by. A raised body limit grows them; a lowered one does not.
    fn largest_body(&self) -> usize {
        self.max_body_bytes.max(Self::default().max_body_bytes)
    }
}

/// Every route with its middleware. It runs on Tokio, and leaves connections to its caller.
pub fn router(settings: Settings) -> Router {
    App::new(settings).router()
}

/// What the requests of one service share.
struct App {
    settings: Settings,
    admission: Admission,
    metrics: Metrics,
    /// Set when the service has been told to stop.
    draining: AtomicBool,
}

impl App {
    fn new(settings: Settings) -> Arc<Self> {
        Arc::new(Self {
            admission: Admission::new(&settings),
            metrics: Metrics::new(),
            draining: AtomicBool::new(false),
            settings,
        })
    }

    fn router(self: &Arc<Self>) -> Router {
        layers::around(routes::table(self), self)
    }
}
