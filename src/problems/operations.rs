//! Hides a problem's types, so that problems can share a list.

use utoipa::{
    PartialSchema, ToSchema,
    openapi::{RefOr, Schema},
};

use super::{
    About, Format, Problem, batch,
    check::{self, CheckReport},
    diagnose, generate,
    rejection::Rejection,
    solve::{self, Output, Solved},
};

/// What the routes and the subcommands can do with any problem.
pub trait Operations: Sync {
    fn about(&self) -> &'static About;

    fn solve(
        &self,
        input: &[u8],
        from: Format,
        to: Output,
        max_cases: usize,
    ) -> Result<Solved, Rejection>;

    /// Judges what a program printed for a judge input.
    fn check(
        &self,
        input: &[u8],
        output: &[u8],
        max_cases: usize,
    ) -> Result<CheckReport, Rejection>;

    fn generate(&self, count: usize, seed: u32, format: Format) -> serde_json::Result<Vec<u8>>;

    /// The codes that a diagnosis can have.
    fn mistake_codes(&self) -> Vec<&'static str>;

    /// The statement's example, as a JSON batch.
    fn sample_cases(&self) -> Option<serde_json::Value>;

    fn schemas(&self) -> Schemas;
}

/// A problem's part of the spec.
pub struct Schemas {
    pub case: String,
    pub answer: String,
    /// The schemas with those two names, and those that they refer to.
    pub named: Vec<(String, RefOr<Schema>)>,
}

impl<P: Problem> Operations for P {
    fn about(&self) -> &'static About {
        P::ABOUT
    }

    fn solve(
        &self,
        input: &[u8],
        from: Format,
        to: Output,
        max_cases: usize,
    ) -> Result<Solved, Rejection> {
        solve::solve::<P>(input, from, to, max_cases)
    }

    fn check(
        &self,
        input: &[u8],
        output: &[u8],
        max_cases: usize,
    ) -> Result<CheckReport, Rejection> {
        check::check::<P>(input, output, max_cases)
    }

    fn generate(&self, count: usize, seed: u32, format: Format) -> serde_json::Result<Vec<u8>> {
        generate::generate::<P>(count, seed, format)
    }

    fn mistake_codes(&self) -> Vec<&'static str> {
        diagnose::codes::<P>()
    }

    fn sample_cases(&self) -> Option<serde_json::Value> {
        let (cases, _) =
            batch::read::<P>(P::ABOUT.sample.as_bytes(), Format::Text, usize::MAX).ok()?;
        let requests: Vec<_> = cases.into_iter().map(P::values).map(P::Request::from).collect();
        serde_json::to_value(requests).ok()
    }

    fn schemas(&self) -> Schemas {
        let (case, answer) = (P::Request::name().into_owned(), P::Answer::name().into_owned());
        let mut named =
            vec![(case.clone(), P::Request::schema()), (answer.clone(), P::Answer::schema())];
        P::Answer::schemas(&mut named);
        Schemas { case, answer, named }
    }
}
