//! What a problem must supply. Everything else is written once, for any problem.

use fastrand::Rng;
use serde::{Serialize, de::DeserializeOwned};
use utoipa::ToSchema;

use crate::{
    format::{fault::Fault, layout::Layout, values::Id},
    mistakes::{Kind, Mistake, Term},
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
    /// The most special kind comes first, and the last one fits every case.
    const KINDS: &[Kind<Self::Valid>];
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

    /// How the answer comes about, in whole sentences with the case's own numbers.
    fn working(case: Self::Valid) -> String;

    /// The terms by which programs are often wrong, the likeliest first.
    fn terms() -> Vec<Term> {
        Vec::new()
    }

    /// An endless supply of valid cases of every kind, to follow the edge cases that were `used`.
    /// No value is above `max`, which is at least 1.
    fn random_cases(
        rng: Rng,
        max: i64,
        used: Vec<Self::Numbers>,
    ) -> impl Iterator<Item = Self::Numbers> + Send;
}

/// The index of a case's kind in [`Problem::KINDS`].
pub fn kind_of<P: Problem>(case: P::Valid) -> usize {
    P::KINDS.iter().take_while(|kind| !(kind.fits)(case)).count()
}

/// Orders cases from small to large: by their largest value, and then by the sum of their values.
pub fn size(numbers: &[i64]) -> (i64, i64) {
    (numbers.iter().copied().max().unwrap_or(0), numbers.iter().sum())
}

/// Something that is built once for each problem, such as its routes or its part of the spec.
pub trait PerProblem {
    fn of<P: Problem>() -> Self;
}

/// Draws a scale for a random case. It is a power of two or `max`, and all are equally likely.
pub fn magnitude(rng: &mut Rng, max: i64) -> i64 {
    (2 << rng.u32(0..=max.ilog2())).min(max)
}
