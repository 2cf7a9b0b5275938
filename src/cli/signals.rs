//! The signals that stop the service.

use std::{io, time::Duration};

#[cfg(unix)]
use tokio::signal::unix::{Signal as Interrupt, Signal as Terminate, SignalKind, signal};
#[cfg(windows)]
use tokio::signal::windows::{
    CtrlC as Interrupt, CtrlShutdown as Terminate, ctrl_c, ctrl_shutdown,
};

pub struct Signals {
    interrupt: Interrupt,
    terminate: Terminate,
}

impl Signals {
    /// Catches the signals from now on, so that none is missed while the service starts.
    pub fn listen() -> io::Result<Self> {
        #[cfg(unix)]
        let (interrupt, terminate) =
            (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
        #[cfg(windows)]
        let (interrupt, terminate) = (ctrl_c()?, ctrl_shutdown()?);
        Ok(Self { interrupt, terminate })
    }

    /// Waits for a signal, and returns a future that waits out `drain_delay`. After Ctrl-C, whether
    /// it comes first or during that wait, the future ends at once.
    pub async fn stop(mut self, drain_delay: Duration) -> impl Future<Output = ()> {
        let delay = tokio::select! {
            _ = self.terminate.recv() => drain_delay,
            _ = self.interrupt.recv() => Duration::ZERO,
        };
        async move {
            let _ = tokio::time::timeout(delay, self.interrupt.recv()).await;
        }
    }
}
