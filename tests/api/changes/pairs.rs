//! Two changes at once: the report may say less, but nothing that it is certain of is false.

use fastrand::Rng;

use super::{Batch, count};
use crate::{
    client::{Client, problems_with},
    diagnoses::named,
};

type Wrong = fn(i64) -> i64;

/// The code that each change should get, in the order in which they are made. A stray wrong value has none.
const CHANGES: [&str; 7] = [
    "known",
    "",
    "decimal_point",
    "missing_answers",
    "surplus_answers",
    "stopped_early",
    "extra_text",
];

fn rewrite(line: &mut String, wrong: Wrong) {
    let (label, right) = line.split_at(line.rfind(' ').map_or(0, |space| space + 1));
    *line = format!("{label}{}", wrong(right.parse().unwrap()));
}

/// Lines are lost in the first quarter and repeated in the second, so that no change undoes another.
fn make(change: &str, known: Wrong, lines: &mut Vec<String>, rng: &mut Rng) {
    let quarter = lines.len() / 4;
    let at = rng.usize(..quarter);
    match change {
        "known" => lines.iter_mut().for_each(|line| rewrite(line, known)),
        "" => rewrite(&mut lines[at], |right| right + 5),
        "decimal_point" => lines.iter_mut().for_each(|line| line.push_str(".0")),
        "missing_answers" => drop(lines.remove(at)),
        "surplus_answers" => lines.insert(quarter + at, lines[quarter + at].clone()),
        "stopped_early" => lines.truncate(lines.len() - quarter - 2),
        _ => lines.insert(at, "Enter the next case".to_owned()),
    }
}

#[tokio::test]
async fn no_third_fault_is_ever_certain_and_most_of_the_two_are_named() {
    let mistakes: [(&str, Wrong); 3] = [
        ("same_square", |right| right.max(1)),
        ("off_by_one", |right| right + 1),
        ("unordered_pairs", |right| right / 2),
    ];
    let (client, mut rng) = (Client::new(), Rng::with_seed(4));
    let (mut made, mut told) = (0, 0);
    for (problem, (known, wrong)) in problems_with(mistakes) {
        // The default batch is left out, to keep the test quick.
        for batch in Batch::all(problem).await.iter().skip(1) {
            for (at, first) in CHANGES.into_iter().enumerate() {
                for second in CHANGES.into_iter().skip(at + 1) {
                    let mut lines = batch.right.clone();
                    make(first, wrong, &mut lines, &mut rng);
                    make(second, wrong, &mut lines, &mut rng);
                    let report =
                        client.check(problem, &batch.input, &(lines.join("\n") + "\n")).await;

                    let codes = [first, second].map(|it| if it == "known" { known } else { it });
                    let named = named(&report);
                    let context = format!("{problem} {} {codes:?}: {named}", batch.right.len());
                    for certain in named.split_whitespace().filter(|it| !it.ends_with('?')) {
                        assert!(codes.contains(&certain), "{context}");
                        told += 1;
                    }
                    made += codes.iter().filter(|code| !code.is_empty()).count();
                    let [right, surplus, wrong] =
                        ["right", "surplus", "wrong"].map(|it| count(&report[it]));
                    assert_eq!(batch.right.len() - right + surplus, wrong, "{context}");
                }
            }
        }
    }
    assert!(4 * told >= 3 * made, "{told} of {made}");
}
