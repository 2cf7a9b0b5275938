//! The operations that answer a batch, each described once for all problems.

use serde_json::Value;
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{
        Array, Content, ObjectBuilder, Ref, RefOr, Required, ResponseBuilder, Schema,
        path::OperationBuilder,
        request_body::{RequestBody, RequestBodyBuilder},
    },
};

use super::parts::{
    capitalised, case_schema, content, header, integer, named, operation, query, response, string,
};
use crate::{
    batch::read::Batch,
    format::{
        fault::WordedFault,
        values::Id,
        write::{self, Format, Pieces},
    },
    http::{
        error::ErrorCode::{
            self, BodyTooLarge, InvalidBatch, MalformedBody, Overloaded, RequestTimeout,
            UnsupportedMediaType,
        },
        extract::cases::SolveOptions,
        probes::Health,
    },
    problems::problem::Problem,
};

pub const JSON: &str = "application/json";
pub const BODY_ERRORS: &[ErrorCode] =
    &[MalformedBody, RequestTimeout, BodyTooLarge, UnsupportedMediaType, InvalidBatch, Overloaded];

pub fn media_type(format: Format) -> &'static str {
    match format {
        Format::Json => JSON,
        Format::JsonLines => "application/x-ndjson",
        Format::Table => "text/csv",
        Format::Text => "text/plain",
    }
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
        .property("error", named::<WordedFault>());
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

pub fn solve<P: Problem>() -> OperationBuilder {
    let mut answers = after_reading("The answers, in the order of the cases.");
    for &format in Format::ALL {
        answers = answers.content(
            media_type(format),
            response_body(format, named::<P::Answer>(), sample_answers::<P>(format)),
        );
    }
    operation(&format!("solve{}", capitalised(P::NAME)), "Answer a batch", answers, BODY_ERRORS)
        .description(Some("The answers come in the request's format, or in JSON for a table, unless `Accept` prefers another."))
        .parameters(Some(query::<SolveOptions>()))
        .request_body(Some(cases::<P>()))
}

pub fn solve_each<P: Problem>() -> OperationBuilder {
    let mut results = after_reading("One result for every case, in order.");
    for &format in Format::WITH_ERRORS {
        let example = sample::<P>(format, |batch| batch.results(format, false));
        results = results.content(
            media_type(format),
            response_body(format, Ref::from_schema_name(result_name::<P>()), example),
        );
    }
    operation(&format!("solve{}Each", capitalised(P::NAME)), "Answer each case on its own", results, BODY_ERRORS)
        .description(Some("A bad case gets an `error` in its place. Only a fault in the whole body, such as bad syntax, fails the request."))
        .parameters(Some(query::<SolveOptions>()))
        .request_body(Some(cases::<P>()))
}

fn cases<P: Problem>() -> RequestBody {
    let text = |format| content(string(), sample_input::<P>(format));
    let tabs = sample_input::<P>(Format::Table)
        .and_then(|csv| Some(csv.as_str()?.replace(',', "\t").into()));
    RequestBodyBuilder::new()
        .description(Some("The cases, as JSON, JSON Lines, a table or a judge's input file. The body may be gzipped."))
        .required(Some(Required::True))
        .content(JSON, content(Array::new(named::<P::Case>()), sample_input::<P>(Format::Json)))
        .content(media_type(Format::JsonLines), text(Format::JsonLines))
        .content(media_type(Format::Table), text(Format::Table))
        .content("text/tab-separated-values", content(string(), tabs))
        .content(media_type(Format::Text), text(Format::Text))
        .build()
}

pub fn probes() -> [(&'static str, OperationBuilder); 3] {
    let health = |text| response(text).content(JSON, content(named::<Health>(), None));
    let metrics = response("The Prometheus text format.")
        .content(media_type(Format::Text), content(string(), None));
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
    let ignored = "The number of titles, repeated headings and lines after the end marker that were skipped. Absent if there were none.";
    response(description).header("X-Ignored-Lines", header(integer(1), ignored))
}

/// A response in this `format`. JSON Lines is described as an array of its lines, because
/// generated TypeScript clients give it one type with JSON.
pub fn response_body(format: Format, item: Ref, example: Option<Value>) -> Content {
    match format {
        Format::Json => content(Array::new(item), example),
        Format::JsonLines => {
            let lines = example.as_ref().and_then(Value::as_str).map(str::lines);
            let items =
                lines.and_then(|lines| lines.map(|line| line.parse::<Value>().ok()).collect());
            content(Array::new(item), items)
        }
        Format::Table | Format::Text => content(string(), example),
    }
}

/// The examples are the statement's sample, put through the same code as a request.
fn sample<P: Problem>(format: Format, write: impl FnOnce(Batch<P>) -> Pieces) -> Option<Value> {
    let batch = Batch::sample()?;
    let text = write::to_string(write(batch));
    if format == Format::Json { serde_json::from_str(&text).ok() } else { Some(text.into()) }
}

pub fn sample_answers<P: Problem>(format: Format) -> Option<Value> {
    sample::<P>(format, |batch| batch.answers(format, false))
}

pub fn sample_input<P: Problem>(format: Format) -> Option<Value> {
    sample::<P>(format, |batch| {
        write::input(P::LAYOUT, format, batch.cases.len(), batch.cases.into_iter().map(P::numbers))
    })
}
