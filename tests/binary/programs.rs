//! `queenside test` and `check` beside badly behaved programs. `tests/e2e` tries C, Python and Java.

use std::{
    io::{BufRead, BufReader},
    net::TcpListener,
    process::Command,
};

use serde_json::{Value, json};

use crate::process::{BINARY, piped, queenside, run};

/// Tests a shell script, in which `solve` is a right program.
fn testing(arguments: &str, script: &str) -> Command {
    let problem = arguments.split(' ').next().unwrap();
    let mut command = queenside(&format!("test {arguments} --seed 1 -- bash -c"));
    command.arg(format!("solve() {{ \"$0\" solve {problem}; }}; {script}")).arg(BINARY);
    command
}

fn report(arguments: &str, script: &str) -> Value {
    let (code, out, err) = run(&mut testing(&format!("{arguments} --json"), script), "");
    let report: Value = serde_json::from_str(&out).unwrap_or_else(|_| panic!("{err}"));
    assert_eq!((code, err.as_str()), (i32::from(report["verdict"] != "accepted"), ""));
    report
}

#[test]
fn a_right_program_is_accepted_even_if_it_fills_standard_error_first() {
    let report = report("attacks --count 100000", "head -c 1000000 /dev/zero >&2; solve");
    let facts = ["verdict", "seed", "exit_code", "signal", "smallest"].map(|name| &report[name]);
    assert_eq!(json!(facts), json!(["accepted", 1, 0, null, null]));
    assert_eq!(report["stderr"].as_str().unwrap().len(), 2048);
}

#[test]
fn right_answers_and_then_a_crash_are_a_runtime_error() {
    let script = r"solve; printf 'bad \033[2J index' >&2; kill -SEGV $$";
    let report = report("steps", script);
    assert_eq!(
        json!([report["verdict"], report["exit_code"], report["signal"]]),
        json!(["runtime_error", null, 11])
    );
    assert_eq!(report["smallest"]["input"], "1\n0 0 0 0\n");
    let (_, out, _) = run(&mut testing("steps", script), "");
    assert!(out.contains("segmentation fault") && out.contains(r"bad \u{1b}[2J index"), "{out}");
}

#[test]
fn a_program_that_never_reads_or_never_stops_printing_gets_a_verdict() {
    assert_eq!(report("attacks --count 100000", "exit 3")["exit_code"], 3);
    let flood = report("queen --count 20", "yes 12");
    assert_eq!(
        json!([flood["verdict"], flood["smallest"]["input"]]),
        json!(["output_limit_exceeded", "1 1 1 1\n0 0 0 0\n"])
    );
}

#[test]
fn a_fault_that_needs_two_cases_is_shown_with_two() {
    let smallest = report("attacks", "solve | sed 1q")["smallest"].take();
    assert_eq!(smallest, json!({"input": "1 1\n1 1\n0 0\n", "expected": "0\n0\n", "got": "0\n"}));
}

#[test]
fn values_are_lowered_to_the_first_that_fails() {
    let script = "awk '$1 { print ($1 >= 777 && $2 >= 30 ? 5 : $1), $2 }' | solve";
    assert_eq!(report("attacks", script)["smallest"]["input"], "777 30\n0 0\n");
}

/// The script leaves a child that holds its output and a socket. The socket closes when it is gone.
#[test]
fn children_are_gone_at_the_end_after_a_timeout_and_after_a_signal() {
    for (flags, then, signal, exit_code) in [
        ("", "solve", None, 0),
        ("--time-limit 1 --search-time 0", "wait", None, 1),
        ("--time-limit 600", "wait", Some("-INT"), 2),
        ("--time-limit 600", "wait", Some("-TERM"), 2),
        ("--time-limit 600", "wait", Some("-HUP"), 2),
    ] {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let port = listener.local_addr().unwrap().port();
        let script = format!("exec 3<>/dev/tcp/127.0.0.1/{port}; sleep 600 & {then}");
        let mut test = testing(&format!("queen --count 5 {flags}"), &script).spawn().unwrap();
        let (socket, _) = listener.accept().unwrap();
        if let Some(signal) = signal {
            assert_eq!(
                run(piped("bash").args(["-c", "kill $0 $1", signal, &test.id().to_string()]), "").0,
                0
            );
        }
        assert_eq!(test.wait().unwrap().code(), Some(exit_code));
        socket.set_read_timeout(Some(std::time::Duration::from_secs(30))).unwrap();
        assert!(BufReader::new(socket).fill_buf().unwrap().is_empty());
    }
}

#[test]
fn trouble_exits_with_2_and_names_its_cause() {
    for (arguments, stdin, says) in [
        ("test queen -- no-such-program", "", "cannot run `no-such-program`"),
        ("test queen -- Cargo.toml", "", "write ./ before"),
        ("test queen -- ./Cargo.toml", "", "compile a source file first"),
        ("test attacks --input - -- true", "2 x", "<stdin>:1: n is `x`"),
        ("test attacks --input - -- true", r#"[{"m":0,"n":0}]"#, "end marker"),
        (&format!("check attacks - {BINARY}"), "2 2", "use `queenside test attacks -- COMMAND`"),
    ] {
        let (code, _, err) = run(&mut queenside(arguments), stdin);
        assert!(code == 2 && err.contains(says), "{arguments}: {err}");
    }
}

#[test]
fn check_stops_reading_an_endless_output() {
    let (code, out, err) = run(&mut queenside("check attacks - /dev/zero"), "2 2");
    assert!(
        code == 1
            && out.starts_with("wrong answer")
            && err.contains("only the first 16777280 bytes"),
        "{err}"
    );
}
