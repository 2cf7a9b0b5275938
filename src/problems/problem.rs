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
    /// The fields of a case, and the form of the judge's files.
    const LAYOUT: &Layout;
    /// The name of the answer in a table, which is the same as in JSON.
    const ANSWER_COLUMN: &str;

    /// A case as it is sent. Every format is deserialized into it, and it gives the spec its schema.
    type Case: DeserializeOwned + ToSchema;
    /// The solver's value for a case.
    type Valid: Copy + PartialEq + Send;
    /// An answer in JSON.
    type Answer: Serialize + ToSchema;
    /// The numbers on a line of judge text, as an array.
    type Numbers: Copy + AsRef<[i64]> + Send + Sync;

    /// Checks any rule that involves more than one field. Each field is already in its range.
    fn validate(case: &Self::Case) -> Result<Self::Valid, Cause>;

    fn id(case: Self::Case) -> Option<Id>;

    fn solve(case: Self::Valid) -> i64;

    /// The answer to the case with this `number`, counted from 1.
    fn answer(number: usize, case: Self::Valid, explain: bool) -> Self::Answer;

    fn numbers(case: Self::Valid) -> Self::Numbers;
}
