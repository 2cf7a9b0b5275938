//! A program's standard streams.
//!
//! Input and output are regular files, as they are at a judge. Fast readers call `fstat` or `mmap` on
//! the input, and Node drops what it has not yet written to a pipe when it exits.

use std::{
    fs::{File, FileTimes},
    io::{self, Seek, Write},
    time::SystemTime,
};

use tokio::io::{AsyncRead, AsyncReadExt};

/// How much is kept of the start of standard error, and how much of its end.
const STDERR_BYTES: usize = 128 << 10;

pub struct Input {
    pub file: File,
    accessed: Option<SystemTime>,
}

impl Input {
    pub fn new(text: &str) -> io::Result<Self> {
        let mut file = tempfile::tempfile()?;
        file.write_all(text.as_bytes())?;
        file.rewind()?;
        // Most file systems record a read only if the last one was long ago.
        let _ = file.set_times(FileTimes::new().set_accessed(SystemTime::UNIX_EPOCH));
        Ok(Self { accessed: file.metadata()?.accessed().ok(), file })
    }

    /// The program shares the file's offset. Mapping the file or opening `/dev/stdin` does not move
    /// that, but changes the time of the last access.
    pub fn was_read(&self) -> bool {
        (&self.file).stream_position().is_ok_and(|offset| offset > 0)
            || self.file.metadata().is_ok_and(|now| now.accessed().ok() != self.accessed)
    }
}

/// Reads a pipe to its end, and drops the middle if it is long.
pub async fn keep_ends(mut pipe: impl AsyncRead + Unpin, kept: &mut Vec<u8>) -> io::Result<()> {
    while pipe.read_buf(kept).await? > 0 {
        if kept.len() > 3 * STDERR_BYTES {
            kept.drain(STDERR_BYTES..kept.len() - STDERR_BYTES);
        }
    }
    Ok(())
}
