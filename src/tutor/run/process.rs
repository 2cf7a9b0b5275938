//! Runs a program once, under limits on its time, memory and output. No shell is involved.

use std::{
    ffi::OsString,
    io::{self, Seek, Write},
    path::PathBuf,
    process::{Command, ExitStatus, Stdio},
    time::Duration,
};

use tokio::{
    io::{AsyncRead, AsyncReadExt},
    process::{ChildStderr, ChildStdout},
    time::{Instant, sleep, timeout},
};

use super::{group::Group, memory};

/// How much is kept of the start of standard error, and how much of its end.
const STDERR_BYTES: usize = 128 << 10;
/// The pause between two checks of whether the program has ended.
const TICK: Duration = Duration::from_millis(1);
/// The pause between two measurements of memory. Each one lists all the machine's processes.
const MEMORY_TICK: Duration = Duration::from_millis(50);
/// How long the pipes are read after the program is gone. They close at once, unless a process
/// that left the program's group still holds them.
const DRAIN_TIME: Duration = Duration::from_millis(200);

/// What to run, and where.
pub struct Program {
    pub words: Vec<OsString>,
    /// The temporary folder of a source file. The user's own command has none.
    pub folder: Option<PathBuf>,
}

#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    pub memory_bytes: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Exited(ExitStatus),
    OutOfTime,
    OutOfMemory,
    TooMuchOutput,
}

#[derive(Clone, Copy)]
pub struct Usage {
    /// By the clock, from start to end.
    pub time: Duration,
    pub peak_memory_bytes: u64,
}

impl Usage {
    /// The time, rounded to milliseconds.
    pub fn seconds(self) -> f64 {
        (self.time.as_secs_f64() * 1000.0).round() / 1000.0
    }
}

pub struct Run {
    pub ending: Ending,
    pub usage: Usage,
    pub stdout: Vec<u8>,
    /// If it is very long, its middle is left out.
    pub stderr: Vec<u8>,
}

impl Program {
    /// Runs the program, and stops it if it prints more than `output_bytes`.
    pub async fn run(&self, input: &str, limits: Limits, output_bytes: usize) -> io::Result<Run> {
        let command = self.command(input)?;
        let start = Instant::now();
        let mut group = Group::spawn(command)?;
        let leader = group.leader()?;
        let (Some(out), Some(err)) = (leader.stdout.take(), leader.stderr.take()) else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        let (out, err) = (ChildStdout::from_std(out)?, ChildStderr::from_std(err)?);
        let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
        let mut watch = Watch { start, limits, peak_memory_bytes: 0 };

        let (ending, time) = {
            let read = async {
                tokio::try_join!(
                    keep_all(out, output_bytes, &mut stdout),
                    keep_ends(err, &mut stderr)
                )
            };
            let end = watch.until_end(group);
            tokio::pin!(read, end);
            tokio::select! {
                ending = &mut end => {
                    let time = start.elapsed();
                    let _ = timeout(DRAIN_TIME, read).await;
                    (ending?, time)
                }
                result = &mut read => match result {
                    Ok(_) => (end.await?, start.elapsed()),
                    Err(error) if error.kind() == io::ErrorKind::FileTooLarge => {
                        (Ending::TooMuchOutput, start.elapsed())
                    }
                    Err(error) => return Err(error),
                },
            }
        };
        let ending = if stdout.len() > output_bytes { Ending::TooMuchOutput } else { ending };
        let usage = Usage { time, peak_memory_bytes: watch.peak_memory_bytes };
        Ok(Run { ending, usage, stdout, stderr })
    }

    fn command(&self, input: &str) -> io::Result<Command> {
        let (program, arguments) = self.words.split_first().ok_or(io::ErrorKind::NotFound)?;
        // Standard input is a regular file, because fast readers call `fstat` or `mmap` on it.
        let mut stdin = tempfile::tempfile().map_err(no_temporary_file)?;
        stdin
            .write_all(input.as_bytes())
            .and_then(|()| stdin.rewind())
            .map_err(no_temporary_file)?;

        let mut command = Command::new(program);
        command.args(arguments).stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
        if let Some(folder) = &self.folder {
            // A compiler that is killed leaves its own temporary files, so they go there too.
            command.current_dir(folder).env("TMPDIR", folder).env("TMP", folder);
            command.env("ONLINE_JUDGE", "1");
        }
        Ok(command)
    }
}

/// Names the cause, so that it is not taken for a program that cannot be found.
#[expect(clippy::needless_pass_by_value, reason = "it is an argument of `map_err`")]
pub fn no_temporary_file(error: io::Error) -> io::Error {
    io::Error::other(format!("the temporary folder cannot be written: {error}"))
}

/// Holds a running program to its limits on time and memory.
struct Watch {
    start: Instant,
    limits: Limits,
    peak_memory_bytes: u64,
}

impl Watch {
    /// Waits until the program ends or passes a limit, and then kills what is left of the group.
    async fn until_end(&mut self, mut group: Group) -> io::Result<Ending> {
        let mut measured = self.start;
        loop {
            if let Some(exit) = group.exit()? {
                // The system knows the peak even of a run that was too short to be measured. Its figure
                // includes the memory that the program inherited, which is at most Queenside's own.
                let peak = exit.rusage.maxrss;
                self.peak_memory_bytes = self.peak_memory_bytes.max(peak);
                let is_over = peak > self.limits.memory_bytes && peak > memory::own_resident();
                return Ok(if is_over { Ending::OutOfMemory } else { Ending::Exited(exit.status) });
            }
            let is_late = self.start.elapsed() >= self.limits.time;
            if is_late || measured.elapsed() >= MEMORY_TICK {
                let now = memory::resident_with_children(group.leader()?.id());
                self.peak_memory_bytes = self.peak_memory_bytes.max(now);
                if now > self.limits.memory_bytes {
                    return Ok(Ending::OutOfMemory);
                }
                measured = Instant::now();
            }
            if is_late {
                return Ok(Ending::OutOfTime);
            }
            sleep(TICK).await;
        }
    }
}

/// Reads a pipe to its end, or fails after one byte more than `limit`.
async fn keep_all(
    pipe: impl AsyncRead + Unpin,
    limit: usize,
    kept: &mut Vec<u8>,
) -> io::Result<()> {
    let length = pipe.take(limit as u64 + 1).read_to_end(kept).await?;
    if length > limit { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(()) }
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
