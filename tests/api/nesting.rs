//! The router inside another app, as `docs/deployment.md` shows it.

use axum::{Router, response::Redirect, routing::get};
use serde_json::json;

use crate::client::{Client, JSON};

#[tokio::test]
async fn the_routes_and_both_pages_work_under_a_prefix() {
    let client = Client(
        Router::new()
            .route("/queenside", get(async || Redirect::permanent("queenside/")))
            .nest("/queenside/", queenside::router(queenside::Settings::default())),
    );
    assert_eq!(client.get("/queenside").await.header("location"), Some("queenside/"));
    assert_eq!(client.get("/queenside/docs").await.header("location"), Some("docs/"));
    for path in ["", "web/main.js", "docs/", "openapi.json"] {
        assert_eq!(client.get(&format!("/queenside/{path}")).await.status, 200, "{path}");
    }
    let reply = client.send("POST /queenside/attacks", &[JSON], r#"[{"m":2,"n":2}]"#).await;
    assert_eq!(reply.json(), json!([{"attacks": "12"}]));
}
