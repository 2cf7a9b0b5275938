//! When memory or connections run out, the client that is furthest behind gives way.
//!
//! Each of the two has its own list of [`Clients`]. A client joins when it starts to hold the
//! resource, and must then keep a pace in bytes a second. Whoever reads or writes for it passes
//! every outcome to [`Client::record`]. Whoever finds no room calls [`Clients::evict_slowest`],
//! which makes that client's next `record` fail. The failure ends its request or its connection,
//! and so frees what it held.
//!
//! Only a client that the service is waiting for can be evicted, and only once it is behind by
//! more than the list's grace.

use std::{
    collections::HashMap,
    sync::Arc,
    task::{Context, Poll, Waker},
    time::Duration,
};

use parking_lot::Mutex;
use tokio::time::Instant;

use crate::http::alarm::Alarm;

/// After a search that finds nobody, further searches are skipped for this long.
const SEARCH_INTERVAL: Duration = Duration::from_millis(10);

/// The clients that share one resource.
pub struct Clients {
    list: Mutex<List>,
    grace: Duration,
    evicted: Alarm,
}

#[derive(Default)]
struct List {
    members: HashMap<u64, Arc<Mutex<Standing>>>,
    last_key: u64,
    next_search: Option<Instant>,
}

struct Standing {
    /// The time up to which the client has kept its pace. A fast start does not excuse a stall.
    kept_until: Instant,
    /// The kernel takes a response in bursts, long before its client reads it. So a reader is not
    /// behind until, at its pace, it would have read all that the kernel has taken.
    reading_until: Option<Instant>,
    /// Present while the service is waiting for the client, and not the other way round.
    waiting: Option<Waker>,
    evicted: bool,
}

/// One member of [`Clients`], which leaves when this is dropped.
pub struct Client {
    clients: Arc<Clients>,
    key: u64,
    bytes_per_second: u32,
    standing: Arc<Mutex<Standing>>,
}

#[derive(Clone, Copy)]
pub enum Role {
    Sender,
    Reader,
}

pub struct Evicted;

impl Clients {
    pub fn new(grace: Duration, evicted: Alarm) -> Arc<Self> {
        Arc::new(Self { list: Mutex::default(), grace, evicted })
    }

    /// Adds a client that must move `pace` bytes a second.
    pub fn join(self: &Arc<Self>, pace: usize, role: Role) -> Client {
        let kept_until = Instant::now();
        let reading_until = matches!(role, Role::Reader).then_some(kept_until);
        let standing = Standing { kept_until, reading_until, waiting: None, evicted: false };
        let standing = Arc::new(Mutex::new(standing));
        let mut list = self.list.lock();
        list.last_key += 1;
        let key = list.last_key;
        list.members.insert(key, Arc::clone(&standing));
        let bytes_per_second = u32::try_from(pace).unwrap_or(u32::MAX).max(1);
        Client { clients: Arc::clone(self), key, bytes_per_second, standing }
    }

    /// Evicts the client that is furthest behind, if it has used up its grace, and says whether it did.
    pub fn evict_slowest(&self) -> bool {
        let (mut list, now) = (self.list.lock(), Instant::now());
        if list.next_search.is_some_and(|next| now < next) {
            return false;
        }
        let behind = list.members.values().filter_map(|member| {
            let standing = member.lock();
            let is_behind = standing.waiting.is_some()
                && standing.kept_until + self.grace <= now
                && standing.reading_until < Some(now);
            is_behind.then_some((standing.kept_until, member))
        });
        let Some((_, slowest)) = behind.min_by_key(|&(kept_until, _)| kept_until) else {
            list.next_search = Some(now + SEARCH_INTERVAL);
            return false;
        };
        let mut standing = slowest.lock();
        standing.evicted = true;
        if let Some(task) = standing.waiting.take() {
            task.wake();
        }
        self.evicted.raise();
        true
    }
}

impl Client {
    /// Records the bytes that a read or a write `moved`, or that it has to wait for the client.
    /// A wait fails if the client has been evicted. An eviction wakes the waiting task.
    pub fn record(&self, cx: &Context<'_>, moved: Poll<usize>) -> Result<(), Evicted> {
        let mut standing = self.standing.lock();
        match moved {
            Poll::Ready(bytes) => {
                let earned = Duration::from_secs(bytes as u64) / self.bytes_per_second;
                standing.kept_until = (standing.kept_until + earned).min(Instant::now());
                standing.reading_until = standing.reading_until.map(|until| until + earned);
                standing.waiting = None;
            }
            Poll::Pending if standing.evicted => return Err(Evicted),
            Poll::Pending => standing.waiting = Some(cx.waker().clone()),
        }
        Ok(())
    }

    /// Forgives all of the delay so far.
    pub fn forgive(&self) {
        self.standing.lock().kept_until = Instant::now();
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.clients.list.lock().members.remove(&self.key);
    }
}
