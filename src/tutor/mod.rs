//! Everything about learners' programs. The service answers batches without any of it.
//!
//! [`lessons`] holds what the tutor knows about each problem. With that, [`generate`] makes test
//! batches, [`check`] says why an output is wrong, and [`run`] tests a program itself. Both
//! give [`findings`].

pub mod check;
pub mod findings;
pub mod generate;
pub mod lessons;
pub mod mistakes;
pub mod run;
