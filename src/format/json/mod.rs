//! Reads JSON arrays and JSON Lines.

pub mod instead;
pub mod reader;
pub mod walk;
