//! Compares a program's output with the judge's, and diagnoses it, for any problem.

pub mod compare;
pub mod diagnose;
pub mod report;
