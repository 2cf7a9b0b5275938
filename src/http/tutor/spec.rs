//! The tutor's operations in the OpenAPI document, each described once for all problems.

use serde_json::json;
use utoipa::openapi::{
    Array, HttpMethod, RefOr, Required, Schema,
    path::{OperationBuilder, Parameter},
    request_body::RequestBodyBuilder,
};

use super::{handlers::GenerateOptions, submission::CheckRequest};
use crate::{
    http::{
        error::ErrorCode::{InvalidParameter, Overloaded},
        spec::{
            operations::{
                BODY_ERRORS, JSON, JSON_LINES, TEXT, after_reading, sample_cases, sample_output,
            },
            parts::{
                capitalised, content, header, integer, named, operation, query, response, string,
            },
        },
    },
    tutor::{
        check::{diagnose, report::CheckReport},
        lessons::Lesson,
    },
};

/// The operations, each with the end of its path.
pub fn operations<P: Lesson>(
    max_cases: usize,
) -> [(&'static str, HttpMethod, OperationBuilder); 2] {
    [
        ("/check", HttpMethod::Post, check::<P>()),
        ("/generate", HttpMethod::Get, generate::<P>(max_cases)),
    ]
}

fn check<P: Lesson>() -> OperationBuilder {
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

fn generate<P: Lesson>(max_cases: usize) -> OperationBuilder {
    let batch = response("A batch that the solving route accepts.")
        .header("X-Seed", header(integer(0), "The seed that gives this batch again."))
        .content(JSON, content(Array::new(named::<P::Case>()), sample_cases::<P>()))
        .content(JSON_LINES, content(Array::new(named::<P::Case>()), None))
        .content(TEXT, content(string(), Some(P::SAMPLE.into())));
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
