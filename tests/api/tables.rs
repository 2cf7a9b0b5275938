use serde_json::{Value, json};

use crate::client::{CSV, Client, Reply, TEXT, column, utf16};

async fn csv(client: &Client, path: &str, body: impl AsRef<[u8]>) -> Reply {
    client.send(&format!("POST /{path}"), &[CSV], body.as_ref().to_vec()).await
}

/// The rows of a 2×3 board are 12 placements and its columns 6, so this shows which side is which.
fn rows(answers: &Value) -> Value {
    column(&column(answers, "explanation"), "rows")
}

#[tokio::test]
async fn columns_are_read_by_name_under_either_type() {
    let client = Client::new();
    let tables = [
        "m,n\n2,3\n",
        "n,m\n3,2",
        "M;N;note\r\n2;3;\"a; b\"\r\n",
        ",m,n\n0,2,3\n",
        "Boards of 2026, by n\n\nnote\tn\tm\n\t3\t2\n\t\t\n",
        "sep=;\n\"n\";\"m\"\n\"3\";\"2.0\"\n",
        "note,m,n\r\"two\rlines, \"\"quoted\"\"\",2,3\r",
        "\u{feff}n, m\n 3, 2\n",
        "m,,n\n2,9,3,\n",
        "\"n\", \"m\"\n\"3\", \"2\"\n",
        "m,n,note\n2,3,5\" wide\n",
    ];
    let bodies = tables.map(|table| table.as_bytes().to_vec());
    let others = [utf16(tables[4], u16::to_le_bytes), b"n,m,Gr\xf6\xdfe\n3,2,\xe9\n".to_vec()];
    for body in bodies.into_iter().chain(others) {
        for content_type in [CSV, TEXT, ("content-type", "text/tab-separated-values")] {
            let reply = client.send("POST /attacks?explain=1", &[content_type], body.clone()).await;
            assert_eq!(rows(&reply.json()), json!(["12"]), "{:?}", String::from_utf8_lossy(&body));
        }
    }
}

#[tokio::test]
async fn a_table_is_answered_in_json_unless_it_came_as_plain_text() {
    let client = Client::new();
    assert_eq!(csv(&client, "queen", "y1,x1,y2,x2\n4,4,2,6").await.json(), json!([{"moves": 1}]));
    assert_eq!(client.text("queen", "y1,x1,y2,x2\n4,4,2,6").await.text(), "1\n");
}

#[tokio::test]
async fn a_table_with_no_heading_is_read_by_position() {
    let client = Client::new();
    for body in ["2,3\n", "2;3;\n", "\n2\t3"] {
        assert_eq!(rows(&csv(&client, "attacks?explain=1", body).await.json()), json!(["12"]));
    }
    csv(&client, "attacks", "7,2,3\n").await.assert_fault("bad_shape", 1, "goes on with `3`");
    csv(&client, "attacks", "cols,rows\n2,3").await.assert_fault(
        "bad_shape",
        1,
        "needs the columns m, n",
    );
}

