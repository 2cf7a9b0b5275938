use serde_json::json;

use crate::client::{Client, column, problems, utf16};

#[tokio::test]
async fn each_problem_answers_in_order_and_in_exactly_these_bytes() {
    let client = Client::new();
    for (problem, batch, answers) in [
        (
            "queen",
            r#"[{"x1":4,"y1":4,"x2":6,"y2":2},{"x1":3,"y1":5,"x2":3,"y2":5}]"#,
            r#"[{"moves":1},{"moves":0}]"#,
        ),
        (
            "steps",
            r#"[{"x1":0,"y1":0,"x2":100000,"y2":100000},{"x1":0,"y1":0,"x2":0,"y2":0}]"#,
            r#"[{"case":1,"steps":20000200000},{"case":2,"steps":0}]"#,
        ),
        (
            "attacks",
            r#"[{"m":0,"n":0},{"m":221102,"n":221102}]"#,
            r#"[{"attacks":"0"},{"attacks":"36029181938813812"}]"#,
        ),
    ] {
        assert_eq!(client.json(problem, batch).await.decode(200, "application/json"), answers);
        assert_eq!(client.json(problem, "[]").await.json(), json!([]));
    }
}

#[tokio::test]
async fn other_spellings_of_a_case_give_the_same_answer() {
    let client = Client::new();
    let plain = r#"[{"m":100,"n":223}]"#;
    for body in [
        br#"[{"N":223,"M":100}]"#.to_vec(),
        br#" [ {"M": 1e2, "\u006e": 223.0} ] "#.to_vec(),
        format!("\u{feff}{plain}").into_bytes(),
        utf16(plain, u16::to_le_bytes),
        utf16(plain, u16::to_be_bytes),
    ] {
        assert_eq!(client.json("attacks", body).await.json()[0]["attacks"], "10907100");
    }
}

