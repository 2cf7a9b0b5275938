//! The operations, each described once for all problems.

use serde_json::{Value, json};
use utoipa::{
    ToSchema,
    openapi::{
        KnownFormat, ObjectBuilder, Ref, Required, ResponseBuilder, SchemaFormat, Type,
        path::OperationBuilder, request_body::RequestBodyBuilder,
    },
};

use super::parts::{array_of, content, header, integer, operation, query, response, string};
use crate::{
    http::probes::Health,
    problems::{
        Format, Operations, Schemas, check::CheckReport, solve::Output, submission::Submission,
    },
};

const JSON: &str = "application/json";
const TEXT: &str = "text/plain";
const BODY_ERRORS: &[u16] = &[400, 408, 413, 415, 422, 500, 503];

pub fn solve(problem: &dyn Operations, schemas: &Schemas) -> OperationBuilder {
    let about = problem.about();
    let body = RequestBodyBuilder::new()
        .description(Some("The cases, as JSON or as a judge's input file. It may be gzipped."))
        .required(Some(Required::True))
        .content(JSON, content(array_of(&schemas.case), problem.sample_cases()))
        .content(TEXT, content(string(), Some(about.sample.into())));
    let answers = after_reading_text("The answers, in the order of the cases.")
        .content(JSON, content(array_of(&schemas.answer), sample_answers(problem, Format::Json)))
        .content(TEXT, content(string(), sample_answers(problem, Format::Text)));
    let explain = ObjectBuilder::new().schema_type(Type::Boolean).default(Some(false.into()));
    operation("solve", about.name, "Answer a batch", answers, BODY_ERRORS)
        .description(Some(
            "The answer comes in the request's format, unless `Accept` prefers the other one.",
        ))
        .parameter(query(
            "explain",
            explain,
            "Adds `explanation` to each answer, and makes the response JSON.",
        ))
        .request_body(Some(body.build()))
}

pub fn check(problem: &dyn Operations) -> OperationBuilder {
    let about = problem.about();
    let example = json!({"input": about.sample, "output": sample_answers(problem, Format::Text)});
    let file = || string().format(Some(SchemaFormat::KnownFormat(KnownFormat::Binary)));
    let form = ObjectBuilder::new()
        .property("input", file().description(Some("A judge's input file.")))
        .property("output", file().description(Some("Whatever the program printed.")))
        .required("input")
        .required("output")
        .additional_properties(Some(utoipa::openapi::schema::AdditionalProperties::FreeForm(
            false,
        )));
    let body = RequestBodyBuilder::new()
        .required(Some(Required::True))
        .content(JSON, content(Ref::from_schema_name(Submission::name()), Some(example)))
        .content("multipart/form-data", content(form, None));
    let report = after_reading_text("The verdict. Every output gets one.")
        .content(JSON, content(Ref::from_schema_name(CheckReport::name()), None));
    let codes = problem.mistake_codes().join("`, `");
    operation("check", about.name, "Judge a program's output", report, BODY_ERRORS)
        .description(Some(format!("A diagnosis has one of the codes `{codes}`.")))
        .request_body(Some(body.build()))
}

pub fn generate(problem: &dyn Operations, schemas: &Schemas, max_cases: usize) -> OperationBuilder {
    let about = problem.about();
    let seed = || integer(0, Some(u32::MAX as usize));
    let batch = response("A batch that the solving route accepts.")
        .header("X-Seed", header(seed(), "The seed that gives this batch again."))
        .content(JSON, content(array_of(&schemas.case), problem.sample_cases()))
        .content(TEXT, content(string(), Some(about.sample.into())));
    let count =
        integer(1, Some(max_cases)).default(Some(about.default_count.min(max_cases).into()));
    operation("generate", about.name, "Make a test batch", batch, &[400, 500, 503])
        .description(Some(
            "Edge cases first, then random ones. `Accept: text/plain` gives a judge's input file.",
        ))
        .parameter(query(
            "count",
            count,
            "The number of cases, up to the service's limit for a batch.",
        ))
        .parameter(query(
            "seed",
            seed(),
            "Gives the same cases within one release. Drawn afresh when absent.",
        ))
}

pub fn probes() -> [(&'static str, OperationBuilder); 3] {
    let health =
        |text| response(text).content(JSON, content(Ref::from_schema_name(Health::name()), None));
    let metrics = response("The Prometheus text format.").content(TEXT, content(string(), None));
    [
        (
            "/health",
            operation("get", "health", "Liveness", health("The service is running."), &[500]),
        ),
        (
            "/ready",
            operation(
                "get",
                "ready",
                "Readiness",
                health("The service is not stopping."),
                &[500, 503],
            ),
        ),
        ("/metrics", operation("get", "metrics", "Metrics", metrics, &[500])),
    ]
}

/// The response of an operation that may pass over lines of a judge input.
fn after_reading_text(description: &str) -> ResponseBuilder {
    let ignored = "How many headings, and lines after the end marker, were passed over. Absent when none was.";
    response(description).header("X-Ignored-Lines", header(integer(1, None), ignored))
}

fn sample_answers(problem: &dyn Operations, format: Format) -> Option<Value> {
    let sample = problem.about().sample.as_bytes();
    let answers =
        problem.solve(sample, Format::Text, Output::Answers(format), usize::MAX).ok()?.bytes;
    match format {
        Format::Json => serde_json::from_slice(&answers).ok(),
        Format::Text => String::from_utf8(answers).ok().map(Value::String),
    }
}
