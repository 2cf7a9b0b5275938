//! Passes Ctrl-Z on to the running programs. The terminal does not, because each is in a process group
//! of its own.

use std::{
    cell::RefCell,
    collections::BTreeMap,
    sync::{
        Arc, LazyLock,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
    time::{Duration, Instant},
};

use rustix::process::{Pid, Signal, kill_process, kill_process_group};
use signal_hook::{consts::SIGTSTP, flag, low_level::emulate_default_handler};

use super::census::for_each_descendant;

struct Flags {
    /// While no program runs, the signal stops this process as usual.
    is_idle: Arc<AtomicBool>,
    has_arrived: Arc<AtomicBool>,
}

static FLAGS: LazyLock<Flags> = LazyLock::new(|| {
    let flags = Flags { is_idle: Arc::new(true.into()), has_arrived: Arc::default() };
    // These fail only for a signal that cannot be caught.
    let _ = flag::register(SIGTSTP, Arc::clone(&flags.has_arrived));
    let _ = flag::register_conditional_default(SIGTSTP, Arc::clone(&flags.is_idle));
    flags
});

thread_local! {
    /// How long each running launcher has been stopped. One thread runs them all.
    static PAUSES: RefCell<BTreeMap<u32, Duration>> = RefCell::default();
}

/// While any of these exists, Ctrl-Z takes effect only in [`Deferral::obey`].
pub struct Deferral {
    launcher: u32,
}

impl Deferral {
    pub fn begin(launcher: u32) -> Self {
        if FLAGS.is_idle.swap(false, SeqCst) {
            FLAGS.has_arrived.store(false, SeqCst);
        }
        PAUSES.with_borrow_mut(|pauses| pauses.insert(launcher, Duration::ZERO));
        Self { launcher }
    }

    /// After a Ctrl-Z, stops every program and this process until this one is resumed. Gives the time
    /// that this program has been stopped so far.
    pub fn obey(&self) -> Duration {
        PAUSES.with_borrow_mut(|pauses| {
            if FLAGS.has_arrived.swap(false, SeqCst) {
                for &launcher in pauses.keys() {
                    send(launcher, Signal::STOP);
                }
                let start = Instant::now();
                let _ = emulate_default_handler(SIGTSTP);
                for (&launcher, pause) in pauses.iter_mut() {
                    *pause += start.elapsed();
                    send(launcher, Signal::CONT);
                }
            }
            pauses.get(&self.launcher).copied().unwrap_or_default()
        })
    }
}

impl Drop for Deferral {
    fn drop(&mut self) {
        PAUSES.with_borrow_mut(|pauses| {
            pauses.remove(&self.launcher);
            FLAGS.is_idle.store(pauses.is_empty(), SeqCst);
        });
        self.obey();
    }
}

/// It fails for processes that have already gone.
fn send(launcher: u32, signal: Signal) {
    let pid = |id: u32| Pid::from_raw(id.cast_signed());
    pid(launcher).map(|it| kill_process_group(it, signal));
    for_each_descendant(launcher, |it| {
        _ = pid(it.pid().as_u32()).map(|it| kill_process(it, signal));
    });
}
