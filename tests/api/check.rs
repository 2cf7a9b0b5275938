use serde_json::{Value, json};

use crate::client::{Client, Reply, TEXT, column, utf16};

const STEPS: &str = "3\n0 0 0 1\n0 0 0 46341\n0 3 3 0\n";
const RIGHT: &str = "Case 1: 1\nCase 2: 1073767311\nCase 3: 3\n";

async fn form(client: &Client, parts: &[(&str, &[u8])]) -> Reply {
    let mut body = Vec::new();
    for (name, bytes) in parts {
        body.extend(
            format!(
                "--b\r\nContent-Disposition: form-data; name=\"{name}\"; filename=\"f\"\r\n\r\n"
            )
            .bytes(),
        );
        body.extend([bytes, &b"\r\n"[..]].concat());
    }
    body.extend(b"--b--\r\n");
    client
        .send("POST /steps/check", &[("content-type", "multipart/form-data; boundary=b")], body)
        .await
}

/// Each mismatch as `[case, got]`.
fn mismatches(report: &Value) -> Value {
    report["mismatches"]
        .as_array()
        .unwrap()
        .iter()
        .map(|found| json!([found["case"], found["got"]]))
        .collect()
}

#[tokio::test]
async fn a_report_has_the_documented_shape() {
    let mut report =
        Client::new().check("steps", STEPS, &RIGHT.replace("1073767311", "-1073716337")).await;
    assert!(
        report["diagnoses"][0]["detail"]
            .take()
            .as_str()
            .unwrap()
            .contains("queenside generate steps")
    );
    let mismatch = json!({"case": 2, "input": "0 0 0 46341", "expected": "Case 2: 1073767311", "got": "Case 2: -1073716337", "line": 2});
    let members = report.as_object_mut().unwrap();
    assert_eq!(column(&members.remove("kinds").unwrap(), "wrong"), json!([0, 0, 1]));
    assert_eq!(members.remove("smallest_wrong").unwrap()["case"], 2);
    let diagnosis = json!({"code": "int32_overflow", "certain": false, "detail": null});
    assert_eq!(
        report,
        json!({"verdict": "wrong_answer", "cases": 3, "right": 2, "surplus": 0, "wrong": 1, "mismatches": [mismatch], "diagnoses": [diagnosis]})
    );
}

#[tokio::test]
async fn line_ends_and_a_byte_order_mark_are_accepted() {
    let client = Client::new();
    let kinds = client.check("steps", STEPS, RIGHT).await["kinds"].take();
    let accepted = json!({"verdict": "accepted", "cases": 3, "right": 3, "surplus": 0, "wrong": 0, "mismatches": [], "diagnoses": [], "kinds": kinds});
    for output in [
        RIGHT,
        RIGHT.trim_end(),
        &RIGHT.replace('\n', "\r\n"),
        &RIGHT.replace('\n', "\r"),
        &format!("\u{feff}{RIGHT}"),
    ] {
        assert_eq!(client.check("steps", STEPS, output).await, accepted);
    }
    let wide = [STEPS, RIGHT].map(|text| utf16(text, u16::to_le_bytes));
    assert_eq!(form(&client, &[("output", &wide[1]), ("input", &wide[0])]).await.json(), accepted);
}

#[tokio::test]
async fn a_presentation_error_shows_the_lines_that_differ() {
    let client = Client::new();
    for (output, shown) in [
        (RIGHT.replace(": 3", ": 3 "), json!([[3, "Case 3: 3 "]])),
        (RIGHT.replace("Case 1", "CASE\t1"), json!([[1, "CASE\t1: 1"]])),
        (format!("\n{RIGHT}\n"), json!([[null, ""], [null, ""]])),
    ] {
        let report = client.check("steps", STEPS, &output).await;
        assert_eq!(
            (&report["verdict"], mismatches(&report)),
            (&json!("presentation_error"), shown)
        );
        assert_eq!(column(&report["diagnoses"], "code"), json!(["white_space"]));
    }
    let joined = client.check("queen", "4 4 6 2\n3 5 3 5\n5 5 4 3", "1 0 2 ").await;
    assert_eq!(
        json!([
            joined["verdict"],
            column(&joined["diagnoses"], "code"),
            mismatches(&joined),
            joined["kinds"]
        ]),
        json!(["presentation_error", ["missing_line_ends"], [[3, "1 0 2 "]], []])
    );
}

