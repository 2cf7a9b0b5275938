//! The OpenAPI document: schemas from the wire types, and operations from the list of problems.

mod operations;
mod parts;

use utoipa::{
    OpenApi,
    openapi::{self, HttpMethod, tag::TagBuilder},
};

use super::{error::ProblemDetails, probes::Health};
use crate::problems::{PROBLEMS, check::CheckReport, submission::Submission};

#[derive(OpenApi)]
#[openapi(
    info(
        title = "Queenside",
        description = "Solves, explains, checks and generates three UVa problems, in JSON or in the judge's text. \
            A batch succeeds or fails whole, and every error is an RFC 9457 problem document.\n\n\
            `attacks` can exceed 2^53, which JavaScript and jq 1.6 round silently: read `attacks_str` there."
    ),
    servers((url = "./", description = "Where this document was served from, with any path prefix")),
    components(schemas(Submission, CheckReport, Health, ProblemDetails))
)]
struct Shared;

/// The document for a service that takes up to `max_cases` cases a batch.
pub fn document(max_cases: usize) -> openapi::OpenApi {
    let mut spec = Shared::openapi();
    spec.info.license = None;
    let components = spec.components.get_or_insert_default();
    components.responses.extend(parts::error_responses());

    let (paths, tags) = (&mut spec.paths, spec.tags.get_or_insert_default());
    let mut tag = |name: &str, text: &str| {
        tags.push(TagBuilder::new().name(name).description(Some(text)).build());
    };
    for &problem in PROBLEMS {
        let (name, schemas) = (problem.about().name, problem.schemas());
        let mut add = |path: &str, method, operation: openapi::path::OperationBuilder| {
            paths.add_path_operation(format!("/{name}{path}"), vec![method], operation.tag(name));
        };
        add("", HttpMethod::Post, operations::solve(problem, &schemas));
        add("/check", HttpMethod::Post, operations::check(problem));
        add("/generate", HttpMethod::Get, operations::generate(problem, &schemas, max_cases));
        components.schemas.extend(schemas.named);
        tag(name, problem.about().summary);
    }
    for (path, operation) in operations::probes() {
        paths.add_path_operation(path, vec![HttpMethod::Get], operation.tag("service"));
    }
    tag("service", "Probes and metrics");
    spec
}
