//! The tutor's operations in the OpenAPI document, each described once for all problems.

use serde_json::json;
use utoipa::openapi::{
    HttpMethod, RefOr, Required, Schema,
    path::{OperationBuilder, Parameter},
    request_body::RequestBodyBuilder,
};

use super::{handlers::GenerateOptions, submission::CheckRequest};
use crate::{
    format::write::Format,
    http::{
        error::ErrorCode::{InvalidParameter, Overloaded},
        spec::{
            operations::{
                BODY_ERRORS, JSON, after_reading, media_type, response_body, sample_answers,
                sample_input,
            },
            parts::{capitalised, content, header, integer, named, operation, query, response},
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
    let example = json!({"input": P::SAMPLE, "output": sample_answers::<P>(Format::Text)});
    let request = RequestBodyBuilder::new()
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
