//! Solves, explains, checks and generates three UVa problems, over HTTP and from the command line.
//!
//! [`solver`] is the mathematics, [`router`] the HTTP service, and [`run`] the whole program.
//! Inside, dependencies point one way: `cli → http → problems → solver, judge`.

mod cli;
mod http;
mod judge;
mod problems;
pub mod solver;

pub use cli::run;
pub use http::{Settings, router};
