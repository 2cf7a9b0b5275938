//! Keeps memory bounded, and large batches off the async workers.
//!
//! Every buffered request and unsent answer holds a lease on its bytes. Small buffers and large
//! ones draw on separate pools, so no number of large uploads can shut out an ordinary batch. Work
//! needs more memory while it runs, and takes that from a third allowance. `docs/operations.md`
//! adds the figures up.

use std::{
    num::NonZero,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
    time::Duration,
};

use axum::body::Bytes;
use tokio::sync::{Notify, Semaphore};

use super::{
    Settings,
    error::{ApiError, ErrorCode},
};

const MIB: usize = 1 << 20;
/// The largest small buffer. It holds 5,000 cases or their answers, however they are indented.
const SMALL: usize = MIB;
/// What an upload may buffer before it reserves its declared size, so that stalling early is cheap.
pub const HEAD_START: usize = 64 << 10;
/// How long an upload waits for room. A wait costs less than a retry, which sends it all again.
const PATIENCE: Duration = Duration::from_secs(2);
/// Work that needs less memory than this takes about a millisecond, and runs where it is.
const LIGHT_WORK: usize = 2 * MIB;
/// The memory that heavier work shares, in MiB.
const WORKSPACE: u32 = 64;

pub struct Admission {
    max_body_bytes: usize,
    small: Arc<Pool>,
    large: Arc<Pool>,
    workspace: Arc<Semaphore>,
    /// The least that one piece of work takes of the workspace, so that no more run than cores.
    least_share: u32,
}

impl Admission {
    pub fn new(settings: &Settings) -> Self {
        let largest = settings.largest_body();
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        Self {
            max_body_bytes: settings.max_body_bytes,
            small: Pool::new(32 * MIB, 16 * MIB),
            large: Pool::new(largest.saturating_mul(2), largest.saturating_mul(2)),
            workspace: Arc::new(Semaphore::new(WORKSPACE as usize)),
            least_share: (WORKSPACE / u32::try_from(cores).unwrap_or(WORKSPACE)).max(1),
        }
    }

    /// Makes room for `length` bytes of an upload, waiting a little if there is none.
    ///
    /// Past its head start, an upload takes in one step all that it can need from a pool. If each
    /// grew bit by bit, many could fill the pool with none of them able to finish.
    pub async fn grow(
        &self,
        buffer: &mut Buffer,
        length: usize,
        declared: Option<usize>,
    ) -> Result<(), ApiError> {
        let most = declared.unwrap_or(self.max_body_bytes).max(length);
        let (capacity, ceiling) = match (length, declared) {
            (..=HEAD_START, _) => (length.next_power_of_two().min(most), None),
            // It may yet prove large, and wait here for the other pool: leave room beside it.
            (..=SMALL, None) => (SMALL.min(most), Some(self.small.for_uploads / 4 * 3)),
            _ => (most, None),
        };
        let pool = self.pool_for(capacity);
        let lease = pool.wait_for(capacity, ceiling.unwrap_or(pool.for_uploads));
        let lease = tokio::time::timeout(PATIENCE, lease).await.map_err(|_| overloaded())?;
        buffer.bytes.reserve_exact(capacity - buffer.bytes.len());
        buffer.lease = Some(lease);
        Ok(())
    }

    /// Counts an answer against its pool until the last of it is sent.
    pub fn hold(&self, bytes: Vec<u8>) -> Result<Bytes, ApiError> {
        let pool = self.pool_for(bytes.capacity());
        let lease = Some(pool.lease(bytes.capacity(), pool.total).ok_or_else(overloaded)?);
        Ok(Bytes::from_owner(Buffer { bytes, lease }))
    }

    /// Runs `work`, which needs up to `bytes` of memory of its own.
    pub async fn run<T: Send + 'static>(
        &self,
        bytes: usize,
        work: impl FnOnce() -> Result<T, ApiError> + Send + 'static,
    ) -> Result<T, ApiError> {
        if bytes <= LIGHT_WORK {
            return work();
        }
        let share = u32::try_from(bytes.div_ceil(MIB))
            .unwrap_or(WORKSPACE)
            .clamp(self.least_share, WORKSPACE);
        let permit = Arc::clone(&self.workspace)
            .acquire_many_owned(share)
            .await
            .map_err(ApiError::unexpected)?;
        // The thread owns the permit, since it runs on even if the request is dropped.
        let task = tokio::task::spawn_blocking(move || (work(), permit).0);
        task.await.map_err(|_| ApiError::internal())?
    }

    fn pool_for(&self, bytes: usize) -> &Arc<Pool> {
        if bytes <= SMALL { &self.small } else { &self.large }
    }
}

fn overloaded() -> ApiError {
    let detail = "the service has no memory to spare for this request; send it again after Retry-After seconds";
    ApiError::new(ErrorCode::Overloaded, detail)
}

/// Bytes whose capacity is counted against a pool.
#[derive(Default)]
pub struct Buffer {
    pub bytes: Vec<u8>,
    lease: Option<Lease>,
}

impl AsRef<[u8]> for Buffer {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

struct Pool {
    used: AtomicUsize,
    /// Uploads stop short of the total, so that those already admitted have room for their answers.
    for_uploads: usize,
    total: usize,
    freed: Notify,
}

impl Pool {
    fn new(for_uploads: usize, for_answers: usize) -> Arc<Self> {
        let total = for_uploads.saturating_add(for_answers);
        Arc::new(Self { used: AtomicUsize::new(0), for_uploads, total, freed: Notify::new() })
    }

    /// An empty pool grants any size, or raised limits could allow a request that never fits.
    fn lease(self: &Arc<Self>, bytes: usize, ceiling: usize) -> Option<Lease> {
        let fits = |used: usize| used.checked_add(bytes).filter(|&sum| sum <= ceiling || used == 0);
        self.used.fetch_update(Ordering::AcqRel, Ordering::Acquire, fits).ok()?;
        Some(Lease { pool: Arc::clone(self), bytes })
    }

    async fn wait_for(self: &Arc<Self>, bytes: usize, ceiling: usize) -> Lease {
        loop {
            let freed = self.freed.notified();
            if let Some(lease) = self.lease(bytes, ceiling) {
                return lease;
            }
            freed.await;
        }
    }
}

struct Lease {
    pool: Arc<Pool>,
    bytes: usize,
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.pool.used.fetch_sub(self.bytes, Ordering::AcqRel);
        self.pool.freed.notify_waiters();
    }
}
