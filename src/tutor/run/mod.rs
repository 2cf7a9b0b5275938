//! Runs a program on a batch, and shrinks the input on which it fails. Only the command line uses it.

pub mod process;
mod shrink;
mod slowness;
pub mod subject;
pub mod trial;
