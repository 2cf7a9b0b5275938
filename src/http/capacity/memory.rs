//! One memory budget for all uploads and unsent answers.

use std::{
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::SeqCst},
    },
    time::Duration,
};

use tokio::{sync::Notify, time::timeout};

use super::clients::{Client, Clients};
use crate::http::alarm::Alarm;

/// A request may hold this much without being charged, so a small request is never refused.
pub const FREE_SHARE: usize = 16 << 10;
/// A client keeps up if its pace would move everything that it holds within this time.
const TRANSFER_TIME: Duration = Duration::from_secs(30);
/// How far a client may fall behind that pace before it can be evicted.
const GRACE: Duration = Duration::from_secs(1);
/// How often a waiting request looks again for a client to evict.
const RETRY_INTERVAL: Duration = Duration::from_millis(100);

pub struct Memory {
    budget: usize,
    used: AtomicUsize,
    freed: Notify,
    holders: Arc<Clients>,
}

/// A request's charge against the budget, which is released when this is dropped.
pub struct Lease {
    memory: Arc<Memory>,
    bytes: usize,
}

impl Memory {
    pub fn new(largest_body: usize, evicted: Alarm) -> Self {
        Self {
            budget: largest_body.saturating_mul(4),
            used: AtomicUsize::new(0),
            freed: Notify::new(),
            holders: Clients::new(GRACE, evicted),
        }
    }

    pub fn lease(self: &Arc<Self>) -> Lease {
        Lease { memory: Arc::clone(self), bytes: 0 }
    }

    /// Waits until the charges that [`Lease::set`] forced fit the budget again.
    pub async fn wait_until_within_budget(&self) {
        self.wait_until(|| self.used.load(SeqCst) <= self.budget).await;
    }

    async fn wait_until(&self, mut has_room: impl FnMut() -> bool) {
        loop {
            let freed = self.freed.notified();
            if has_room() {
                return;
            }
            self.holders.evict_slowest();
            let _ = timeout(RETRY_INTERVAL, freed).await;
        }
    }
}

impl Lease {
    /// Waits until an upload of at most `total` bytes may hold `bytes` of them.
    ///
    /// It may grow only while all the rest of it would fit. Otherwise many uploads could fill the
    /// budget with none of them able to finish. It also leaves half of its size free, so that
    /// large uploads cannot shut out smaller ones.
    pub async fn grow(&mut self, bytes: usize, total: usize) {
        let memory = Arc::clone(&self.memory);
        let spare = total.saturating_sub(bytes).saturating_add(total / 2);
        memory.wait_until(|| self.try_set_leaving(bytes, spare)).await;
    }

    /// Changes the charge to `bytes`, unless the budget has no room for that.
    pub fn try_set(&mut self, bytes: usize) -> bool {
        self.try_set_leaving(bytes, 0)
    }

    fn try_set_leaving(&mut self, bytes: usize, spare: usize) -> bool {
        if bytes <= self.bytes.max(FREE_SHARE) {
            self.set(bytes);
            return true;
        }
        let limit = self.memory.budget.saturating_sub(spare);
        let grown =
            |used: usize| used.checked_add(bytes - self.bytes).filter(|&used| used <= limit);
        let fits = self.memory.used.fetch_update(SeqCst, SeqCst, grown).is_ok();
        if fits {
            self.bytes = bytes;
        }
        fits
    }

    /// Changes the charge even if that overdraws the budget. This is for memory already in use.
    pub fn set(&mut self, bytes: usize) {
        let bytes = if bytes <= FREE_SHARE { 0 } else { bytes };
        let before = std::mem::replace(&mut self.bytes, bytes);
        if bytes > before {
            self.memory.used.fetch_add(bytes - before, SeqCst);
        } else if bytes < before {
            self.memory.used.fetch_sub(before - bytes, SeqCst);
            self.memory.freed.notify_waiters();
        }
    }

    /// Whether less than a quarter of the budget is in use.
    pub fn memory_is_plentiful(&self) -> bool {
        self.memory.used.load(SeqCst) < self.memory.budget / 4
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Enters this request's client among those that can be evicted to free memory.
    pub fn client(&self) -> Client {
        self.memory.holders.join()
    }

    /// The time that a client earns by sending or receiving `moved` bytes.
    #[expect(clippy::cast_precision_loss, reason = "only a rough share is needed")]
    pub fn time_for(&self, moved: usize) -> Duration {
        TRANSFER_TIME.mul_f64(moved as f64 / self.bytes.max(moved).max(1) as f64)
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.set(0);
    }
}