#[tokio::test]
async fn what_could_be_misread_is_refused_under_either_type() {
    let client = Client::new();
    for (table, code, line, says) in [
        ("id,m,n\n7,5,", "bad_shape", 2, "n is empty"),
        ("id,m\n1,5", "bad_shape", 1, "no column `n`"),
        ("m,n\nNA,NA\n2,2", "not_an_integer", 2, "m is `NA`"),
        (",m,n\n7,5,", "bad_shape", 2, "n is empty"),
        (",m\n0,5", "bad_shape", 1, "no column `n`"),
        ("n,m,n\n1,2,3", "bad_shape", 1, "more than one column `n`"),
        ("n,m\r\n\r\n2,2\r\n,\r\n2\r\n", "bad_shape", 5, "m is missing"),
        ("n,m\r2,2\r\r2,x", "not_an_integer", 4, "m is `x`"),
        ("note,n,m\n\"a\nb\",2,2\nc,2,-1", "out_of_range", 4, "m is -1"),
        ("n,m\n2,300,5", "bad_shape", 2, "goes on with `5`"),
        ("m,n,note\n1,000,5", "not_an_integer", 2, "thousands"),
        ("n;m\n1.000;5", "not_an_integer", 2, "thousands"),
        ("n,m\n\"2,300\",5", "not_an_integer", 2, "thousands"),
        ("m,n,note\n2,2,\"open\n3,3,x\n", "bad_shape", 2, "never closed"),
        (&format!("n,m\n2,2{}", ",".repeat(300_000)), "bad_shape", 2, "256 KiB"),
        ("n,m\n", "bad_shape", 1, "no case follows"),
    ] {
        csv(&client, "attacks", table).await.assert_fault(code, line, says);
        client.text("attacks", table).await.assert_fault(code, line, says);
    }
    let latin_1_id = csv(&client, "attacks", b"id,m,n\na,2,2\n\xe9,2,2").await;
    latin_1_id.assert_problem(
        400,
        "malformed_body",
        "line 3: the text has bytes that do not decode",
    );
}

#[tokio::test]
async fn a_row_of_zeros_is_a_case_in_csv_and_must_come_last_in_plain_text() {
    let client = Client::new();
    for heading in ["m,n", "n,m"] {
        let table = format!("{heading}\n2,2\n0,0\n3,3");
        assert_eq!(
            column(&csv(&client, "attacks", &table).await.json(), "attacks"),
            json!([12, 0, 56])
        );
        let refused = client.text("attacks", &table).await;
        refused.assert_fault("bad_shape", 3, "end marker");
        refused.assert_fault("bad_shape", 3, "text/csv");
        let ended = format!("{heading}\n2,2\n0,0\nSample Output\n12\n");
        assert_eq!(client.text("attacks", ended).await.text(), "12\n");
    }
}

#[tokio::test]
async fn a_steps_table_needs_no_count_line_but_one_that_it_has_must_be_right() {
    let client = Client::new();
    for heading in ["x1,y1,x2,y2\n", "x1,y1,x2,y2,note\n", ""] {
        let table = |count| format!("{heading}{count}0,0,1,0\n");
        for count in ["", "1\n"] {
            assert_eq!(
                csv(&client, "steps", table(count)).await.json(),
                json!([{"case": 1, "steps": 2}])
            );
        }
        let line = 1 + heading.lines().count();
        csv(&client, "steps", table("2\n")).await.assert_fault("count_mismatch", line, "says `2`");
    }
    for input in ["x1,y1,x2,y2\n0,0,1,0", "x1,y1,x2,y2,note\n1,,,,\n0,0,1,0,"] {
        assert_eq!(client.text("steps", input).await.text(), "Case 1: 2\n");
    }
}

#[tokio::test]
async fn judge_text_with_a_heading_is_still_read_by_position() {
    let client = Client::new();
    for input in [
        "m,n\n2 3\n",
        "m\tn\n2\t\t3",
        "rows,n\n2,3",
        "m,n,note\n2 3",
        "\trows\tn\n\t2\t3",
        "rows,columns\n2,3",
        "m,n\nm,n\n2;3\n0,0",
    ] {
        assert_eq!(
            rows(&client.text("attacks?explain=1", input).await.json()),
            json!(["12"]),
            "{input:?}"
        );
    }
    assert_eq!(client.text("queen", "x1,y1 x2,y2\n4,4 6,2").await.text(), "1\n");
}

#[tokio::test]
async fn a_heading_that_is_read_by_name_is_not_counted_as_ignored() {
    let client = Client::new();
    for (table, ignored) in [("n,m\n3,2\n", None), ("Boards\n\nn,m\n3,2\n", Some("1"))] {
        assert_eq!(csv(&client, "attacks", table).await.header("x-ignored-lines"), ignored);
    }
}
