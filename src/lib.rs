//! Solves three UVa problems.

mod judge;
mod problems;
pub mod solver;
