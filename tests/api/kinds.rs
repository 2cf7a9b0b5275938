//! Kinds of case, and the formulas for what a program prints.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use crate::{
    client::{Client, cases, column, problems, problems_with},
    outputs::report_on,
};

/// The kinds as `docs/problems.md` defines them.
fn kind(problem: &str, case: &[i64]) -> usize {
    let fits = match (problem, case) {
        ("queen", &[x1, y1, x2, y2]) => {
            vec![(x1, y1) == (x2, y2), x1 == x2, y1 == y2, x2 - x1 == y2 - y1, x2 - x1 == y1 - y2]
        }
        ("steps", &[x1, y1, x2, y2]) => {
            vec![(x1, y1) == (x2, y2), x2 + y2 == x1 + y1, x2 + y2 == x1 + y1 + 1]
        }
        (_, &[m, n]) => vec![m.min(n) <= 1, m == n, m < n],
        _ => panic!("{problem} has no kinds here"),
    };
    fits.iter().take_while(|fits| !**fits).count()
}

/// The report on a program that prints `wrong(case, right answer)`.
pub async fn printing(problem: &str, wrong: impl Fn(&[i64], i64) -> i64) -> Value {
    let change = |case: &[i64], line: &str| {
        let (label, right) = line.split_at(line.rfind(' ').map_or(0, |space| space + 1));
        format!("{label}{}\n", wrong(case, right.parse().unwrap()))
    };
    report_on(problem, 1, change).await.1
}

#[tokio::test]
async fn a_batch_of_200_has_15_different_cases_of_each_kind_under_its_bound() {
    let client = Client::new();
    for (problem, kinds) in problems_with([6, 4, 4]) {
        for (seed, max) in (0..60).zip([100, 20_000, 9_000_000].into_iter().cycle()) {
            let request = format!("GET /{problem}/generate?count=200&seed={seed}&max={max}");
            let mut different = BTreeMap::<_, BTreeSet<_>>::new();
            for case in cases(&client.send(&request, &[("accept", "text/plain")], "").await.text())
            {
                assert!(case.iter().all(|&value| value <= max));
                different.entry(kind(problem, &case)).or_default().insert(case);
            }
            assert_eq!(different.len(), kinds);
            assert!(different.values().all(|cases| cases.len() >= 15), "{request}");
        }
    }
}

#[tokio::test]
async fn the_bound_may_be_1_and_changes_nothing_above_the_problem_s_own() {
    let client = Client::new();
    for problem in problems() {
        let batch = async |max| {
            client.get(&format!("/{problem}/generate?count=99&seed=1{max}")).await.json()
        };
        assert_eq!(batch("&max=9223372036854775807").await, batch("").await);
        let ones = batch("&max=1").await;
        assert_eq!(
            client.json(problem, ones.to_string()).await.json().as_array().unwrap().len(),
            99
        );
        assert!(!ones.to_string().contains(":2"));
    }
}

#[tokio::test]
async fn every_kind_is_counted_and_a_constant_is_reported() {
    for problem in problems() {
        let (cases, report) = report_on(problem, 2, |_, line| format!("{line}\n")).await;
        for (index, found) in report["kinds"].as_array().unwrap().iter().enumerate() {
            let count = cases.iter().filter(|case| kind(problem, case) == index).count();
            assert_eq!(
                (&found["cases"], &found["wrong"], found.get("prints")),
                (&json!(count), &json!(0), None)
            );
        }
    }
    let report =
        printing("queen", |case, right| if kind("queen", case) == 2 { 2 } else { right }).await;
    let (found, cases) = (&report["kinds"][2], &report["kinds"][2]["cases"]);
    assert_eq!(
        (&found["code"], &found["wrong"], &found["prints"]),
        (&json!("same_column"), cases, &json!("2"))
    );
    assert_eq!(
        found["detail"],
        format!("Wrong on all {cases} cases where the squares share a column: it prints 2.")
    );
}

