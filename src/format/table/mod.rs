//! Reads and writes tables. `docs/api.md` states the rule by which they are read.

pub mod heading;
pub mod reader;
pub mod rows;
pub mod writer;
