//! What a problem must supply to be answered. Everything else is written once, for any problem.

use serde::{Serialize, de::DeserializeOwned};
use utoipa::ToSchema;

use crate::format::{cause::Cause, layout::Layout, values::Id};

pub trait Problem: Send + Sync + 'static {
    /// The route, and the argument on the command line.
    const NAME: &str;
    /// The problem's number at the UVa Online Judge.
    const UVA: u32;
    /// What is asked, in one line.
    const SUMMARY: &str;
    /// The statement's own example, as judge input.
    const SAMPLE: &str;
    /// The most cases that the statement allows in one input, if it sets a limit.
    const STATED_MAX_CASES: Option<usize> = None;
    /// The fields of a case, and the form of the judge's files.
    const LAYOUT: &Layout;
    /// The name of the answer in a table, which is the same as in JSON.
    const ANSWER_COLUMN: &str;

    /// A case in JSON. It gives the spec its schema.
    type Case: DeserializeOwned + ToSchema;
    /// The solver's value for a case.
    type Valid: Copy + PartialEq + Send;
    /// An answer in JSON.
    type Answer: Serialize + ToSchema;
    /// The numbers on a line of judge text, as an array.
    type Numbers: Copy + Default + AsRef<[i64]> + AsMut<[i64]> + Send + Sync;

    /// The solver's value for a case's numbers, in whichever format they came.
    fn validate(numbers: Self::Numbers) -> Result<Self::Valid, Cause>;

    /// The numbers and the id of a case in JSON.
    fn unpack(case: Self::Case) -> (Self::Numbers, Option<Id>);

    fn solve(case: Self::Valid) -> i64;

    /// The answer to the case with this `number`, counted from 1.
    fn answer(number: usize, case: Self::Valid, explain: bool) -> Self::Answer;

    fn numbers(case: Self::Valid) -> Self::Numbers;
}
