//! The operations, each described once for all problems.

use serde_json::{Value, json};
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{
        Array, HttpMethod, ObjectBuilder, OpenApi, Ref, RefOr, Required, ResponseBuilder, Schema,
        Tag,
        path::OperationBuilder,
        request_body::{RequestBody, RequestBodyBuilder},
    },
};

use super::parts::{capitalised, content, header, integer, named, operation, response, string};
use crate::{
    batch::read::{Batch, read},
    check::{diagnose, report::CheckReport},
    format::{
        fault::Fault,
        layout,
        read::Declared,
        values::Id,
        write::{self, Format, Pieces},
    },
    http::{
        error::ErrorCode::{
            self, BodyTooLarge, InvalidBatch, InvalidParameter, MalformedBody, Overloaded,
            RequestTimeout, UnsupportedMediaType,
        },
        extract::{query::Options, submission::CheckRequest},
        handlers::{GenerateOptions, SolveOptions},
        probes::Health,
    },
    problems::problem::{PerProblem, Problem},
};

const JSON: &str = "application/json";
const JSON_LINES: &str = "application/x-ndjson";
const TEXT: &str = "text/plain";
const BODY_ERRORS: &[ErrorCode] =
    &[MalformedBody, RequestTimeout, BodyTooLarge, UnsupportedMediaType, InvalidBatch, Overloaded];

/// Adds one problem's operations and schemas to a document, given the most cases in a batch.
pub struct ProblemSpec(pub fn(&mut OpenApi, usize));

impl PerProblem for ProblemSpec {
    fn of<P: Problem>() -> Self {
        Self(|spec, max_cases| {
            for (path, method, operation) in [
                ("", HttpMethod::Post, solve::<P>(max_cases)),
                ("/each", HttpMethod::Post, solve_each::<P>(max_cases)),
                ("/check", HttpMethod::Post, check::<P>()),
                ("/generate", HttpMethod::Get, generate::<P>(max_cases)),
            ] {
                spec.paths.add_path_operation(
                    format!("/{}{path}", P::NAME),
                    vec![method],
                    operation.tag(P::NAME),
                );
            }
            spec.components.get_or_insert_default().schemas.extend(schemas::<P>());
            let tag = Tag::builder().name(P::NAME).description(Some(P::SUMMARY));
            spec.tags.get_or_insert_default().push(tag.build());
        })
    }
}

fn schemas<P: Problem>() -> Vec<(String, RefOr<Schema>)> {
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
        (P::Case::name().into(), layout::schema::<P::Case>()),
        (P::Answer::name().into(), answer),
        (result_name::<P>(), result.into()),
    ];
    P::Answer::schemas(&mut schemas);
    schemas
}

fn result_name<P: Problem>() -> String {
    format!("{}Result", capitalised(P::NAME))
}

fn solve<P: Problem>(max_cases: usize) -> OperationBuilder {
    let json = sample::<P>(|batch| {
        batch.json_answers(Format::Json, |number, case| P::answer(number, case, false))
    });
    let answers = after_reading("The answers, in the order of the cases.")
        .content(JSON, content(Array::new(named::<P::Answer>()), json))
        .content(JSON_LINES, content(Array::new(named::<P::Answer>()), None))
        .content(TEXT, content(string(), sample_output::<P>()));
    operation(&format!("solve{}", capitalised(P::NAME)), "Answer a batch", answers, BODY_ERRORS)
        .description(Some("The answers come in the request's format, or in JSON for a table, unless `Accept` prefers another."))
        .parameters(Some(SolveOptions::parameters(max_cases)))
        .request_body(Some(cases::<P>()))
}

fn solve_each<P: Problem>(max_cases: usize) -> OperationBuilder {
    let results = || content(Array::new(Ref::from_schema_name(result_name::<P>())), None);
    let results = after_reading("One result for every case, in order.")
        .content(JSON, results())
        .content(JSON_LINES, results());
    operation(&format!("solve{}Each", capitalised(P::NAME)), "Answer each case on its own", results, BODY_ERRORS)
        .description(Some("A bad case gets an `error` in its place. Only a fault in the whole body, such as bad syntax, fails the request."))
        .parameters(Some(SolveOptions::parameters(max_cases)))
        .request_body(Some(cases::<P>()))
}

fn cases<P: Problem>() -> RequestBody {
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

fn check<P: Problem>() -> OperationBuilder {
    let example = json!({"input": P::SAMPLE, "output": sample_output::<P>()});
    let body = RequestBodyBuilder::new()
        .required(Some(Required::True))
        .content(JSON, content(named::<CheckRequest>(), Some(example)))
        .content("multipart/form-data", content(named::<CheckRequest>(), None));
    let report = after_reading("The verdict. Every output gets one.")
        .content(JSON, content(named::<CheckReport>(), None));
    let codes = diagnose::codes::<P>().join("`, `");
    let kinds = P::KINDS.iter().map(|kind| kind.code).collect::<Vec<_>>().join("`, `");
    operation(
        &format!("check{}", capitalised(P::NAME)),
        "Judge a program's output",
        report,
        BODY_ERRORS,
    )
    .description(Some(format!(
        "A diagnosis has one of the codes `{codes}`. The kinds of case are `{kinds}`."
    )))
    .request_body(Some(body.build()))
}

fn generate<P: Problem>(max_cases: usize) -> OperationBuilder {
    let batch = response("A batch that the solving route accepts.")
        .header("X-Seed", header(integer(0), "The seed that gives this batch again."))
        .content(JSON, content(Array::new(named::<P::Case>()), sample_cases::<P>()))
        .content(JSON_LINES, content(Array::new(named::<P::Case>()), None))
        .content(TEXT, content(string(), Some(P::SAMPLE.into())));
    let count = P::DEFAULT_COUNT.min(max_cases);
    operation(&format!("generate{}", capitalised(P::NAME)), "Make a test batch", batch, &[InvalidParameter, Overloaded])
        .description(Some(format!("Edge cases come first, and then random ones, {count} in all by default. `Accept: text/plain` gives a judge's input file.")))
        .parameters(Some(GenerateOptions::parameters(max_cases)))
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
fn after_reading(description: &str) -> ResponseBuilder {
    let ignored = "The number of headings, and of lines after the end marker, that were skipped. Absent if there were none.";
    response(description).header("X-Ignored-Lines", header(integer(1), ignored))
}

/// The examples are the statement's sample, put through the same code as a request.
fn sample<P: Problem>(write: impl FnOnce(Batch<P::Valid>) -> Pieces) -> Option<Value> {
    let text =
        write::to_string(write(read::<P>(P::SAMPLE.as_bytes(), Declared::Text, usize::MAX).ok()?));
    Some(if text.starts_with('[') { serde_json::from_str(&text).ok()? } else { text.into() })
}

fn sample_output<P: Problem>() -> Option<Value> {
    sample::<P>(|batch| batch.judge_output(P::layout(), P::solve))
}

fn sample_cases<P: Problem>() -> Option<Value> {
    sample::<P>(|batch| {
        write::input(
            P::layout(),
            Format::Json,
            batch.cases.len(),
            batch.cases.into_iter().map(P::numbers),
        )
    })
}

fn sample_table<P: Problem>(delimiter: &str) -> Value {
    let (layout, first) =
        (P::layout(), P::EDGE_CASES.first().map(AsRef::as_ref).unwrap_or_default());
    format!(
        "{}\n{}\n",
        layout.names().join(delimiter),
        write::case_line(first).replace(' ', delimiter)
    )
    .into()
}
