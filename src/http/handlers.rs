//! The three things that can be asked of every problem.

use std::sync::Arc;

use axum::{
    Extension,
    body::{Body, Bytes},
    extract::{Request, State},
    http::{HeaderName, HeaderValue, header},
    response::{IntoResponse, Response},
};

use super::{
    App, body,
    error::ApiError,
    media::{self, BodyType},
    multipart,
    observe::Cases,
    query,
};
use crate::problems::{
    Format, Operations, generate::fresh_seed, solve::Output, submission::Submission,
};

pub const X_IGNORED_LINES: HeaderName = HeaderName::from_static("x-ignored-lines");
pub const X_SEED: HeaderName = HeaderName::from_static("x-seed");
const VARY_ACCEPT: [(HeaderName, HeaderValue); 1] =
    [(header::VARY, HeaderValue::from_static("Accept"))];

/// The memory that work takes for each byte of its body: decoding can triple it.
const WORK_PER_BYTE: usize = 3;
/// A check copies its two texts out of the body as well, and passes over the output several times.
const CHECK_WORK_PER_BYTE: usize = 8;
/// A generated case, as numbers and as JSON in a buffer that grows.
const WORK_PER_GENERATED_CASE: usize = 160;

#[derive(Clone)]
pub struct Endpoint {
    pub app: Arc<App>,
    pub problem: &'static dyn Operations,
}

pub async fn solve(
    State(Endpoint { app, problem }): State<Endpoint>,
    request: Request,
) -> Result<Response, ApiError> {
    let (head, body) = request.into_parts();
    let (from, hint) = match media::body_type(&head.headers) {
        BodyType::Json => (Format::Json, None),
        BodyType::Unstated => (
            Format::Json,
            Some("judge text needs Content-Type: text/plain, and with curl --data-binary"),
        ),
        BodyType::Text => (Format::Text, None),
        BodyType::Multipart | BodyType::Other => {
            return Err(media::unsupported(&head.headers, "text/plain"));
        }
    };
    let to = Output::new(media::negotiate(&head.headers, from), query::flag(&head.uri, "explain")?);
    let input = body::read(&app, &head.headers, body).await?;

    let (about, max_cases) = (problem.about(), app.settings.max_cases);
    let most_cases = about.most_cases(input.bytes.len(), from).min(max_cases);
    let memory = WORK_PER_BYTE * input.bytes.len() + about.answer_bytes(most_cases, to);
    let response = work(&app, memory, move |app| {
        let solved = problem.solve(&input.bytes, from, to, max_cases);
        let solved = solved.map_err(|rejection| ApiError::from(rejection).with_hint(hint))?;
        drop(input);
        let response = answer(
            app.admission.hold(solved.bytes)?,
            to.format(),
            solved.cases,
            solved.ignored_lines,
        );
        app.metrics.count_solved(about.name, solved.cases);
        Ok(response)
    });
    Ok((VARY_ACCEPT, response.await?).into_response())
}

pub async fn check(
    State(Endpoint { app, problem }): State<Endpoint>,
    request: Request,
) -> Result<Response, ApiError> {
    let (head, body) = request.into_parts();
    let (boundary, hint) = match media::body_type(&head.headers) {
        BodyType::Json => (None, None),
        BodyType::Unstated => {
            (None, Some("to check files, use curl -F input=@in.txt -F output=@out.txt"))
        }
        BodyType::Multipart => (Some(multipart::boundary(&head.headers)?), None),
        BodyType::Text | BodyType::Other => {
            return Err(media::unsupported(&head.headers, "multipart/form-data"));
        }
    };
    let body = body::read(&app, &head.headers, body).await?;

    work(&app, CHECK_WORK_PER_BYTE * body.bytes.len(), move |app| {
        let Submission { input, output } = match boundary {
            Some(boundary) => multipart::submission(&body, boundary)?,
            None => Submission::from_json(&body.bytes)
                .map_err(|rejection| ApiError::from(rejection).with_hint(hint))?,
        };
        let report = problem.check(&input, &output, app.settings.max_cases)?;
        let json = serde_json::to_vec(&report).map_err(ApiError::unexpected)?;
        Ok(answer(app.admission.hold(json)?, Format::Json, report.cases, report.ignored_lines))
    })
    .await
}

pub async fn generate(
    State(Endpoint { app, problem }): State<Endpoint>,
    request: Request,
) -> Result<Response, ApiError> {
    let (head, _) = request.into_parts();
    let max_cases = app.settings.max_cases;
    let count = query::integer(&head.uri, "count", 1..=max_cases)?;
    let count = count.unwrap_or(problem.about().default_count.min(max_cases));
    let given_seed = query::integer(&head.uri, "seed", 0..=u32::MAX)?;
    let seed = given_seed.unwrap_or_else(fresh_seed);
    let format = media::negotiate(&head.headers, Format::Json);

    let response = work(&app, count.saturating_mul(WORK_PER_GENERATED_CASE), move |app| {
        let mut batch = problem.generate(count, seed, format).map_err(ApiError::unexpected)?;
        batch.shrink_to_fit();
        Ok(answer(app.admission.hold(batch)?, format, count, 0))
    });
    let no_store = given_seed.is_none().then_some([(header::CACHE_CONTROL, "no-store")]);
    Ok((VARY_ACCEPT, [(X_SEED, seed)], no_store, response.await?).into_response())
}

/// Runs `job` where its size allows. The job holds its own answer before it ends, so that the
/// answer's memory is never left uncounted.
async fn work(
    app: &Arc<App>,
    memory: usize,
    job: impl FnOnce(&App) -> Result<Response, ApiError> + Send + 'static,
) -> Result<Response, ApiError> {
    let shared = Arc::clone(app);
    app.admission.run(memory, move || job(&shared)).await
}

fn answer(bytes: Bytes, format: Format, cases: usize, ignored_lines: usize) -> Response {
    let content_type = [(header::CONTENT_TYPE, media::content_type(format))];
    let ignored_lines = (ignored_lines > 0).then_some([(X_IGNORED_LINES, ignored_lines)]);
    (content_type, ignored_lines, Extension(Cases(cases)), Body::from(bytes)).into_response()
}