#[tokio::test]
async fn a_bad_case_is_refused_with_its_cause_and_place() {
    let client = Client::new();
    let digits = "9".repeat(1000);
    for (case, code, pointer, says) in [
        (r#"{"m":4.5,"n":1}"#, "not_an_integer", "#/1/m", "4.5"),
        (r#"{"m":4.00000000000000000001,"n":1}"#, "not_an_integer", "#/1/m", "m is"),
        (r#"{"m":1,"N":"4"}"#, "not_an_integer", "#/1/n", "n is `\"4\"`"),
        (r#"{"m":null,"n":1}"#, "not_an_integer", "#/1/m", "null"),
        (
            r#"{"m":-1,"n":1}"#,
            "out_of_range",
            "#/1/m",
            "m is -1, but must be an integer from 0 to 1000000",
        ),
        (r#"{"M":1000001,"n":1}"#, "out_of_range", "#/1/m", "m is 1000001"),
        (r#"{"m":18446744073709551615,"n":1}"#, "out_of_range", "#/1/m", "18446744073709551615"),
        (
            &format!(r#"{{"m":{digits},"n":1}}"#),
            "out_of_range",
            "#/1/m",
            &format!("`{}…`", &digits[..40]),
        ),
        (r#"{"m":1}"#, "bad_shape", "#/1/n", "n is missing"),
        (r#"{"m":1,"n":1,"M":2}"#, "bad_shape", "#/1/m", "`m` is repeated"),
        (r#"{"m":1,"n":1,"k":2}"#, "bad_shape", "#/1/k", "`k` is an unknown field"),
        (r#"{"m":1,"n":1,"a/b\n":2}"#, "bad_shape", "#/1", r"`a/b\n`"),
        (r#"{"m":1,"n":1,"\ud800":2}"#, "bad_shape", "#/1", "unknown field"),
        ("[2,3]", "bad_shape", "#/1", "not an object"),
    ] {
        let reply = client.json("attacks", format!(r#"[{{"m":1,"n":1}},{case}]"#)).await;
        reply.assert_fault(code, pointer, says);
    }
}

#[tokio::test]
async fn a_batch_must_be_an_array() {
    let client = Client::new();
    for problem in problems() {
        client.json(problem, r#"{"m":1,"n":1}"#).await.assert_fault("bad_shape", "#", "array");
        client.json(problem, r#""2 2""#).await.assert_fault("bad_shape", "#", "array");
    }
}

#[tokio::test]
async fn every_fault_is_counted_and_the_first_hundred_listed() {
    let client = Client::new();
    let zeros = json!(vec![json!({"x1":0,"y1":0,"x2":0,"y2":0}); 30]).to_string();
    let problem = client.json("queen", zeros).await.problem(422, "invalid_batch");
    assert_eq!(
        (&problem["error_count"], &problem["errors"][99]["pointer"]),
        (&json!(120), &json!("#/24/y2"))
    );
    assert!(problem["errors"].get(100).is_none());

    let mixed = r#"[{"x1":0,"y1":2,"x2":0,"y2":1},{"x1":0.5,"y1":-1,"x2":0,"y2":100001}]"#;
    let reply = client.json("steps", mixed).await;
    reply.assert_fault("unreachable", "#/0", "(0, 1) lies 2 steps behind (0, 2)");
    let pointers = column(&reply.problem(422, "invalid_batch")["errors"], "pointer");
    assert_eq!(pointers, json!(["#/0", "#/1/x1", "#/1/y1", "#/1/y2"]));
}

#[tokio::test]
async fn broken_json_is_malformed_at_a_line_and_column() {
    let client = Client::new();
    for (body, line, says) in [
        (&b"[\n{\"m\":1,}]"[..], 2, "column 8: remove the comma"),
        (b"[{},\r\n]", 2, "column 1: remove the comma"),
        (b"[\n {\"m\": NaN,\n", 2, "column 8, at `NaN,`"),
        ("[“m”]".as_bytes(), 1, "column 2, at `“m”]`"),
        (b"", 1, "it is empty"),
        (b"[] []", 1, "column 4"),
        (br#"[{"m":"x"},"#, 1, "column 11"),
        (b"[\n\"\xff\"]", 2, "do not decode"),
        (&vec![b'['; 100_000], 1, "column 100000"),
    ] {
        let reply = client.json("attacks", body).await;
        reply.assert_line("malformed_body", line);
        reply.assert_problem(400, "malformed_body", says);
    }
    client.json("attacks", b"[\0]\0").await.assert_problem(400, "malformed_body", "UTF-16");
}

#[tokio::test]
async fn explain_adds_the_working_and_makes_the_answer_json() {
    let client = Client::new();
    let square = |x, y| json!({"x": x, "y": y});
    for (problem, input, explanation) in [
        ("queen", "5 5 4 3", json!({"path": [square(5, 5), square(5, 3), square(4, 3)]})),
        ("queen", "3 5 3 5", json!({"path": [square(3, 5)]})),
        ("steps", "1\n0 1 0 2", json!({"from_position": 1, "to_position": 3})),
        ("attacks", "2 3", json!({"rows": "12", "columns": "6", "diagonals": "8"})),
    ] {
        let answers = client.text(&format!("{problem}?tenant=a&explain=true"), input).await.json();
        assert_eq!(answers[0]["explanation"], explanation);
    }
    for (on, off) in [("true", "false"), ("True", "False"), ("1", "0")] {
        let explained = client.text(&format!("attacks?explain={on}"), "2 2").await.json();
        assert_eq!(explained[0]["explanation"]["rows"], "4");
        assert_eq!(client.text(&format!("attacks?explain={off}"), "2 2").await.text(), "12\n");
    }
    for query in ["explain=yes", "explain", "explain=true&explain=false"] {
        client.text(&format!("attacks?{query}"), "2 2").await.assert_problem(
            400,
            "invalid_parameter",
            "explain",
        );
    }
}
