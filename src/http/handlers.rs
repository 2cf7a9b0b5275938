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
    let offer = if explain { accept.json(batch.format) } else { accept.any(batch.format) };
    let tally = Tally::of(&batch);
    let pieces = match offer.format {
        Format::Text => batch.judge_output(P::LAYOUT, P::solve),
        json => batch.json_answers(json, move |number, case| P::answer(number, case, explain)),
    };
    (tally, Reply { offer, pieces, lease })
}

pub async fn solve_each<P: Problem>(
    Query(SolveOptions { explain }): Query<SolveOptions>,
    accept: Accept,
    EachCase(batch, lease): EachCase<P>,
) -> (Tally, Reply) {
    let (offer, tally) = (accept.json(batch.format), Tally::of(&batch));
    let pieces =
        batch.json_results(offer.format, move |number, case| P::answer(number, case, explain));
    (tally, Reply { offer, pieces, lease })
}
