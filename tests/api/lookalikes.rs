//! JSON that was wrapped on its way, which must not be taken for judge text or a table.

use serde_json::json;

use crate::client::{CSV, Client, FORM, JSON, JSON_LINES, TEXT};

const BATCH: &str = "[\n  {\n    \"m\": 2,\n    \"n\": 3\n  }\n]";

#[tokio::test]
async fn json_inside_a_string_is_said_to_be_encoded_twice() {
    let (client, case) = (Client::new(), r#"{"m":2,"n":3}"#);
    for media in [JSON, TEXT, FORM] {
        let whole = client.send("POST /attacks", &[media], json!(BATCH).to_string()).await;
        whole.assert_fault("bad_shape", "#", "encoded twice");
    }
    for (media, body) in [(JSON, json!([case])), (JSON_LINES, json!(case))] {
        let each = client.send("POST /attacks", &[media], body.to_string()).await;
        each.assert_fault("bad_shape", "#/0", "encoded twice");
    }
    let check = json!(r#"{"input":"2 2","output":"12"}"#).to_string();
    client.json("attacks/check", check).await.assert_fault("bad_shape", "#", "encoded twice");
}

#[tokio::test]
async fn what_stands_before_the_json_is_quoted_and_nothing_is_answered() {
    let client = Client::new();
    for (body, line, says) in [
        (format!("```json\n{BATCH}\n```"), 1, "```json"),
        (format!("\n// The sides.\n{BATCH}"), 2, "`// The sides.`"),
        (format!("const cases = {BATCH};"), 1, "`const cases = [`"),
        ("# boards\n{\"m\": 2, \"n\": 3}".into(), 1, "`# boards`"),
    ] {
        for media in [JSON, TEXT, FORM] {
            let reply = client.send("POST /attacks", &[media], body.clone()).await;
            reply.assert_line("malformed_body", line);
            reply.assert_problem(400, "malformed_body", says);
        }
        client.send("POST /attacks", &[CSV], body).await.problem(422, "invalid_batch");
    }
}

#[tokio::test]
async fn json_in_a_note_or_after_the_cases_does_no_harm() {
    for input in ["\"[a]\",m,n\nb,2,2", "m;n;a\n2;2;{\"m\":1}", "2 2\n0 0\n[{\"m\":1}]"] {
        assert_eq!(Client::new().text("attacks", input).await.text(), "12\n");
    }
}
