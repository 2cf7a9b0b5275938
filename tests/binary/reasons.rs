//! `queenside test` blames only what its runs have shown.

use serde_json::{Value, json};

use crate::{
    process::{piped, queenside, run},
    programs::{report, testing},
};

fn certain(report: &Value) -> Vec<&str> {
    let diagnoses = report["diagnoses"].as_array().unwrap().iter();
    diagnoses.filter(|it| it["certain"] == true).map(|it| it["code"].as_str().unwrap()).collect()
}

fn text(arguments: &str, script: &str) -> String {
    run(&mut testing(arguments, script), "").1
}

#[test]
fn a_failure_that_a_second_run_does_not_show_is_not_repeatable() {
    for (limit, once, verdict, codes) in [
        (2, "sleep 600", "time_limit_exceeded", &["not_repeatable"][..]),
        (60, "echo 7", "wrong_answer", &["not_repeatable"]),
        (60, "exit 4", "runtime_error", &["crashed", "not_repeatable"]),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let script =
            format!("if mkdir {}/ran; then {once}; else solve; fi", folder.path().display());
        let report = report(&format!("queen --time-limit {limit}"), &script);
        assert_eq!(json!([report["verdict"], report["smallest"]]), json!([verdict, null]));
        assert_eq!(certain(&report), codes);
    }
}

#[test]
fn a_right_program_that_starts_slowly_does_not_hang() {
    let report = report("steps --time-limit 0.2", "sleep 0.7; solve");
    assert_eq!(report["verdict"], "time_limit_exceeded");
    assert_eq!(certain(&report), ["slow_start"]);
}

#[test]
fn a_slow_program_is_also_judged_on_small_values() {
    let script = "input=$(cat); grep -qE '[0-9]{5}' <<<$input && sleep 600; solve <<<$input | sed 's/^12$/6/'";
    let report = report("attacks --time-limit 2", script);
    assert_eq!(certain(&report)[0], "too_slow");
    let detail = report["diagnoses"][0]["detail"].as_str().unwrap();
    assert!(detail.contains("`wrong_answer`") && detail.contains("`2 2`"), "{detail}");
}

#[test]
fn a_crash_says_how_it_ended_and_what_came_before() {
    for (script, says) in [
        ("solve; exit 13", "ended with exit code 13; all its answers before that were right."),
        (
            "solve | sed 7q; printf 'Case 8'; kill -FPE $$",
            "by zero; it had printed 7 answers before",
        ),
        ("echo 'Case 1: 9'; exit 1", "was not all right"),
        ("exit 1", "no answer had come out before that. It did the same on every input"),
    ] {
        let report = report("steps --search-time 0", script);
        assert_eq!(certain(&report)[0], "crashed");
        assert!(report["diagnoses"][0]["detail"].as_str().unwrap().contains(says), "{report}");
    }
}

#[test]
fn only_a_program_that_prints_the_same_for_every_input_ignores_it() {
    assert_eq!(certain(&report("attacks", "solve <<<'2 2'")), ["ignores_input"]);
    // This is the right answer to the first case.
    assert_eq!(certain(&report("queen", "echo 0")), ["ignores_input"]);
    assert_eq!(
        certain(&report("attacks --search-time 0", "yes $(seq -s , 500)")),
        ["endless_output"]
    );
    for script in [
        "solve | sed 1q",
        "solve | sed 's/.*/1/'",
        "solve | tail -n 1",
        "solve; yes $(seq -s , 500)",
        "true",
    ] {
        for problem in ["queen", "attacks"] {
            let report = report(&format!("{problem} --search-time 0"), script);
            assert!(!certain(&report).contains(&"ignores_input"), "{problem}: {script}");
        }
    }
}

