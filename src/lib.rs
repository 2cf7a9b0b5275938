//! Solves three UVa problems.

pub mod solver;
