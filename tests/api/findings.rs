//! The findings that are written once for every problem: another order of the fields, and a boundary in size.

use serde_json::Value;

use crate::{diagnoses::named, kinds::printing};

fn queen([x1, y1, x2, y2]: [i64; 4]) -> i64 {
    let (dx, dy) = ((x1 - x2).abs(), (y1 - y2).abs());
    if dx == dy { dx.min(1) } else { 1 + dx.min(dy).min(1) }
}

fn steps([x1, y1, x2, y2]: [i64; 4]) -> i64 {
    let position = |x, y| (x + y) * (x + y + 1) / 2 + x;
    position(x2, y2) - position(x1, y1)
}

#[track_caller]
fn assert_named(report: &Value, code: &str, says: &str) {
    assert_eq!(named(report), code);
    assert!(
        report["diagnoses"][0]["detail"].as_str().unwrap().contains(says),
        "{}",
        report["diagnoses"]
    );
}

#[tokio::test]
async fn another_order_of_the_fields_is_named() {
    for (problem, solve) in [("queen", queen as fn([i64; 4]) -> i64), ("steps", steps)] {
        let report = printing(problem, |c, _| solve([c[0], c[2], c[1], c[3]])).await;
        assert_named(&report, "field_order", "as `x1 x2 y1 y2`");
    }
    // This order is not its own inverse.
    let report = printing("steps", |c, _| steps([c[0], c[3], c[1], c[2]])).await;
    assert_named(&report, "field_order", "as `x1 x2 y2 y1`");
}

#[tokio::test]
async fn a_boundary_is_named_with_its_measure_and_its_place() {
    let small_board = printing("queen", |c, right| if c.contains(&8) { 7 } else { right }).await;
    assert_named(&small_board, "wrong_on_large", "the largest number is at most 7");
    let short_table =
        printing("steps", |c, right| if c[2] + c[3] > 50_000 { 1 } else { right }).await;
    assert_named(&short_table, "wrong_on_large", "where x2 + y2 is at most 4");
    let lines = printing("attacks", |c, right| right + 8 * i64::from(c.contains(&1))).await;
    assert_named(&lines, "wrong_on_small", "the smallest number is at least 2");
}

#[tokio::test]
async fn wrong_values_on_both_sides_or_a_term_that_starts_at_zero_make_no_boundary() {
    let mixed = printing("attacks", |c, right| right + i64::from(c[0] > 5000 || c == [2, 2])).await;
    let term = printing("attacks", |c, right| right + (c[0] - 1) * (c[0] - 2)).await;
    assert_eq!([named(&mixed), named(&term)], ["", ""]);
}
