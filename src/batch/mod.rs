//! Reads and answers a batch, for any problem.
//!
//! A batch flows one way: bytes, cases, validated values, answers, bytes.

pub mod answer;
pub mod read;
