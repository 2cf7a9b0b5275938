//! Compares a program's output with the judge's, and diagnoses it, for any problem.
//!
//! [`report`] takes the [`verdict`] and a [`reading`], which pairs lines with cases. From the
//! reading, [`diagnose`] names known mistakes, and [`kinds`] says which cases are wrong and by how much.

pub mod diagnose;
mod expression;
mod formula;
pub mod kinds;
mod lines;
mod pairing;
mod reading;
pub mod report;
pub mod verdict;