#[tokio::test]
async fn a_stray_or_lost_line_does_not_spoil_the_cases_after_it() {
    let client = Client::new();
    let input = "1 1\n2 2\n3 3\n4 4\n5 5\n0 0\n";
    for (output, shown) in [
        ("Enter m and n:\n0\n12\n56\n152\n320\n", json!([[null, "Enter m and n:"]])),
        ("UVa 11538\n0\n12\n56\n152\n320\n", json!([[null, "UVa 11538"]])),
        ("?\n0\n?\n12\n56\n152\n7\n", json!([[null, "?"], [null, "?"], [5, "7"]])),
        ("Go:\n0\n12\n56\n152\n", json!([[null, "Go:"], [5, null]])),
        ("> 0\n12\n56\n152\n320\n", json!([[1, "> 0"]])),
        ("\n0 \n\n12\n\n57\n\n152\n320\n", json!([[3, "57"]])),
        ("0\n56\n152\n320\n", json!([[2, null]])),
        ("0\n12\n12\n56\n152\n320\n", json!([[null, "12"]])),
        ("nan\n12\nerror\n152\n320\n", json!([[1, "nan"], [3, "error"]])),
    ] {
        let report = client.check("attacks", input, output).await;
        assert_eq!(
            (&report["verdict"], mismatches(&report)),
            (&json!("wrong_answer"), shown),
            "{output:?}"
        );
    }
}

#[tokio::test]
async fn any_output_gets_a_verdict_of_bounded_size() {
    let client = Client::new();
    let flood = client
        .check("steps", STEPS, &format!("{RIGHT}{}", "é".repeat(90) + &"\n7".repeat(50_000)))
        .await;
    assert_eq!(
        (&flood["wrong"], flood["mismatches"].as_array().unwrap().len()),
        (&json!(50_001), 100)
    );
    assert_eq!(
        flood["mismatches"][0],
        json!({"case": null, "input": null, "expected": null, "got": "é".repeat(80), "line": 4})
    );

    let binary =
        form(&client, &[("input", STEPS.as_bytes()), ("output", b"\x80\0\n")]).await.json();
    assert_eq!(binary["mismatches"][0]["got"], "\u{fffd}\0");
    let surrogate =
        client.json("attacks/check", r#"{"input":"2 2","output":"\udcff"}"#).await.json();
    assert_eq!(surrogate["verdict"], "wrong_answer");
    let empty = form(&client, &[("input", STEPS.as_bytes()), ("output", b"")]).await.json();
    assert_eq!(mismatches(&empty), json!([[1, null], [2, null], [3, null]]));
    assert_eq!(column(&empty["diagnoses"], "code"), json!(["no_output"]));
}

#[tokio::test]
async fn a_bad_submission_is_refused_like_a_bad_batch() {
    let client = Client::new();
    for (body, code, place, says) in [
        (r#"{"input":"2 2\n2 -2","output":""}"#, "out_of_range", json!(2), "n is -2"),
        (r#"{"input":"2 2"}"#, "bad_shape", json!("#/output"), "missing"),
        (r#"{"input":"2 2","output":[49,50]}"#, "bad_shape", json!("#/output"), "not a string"),
        (r#"{"input":"2 2","output":"","seed":1}"#, "bad_shape", json!("#/seed"), "unknown"),
        (r#"["2 2","12"]"#, "bad_shape", json!("#"), "not an object"),
    ] {
        client.json("attacks/check", body).await.assert_fault(code, place, says);
    }
    form(&client, &[("input", b"0"), ("input", b"0")]).await.assert_fault(
        "bad_shape",
        "#/input",
        "repeated",
    );

    let post =
        |content_type, body: &'static str| client.send("POST /steps/check", content_type, body);
    post(&[TEXT], "0").await.assert_hint(415, "unsupported_media_type", "-F input=@");
    post(&[], "input=0&output=").await.assert_hint(400, "malformed_body", "-F input=@");
    post(&[("content-type", "multipart/form-data")], "").await.assert_problem(
        400,
        "malformed_body",
        "no boundary",
    );
    let unfinished = post(&[("content-type", "multipart/form-data; boundary=b")], "--b\r\n").await;
    unfinished.assert_problem(400, "malformed_body", "closing boundary");
}

#[tokio::test]
async fn a_missing_space_or_an_empty_last_line_is_a_presentation_error_that_is_named() {
    let client = Client::new();
    for (output, code, says) in [
        (RIGHT.replace(": ", ":"), "case_label", "a space before k and after the colon"),
        (format!("{RIGHT}\n"), "white_space", "an extra empty line at its end"),
    ] {
        let report = client.check("steps", STEPS, &output).await;
        let first = &report["diagnoses"][0];
        assert_eq!(
            json!([report["verdict"], report["right"], first["code"]]),
            json!(["presentation_error", 3, code])
        );
        assert!(first["detail"].as_str().unwrap().contains(says), "{first}");
    }
    assert_eq!(client.check("attacks", "2 2", "1 2").await["verdict"], "wrong_answer");
}
