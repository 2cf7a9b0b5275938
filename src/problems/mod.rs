//! The problems: one trait in [`problem`], one file for each, and the list of them all.

mod attacks;
pub mod problem;
mod queen;
mod steps;

use self::problem::PerProblem;

/// The one list of problems. The routes, the spec and the subcommands all come from it.
pub fn all<T: PerProblem>() -> impl Iterator<Item = T> {
    [T::of::<queen::Queen>(), T::of::<steps::Steps>(), T::of::<attacks::Attacks>()].into_iter()
}
