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
async fn what_stands_before_the_json_is_named() {
    let client = Client::new();
    for (body, says) in [
        (
            format!("```json\n{BATCH}\n```"),
            "line 1: this is not JSON, because a Markdown fence stands",
        ),
        (
            format!("\n// sides: m, n\n{BATCH}"),
            "line 2: this is not JSON, because `// sides: m, n`",
        ),
        (format!("const cases = {BATCH};"), "`const cases =` stands before the `[`"),
        ("# boards\n{\"m\": 2, \"n\": 3}".into(), "`# boards` stands before the `{`"),
    ] {
        for media in [JSON, TEXT, FORM, CSV] {
            let reply = client.send("POST /attacks", &[media], body.clone()).await;
            reply.assert_problem(400, "malformed_body", says);
        }
    }
}

#[tokio::test]
async fn json_in_a_note_or_after_the_cases_does_no_harm() {
    for input in ["\"[a]\",m,n\nb,2,2", "m;n;a\n2;2;{\"m\":1}", "2 2\n0 0\n[{\"m\":1}]"] {
        assert_eq!(Client::new().text("attacks", input).await.text(), "12\n");
    }
}

#[tokio::test]
async fn json_in_a_note_above_the_cases_spoils_only_its_own_line() {
    for media in [TEXT, CSV] {
        let reply = Client::new().send("POST /attacks/each", &[media], "see {\"m\":1}\n2 2").await;
        let results = reply.json();
        assert_eq!(results[0]["error"]["line"], 1);
        assert_eq!(results[1]["answer"]["attacks"], "12");
    }
}
