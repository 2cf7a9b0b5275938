//! Reads JSON arrays and JSON Lines.

pub mod reader;
pub mod walk;
