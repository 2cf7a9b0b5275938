//! Makes test batches: edge cases, then random ones.
//!
//! Only fixed-width integers are drawn, so a seed gives the same cases on every platform.

use fastrand::Rng;
use serde::Serializer;

use super::{Format, Problem};

pub fn fresh_seed() -> u32 {
    fastrand::u32(..)
}

pub(super) fn generate<P: Problem>(
    count: usize,
    seed: u32,
    format: Format,
) -> serde_json::Result<Vec<u8>> {
    // Edge cases fill at most half, so that the seed always matters.
    let edges = &P::EDGE_CASES[..P::EDGE_CASES.len().min(count / 2)];
    let random = P::random_cases(Rng::with_seed(seed.into()), edges);
    let cases: Vec<_> = edges.iter().copied().chain(random).take(count).collect();

    if format == Format::Text {
        return Ok(P::ABOUT.layout.write_input(cases.iter()).into_bytes());
    }
    let mut out = Vec::new();
    let requests = cases.into_iter().map(P::Request::from);
    serde_json::Serializer::new(&mut out).collect_seq(requests)?;
    Ok(out)
}

/// A scale for a case: a power of two, or `max`, with every length in bits as likely as another.
pub(super) fn magnitude(rng: &mut Rng, max: i64) -> i64 {
    (2 << rng.u32(0..=max.ilog2())).min(max)
}
