//! Runs a program once, within bounds on its time, memory and output. No shell is involved.

mod census;
mod group;
pub mod launcher;
#[cfg(unix)]
mod suspend;
mod watch;

use std::{
    ffi::OsString,
    fs::File,
    io::{self, Read, Seek, Write},
    path::PathBuf,
    process::{ExitStatus, Stdio},
    time::{Duration, SystemTime},
};

use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;
use tokio::{
    io::{AsyncRead, AsyncReadExt},
    process::ChildStderr,
    time::timeout,
};

use self::{group::Group, launcher::Launch, watch::Watch};

/// A program that waits, or that a busy machine holds up, may take this many times its limit.
pub const CLOCK_FACTOR: u32 = 3;
/// The most that a program may write to files other than its standard output.
pub const FILE_BYTES: u64 = 32 << 20;
/// How much is kept of the start of standard error, and how much of its end.
const STDERR_BYTES: usize = 128 << 10;
/// How long standard error is read after the program is gone. It closes at once, unless a process
/// that left the program's group still holds it.
const DRAIN_TIME: Duration = Duration::from_millis(200);

/// What to run, and where.
pub struct Program {
    pub words: Vec<OsString>,
    /// The temporary folder of a source. The user's own command runs in the user's folder.
    pub folder: Option<PathBuf>,
    /// All its variables. The user's own command keeps the user's.
    pub environment: Option<Vec<(OsString, OsString)>>,
}

/// The limits that the user sets.
#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    pub memory_bytes: u64,
}

/// All the limits on one run.
#[derive(Clone, Copy)]
pub struct Bounds {
    /// The run is out of time when both its CPU time and the clock have passed this.
    pub time: Duration,
    /// It is also out of time when the clock alone has passed this.
    pub clock: Duration,
    pub memory_bytes: u64,
    /// Without it, the stack has the system's usual size.
    pub stack_bytes: Option<u64>,
    pub output_bytes: usize,
    pub file_bytes: u64,
}

impl Limits {
    /// The bounds that a judge would set.
    pub fn bounds(self, output_bytes: usize) -> Bounds {
        Bounds {
            time: self.time,
            clock: CLOCK_FACTOR * self.time,
            memory_bytes: self.memory_bytes,
            stack_bytes: Some(self.memory_bytes),
            output_bytes,
            file_bytes: FILE_BYTES,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Exited(ExitStatus),
    OutOfTime,
    OutOfMemory,
    TooMuchOutput,
    TooMuchInFiles,
}

impl Ending {
    pub fn is_success(self) -> bool {
        matches!(self, Self::Exited(status) if status.success())
    }
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Usage {
    /// By the clock, from start to end.
    pub time: Duration,
    pub cpu_time: Duration,
    pub peak_memory_bytes: u64,
}

impl Usage {
    /// The time by the clock, rounded to milliseconds.
    pub fn seconds(self) -> f64 {
        rounded(self.time)
    }

    pub fn cpu_seconds(self) -> f64 {
        rounded(self.cpu_time)
    }

    /// The shortest time limit that this run keeps to.
    pub fn charged_time(self) -> Duration {
        self.time.min(self.cpu_time).max(self.time / CLOCK_FACTOR)
    }

    fn include(&mut self, memory_bytes: u64, cpu_time: Duration) {
        self.peak_memory_bytes = self.peak_memory_bytes.max(memory_bytes);
        self.cpu_time = self.cpu_time.max(cpu_time);
    }
}

fn rounded(time: Duration) -> f64 {
    (time.as_secs_f64() * 1000.0).round() / 1000.0
}

pub struct Run {
    pub ending: Ending,
    pub usage: Usage,
    /// It has at most one byte more than the bound.
    pub stdout: Vec<u8>,
    /// If it is very long, its middle is left out.
    pub stderr: Vec<u8>,
}

impl Program {
    /// Fails only if the program cannot be started.
    pub async fn run(&self, input: &str, bounds: Bounds) -> io::Result<Run> {
        let files = Files::new(input).map_err(no_temporary_file)?;
        let kept_bytes = bounds.output_bytes as u64 + 1;
        let launch = Launch {
            stack_bytes: bounds.stack_bytes,
            file_bytes: bounds.file_bytes.max(kept_bytes),
        };
        let mut command = launch.command(files.report.path(), &self.words)?;
        command.stdin(files.stdin).stdout(files.stdout.try_clone()?).stderr(Stdio::piped());
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        if let Some(environment) = &self.environment {
            command.env_clear().envs(environment.iter().cloned());
        }

        let watch = Watch {
            bounds,
            stdout: &files.stdout,
            report: files.report.path(),
            folder: self.folder.as_deref(),
            started: SystemTime::now(),
            #[cfg(unix)]
            ctrl_z: suspend::Deferral::begin(),
        };
        let mut group = Group::spawn(command).map_err(|error| {
            io::Error::other(format!("Queenside cannot start a copy of itself: {error}"))
        })?;
        let pipe = group.launcher()?.stderr.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let mut stderr = Vec::new();
        let (ending, usage) = {
            let read = keep_ends(ChildStderr::from_std(pipe)?, &mut stderr);
            let end = watch.until_end(group);
            tokio::pin!(read, end);
            tokio::select! {
                end = &mut end => {
                    let _ = timeout(DRAIN_TIME, read).await;
                    end?
                }
                _ = &mut read => end.await?,
            }
        };

        let (mut output, mut stdout) = (&files.stdout, Vec::new());
        output.rewind()?;
        output.take(kept_bytes).read_to_end(&mut stdout)?;
        Ok(Run { ending, usage, stdout, stderr })
    }
}

/// Standard input and output are regular files, as they are at a judge. Fast readers call `fstat` or
/// `mmap` on the input, and Node drops what it has not yet written to a pipe when it exits.
struct Files {
    stdin: File,
    stdout: File,
    report: NamedTempFile,
}

impl Files {
    fn new(input: &str) -> io::Result<Self> {
        let mut stdin = tempfile::tempfile()?;
        stdin.write_all(input.as_bytes())?;
        stdin.rewind()?;
        Ok(Self { stdin, stdout: tempfile::tempfile()?, report: NamedTempFile::new()? })
    }
}

/// Names the cause, so that it is not taken for a program that cannot be found.
#[expect(clippy::needless_pass_by_value, reason = "it is an argument of `map_err`")]
pub fn no_temporary_file(error: io::Error) -> io::Error {
    io::Error::other(format!("the temporary folder cannot be written: {error}"))
}

/// Reads a pipe to its end, and drops the middle if it is long.
async fn keep_ends(mut pipe: impl AsyncRead + Unpin, kept: &mut Vec<u8>) -> io::Result<()> {
    while pipe.read_buf(kept).await? > 0 {
        if kept.len() > 3 * STDERR_BYTES {
            kept.drain(STDERR_BYTES..kept.len() - STDERR_BYTES);
        }
    }
    Ok(())
}