#[test]
fn a_cause_that_the_run_rules_out_is_offered_only_by_a_check() {
    let input = run(&mut queenside("generate attacks --count 100 --seed 1"), "").1;
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, &input).unwrap();
    let right = run(&mut queenside("solve attacks"), &input).1;
    for (filter, code, ruled_out) in [
        ("sed d", "no_output", "crash"),
        ("sed -n 1,40p", "stopped_early", "too slow"),
        ("sed 1,5d", "missing_answers", "lost in a copy"),
        ("cat - <(seq 50)", "surplus_answers", "longer input"),
    ] {
        let output = run(piped("bash").args(["-c", filter]), &right).1;
        let checked = run(queenside("check attacks --json").arg(file.path()), &output).1;
        let tested = report("attacks --count 100 --search-time 0", &format!("solve | {filter}"));
        let offers = |report: &Value| {
            assert_eq!(certain(report), [code]);
            report["diagnoses"][0]["detail"].as_str().unwrap().contains(ruled_out)
        };
        assert!(offers(&serde_json::from_str(&checked).unwrap()), "{checked}");
        assert!(!offers(&tested), "{tested}");
    }
}

#[test]
fn a_surplus_line_among_too_few_is_not_called_too_many_answers() {
    let script = "solve | sed '30,35d;70p;10s/.*/7/'";
    let report = report("attacks --count 100 --search-time 0", script);
    let surplus = &report["diagnoses"][1];
    assert_eq!(json!([surplus["code"], report["right"]]), json!(["surplus_answers", 93]));
    assert!(
        surplus["detail"].as_str().unwrap().starts_with("Line 65 answers no case."),
        "{surplus}"
    );
}

#[test]
fn the_feedback_keeps_a_quotation_whole() {
    assert_eq!(
        report("attacks --search-time 0", "echo 'Welcome. Enter m and n'; solve")["feedback"],
        "The output has more than the answers, first on line 1: `Welcome. Enter m and n`. The judge \
         takes no prompts, debugging lines or other text, so print only what the statement shows."
    );
}

#[test]
fn the_text_has_the_verdict_the_cause_the_smallest_input_and_then_the_detail() {
    let script = "echo hello >&2; solve | awk '{ print $1 / 2 }'; echo done";
    let out = text("attacks --count 50 --max 20", script);
    // Half of 0 is right, and five of the boards are 1×1.
    assert!(out.starts_with("wrong answer: 5 of 50 cases right, and 1 surplus line"), "{out}");
    let parts = ["unordered_pairs: ", "The smallest failing", "Standard error", "Wrong on"];
    assert!(parts.map(|part| out.find(part).unwrap()).is_sorted(), "{out}");
}

#[test]
fn the_text_shows_the_input_and_the_arithmetic_only_where_they_matter() {
    for (script, has_input, has_working) in [
        ("solve | sed 's/: 1$/: 2/'", true, true),
        ("solve | sed 's/Case/Test/'", true, false),
        ("solve; exit 1", false, false),
        ("echo 'Case 1: 1'", false, false),
        ("true", false, false),
    ] {
        let (out, smallest) = (text("steps", script), report("steps", script)["smallest"].take());
        let working = smallest["working"].as_str().unwrap();
        assert_eq!(
            (out.contains("smallest failing"), out.contains(working)),
            (has_input, has_working),
            "{out}"
        );
    }
}

#[test]
fn standard_error_keeps_its_tabs_and_the_line_that_names_the_error() {
    let script = r"{ seq 50; printf 'old\r\033[31mStackOverflowError\033[0m\n'; yes $'\tat Main.error' | head -n 1000; } >&2; exit 1";
    let out = text("steps --search-time 0", script);
    assert!(out.contains("    …\n    StackOverflowError\n    \tat Main.error\n"), "{out}");
}

#[test]
fn the_memory_of_children_counts() {
    let report = report(
        "queen --memory-limit 64 --search-time 0 --time-limit 60",
        "{ head -c 200000000 /dev/zero; sleep 600; } | tail",
    );
    assert_eq!(report["verdict"], "memory_limit_exceeded");
    assert!(report["peak_memory_bytes"].as_u64().unwrap() > 64 << 20);
}
