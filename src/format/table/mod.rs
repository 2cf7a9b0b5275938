//! Reads and writes tables. A heading names every field, and every row under it is a case.

pub mod heading;
pub mod kept;
pub mod reader;
mod rows;
pub mod writer;
