//! Compiles a program, runs it on a batch, and finds out why it fails. Only the command line uses it.

pub mod crash;
mod findings;
mod group;
mod java;
pub mod language;
mod memory;
pub mod process;
mod shrink;
mod slowness;
pub mod source;
pub mod subject;
pub mod trial;
