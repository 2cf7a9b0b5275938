//! The tutor's operations in the OpenAPI document, each described once for all problems.

use serde_json::json;
use utoipa::{
    OpenApi,
    openapi::{
        self, HttpMethod, RefOr, Required, Schema,
        path::{OperationBuilder, Parameter},
        request_body::RequestBodyBuilder,
    },
};

use super::{handlers::GenerateOptions, upload::CheckRequest};
use crate::{
    format::write::Format,
    http::{
        error::ErrorCode::{InvalidParameter, Overloaded},
        spec::{
            operations::{
                BODY_ERRORS, JSON, after_reading, media_type, response_body, sample_answers,
                sample_input,
            },
            parts::{
                add, capitalised, content, header, integer, named, operation, query, response,
            },
        },
    },
    problems::{self, PerProblem},
    tutor::{check::report::CheckReport, findings::claim, lessons::Lesson},
};

#[derive(OpenApi)]
#[openapi(components(schemas(CheckRequest, CheckReport)))]
struct Schemas;

/// Adds one lesson's operations to a document, given the most cases in a batch.
pub struct LessonSpec(pub fn(&mut openapi::OpenApi, usize));

impl<P: Lesson> PerProblem<P> for LessonSpec {
    fn of(_: P) -> Self {
        Self(|spec, max_cases| {
            add::<P>(spec, "/check", HttpMethod::Post, check::<P>());
            add::<P>(spec, "/generate", HttpMethod::Get, generate::<P>(max_cases));
        })
    }
}

/// Adds the tutor's operations and schemas to the service's document.
pub fn describe(spec: &mut openapi::OpenApi, max_cases: usize) {
    spec.merge(Schemas::openapi());
    for LessonSpec(describe) in problems::all() {
        describe(spec, max_cases);
    }
}

fn check<P: Lesson>() -> OperationBuilder {
    let example = json!({"input": P::SAMPLE, "output": sample_answers::<P>(Format::Text)});
    // Swagger UI takes a form that differs from its example for the user's own work, and copies it
    // into the JSON editor. Two file pickers with no files equal this example.
    let no_files = json!({"input": "", "output": ""});
    let request = RequestBodyBuilder::new()
        .required(Some(Required::True))
        .content(JSON, content(named::<CheckRequest>(), Some(example)))
        .content("multipart/form-data", content(named::<CheckRequest>(), Some(no_files)));
    let report = after_reading("The verdict. Every output gets one.")
        .content(JSON, content(named::<CheckReport>(), None));
    let codes = claim::codes::<P>().join("`, `");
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
    .request_body(Some(request.build()))
}

fn generate<P: Lesson>(max_cases: usize) -> OperationBuilder {
    let mut batch = response("A batch that the solving route accepts.")
        .header("X-Seed", header(integer(0), "The seed that gives this batch again."));
    for &format in Format::ALL {
        batch = batch.content(
            media_type(format),
            response_body(format, named::<P::Case>(), sample_input::<P>(format)),
        );
    }
    let mut parameters = query::<GenerateOptions>();
    if let [Parameter { schema: Some(RefOr::T(Schema::Object(count))), .. }, ..] =
        &mut parameters[..]
    {
        count.maximum = Some(max_cases.into());
    }
    let count = P::DEFAULT_COUNT.min(max_cases);
    operation(&format!("generate{}", capitalised(P::NAME)), "Make a test batch", batch, &[InvalidParameter, Overloaded])
        .description(Some(format!("Edge cases come first, and then random ones, {count} in all by default. `Accept: text/plain` gives a judge's input file.")))
        .parameters(Some(parameters))
}
