//! Who gets a connection slot when they have run out.
//!
//! Newcomers wait in line, and room is made for them in three ways, the gentlest first:
//!
//! 1. While one waits, each response closes its own connection. That loses no request.
//! 2. After [`PATIENCE`], a connection that is idle or stalled is evicted.
//! 3. After [`PROBE_PATIENCE`], a probe takes a spare slot for one request. So it gets in even if
//!    every slot holds a long upload or download that is making progress.

use std::{future::pending, sync::Arc, time::Duration};

use prometheus_client::metrics::gauge::Gauge;
use tokio::{
    net::TcpStream,
    sync::{Mutex, Semaphore, SemaphorePermit},
    time::sleep,
};

use crate::http::{capacity::eviction::Clients, metrics::Metrics, probes};

/// Closing an idle connection loses a request that is just being sent on it, so a newcomer first
/// waits this long for a response to make room.
const PATIENCE: Duration = Duration::from_millis(400);
/// This is well under the one second that Kubernetes gives a probe by default.
const PROBE_PATIENCE: Duration = Duration::from_millis(600);
const SPARE_SLOTS: usize = 16;
const MAX_PROBE_BYTES: usize = 4096;
/// How long to wait for an evicted connection to close before evicting another.
pub const RETRY_INTERVAL: Duration = Duration::from_millis(10);

pub struct Slots {
    free: Semaphore,
    spare: Semaphore,
    /// Only the newcomer that holds this lock evicts, so each one costs one connection.
    front_of_line: Mutex<()>,
    waiting: Gauge,
    pub holders: Arc<Clients>,
}

/// A connection's place, which is free again when this is dropped.
pub struct Slot<'a> {
    _permit: Option<SemaphorePermit<'a>>,
    pub is_spare: bool,
}

impl Slots {
    pub fn new(count: usize, metrics: &Metrics) -> Self {
        let message = "connections ran out, so the one that was idle longest was closed";
        Self {
            free: Semaphore::new(count),
            spare: Semaphore::new(SPARE_SLOTS),
            front_of_line: Mutex::new(()),
            waiting: metrics.connections_waiting.clone(),
            holders: Clients::of_connections(metrics.alarm("connections", message)),
        }
    }

    /// Whether a newcomer is waiting for a connection to close.
    pub fn are_wanted(&self) -> bool {
        usize::try_from(self.waiting.get()).is_ok_and(|count| count > self.free.available_permits())
    }

    pub async fn take(&self, stream: &TcpStream) -> Slot<'_> {
        if self.waiting.get() == 0
            && let Ok(permit) = self.free.try_acquire()
        {
            return Slot { _permit: Some(permit), is_spare: false };
        }
        let _waiting = Waiting::start(&self.waiting);
        tokio::select! {
            biased;
            permit = self.wait_in_line() => Slot { _permit: permit, is_spare: false },
            permit = self.wait_as_probe(stream) => Slot { _permit: permit, is_spare: true },
        }
    }

    async fn wait_in_line(&self) -> Option<SemaphorePermit<'_>> {
        let patience = sleep(PATIENCE);
        let _front = self.front_of_line.lock().await;
        let evicting = async {
            patience.await;
            loop {
                self.holders.evict_slowest();
                sleep(RETRY_INTERVAL).await;
            }
        };
        tokio::select! {
            biased;
            permit = self.free.acquire() => permit.ok(),
            never = evicting => never,
        }
    }

    /// Never ends for a newcomer that is not a probe.
    async fn wait_as_probe(&self, stream: &TcpStream) -> Option<SemaphorePermit<'_>> {
        sleep(PROBE_PATIENCE).await;
        if !has_sent_a_probe(stream).await {
            pending::<()>().await;
        }
        self.spare.acquire().await.ok()
    }
}

/// Looks at what the client has sent, and leaves it there for hyper to read. A probe that is only
/// half sent does not count, because it could keep a spare slot.
async fn has_sent_a_probe(stream: &TcpStream) -> bool {
    let mut bytes = vec![0; MAX_PROBE_BYTES];
    let Ok(length) = stream.peek(&mut bytes).await else { return false };
    let head = String::from_utf8_lossy(&bytes[..length]);
    let path = head.split([' ', '?']).nth(1).unwrap_or_default();
    probes::ROUTES.contains(&path) && head.ends_with("\r\n\r\n")
}

/// Counts a newcomer as waiting until this is dropped.
struct Waiting<'a>(&'a Gauge);

impl<'a> Waiting<'a> {
    fn start(gauge: &'a Gauge) -> Self {
        gauge.inc();
        Self(gauge)
    }
}

impl Drop for Waiting<'_> {
    fn drop(&mut self) {
        self.0.dec();
    }
}
