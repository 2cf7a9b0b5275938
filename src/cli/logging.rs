//! The service's log: on standard error, readable on a terminal and JSON elsewhere.
//!
//! A thread of its own does the writing. If the reader stalls or goes, lines are dropped and
//! requests never wait.

use std::{
    io::{self, BufWriter, IsTerminal},
    sync::mpsc,
    thread,
    time::Duration,
};

use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::{EnvFilter, filter::LevelFilter};

use super::error::CliError;
use crate::http::request_id;

/// The target of the start-up line, which no filter hides: with port 0 nothing else tells the port.
pub const STARTUP: &str = "queenside::startup";
/// About 3 MiB of lines.
const QUEUED_LINES: usize = 8192;
const FLUSH_TIME: Duration = Duration::from_millis(500);

pub struct Log(WorkerGuard);

pub fn start() -> Result<Log, CliError> {
    let filter = EnvFilter::builder().with_default_directive(LevelFilter::INFO.into()).from_env();
    let filter = filter.map_err(|error| CliError::new(format!("RUST_LOG: {error}")))?;
    let filter = filter.add_directive(format!("{STARTUP}=info").parse().map_err(CliError::new)?);

    let queue = NonBlockingBuilder::default().buffered_lines_limit(QUEUED_LINES);
    let (writer, guard) = queue.finish(BufWriter::new(io::stderr()));
    let subscriber =
        tracing_subscriber::fmt().with_env_filter(filter).with_writer(writer).with_target(false);
    if io::stderr().is_terminal() {
        subscriber.try_init()
    } else {
        subscriber.json().flatten_event(true).try_init()
    }
    .map_err(CliError::new)?;

    // The default hook writes to standard error itself, and would block if that has stalled.
    std::panic::set_hook(Box::new(
        |panic| tracing::error!(%panic, request_id = request_id::current(), "panicked"),
    ));
    Ok(Log(guard))
}

impl Log {
    /// Writes the queued lines, or gives up: dropping the guard can block on a stalled pipe.
    pub fn finish(self) {
        let (done, flushed) = mpsc::channel::<()>();
        let _ = thread::Builder::new().spawn(move || drop((self.0, done)));
        let _ = flushed.recv_timeout(FLUSH_TIME);
    }
}
