//! Reads and writes JSON, JSON Lines, tables and judge text, for any problem.
//!
//! [`read`] turns bytes into the numbers of cases, and [`mod@write`] turns answers into bytes. A
//! [`layout::Layout`] tells both what a case holds.

pub mod cause;
mod cell;
pub mod error;
pub mod fault;
pub mod frame;
mod heading;
pub mod json;
mod judge;
pub mod layout;
pub mod pieces;
pub mod read;
mod rows;
pub mod sink;
pub mod table;
pub mod text;
pub mod values;
mod words;
pub mod write;
