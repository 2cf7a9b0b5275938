//! Makes test batches: edge cases first, and then random ones.
//!
//! Only fixed-width integers are drawn, so a seed gives the same cases on every platform.

use fastrand::Rng;

use crate::{
    format::write::{self, Format, Pieces},
    problems::problem::Problem,
};

/// Everything that decides which cases a generated batch has.
#[derive(Clone, Copy)]
pub struct Recipe {
    pub count: usize,
    pub seed: u32,
    /// An upper bound on the values, of at least 1.
    pub max: Option<i64>,
}

pub fn fresh_seed() -> u32 {
    fastrand::u32(..)
}

pub fn generate<P: Problem>(recipe: Recipe, format: Format) -> Pieces {
    write::input(P::layout(), format, recipe.count, cases::<P>(recipe))
}

fn cases<P: Problem>(
    Recipe { count, seed, max }: Recipe,
) -> impl Iterator<Item = P::Numbers> + Send {
    // Edge cases fill at most half of the batch, so that the seed always matters.
    let edges = &P::EDGE_CASES[..P::EDGE_CASES.len().min(count / 2)];
    let random = P::random_cases(Rng::with_seed(seed.into()), edges);
    let fits =
        move |case: &P::Numbers| case.as_ref().iter().all(|&value| value <= max.unwrap_or(value));
    edges.iter().copied().chain(random).filter(fits).take(count)
}
