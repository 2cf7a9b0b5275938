//! Answers a batch of any problem. The extractors have already read and validated it.

use super::{
    extract::{
        accept::Accept,
        cases::{Cases, EachCase, SolveOptions},
    },
    reply::{Reply, Tally},
};
use crate::{format::write::Format, problems::problem::Problem};

pub async fn solve<P: Problem>(
    accept: Accept,
    Cases { batch, options, lease }: Cases<P>,
) -> (Tally, Reply) {
    let offer = accept.best(batch.format, formats(options, Format::ALL));
    (
        Tally::of(&batch),
        Reply { offer, pieces: batch.answers(offer.format, options.explain), lease },
    )
}

pub async fn solve_each<P: Problem>(
    accept: Accept,
    EachCase(Cases { batch, options, lease }): EachCase<P>,
) -> (Tally, Reply) {
    let offer = accept.best(batch.format, formats(options, Format::WITH_ERRORS));
    (
        Tally::of(&batch),
        Reply { offer, pieces: batch.results(offer.format, options.explain), lease },
    )
}

/// The formats that these `options` leave to choose from, of those that a route `has`.
fn formats(options: SolveOptions, has: &[Format]) -> &[Format] {
    match options {
        SolveOptions { explain: true, .. } => Format::JSON,
        SolveOptions { keep_columns: true, .. } => &[Format::Table],
        _ => has,
    }
}
