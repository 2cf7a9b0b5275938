//! The extractors. Limits, decoding and scheduling happen here, so that handlers need none of them.

pub mod accept;
pub mod cases;
mod media;
pub mod query;
pub mod submission;
mod upload;
