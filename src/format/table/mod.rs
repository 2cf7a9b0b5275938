//! Reads and writes tables. `docs/api.md` states the rule by which they are read.

mod columns;
pub mod kept;
pub mod reader;
pub mod writer;
