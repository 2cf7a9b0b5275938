//! Keeps a source's compiler and program away from the user's files, processes and network.

use std::ffi::OsString;

use serde::{Deserialize, Serialize};

pub use self::system::{lack, run};

#[derive(Clone, Serialize, Deserialize)]
pub struct Confinement {
    /// A compiler starts processes of its own. A program may start only threads.
    pub is_compiler: bool,
    /// What it may read, besides its own folder and the system's.
    pub toolchain: Vec<OsString>,
    /// The process that it must not outlive.
    pub queenside: u32,
}

/// What a system lacks, if it cannot confine.
#[derive(Clone, Copy)]
#[allow(dead_code, reason = "each system can lack only some of these")]
pub enum Lack {
    Linux,
    Landlock,
    Seccomp,
}

#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
#[path = "linux/mod.rs"]
mod system;

#[cfg(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))))]
mod system {
    use std::{io, process::Command};

    #[expect(clippy::unnecessary_wraps, reason = "Linux may lack nothing")]
    pub fn lack() -> Option<super::Lack> {
        Some(super::Lack::Linux)
    }

    pub fn run(_: &super::Confinement, _: Command) -> io::Result<wait4::ResUse> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
