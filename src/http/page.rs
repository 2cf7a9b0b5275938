//! The page at `/`. Its links are relative, so it works under any path prefix.

use axum::{
    Router,
    extract::Request,
    http::header,
    response::{IntoResponse, Response},
    routing::get,
};

use super::routes::not_found;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

const SCRIPT: &str = "text/javascript; charset=utf-8";
const STYLE: &str = "text/css; charset=utf-8";
const INDEX: &str = include_str!("../../web/index.html");
const FILES: &[(&str, &str, &str)] = &[
    ("attacks.js", SCRIPT, include_str!("../../web/attacks.js")),
    ("dom.js", SCRIPT, include_str!("../../web/dom.js")),
    ("grid.js", SCRIPT, include_str!("../../web/grid.js")),
    ("main.js", SCRIPT, include_str!("../../web/main.js")),
    ("queen.js", SCRIPT, include_str!("../../web/queen.js")),
    ("report.js", SCRIPT, include_str!("../../web/report.js")),
    ("service.js", SCRIPT, include_str!("../../web/service.js")),
    ("steps.js", SCRIPT, include_str!("../../web/steps.js")),
    ("textbox.js", SCRIPT, include_str!("../../web/textbox.js")),
    ("view.js", SCRIPT, include_str!("../../web/view.js")),
    ("workbench.js", SCRIPT, include_str!("../../web/workbench.js")),
    ("drawings.css", STYLE, include_str!("../../web/drawings.css")),
    ("page.css", STYLE, include_str!("../../web/page.css")),
    ("workbench.css", STYLE, include_str!("../../web/workbench.css")),
    ("icon.svg", "image/svg+xml", include_str!("../../web/icon.svg")),
];

pub fn routes() -> Router {
    Router::new()
        .route("/", get(async || respond("text/html; charset=utf-8", INDEX)))
        .route("/web/{file}", get(file))
}

async fn file(request: Request) -> Response {
    let wanted = request.uri().path().strip_prefix("/web/");
    match FILES.iter().find(|(name, ..)| Some(*name) == wanted) {
        Some((_, content_type, text)) => respond(content_type, text),
        None => not_found(request).await.into_response(),
    }
}

fn respond(content_type: &'static str, text: &'static str) -> Response {
    let headers = [
        (header::CONTENT_TYPE, content_type),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        // The names do not change with a release, so a cached file could be another release's.
        (header::CACHE_CONTROL, "no-cache"),
    ];
    (headers, text).into_response()
}
