//! Keeps track of how far each client has fallen behind, so that the slowest can be evicted.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    task::{Context, Poll, Waker},
    time::Duration,
};

use tokio::time::Instant;

use crate::http::alarm::Alarm;

/// After a search that finds nobody, further searches are skipped for this long.
const SEARCH_INTERVAL: Duration = Duration::from_millis(10);

/// The clients that share one resource, such as memory or connections.
pub struct Clients {
    list: Mutex<List>,
    /// A client is never evicted before it is this far behind.
    grace: Duration,
    evicted: Alarm,
}

#[derive(Default)]
struct List {
    members: HashMap<u64, Arc<Mutex<Pace>>>,
    last_key: u64,
    next_search: Option<Instant>,
}

struct Pace {
    /// The time up to which the client's progress is sufficient. It is never in the future.
    paid_until: Instant,
    /// Present while the service is waiting for the client, and not the other way round.
    waiting: Option<Waker>,
    evicted: bool,
}

/// One member of [`Clients`], which leaves when this is dropped.
pub struct Client {
    clients: Arc<Clients>,
    key: u64,
    pace: Arc<Mutex<Pace>>,
}

impl Clients {
    pub fn new(grace: Duration, evicted: Alarm) -> Arc<Self> {
        Arc::new(Self { list: Mutex::default(), grace, evicted })
    }

    pub fn join(self: &Arc<Self>) -> Client {
        let pace = Arc::new(Mutex::new(Pace {
            paid_until: Instant::now(),
            waiting: None,
            evicted: false,
        }));
        let mut list = lock(&self.list);
        list.last_key += 1;
        let key = list.last_key;
        list.members.insert(key, Arc::clone(&pace));
        Client { clients: Arc::clone(self), key, pace }
    }

    /// Evicts the client that is furthest behind, if it has used up its grace, and says whether it did.
    pub fn evict_slowest(&self) -> bool {
        let (mut list, now) = (lock(&self.list), Instant::now());
        if list.next_search.is_some_and(|next| now < next) {
            return false;
        }
        let behind = list.members.values().filter_map(|member| {
            let pace = lock(member);
            let is_behind = pace.waiting.is_some() && pace.paid_until + self.grace <= now;
            is_behind.then_some((pace.paid_until, member))
        });
        let Some((_, slowest)) = behind.min_by_key(|&(paid_until, _)| paid_until) else {
            list.next_search = Some(now + SEARCH_INTERVAL);
            return false;
        };
        let mut pace = lock(slowest);
        pace.evicted = true;
        if let Some(task) = pace.waiting.take() {
            task.wake();
        }
        self.evicted.raise();
        true
    }
}

impl Client {
    /// Records progress that is worth `time`. A client cannot save up time for later.
    pub fn credit(&self, time: Duration) {
        let (mut pace, now) = (lock(&self.pace), Instant::now());
        pace.paid_until = pace.paid_until.checked_add(time).map_or(now, |paid| paid.min(now));
        pace.waiting = None;
    }

    /// Forgives all of the delay so far.
    pub fn reset(&self) {
        self.credit(Duration::MAX);
    }

    /// Call this while waiting for the client. It is ready once the client has been evicted.
    pub fn poll_evicted(&self, cx: &Context<'_>) -> Poll<()> {
        let mut pace = lock(&self.pace);
        if pace.evicted {
            return Poll::Ready(());
        }
        pace.waiting = Some(cx.waker().clone());
        Poll::Pending
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        lock(&self.clients.list).members.remove(&self.key);
    }
}

/// Nothing panics while it holds one of these locks, so poisoning can be ignored.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
