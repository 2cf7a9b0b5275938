//! What a problem must supply. Everything else is written once, for any problem.

use fastrand::Rng;
use serde::{Serialize, de::DeserializeOwned};
use utoipa::ToSchema;

use crate::{
    format::{fault::Fault, layout::Layout, values::Id},
    mistakes::Mistake,
};

pub trait Problem: Send + Sync + 'static {
    /// The route, and the argument on the command line.
    const NAME: &str;
    /// What is asked, in one line.
    const SUMMARY: &str;
    /// The statement's own example, as judge input.
    const SAMPLE: &str;
    /// The size of a generated batch when none is asked for.
    const DEFAULT_COUNT: usize;
    /// These are generated first, smallest first. The first 25 must show each mistake three times.
    const EDGE_CASES: &[Self::Numbers];
    const MISTAKES: &[Mistake<Self::Valid>];
    /// What programs print when they take the end marker for a case.
    const END_MARKER_ANSWERS: &[i64] = &[];

    /// The one definition of a case. Every format is deserialized into it, and its derived schema
    /// gives the spec and the messages their field names and ranges.
    type Case: DeserializeOwned + ToSchema;
    /// The solver's value for a case.
    type Valid: Copy + PartialEq + Send;
    /// An answer in JSON.
    type Answer: Serialize + ToSchema;
    /// The numbers on a line of judge text, as an array.
    type Numbers: Copy + AsRef<[i64]> + Send + Sync;

    fn layout() -> &'static Layout;

    /// Checks any rule that involves more than one field. Each field is already in its range.
    fn validate(case: &Self::Case) -> Result<Self::Valid, Fault>;

    fn id(case: Self::Case) -> Option<Id>;

    fn solve(case: Self::Valid) -> i64;

    /// The answer to the case with this `number`, counted from 1.
    fn answer(number: usize, case: Self::Valid, explain: bool) -> Self::Answer;

    fn numbers(case: Self::Valid) -> Self::Numbers;

    /// An endless supply of valid cases, to follow the edge cases that were `used`.
    fn random_cases(
        rng: Rng,
        used: &'static [Self::Numbers],
    ) -> impl Iterator<Item = Self::Numbers> + Send;
}

/// Something that is built once for each problem, such as its routes or its part of the spec.
pub trait PerProblem {
    fn of<P: Problem>() -> Self;
}

/// Draws a scale for a random case. It is a power of two or `max`, and all are equally likely.
pub fn magnitude(rng: &mut Rng, max: i64) -> i64 {
    (2 << rng.u32(0..=max.ilog2())).min(max)
}
