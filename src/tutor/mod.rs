//! Everything about learners' programs. The service answers batches without any of it.
//!
//! [`lessons`] holds what the tutor knows about each problem. With that, [`generate`] makes test
//! batches, and [`check`] says why an output is wrong, as [`findings`].

pub mod check;
pub mod findings;
pub mod generate;
pub mod lessons;
pub mod mistakes;
