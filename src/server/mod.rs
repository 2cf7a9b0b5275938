//! Accepts connections, holds them to their deadlines, and stops without losing a request.
//!
//! `axum::serve` has no deadlines and no limit on connections, so this module drives hyper itself.

mod connection;
pub mod listener;
pub mod shared;
mod slots;
mod socket;
