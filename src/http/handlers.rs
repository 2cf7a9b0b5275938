//! Answers a batch of any problem. The extractors have already read and validated it.

use serde::Deserialize;
use utoipa::IntoParams;

use super::{
    extract::{
        accept::Accept,
        cases::{Cases, EachCase},
        query::{Query, flag},
    },
    reply::{Reply, Tally},
};
use crate::{format::write::Format, problems::problem::Problem};

#[derive(Default, Deserialize, IntoParams)]
#[serde(default)]
pub struct SolveOptions {
    /// Adds `explanation` to each answer, and makes the response JSON.
    #[serde(deserialize_with = "flag")]
    #[param(default = false)]
    explain: bool,
}

pub async fn solve<P: Problem>(
    Query(SolveOptions { explain }): Query<SolveOptions>,
    accept: Accept,
    Cases(batch, lease): Cases<P>,
) -> (Tally, Reply) {
    let offer = accept.best(batch.format, if explain { Format::JSON } else { Format::ALL });
    (Tally::of(&batch), Reply { offer, pieces: batch.answers(offer.format, explain), lease })
}

pub async fn solve_each<P: Problem>(
    Query(SolveOptions { explain }): Query<SolveOptions>,
    accept: Accept,
    EachCase(batch, lease): EachCase<P>,
) -> (Tally, Reply) {
    let offer = accept.best(batch.format, if explain { Format::JSON } else { Format::WITH_ERRORS });
    (Tally::of(&batch), Reply { offer, pieces: batch.results(offer.format, explain), lease })
}
