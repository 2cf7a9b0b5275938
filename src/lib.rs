//! Solves, explains, checks and generates three UVa problems, over HTTP and from the command line.
//!
//! [`solver`] is the mathematics, [`router`] is the HTTP service, and [`run`] is the whole program.
//! Inside, dependencies point one way:
//! `cli → server → http → check → batch → problems → format, mistakes, solver`.
//! Only `cli` uses `runner`, so the service never runs a program.

mod batch;
mod check;
mod cli;
mod format;
#[cfg(test)]
mod fourth_problem;
mod http;
mod mistakes;
mod problems;
mod runner;
mod server;
pub mod solver;

pub use cli::run;
pub use http::{router, settings::Settings};
