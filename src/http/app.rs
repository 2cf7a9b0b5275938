//! The state that all requests share.

use std::sync::{Arc, atomic::AtomicBool};

use super::{
    capacity::{eviction::Clients, memory::Memory, workers::Workers},
    metrics::Metrics,
    settings::Settings,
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
        let metrics = Metrics::new();
        Arc::new(Self {
            memory: Arc::new(Memory::new(settings.largest_body(), Clients::of_memory(&metrics))),
            workers: Workers::new(settings.largest_body()),
            metrics,
            draining: AtomicBool::new(false),
            settings,
        })
    }
}
