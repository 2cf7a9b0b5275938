//! Short forms of utoipa's builders, and the error responses that operations share.

use serde_json::Value;
use utoipa::{
    IntoParams, ToSchema,
    openapi::{
        Content, ContentBuilder, Header, HeaderBuilder, HttpMethod, KnownFormat, ObjectBuilder,
        OpenApi, Ref, RefOr, Response, ResponseBuilder, Schema, SchemaFormat, Type,
        path::{OperationBuilder, Parameter, ParameterIn},
    },
};

use crate::{
    http::error::{ErrorCode, PROBLEM_JSON, ProblemDetails},
    problems::problem::Problem,
};

/// One response for each status, found by one of the codes that have that status.
#[rustfmt::skip]
const ERRORS: [(ErrorCode, &str, &str); 9] = [
    (ErrorCode::MalformedBody, "BadRequest", "`malformed_body` or `invalid_parameter`."),
    (ErrorCode::NotFound, "NotFound", "`not_found`: no route has this path."),
    (ErrorCode::MethodNotAllowed, "MethodNotAllowed", "`method_not_allowed`: `Allow` lists the path's methods."),
    (ErrorCode::RequestTimeout, "RequestTimeout", "`request_timeout`: the body came too slowly."),
    (ErrorCode::BodyTooLarge, "TooLarge", "`body_too_large` or `too_many_cases`: by default, over 16 MiB or 100,000 cases."),
    (ErrorCode::UnsupportedMediaType, "UnsupportedMediaType", "`unsupported_media_type`: another Content-Type or Content-Encoding is needed."),
    (ErrorCode::InvalidBatch, "InvalidBatch", "`invalid_batch`: `errors` gives each fault and its place."),
    (ErrorCode::InternalError, "InternalError", "`internal_error`: the log has the cause."),
    (ErrorCode::Overloaded, "Overloaded", "`overloaded`: send the request again after `Retry-After` seconds."),
];

pub fn error_responses() -> impl Iterator<Item = (String, RefOr<Response>)> {
    ERRORS.into_iter().map(|(code, name, text)| {
        let error = response(text).content(PROBLEM_JSON, content(named::<ProblemDetails>(), None));
        let error = match code {
            ErrorCode::MethodNotAllowed => {
                error.header("Allow", header(string(), "The methods that the path takes."))
            }
            ErrorCode::UnsupportedMediaType => error.header(
                "Accept-Encoding",
                header(string(), "Present if the encoding is at fault."),
            ),
            ErrorCode::Overloaded => {
                error.header("Retry-After", header(integer(0), "Seconds to wait."))
            }
            _ => error,
        };
        (name.to_owned(), error.into())
    })
}

/// Adds an operation at the problem's path with this `end`.
pub fn add<P: Problem>(spec: &mut OpenApi, end: &str, method: HttpMethod, it: OperationBuilder) {
    spec.paths.add_path_operation(format!("/{}{end}", P::NAME), vec![method], it.tag(P::NAME));
}

/// An operation with its own `errors`, and with those that any request can meet.
pub fn operation(
    id: &str,
    summary: &str,
    success: ResponseBuilder,
    errors: &[ErrorCode],
) -> OperationBuilder {
    let operation = OperationBuilder::new()
        .operation_id(Some(id))
        .summary(Some(summary))
        .response("200", success);
    let always = [ErrorCode::NotFound, ErrorCode::MethodNotAllowed, ErrorCode::InternalError];
    let statuses: Vec<_> = errors.iter().chain(&always).map(|code| code.status()).collect();
    let errors = ERRORS.iter().filter(|(code, ..)| statuses.contains(&code.status()));
    errors.fold(operation, |operation, (code, name, _)| {
        operation.response(code.status().as_str(), Ref::from_response_name(*name))
    })
}

pub fn response(description: &str) -> ResponseBuilder {
    let id = "The request's own id if that is 1 to 128 printable ASCII characters, and otherwise a new one.";
    ResponseBuilder::new().description(description).header("X-Request-Id", header(string(), id))
}

pub fn header(schema: ObjectBuilder, description: &str) -> Header {
    HeaderBuilder::new().schema(Some(schema)).description(Some(description)).build()
}

pub fn content(schema: impl Into<RefOr<Schema>>, example: Option<Value>) -> Content {
    ContentBuilder::new().schema(Some(schema)).example(example).build()
}

pub fn query<T: IntoParams>() -> Vec<Parameter> {
    T::into_params(|| Some(ParameterIn::Query))
}

pub fn named<T: ToSchema>() -> Ref {
    Ref::from_schema_name(T::name())
}

pub fn string() -> ObjectBuilder {
    ObjectBuilder::new().schema_type(Type::String)
}

pub fn integer(min: usize) -> ObjectBuilder {
    let int64 = SchemaFormat::KnownFormat(KnownFormat::Int64);
    ObjectBuilder::new().schema_type(Type::Integer).format(Some(int64)).minimum(Some(min))
}

pub fn capitalised(name: &str) -> String {
    let (initial, rest) = name.split_at_checked(1).unwrap_or_default();
    initial.to_uppercase() + rest
}

/// The schema of a case. Utoipa wraps a documented field in an `allOf` of its type and its
/// description. This merges the two, because client generators handle a plain field better.
pub fn case_schema<Case: ToSchema>() -> RefOr<Schema> {
    let mut schema = Case::schema();
    if let RefOr::T(Schema::Object(case)) = &mut schema {
        for field in case.properties.values_mut() {
            if let RefOr::T(Schema::AllOf(parts)) = field
                && let [RefOr::T(Schema::Object(merged)), RefOr::T(Schema::Object(docs))] =
                    &mut parts.items[..]
            {
                merged.description = docs.description.take();
                *field = Schema::Object(merged.clone()).into();
            }
        }
    }
    schema
}
