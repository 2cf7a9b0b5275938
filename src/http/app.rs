//! The state that all requests share.

use std::sync::{Arc, atomic::AtomicBool};

use super::{
    capacity::{eviction::Clients, memory::Memory, workers::Workers},
    metrics::Metrics,
    settings::Settings,
    spec,
};

pub struct App {
    pub settings: Settings,
    pub memory: Arc<Memory>,
    pub workers: Workers,
    pub metrics: Metrics,
    /// Whether the service has been told to stop.
    pub draining: AtomicBool,
}

impl App {
    pub fn new(settings: Settings) -> Arc<Self> {
        let paths = spec::document(settings.max_cases).paths.paths.into_iter();
        let metrics = Metrics::new(
            paths.map(|(path, item)| (if item.post.is_some() { "POST" } else { "GET" }, path)),
        );
        let evicted = metrics.alarm("memory", "memory ran out, so the slowest client was dropped");
        Arc::new(Self {
            memory: Arc::new(Memory::new(settings.largest_body(), Clients::of_memory(evicted))),
            workers: Workers::new(settings.largest_body()),
            metrics,
            draining: AtomicBool::new(false),
            settings,
        })
    }
}
