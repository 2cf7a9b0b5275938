//! The problems: one trait, one list, and the operations that are written once for all of them.
//!
//! A batch flows one way: bytes, values ([`json`], [`crate::judge::input`]), validated cases
//! ([`batch`]), answers, bytes ([`solve`]).

mod attacks;
mod batch;
pub mod check;
mod diagnose;
pub mod generate;
mod json;
mod mistake;
mod operations;
mod queen;
pub mod rejection;
pub mod solve;
mod steps;
pub mod submission;
mod wire;

use fastrand::Rng;
use serde::{Serialize, de::DeserializeOwned};
use utoipa::ToSchema;

pub use self::operations::{Operations, Schemas};
use self::{batch::Invalid, mistake::Mistake};
use crate::judge::Layout;

/// Routes, the spec and the subcommands all come from this list.
pub const PROBLEMS: &[&dyn Operations] = &[&queen::Queen, &steps::Steps, &attacks::Attacks];

/// The most cases in a batch, unless the operator chooses another limit.
pub const DEFAULT_MAX_CASES: usize = 100_000;

/// How a batch, or the answers to one, are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Json,
    Text,
}

/// What is known about a problem before any case is read.
pub struct About {
    /// The route and the command-line argument.
    pub name: &'static str,
    /// What is asked, in a line.
    pub summary: &'static str,
    /// The statement's own example, as judge input.
    pub sample: &'static str,
    pub layout: Layout,
    /// The size of a generated batch when none is asked for.
    pub default_count: usize,
    pub widths: solve::Widths,
}

/// What sets one problem apart from the others.
trait Problem: Sync + 'static {
    const ABOUT: &About;
    /// Generated first, so smallest first. The first 25 must show each mistake on three cases.
    const EDGE_CASES: &[Self::Values];
    const MISTAKES: &[Mistake<Self::Case>];
    /// What programs print when they take the end marker for a case.
    const END_MARKER_ANSWERS: &[i64] = &[];

    /// A case's numbers, in the order of the layout's fields and not yet checked.
    type Values: Copy + Default + AsRef<[i64]> + AsMut<[i64]>;
    /// A case in JSON.
    type Request: From<Self::Values> + Into<Self::Values> + Serialize + DeserializeOwned + ToSchema;
    /// A case that the solver can answer.
    type Case: Copy + PartialEq;
    /// An answer in JSON.
    type Answer: Serialize + ToSchema;

    fn validate(values: Self::Values) -> Result<Self::Case, Invalid>;

    /// The reverse of [`Problem::validate`].
    fn values(case: Self::Case) -> Self::Values;

    fn solve(case: Self::Case) -> i64;

    /// The answer to case `number`, counted from 1.
    fn answer(number: usize, case: Self::Case, explain: bool) -> Self::Answer;

    /// Endless cases inside the statement's bounds, to follow the edge cases that were `used`.
    fn random_cases(rng: Rng, used: &[Self::Values]) -> impl Iterator<Item = Self::Values>;
}
