//! Reads a judge's input file, as the judge writes it and as people retype it.

mod plain;
pub mod reader;
mod words;
