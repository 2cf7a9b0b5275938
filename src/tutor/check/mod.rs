//! Compares a program's output with the judge's, and diagnoses it, for any problem.
//!
//! [`report`] takes the [`verdict`] and a [`reading`], which picks out the [`answers`] and gives them
//! to their cases by a [`pairing`]. From the reading, [`differences`] lists the wrong lines,
//! [`diagnose`] makes findings, and [`kinds`] says which cases are wrong and by how much.
//!
//! An output may have millions of lines. It is read a fixed number of times, and only a few lines
//! for each case are kept.

mod answers;
mod diagnose;
mod differences;
mod expression;
mod fit;
mod formula;
pub mod kinds;
mod lines;
mod pairing;
mod reading;
pub mod report;
pub mod verdict;
