//! What can be asked of every problem.

use std::sync::Arc;

use axum::{Json, extract::State, http::header, response::IntoResponse};
use serde::Deserialize;
use utoipa::{
    IntoParams,
    openapi::{
        RefOr, Schema,
        path::{Parameter, ParameterIn},
    },
};

use super::{
    app::App,
    error::ApiError,
    extract::{
        accept::Accept,
        cases::{Cases, EachCase},
        query::{Options, Query},
        submission::Submission,
    },
    reply::{Reply, Tally, X_SEED},
};
use crate::{
    batch::{
        self,
        generate::{Recipe, fresh_seed},
    },
    check::report::{CheckReport, report},
    format::{read::Declared, write::Format},
    problems::problem::Problem,
};

#[derive(Default, Deserialize, IntoParams)]
#[serde(default)]
pub struct SolveOptions {
    /// Adds `explanation` to each answer, and makes the response JSON.
    #[param(default = false)]
    explain: bool,
}

impl Options for SolveOptions {}

pub async fn solve<P: Problem>(
    Query(SolveOptions { explain }): Query<SolveOptions>,
    accept: Accept,
    Cases(batch, lease): Cases<P>,
) -> (Tally, Reply) {
    let offer = if explain { accept.json(batch.format) } else { accept.any(batch.format) };
    let tally = Tally::of(&batch);
    let pieces = match offer.format {
        Format::Text => batch.judge_output(P::layout(), P::solve),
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

pub async fn check<P: Problem>(
    submission: Submission,
) -> Result<(Tally, Json<CheckReport>), ApiError> {
    let judged = submission.judge(|request, max_cases| {
        let batch = batch::read::read::<P>(&request.input, Declared::Text, max_cases)?;
        let report = report::<P>(&batch.cases, batch.summary.has_end_marker, &request.output);
        Ok((Tally::of(&batch), Json(report)))
    });
    judged.await
}

#[derive(Default, Deserialize, IntoParams)]
pub struct GenerateOptions {
    /// The number of cases. By default it is a full file for the judge.
    #[param(minimum = 1, nullable = false, format = Int64, example = 10)]
    count: Option<usize>,
    /// The same seed gives the same cases within one release. By default a new one is drawn.
    #[param(minimum = 0, maximum = 4_294_967_295_usize, nullable = false, format = Int64)]
    seed: Option<u32>,
    /// An upper bound on the values. A bound above the problem's own changes nothing.
    #[param(minimum = 1, nullable = false)]
    max: Option<i64>,
}

impl Options for GenerateOptions {
    fn parameters(max_cases: usize) -> Vec<Parameter> {
        let mut parameters = Self::into_params(|| Some(ParameterIn::Query));
        if let [Parameter { schema: Some(RefOr::T(Schema::Object(count))), .. }, ..] =
            &mut parameters[..]
        {
            count.maximum = Some(max_cases.into());
        }
        parameters
    }
}

pub async fn generate<P: Problem>(
    State(app): State<Arc<App>>,
    Query(GenerateOptions { count, seed, max }): Query<GenerateOptions>,
    accept: Accept,
) -> impl IntoResponse {
    let no_store = seed.is_none().then_some([(header::CACHE_CONTROL, "no-store")]);
    let count = count.unwrap_or(P::DEFAULT_COUNT.min(app.settings.max_cases));
    let seed = seed.unwrap_or_else(fresh_seed);
    let offer = accept.any(Format::Json);
    let pieces = batch::generate::generate::<P>(Recipe { count, seed, max }, offer.format);
    let reply = Reply { offer, pieces, lease: app.memory.lease() };
    ([(X_SEED, seed)], no_store, Tally { cases: count, ignored_lines: 0 }, reply)
}
