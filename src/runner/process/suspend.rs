//! Passes Ctrl-Z on to a running program. The terminal does not, because the program is in a process
//! group of its own.

use std::{
    sync::{
        Arc, LazyLock,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
    time::{Duration, Instant},
};

use signal_hook::{consts::SIGTSTP, flag, low_level::emulate_default_handler};

use super::group::Group;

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

/// While this exists, Ctrl-Z takes effect only in [`Deferral::obey`].
pub struct Deferral(());

impl Deferral {
    pub fn begin() -> Self {
        FLAGS.has_arrived.store(false, SeqCst);
        FLAGS.is_idle.store(false, SeqCst);
        Self(())
    }

    /// After a Ctrl-Z, stops `group` and this process until this one is resumed. Gives the time that took.
    #[expect(clippy::unused_self, reason = "it is only right while the signal is deferred")]
    pub fn obey(&self, group: &Group) -> Duration {
        let mut pause = Duration::ZERO;
        if FLAGS.has_arrived.swap(false, SeqCst) {
            group.stop_during(|| {
                let start = Instant::now();
                let _ = emulate_default_handler(SIGTSTP);
                pause = start.elapsed();
            });
        }
        pause
    }
}

impl Drop for Deferral {
    fn drop(&mut self) {
        FLAGS.is_idle.store(true, SeqCst);
        if FLAGS.has_arrived.swap(false, SeqCst) {
            let _ = emulate_default_handler(SIGTSTP);
        }
    }
}
