//! Reads and writes JSON, JSON Lines, tables and judge text, for any problem.
//!
//! [`read`] turns bytes into a problem's case struct, and [`mod@write`] turns answers into bytes. A
//! [`layout::Layout`] tells both what a case holds.

pub mod cause;
pub mod cell;
pub mod error;
pub mod fault;
pub mod frame;
pub mod json;
mod judge;
pub mod layout;
pub mod read;
pub mod sink;
pub mod table;
pub mod text;
pub mod values;
pub mod write;
