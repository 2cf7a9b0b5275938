//! The operations that answer a batch, each described once for all problems.

use serde_json::Value;
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{
        Array, HttpMethod, ObjectBuilder, Ref, RefOr, Required, ResponseBuilder, Schema,
        path::OperationBuilder,
        request_body::{RequestBody, RequestBodyBuilder},
    },
};

use super::parts::{
    capitalised, case_schema, content, header, integer, named, operation, query, response, string,
};
use crate::{
    batch::read::{Batch, read_batch},
    format::{
        fault::Fault,
        read::Declared,
        values::Id,
        write::{self, Format, Pieces},
    },
    http::{
        error::ErrorCode::{
            self, BodyTooLarge, InvalidBatch, MalformedBody, Overloaded, RequestTimeout,
            UnsupportedMediaType,
        },
        handlers::SolveOptions,
        probes::Health,
    },
    problems::problem::Problem,
    tutor::lessons::Lesson,
};

pub const JSON: &str = "application/json";
pub const JSON_LINES: &str = "application/x-ndjson";
pub const TEXT: &str = "text/plain";
pub const BODY_ERRORS: &[ErrorCode] =
    &[MalformedBody, RequestTimeout, BodyTooLarge, UnsupportedMediaType, InvalidBatch, Overloaded];

/// The operations that answer a batch, each with the end of its path.
pub fn of<P: Lesson>() -> [(&'static str, HttpMethod, OperationBuilder); 2] {
    [("", HttpMethod::Post, solve::<P>()), ("/each", HttpMethod::Post, solve_each::<P>())]
}

pub fn schemas<P: Problem>() -> Vec<(String, RefOr<Schema>)> {
    let mut answer = P::Answer::schema();
    if let RefOr::T(Schema::Object(answer)) = &mut answer {
        answer.properties.insert(Id::FIELD.to_owned(), Id::schema());
    }
    let result = ObjectBuilder::new()
        .description(Some("What became of one case. It has either `answer` or `error`, which is the case's first fault."))
        .property(Id::FIELD, Id::schema())
        .property("answer", named::<P::Answer>())
        .property("error", named::<Fault>());
    let mut schemas = vec![
        (P::Case::name().into(), case_schema::<P::Case>()),
        (P::Answer::name().into(), answer),
        (result_name::<P>(), result.into()),
    ];
    P::Answer::schemas(&mut schemas);
    schemas
}

fn result_name<P: Problem>() -> String {
    format!("{}Result", capitalised(P::NAME))
}

fn solve<P: Lesson>() -> OperationBuilder {
    let json = sample::<P>(|batch| {
        batch.json_answers(Format::Json, |number, case| P::answer(number, case, false))
    });
    let answers = after_reading("The answers, in the order of the cases.")
        .content(JSON, content(Array::new(named::<P::Answer>()), json))
        .content(JSON_LINES, content(Array::new(named::<P::Answer>()), None))
        .content(TEXT, content(string(), sample_output::<P>()));
    operation(&format!("solve{}", capitalised(P::NAME)), "Answer a batch", answers, BODY_ERRORS)
        .description(Some("The answers come in the request's format, or in JSON for a table, unless `Accept` prefers another."))
        .parameters(Some(query::<SolveOptions>()))
        .request_body(Some(cases::<P>()))
}

fn solve_each<P: Lesson>() -> OperationBuilder {
    let results = || content(Array::new(Ref::from_schema_name(result_name::<P>())), None);
    let results = after_reading("One result for every case, in order.")
        .content(JSON, results())
        .content(JSON_LINES, results());
    operation(&format!("solve{}Each", capitalised(P::NAME)), "Answer each case on its own", results, BODY_ERRORS)
        .description(Some("A bad case gets an `error` in its place. Only a fault in the whole body, such as bad syntax, fails the request."))
        .parameters(Some(query::<SolveOptions>()))
        .request_body(Some(cases::<P>()))
}

fn cases<P: Lesson>() -> RequestBody {
    let table = |delimiter| content(string(), Some(sample_table::<P>(delimiter)));
    RequestBodyBuilder::new()
        .description(Some("The cases, as JSON, JSON Lines, a table or a judge's input file. The body may be gzipped."))
        .required(Some(Required::True))
        .content(JSON, content(Array::new(named::<P::Case>()), sample_cases::<P>()))
        .content(JSON_LINES, content(Array::new(named::<P::Case>()), None))
        .content("text/csv", table(","))
        .content("text/tab-separated-values", table("\t"))
        .content(TEXT, content(string(), Some(P::SAMPLE.into())))
        .build()
}

pub fn probes() -> [(&'static str, OperationBuilder); 3] {
    let health = |text| response(text).content(JSON, content(named::<Health>(), None));
    let metrics = response("The Prometheus text format.").content(TEXT, content(string(), None));
    [
        ("/health", operation("getHealth", "Liveness", health("The service is running."), &[])),
        (
            "/ready",
            operation(
                "getReady",
                "Readiness",
                health("The service is not stopping."),
                &[Overloaded],
            ),
        ),
        ("/metrics", operation("getMetrics", "Metrics", metrics, &[])),
    ]
}

/// The response of an operation that may skip lines of its input.
pub fn after_reading(description: &str) -> ResponseBuilder {
    let ignored = "The number of headings, and of lines after the end marker, that were skipped. Absent if there were none.";
    response(description).header("X-Ignored-Lines", header(integer(1), ignored))
}

/// The examples are the statement's sample, put through the same code as a request.
fn sample<P: Problem>(write: impl FnOnce(Batch<P::Valid>) -> Pieces) -> Option<Value> {
    let text = write::to_string(write(
        read_batch::<P>(P::SAMPLE.as_bytes(), Declared::Text, usize::MAX).ok()?,
    ));
    Some(if text.starts_with('[') { serde_json::from_str(&text).ok()? } else { text.into() })
}

pub fn sample_output<P: Problem>() -> Option<Value> {
    sample::<P>(|batch| batch.judge_output(P::LAYOUT, P::solve))
}

pub fn sample_cases<P: Problem>() -> Option<Value> {
    sample::<P>(|batch| {
        write::input(
            P::LAYOUT,
            Format::Json,
            batch.cases.len(),
            batch.cases.into_iter().map(P::numbers),
        )
    })
}

fn sample_table<P: Lesson>(delimiter: &str) -> Value {
    let (layout, first) = (P::LAYOUT, P::EDGE_CASES.first().map(AsRef::as_ref).unwrap_or_default());
    format!(
        "{}\n{}\n",
        layout.names().join(delimiter),
        write::case_line(first).replace(' ', delimiter)
    )
    .into()
}
