//! Reads tables whose cells are separated by commas, semicolons or tabs.

pub mod heading;
pub mod reader;
mod rows;
