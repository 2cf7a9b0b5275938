//! Solves, explains, checks and generates three UVa problems, over HTTP and from the command line.
//!
//! [`solver`] is the mathematics, [`router`] is the HTTP service, and [`run`] is the whole program.
//! Inside, dependencies point one way:
//! `cli → server → http → tutor → batch → problems → format, solver`.
//! Only `cli` uses `tutor::run`, so the service never runs a program.

mod batch;
mod cli;
mod format;
mod http;
mod problems;
mod server;
pub mod solver;
mod tutor;

pub use cli::run;
pub use http::{router, settings::Settings};
