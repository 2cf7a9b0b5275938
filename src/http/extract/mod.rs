//! The extractors. Limits, decoding and scheduling happen here, so that handlers need none of them.

pub mod accept;
pub mod cases;
pub mod media;
pub mod query;
pub mod upload;
