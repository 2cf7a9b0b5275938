use fastrand::Rng;
use serde_json::{Value, json};

use crate::client::{Client, JSON, column, problems};

/// Cases are random, so some are out of range or unreachable: the formats must agree on those too.
#[tokio::test]
async fn json_and_text_give_the_same_answers_and_the_same_faults() {
    let (client, mut rng) = (Client::new(), Rng::with_seed(1));
    let four = &["x1", "y1", "x2", "y2"][..];
    for (problem, fields, max) in
        [("queen", four, 9), ("steps", four, 110_000), ("attacks", &["m", "n"], 1_100_000)]
    {
        let mut answered = 0;
        for _ in 0..200 {
            let cases: Vec<Vec<i64>> = (0..rng.u8(1..4))
                .map(|_| fields.iter().map(|_| rng.i64(1..=max)).collect())
                .collect();
            let objects: Vec<Value> = cases
                .iter()
                .map(|case| fields.iter().copied().zip(case.iter().copied()).collect())
                .collect();
            let gap = rng.choice([" ", "\t", ";", ", "]).unwrap();
            let mut lines: Vec<_> = cases
                .iter()
                .map(|case| case.iter().map(i64::to_string).collect::<Vec<_>>().join(gap))
                .collect();
            if problem == "steps" {
                lines.insert(0, cases.len().to_string());
            }

            let as_text =
                client.text(problem, lines.join(rng.choice(["\n", "\r\n", "\r"]).unwrap())).await;
            let headers = [JSON, ("accept", "text/plain")];
            let as_json = client
                .send(&format!("POST /{problem}"), &headers, json!(objects).to_string())
                .await;
            if as_text.status == 200 {
                assert_eq!(as_text.text(), as_json.text());
                answered += 1;
            } else {
                let [text, json] = [as_text, as_json]
                    .map(|reply| column(&reply.problem(422, "invalid_batch")["errors"], "detail"));
                assert_eq!(text, json);
            }
        }
        assert!((20..180).contains(&answered), "{problem}: {answered} of 200 were valid");
    }
}

fn noise(rng: &mut Rng, start: &str) -> Vec<u8> {
    let pieces = r#"0|1|8|000|100000|99999999999999999999|-|+|.|e|e-9| | |,|;|"|""|[|]|{|}|:|"m":|"x1":|null|\u|\ud800|m|é|Case 1: "#;
    let others: [&[u8]; 9] =
        [b"\n", b"\n", b"\r", b"\t", b"\0", b"\xff", b"\xfe", b"\xc2\xa0", b"\xef\xbb\xbf"];
    let pieces: Vec<_> = pieces.split('|').map(str::as_bytes).chain(others).collect();
    let mut bytes = start.as_bytes().to_vec();
    for _ in 0..rng.u8(1..6) {
        let at = rng.usize(..=bytes.len());
        let end = bytes.len().min(at + rng.usize(..3));
        bytes.splice(at..end, rng.choice(&pieces).unwrap().iter().copied());
    }
    bytes
}

#[tokio::test]
async fn no_bytes_make_a_reader_panic_and_every_output_gets_a_verdict() {
    let (client, mut rng) = (Client::new(), Rng::with_seed(2));
    for problem in problems() {
        let input = client.generate(problem, 6, 1).await;
        let output = client.text(problem, &input).await.text();
        let batch =
            client.get(&format!("/{problem}/generate?count=2&seed=1")).await.json().to_string();
        let submission = json!({"input": input, "output": output}).to_string();
        for _ in 0..500 {
            for reply in [
                client.text(problem, noise(&mut rng, &input)).await,
                client.text(problem, noise(&mut rng, "")).await,
                client.json(problem, noise(&mut rng, &batch)).await,
                client.json(&format!("{problem}/check"), noise(&mut rng, &submission)).await,
            ] {
                assert!(matches!(reply.status, 200 | 400 | 422), "{reply:?}");
            }
            let kept = if rng.bool() { output.len() } else { rng.usize(..output.len()) };
            let printed = noise(&mut rng, &output[..kept]);
            let report = client.check(problem, &input, &String::from_utf8_lossy(&printed)).await;
            assert_eq!(report["verdict"] == "accepted", report["wrong"] == 0, "{report}");
        }
    }
}
