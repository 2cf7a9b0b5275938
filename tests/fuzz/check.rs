//! Any output gets a report whose counts agree.
//!
//! Random bytes seldom come near a right output, so the fuzzer chooses cases and edits to their answers.

#![no_main]

use queenside_fuzz::{PROBLEMS, post};
use serde_json::{Value, json};

/// An edit: what to do, at which line, to how many lines, and with what text.
type Edit<'a> = (u8, u16, u8, &'a str);

libfuzzer_sys::fuzz_target!(|data: (u8, Vec<[u8; 5]>, Vec<Edit>)| {
    let (choice, cases, edits) = data;
    let problem = PROBLEMS[usize::from(choice) % PROBLEMS.len()];
    let input = input(problem, &cases);
    let mut lines = right_lines(problem, &input);
    edits.iter().take(12).for_each(|&edit| apply(edit, &mut lines));
    let output = lines.join("\n") + if choice < 128 { "\n" } else { "" };

    let body = json!({"input": input, "output": output}).to_string();
    let (status, report) = post(&format!("/{problem}/check"), "application/json", body.as_bytes());
    assert_eq!(status, 200);
    assert_counts_agree(&report);
});

/// The last byte of a case sets the scale of its numbers. The first case is fixed, so there always is one.
fn input(problem: &str, cases: &[[u8; 5]]) -> String {
    let line = |&[a, b, c, d, scale]: &[u8; 5]| {
        let [a, b, c, d] = [a, b, c, d].map(|byte| u32::from(byte) * (1 + u32::from(scale)));
        match problem {
            "queen" => format!("{} {} {} {}\n", a % 8 + 1, b % 8 + 1, c % 8 + 1, d % 8 + 1),
            "steps" if (a + b, a) <= (c + d, c) => format!("{a} {b} {c} {d}\n"),
            "steps" => format!("{c} {d} {a} {b}\n"),
            _ => format!("{} {}\n", a * 15 + 1, b + c),
        }
    };
    let lines: String = [[1; 5]].iter().chain(cases).map(line).collect();
    match problem {
        "queen" => lines + "0 0 0 0\n",
        "steps" => format!("{}\n{lines}", cases.len() + 1),
        _ => lines + "0 0\n",
    }
}

fn right_lines(problem: &str, input: &str) -> Vec<String> {
    let (_, answers) = post(&format!("/{problem}"), "text/plain", input.as_bytes());
    let line = |answer: &Value| match problem {
        "queen" => answer["moves"].to_string(),
        "steps" => format!("Case {}: {}", answer["case"], answer["steps"]),
        _ => answer["attacks"].as_str().unwrap().to_owned(),
    };
    answers.as_array().unwrap().iter().map(line).collect()
}

fn apply((action, at, count, text): Edit, lines: &mut Vec<String>) {
    let start = usize::from(at) % (lines.len() + 1);
    let range = start..lines.len().min(start + usize::from(count));
    match action % 7 {
        0 => drop(lines.drain(range)),
        1 => drop(lines.splice(start..start, lines[range].to_vec())),
        2 => lines.insert(start, text.to_owned()),
        3 => lines[range].iter_mut().for_each(|line| line.extend(text.chars().take(24))),
        4 => lines[range]
            .iter_mut()
            .for_each(|line| line.insert_str(0, text.get(..24).unwrap_or(""))),
        5 => lines[range].reverse(),
        _ => lines[range].iter_mut().for_each(|line| {
            let (label, number) = line.split_at(line.rfind(' ').map_or(0, |space| space + 1));
            let number = number.parse::<i64>().unwrap_or(0).wrapping_mul(i64::from(action / 7) - 3);
            *line = format!("{label}{}", number.wrapping_add(text.parse().unwrap_or(1)));
        }),
    }
}

fn assert_counts_agree(report: &Value) {
    let count = |value: &Value| value.as_u64().unwrap();
    let (wrong, kinds) = (count(&report["wrong"]), report["kinds"].as_array().unwrap());
    assert_eq!(report["verdict"] == "accepted", wrong == 0, "{report}");
    assert_eq!(report["mismatches"].as_array().unwrap().len() as u64, wrong.min(100), "{report}");
    assert!(count(&report["right"]) <= count(&report["cases"]), "{report}");
    assert!(count(&report["surplus"]) <= wrong, "{report}");
    let sum = |key: &str| kinds.iter().map(|kind| count(&kind[key])).sum::<u64>();
    assert!(kinds.is_empty() || sum("cases") == count(&report["cases"]), "{report}");
    assert!(sum("wrong") <= wrong, "{report}");
}
