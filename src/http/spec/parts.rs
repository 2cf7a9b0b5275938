//! Short forms of utoipa's builders, and the error responses that operations share.

use serde_json::Value;
use utoipa::{
    ToSchema,
    openapi::{
        Array, Content, ContentBuilder, Header, HeaderBuilder, KnownFormat, ObjectBuilder, Ref,
        RefOr, Required, Response, ResponseBuilder, Schema, SchemaFormat, Type,
        path::{OperationBuilder, ParameterBuilder, ParameterIn},
    },
};

use crate::http::error::{PROBLEM_JSON, ProblemDetails};

#[rustfmt::skip]
const ERRORS: [(u16, &str, &str); 9] = [
    (400, "BadRequest", "`malformed_body` or `invalid_parameter`."),
    (404, "NotFound", "`not_found`: no route has this path."),
    (405, "MethodNotAllowed", "`method_not_allowed`: `Allow` lists the path's methods."),
    (408, "RequestTimeout", "`request_timeout`: the body came too slowly."),
    (413, "TooLarge", "`body_too_large` or `too_many_cases`: by default, over 16 MiB or 100,000 cases."),
    (415, "UnsupportedMediaType", "`unsupported_media_type`: another Content-Type or Content-Encoding is needed."),
    (422, "InvalidBatch", "`invalid_batch`: `errors` gives each fault and its place."),
    (500, "InternalError", "`internal_error`."),
    (503, "Overloaded", "`overloaded`: send the request again after `Retry-After` seconds."),
];

pub fn error_responses() -> impl Iterator<Item = (String, RefOr<Response>)> {
    ERRORS.into_iter().map(|(status, name, text)| {
        let error = response(text)
            .content(PROBLEM_JSON, content(Ref::from_schema_name(ProblemDetails::name()), None));
        let error = match status {
            405 => error.header("Allow", header(string(), "The methods that the path takes.")),
            503 => error.header("Retry-After", header(integer(0, None), "Seconds to wait.")),
            _ => error,
        };
        (name.to_owned(), error.into())
    })
}

/// An operation with an id such as `solveQueen`. Any request can meet a 404 or a 405 too.
pub fn operation(
    verb: &str,
    noun: &str,
    summary: &str,
    success: ResponseBuilder,
    errors: &[u16],
) -> OperationBuilder {
    let (initial, rest) = noun.split_at(1);
    let operation = OperationBuilder::new()
        .operation_id(Some(format!("{verb}{}{rest}", initial.to_uppercase())))
        .summary(Some(summary))
        .response("200", success);
    let errors =
        ERRORS.iter().filter(|(status, ..)| errors.contains(status) || matches!(status, 404 | 405));
    errors.fold(operation, |operation, (status, name, _)| {
        operation.response(status.to_string(), Ref::from_response_name(*name))
    })
}

pub fn response(description: &str) -> ResponseBuilder {
    let id = header(
        string(),
        "The request's own id, if that is 1 to 128 printable ASCII characters, or a new one.",
    );
    ResponseBuilder::new().description(description).header("X-Request-Id", id)
}

pub fn header(schema: ObjectBuilder, description: &str) -> Header {
    HeaderBuilder::new().schema(Some(schema)).description(Some(description)).build()
}

pub fn query(name: &str, schema: ObjectBuilder, description: &str) -> ParameterBuilder {
    ParameterBuilder::new()
        .name(name)
        .parameter_in(ParameterIn::Query)
        .required(Required::False)
        .description(Some(description))
        .schema(Some(schema))
}

pub fn content(schema: impl Into<RefOr<Schema>>, example: Option<Value>) -> Content {
    ContentBuilder::new().schema(Some(schema)).example(example).build()
}

pub fn array_of(name: &str) -> Array {
    Array::new(Ref::from_schema_name(name))
}

pub fn string() -> ObjectBuilder {
    ObjectBuilder::new().schema_type(Type::String)
}

pub fn integer(min: usize, max: Option<usize>) -> ObjectBuilder {
    let int64 = SchemaFormat::KnownFormat(KnownFormat::Int64);
    ObjectBuilder::new()
        .schema_type(Type::Integer)
        .format(Some(int64))
        .minimum(Some(min))
        .maximum(max)
}
