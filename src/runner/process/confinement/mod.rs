//! Keeps a source's compiler and program away from the user's files, processes and network.

#[cfg(target_os = "linux")]
mod linux;

/// What a system lacks, if it cannot confine.
#[derive(Clone, Copy)]
#[allow(dead_code, reason = "each system can lack only some of these")]
pub enum Lack {
    Linux,
    Landlock,
    Seccomp,
}

/// There is none on a system that can confine.
pub fn lack() -> Option<Lack> {
    cfg_select! {
        target_os = "linux" => *linux::LACK,
        _ => Some(Lack::Linux),
    }
}