#[tokio::test]
async fn multiples_of_up_to_two_terms_are_solved_for() {
    type Wrong = fn(&[i64], i64) -> i64;
    let programs: [(&str, Wrong, &str); 7] = [
        ("attacks", |c, right| right - c[0] * c[1] * (c[0] - 1), "answer - m*n*(m - 1)"),
        ("attacks", |c, right| right + 3 * c[0] * c[1] - 7, "answer - 7 + 3*m*n"),
        ("attacks", |_, right| right / 2, "answer/2"),
        ("attacks", |c, right| right + c[0] * c[1] * (c[1] - 1) / 2, "answer + m*n*(n - 1)/2"),
        ("steps", |_, right| 1 - right, "-answer + 1"),
        ("steps", |c, right| right - 2 * (c[2] - c[0]), "answer - 2*(x2 - x1)"),
        ("steps", |c, right| right + c[0] + 5 * c[3], "answer + x1 + 5*y2"),
    ];
    for (problem, wrong, prints) in programs {
        assert_eq!(printing(problem, wrong).await["kinds"][3]["prints"], prints);
    }
    let kinds = printing("attacks", programs[0].1).await["kinds"].take();
    assert!(
        kinds[2]["detail"].as_str().unwrap().ends_with(
            "it leaves out the attacks along columns, and so prints answer - m*n*(m - 1)."
        )
    );
    // On a square board the rows count as much as the columns, so neither is named.
    assert!(kinds[1]["detail"].as_str().unwrap().ends_with("it prints answer - m*n*(m - 1)."));
}

#[tokio::test]
async fn a_formula_that_is_hard_to_read_is_only_in_prints() {
    let diagonals = |c: &[i64]| {
        let (a, b) = (c[0].min(c[1]), c[0].max(c[1]));
        a * (a - 1) * (3 * b - a - 1) / 3
    };
    let kind = printing("attacks", |c, right| right - diagonals(c)).await["kinds"][3].take();
    assert!(kind["prints"].as_str().unwrap().contains("min(m, n)"));
    assert!(
        kind["detail"]
            .as_str()
            .unwrap()
            .ends_with(": it counts only half of the attacks along diagonals.")
    );
}

#[tokio::test]
async fn a_formula_needs_every_case_and_enough_of_them() {
    let almost = printing("attacks", |case, right| right + i64::from(case != [100, 223])).await;
    assert_eq!(
        column(&almost["kinds"], "prints"),
        json!(["answer + 1", "answer + 1", null, "answer + 1"])
    );
    let repeated = Client::new().check("attacks", &"2 3\n".repeat(50), &"7\n".repeat(50)).await;
    assert_eq!(column(&repeated["kinds"], "prints"), json!([null]));
    let huge =
        printing("attacks", |case, _| i64::MIN + case[0] * case[0] * case[0] + case[1] % 7).await;
    assert_eq!(column(&huge["kinds"], "prints"), json!([null, null, null, null]));
}

#[tokio::test]
async fn the_smallest_wrong_case_comes_with_its_working() {
    let client = Client::new();
    for (problem, input, output, case, working) in [
        (
            "queen",
            "8 8 1 2\n4 4 6 2",
            "7\n7",
            "4 4 6 2",
            "rises to the right, and one move is enough: (4, 4) → (6, 2).",
        ),
        (
            "steps",
            "2\n0 0 9 9\n0 1 2 0",
            "Case 1: 7\nCase 2: 7",
            "0 1 2 0",
            "hold 2·3/2 = 3 circles, and its own has x = 2 before it, so its position is 5. The answer is 5 - 1 = 4.",
        ),
        (
            "attacks",
            "9 9\n2 3\n1 1",
            "7\n7\n0",
            "2 3",
            "the columns 2·3·1 = 6. With the shorter side a = 2 and the longer side b = 3, the diagonals give 2·a·(a - 1)·(3·b - a - 1)/3 = 2·2·1·6/3 = 8.",
        ),
    ] {
        let smallest = client.check(problem, input, output).await["smallest_wrong"].take();
        assert_eq!((&smallest["case"], &smallest["input"]), (&json!(2), &json!(case)));
        assert!(smallest["working"].as_str().unwrap().contains(working), "{smallest}");
    }
}
