//! A program's standard streams.
//!
//! Input and output are regular files, as they are at a judge. Fast readers call `fstat` or `mmap` on
//! the input, and Node drops what it has not yet written to a pipe when it exits.

use std::{
    fs::{File, FileTimes},
    io::{self, Read, Seek, Write},
    time::UNIX_EPOCH,
};

use tokio::io::{AsyncRead, AsyncReadExt};

/// How much is kept of the start of standard error, and how much of its end.
const STDERR_BYTES: usize = 128 << 10;

/// What a program did with its standard input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum InputUse {
    /// It read this many bytes, which is at least one. A buffered reader takes more than it has parsed.
    ReadTo(u64),
    /// It read or mapped the file in a way that does not show how far, as by opening `/dev/stdin`.
    Touched,
    Untouched,
    /// The offset did not move, and the file system does not record reads.
    Unknown,
}

pub fn input_file(input: &str) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(input.as_bytes())?;
    file.rewind()?;
    // Where this fails, the file's use is unknown.
    let _ = file.set_times(FileTimes::new().set_accessed(UNIX_EPOCH));
    Ok(file)
}

/// The program shares the file's offset. Any other way of reading changes the time of last access.
pub fn input_use(mut file: &File) -> io::Result<InputUse> {
    let accessed = |file: &File| file.metadata().and_then(|it| it.accessed()).ok();
    let offset = file.stream_position()?;
    if offset > 0 {
        return Ok(InputUse::ReadTo(offset));
    }
    let before = accessed(file);
    let _ = file.set_times(FileTimes::new().set_accessed(UNIX_EPOCH));
    let is_reset = accessed(file) == Some(UNIX_EPOCH);
    let records_reads = is_reset && file.read(&mut [0])? > 0 && accessed(file) != Some(UNIX_EPOCH);
    Ok(match (records_reads, before == Some(UNIX_EPOCH)) {
        (false, _) => InputUse::Unknown,
        (true, false) => InputUse::Touched,
        (true, true) => InputUse::Untouched,
    })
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
