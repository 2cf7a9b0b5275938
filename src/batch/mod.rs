//! Reads, answers and generates a batch, for any problem.
//!
//! A batch flows one way: bytes, cases, validated values, answers, bytes.

pub mod answer;
pub mod generate;
pub mod read;
