//! Files and the standard streams.

use std::{
    io::{self, IsTerminal, Read, Write},
    path::Path,
};

use super::Trouble;
use crate::{
    judge::text::{counted, visible},
    problems::rejection::Rejection,
};

/// A whole file, and what messages call it.
pub struct Input {
    name: String,
    pub bytes: Vec<u8>,
}

impl Input {
    /// Reads a file, or standard input for `-`.
    pub fn read(path: &Path) -> Result<Self, Trouble> {
        let (name, bytes) = if is_stdin(path) {
            let mut bytes = Vec::new();
            ("<stdin>".to_owned(), io::stdin().read_to_end(&mut bytes).map(|_| bytes))
        } else {
            (visible(&path.to_string_lossy()), std::fs::read(path))
        };
        match bytes {
            Ok(bytes) => Ok(Self { name, bytes }),
            Err(error) => Err(Trouble(format!("{name}: {error}"))),
        }
    }

    /// `FILE:LINE: cause`, a line for each fault.
    pub fn refused(&self, rejection: Rejection) -> Trouble {
        let name = &self.name;
        Trouble(match rejection {
            Rejection::Undecodable { line, cause } => format!("{name}:{line}: {cause}"),
            Rejection::Syntax { line, cause } => {
                format!("{name}:{line}: this is not JSON: {cause}")
            }
            Rejection::Invalid(faults) => {
                let listed = faults
                    .listed
                    .iter()
                    .map(|fault| format!("{name}:{}: {}", fault.place(), fault.detail()));
                let more = faults.count - faults.listed.len();
                let more = (more > 0).then(|| format!("{name}: and {more} more"));
                listed.chain(more).collect::<Vec<_>>().join("\n")
            }
            Rejection::TooManyCases { limit } => {
                format!("{name}: there are more than {limit} cases")
            }
            Rejection::Internal(error) => format!("{name}: {error}"),
        })
    }

    pub fn warn_of_ignored(&self, lines: usize) {
        if lines > 0 {
            let (name, lines) = (&self.name, counted(lines, "line"));
            warn(&format!("{name}: warning: ignored {lines} (a heading, or after the end marker)"));
        }
    }
}

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// Writes to standard output. A reader that has had enough is no error.
///
/// The bytes are those that the service would send; only a terminal gets a final line end added.
pub fn print(bytes: &[u8]) -> Result<(), Trouble> {
    let mut out = io::stdout().lock();
    let end: &[u8] = if out.is_terminal() && bytes.last().is_some_and(|&last| last != b'\n') {
        b"\n"
    } else {
        b""
    };
    match out.write_all(bytes).and_then(|()| out.write_all(end)).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Trouble::new(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn warn(message: &str) {
    let _ = writeln!(io::stderr(), "{message}");
}
