//! Compiles a program, runs it on a batch, and finds out why it fails. Only the command line uses it.
//!
//! [`source`] turns a file or a folder into a program, and [`process`] runs a program once. A
//! [`trial`] is all the runs that judge one program, and [`faults`] points at lines of its source.

pub mod faults;
mod findings;
pub mod process;
mod shrink;
mod slowness;
pub mod source;
pub mod subject;
pub mod trial;
