//! Any output gets a report.

#![no_main]

use queenside_fuzz::post;
use serde_json::json;

libfuzzer_sys::fuzz_target!(|output: &str| {
    let body = json!({"input": "2 2", "output": output}).to_string();
    assert_eq!(post("/attacks/check", "application/json", body.as_bytes()).0, 200);
});
