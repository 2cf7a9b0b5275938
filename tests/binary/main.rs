//! The real binary: its commands, and what the server does with real sockets and signals.

#![allow(clippy::unwrap_used, clippy::panic, reason = "in a test, a panic is the failure")]

#[cfg(unix)]
mod class;
mod commands;
mod connections;
mod crowding;
#[cfg(unix)]
mod lifecycle;
#[cfg(unix)]
mod limits;
mod process;
#[cfg(unix)]
mod programs;
#[cfg(unix)]
mod reasons;
#[cfg(unix)]
mod sources;
