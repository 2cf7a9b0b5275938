//! Files that were joined with `cat`, so that a heading comes again among the rows.

use crate::{
    client::{CSV, Client, FORM, TEXT},
    tables::outcomes,
};

#[tokio::test]
async fn a_row_that_equals_the_heading_is_not_a_case() {
    let client = Client::new();
    for table in [
        "m,n\n2,2\nm,n\n3,3",
        "\u{feff}m,n\r\n2,2\r\n\u{feff}m,n\r\n3,3\r\n",
        "\"a,b\",m,n\n,2,2\n\u{feff}\"a,b\",m,n\n,3,3",
        "m;n\n2;2\n\u{feff}\"M\";\"N\";\n3;3",
        "m,n\nm,n\n2,2\n3,3",
        "m,n\n2,2\n3,3\nm,n\n",
        "|m|n|\n|---|---|\n|2|2|\n\n|m|n|\n|---|---|\n|3|3|",
    ] {
        for media in [CSV, TEXT, FORM] {
            let reply = client.send("POST /attacks/each", &[media], table).await;
            assert_eq!(outcomes(&reply.json(), "attacks"), [12, 56], "{table:?}");
            assert!(reply.header("x-ignored-lines").is_some());
        }
    }
}

#[tokio::test]
async fn no_row_is_read_in_the_order_of_the_wrong_heading() {
    let (client, first, row) = (Client::new(), "x1,y1,x2,y2,a", "0,0,1,0");
    for (second, says, expected) in [
        ("x1,y1,y2,x2,a", "with its columns in another order", [2, -3, -4, 2]),
        ("x1,y1,x2,y2,b", "with other columns", [2, -3, 2, 2]),
    ] {
        let table = [first, row, second, row, first, row].join("\n");
        client.text("steps", &table).await.assert_fault("bad_shape", 3, says);
        assert_eq!(outcomes(&client.text("steps/each", &table).await.json(), "steps"), expected);
    }
}
