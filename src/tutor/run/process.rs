//! Runs a program once, under a time limit and an output limit. No shell is involved.

use std::{
    ffi::OsString,
    io,
    process::{ExitStatus, Stdio},
    time::Duration,
};

use process_wrap::tokio::{ChildWrapper, CommandWrap};
use tokio::{
    io::{AsyncRead, AsyncReadExt, AsyncWriteExt},
    time::{Instant, timeout},
};

/// How much of the end of standard error is kept.
const STDERR_BYTES: usize = 2048;
/// How long the pipes are read after the program is gone. They close at once, unless a process
/// that left the program's group still holds them.
const DRAIN_TIME: Duration = Duration::from_millis(200);

pub struct Limits {
    pub time: Duration,
    pub output_bytes: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Exited(ExitStatus),
    OutOfTime,
    TooMuchOutput,
}

pub struct Run {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    pub time: Duration,
}

/// A program and its children. All are killed when this is dropped, as it is on Ctrl-C.
struct Group(Box<dyn ChildWrapper>);

impl Drop for Group {
    fn drop(&mut self) {
        // It fails only if every process has already gone.
        let _ = self.0.start_kill();
    }
}

/// Feeds `input` to the program while it reads both of its outputs.
pub async fn run(command: &[OsString], input: &[u8], limits: &Limits) -> io::Result<Run> {
    let start = Instant::now();
    let mut group = spawn(command)?;
    let pipes = (group.0.stdin().take(), group.0.stdout().take(), group.0.stderr().take());
    let (Some(mut stdin), Some(out), Some(err)) = pipes else {
        return Err(io::ErrorKind::BrokenPipe.into());
    };
    let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
    let mut out = out.take(limits.output_bytes as u64 + 1);
    let exited = {
        // A program need not read its input, so a failed write is no error.
        let feed = async move { stdin.write_all(input).await };
        let collect = async {
            let length = out.read_to_end(&mut stdout).await?;
            if length > limits.output_bytes {
                Err(io::ErrorKind::FileTooLarge.into())
            } else {
                Ok(())
            }
        };
        let read = async { tokio::try_join!(collect, keep_end(err, &mut stderr)) };
        tokio::pin!(feed, read);
        let (mut is_fed, mut is_read) = (false, false);
        let wait = async {
            loop {
                tokio::select! {
                    // Only the program itself is waited for, and not its children.
                    status = group.0.inner_mut().wait() => break Some(status),
                    _ = &mut feed, if !is_fed => is_fed = true,
                    result = &mut read, if !is_read => {
                        is_read = true;
                        if result.is_err() {
                            break None;
                        }
                    }
                }
            }
        };
        let exited = timeout(limits.time, wait).await.ok().flatten().transpose()?;
        drop(group);
        if !is_read {
            let _ = timeout(DRAIN_TIME, read).await;
        }
        exited
    };
    let ending = if stdout.len() > limits.output_bytes {
        Ending::TooMuchOutput
    } else {
        exited.map_or(Ending::OutOfTime, Ending::Exited)
    };
    Ok(Run { ending, stdout, stderr, time: start.elapsed() })
}

fn spawn(command: &[OsString]) -> io::Result<Group> {
    let (program, arguments) = command.split_first().ok_or(io::ErrorKind::NotFound)?;
    let mut command = CommandWrap::with_new(program, |command| {
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    });
    #[cfg(unix)]
    command.wrap(process_wrap::tokio::ProcessGroup::leader());
    #[cfg(windows)]
    command.wrap(process_wrap::tokio::JobObject);
    command.spawn().map(Group)
}

async fn keep_end(mut pipe: impl AsyncRead + Unpin, end: &mut Vec<u8>) -> io::Result<()> {
    let mut buffer = vec![0; 64 << 10];
    while let length @ 1.. = pipe.read(&mut buffer).await? {
        end.extend_from_slice(&buffer[..length]);
        end.drain(..end.len().saturating_sub(STDERR_BYTES));
    }
    Ok(())
}
