use std::path::PathBuf;

use crate::process::{Server, queenside, run};

fn file(name: &str, text: &str) -> PathBuf {
    let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, text).unwrap();
    path
}

#[test]
fn solve_reads_and_writes_every_format() {
    for (arguments, input, output) in [
        ("solve steps", "1\n0 0 1 0\n", "Case 1: 2\n"),
        ("solve queen - --json", "4 4 6 2\n", r#"[{"moves":1}]"#),
        ("solve attacks --from-json", r#"[{"m":2,"n":2}]"#, "12\n"),
        ("solve attacks", r#"[{"m":2,"n":2}]"#, "12\n"),
        (
            "solve queen --json-lines",
            r#"{"id":7,"x1":4,"y1":4,"x2":6,"y2":2}"#,
            "{\"id\":7,\"moves\":1}\n",
        ),
        ("solve attacks --from-csv", "m,n\n2,2\n0,0\n3,3", "12\n0\n56\n"),
        ("solve attacks", "id,m,n\n1,2,2\n2,0,0", "12\n0\n"),
        ("solve attacks --csv", "n;m;id\n3;2;=a", "id,m,n,attacks\n'=a,2,3,26\n"),
        ("solve attacks --csv --each", "2 2", "m,n,attacks,error\n2,2,12,\n"),
        ("solve attacks --keep-columns", "a;n;m\nb;0;0", "a;n;m;attacks\nb;0;0;0\n"),
        ("solve attacks --keep-columns --each", "n,m\n0,0", "n,m,attacks,error\n0,0,0,\n"),
        ("solve queen --each", "4 4 6 2", r#"[{"answer":{"moves":1}}]"#),
        (
            "solve queen --explain",
            "1 2 1 2",
            r#"[{"moves":0,"explanation":{"path":[{"x":1,"y":2}]}}]"#,
        ),
    ] {
        assert_eq!(run(&mut queenside(arguments), input), (0, output.into(), String::new()));
    }
}

#[test]
fn solve_has_no_limit_and_ignores_the_services_environment() {
    let mut command = queenside("solve attacks");
    command.env("QUEENSIDE_MAX_CASES", "1").env("PORT", "none");
    assert_eq!(run(&mut command, &"2 2\n".repeat(100_001)).1, "12\n".repeat(100_001));
}

#[test]
fn solve_warns_of_lines_that_it_passed_over() {
    let (code, output, warning) = run(&mut queenside("solve attacks"), "m n\n2 2\n0 0\n12\n");
    assert_eq!((code, output.as_str()), (0, "12\n"));
    assert!(warning.starts_with("<stdin>: warning: ignored 2 lines"), "{warning}");
}

#[test]
fn bad_input_prints_only_its_place_and_cause() {
    let path = file("bad.txt", "1 1 1 1\n1 1 1 9\n");
    let message = format!("{}:2: y2 is 9, but must be an integer from 1 to 8\n", path.display());
    assert_eq!(run(queenside("solve queen").arg(&path), ""), (2, String::new(), message));

    for (arguments, input, start) in [
        ("solve attacks --from-json", r#"[{"m":1}]"#, "<stdin>:#/0/n: n is missing"),
        ("solve attacks --from-json", "[\n2 2", "<stdin>:2: this is not JSON"),
        ("solve attacks", "id,size\n3,2", "<stdin>:1: `id,size` may be a heading"),
        ("solve attacks --each", "PK\x03\x04\0\n2,2", "<stdin>:1: this is not text"),
        ("solve attacks --csv --explain", "2 2", "error: the argument '--csv' cannot be used"),
        ("solve attacks --keep-columns --json", "m,n", "error: the argument '--keep-columns'"),
        ("solve attacks --keep-columns", "2 2", "<stdin>:1: only a table can keep its columns"),
        ("validate attacks no-such-file", "", "no-such-file: "),
        ("solve attacks no-such-file", "", "no-such-file: "),
        ("check attacks -", "", "queenside: INPUT and OUTPUT cannot both"),
        ("generate queen --count 0", "", "error: invalid value '0' for '--count"),
        ("--cors-origin https://example.org/", "", "error: invalid value"),
        ("--body-timeout 0", "", "error: invalid value"),
    ] {
        let (code, output, message) = run(&mut queenside(arguments), input);
        assert_eq!((code, output.as_str()), (2, ""));
        assert!(message.starts_with(start), "{message}");
    }
}

#[test]
fn solve_each_writes_every_result_and_exits_with_1_if_a_case_is_bad() {
    let (code, output, _) =
        run(&mut queenside("solve queen --each --json-lines"), "1 1 1 9\n1 1 1 2");
    let (error, answer) = output.split_once('\n').unwrap();
    assert!(error.starts_with(r#"{"error":{"code":"out_of_range""#), "{error}");
    assert_eq!((code, answer), (1, "{\"answer\":{\"moves\":1}}\n"));
}

#[test]
fn advice_names_only_what_the_command_has() {
    for (arguments, input, ending) in [
        ("solve attacks", "1 2 3", "has 3 values\n"),
        ("solve attacks --from-json", "2 2", "leave out --from-json\n"),
        ("solve attacks --keep-columns", "[]", "leave out --keep-columns\n"),
    ] {
        let (code, _, message) = run(&mut queenside(arguments), input);
        assert!(code == 2 && message.ends_with(ending), "{message}");
    }
    let json = file("boards.json", r#"[{"m":2,"n":2}]"#);
    assert_eq!(run(queenside("check attacks").arg(json), "12\n").0, 0);
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let mut child =
        queenside("solve attacks").arg(file("long.txt", &"9 9\n".repeat(50_000))).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn check_tells_its_verdict_by_exit_code() {
    let input = file("boards.txt", "2 2\n0 0\n");
    for (flags, output, code, says) in [
        ("", "12\n", 0, "accepted: 1 case\n"),
        ("", "12\t\n", 1, r#"case 1 (2 2): expected "12", got "12\t""#),
        ("", "6\n", 1, "unordered_pairs (possibly): "),
        ("--json", "", 1, r#"{"verdict":"wrong_answer","cases":1,"#),
    ] {
        let (exit, report, _) =
            run(queenside(&format!("check attacks {flags}")).arg(&input), output);
        assert!(exit == code && report.contains(says), "{exit}: {report}");
    }
    assert_eq!(run(queenside("check queen").arg(&input), "12\n").0, 2);
}

#[test]
fn validate_accepts_a_full_generated_file_and_no_more_cases_than_the_statement_allows() {
    for (problem, count, fault) in [
        ("queen", 6000, ""),
        ("steps", 500, ""),
        ("steps", 501, "1: the input has 501 cases, but the statement allows only 500"),
        ("attacks", 5000, ""),
        ("attacks", 5002, "5001: the input has 5002 cases, but the statement allows only 5000"),
    ] {
        let (_, input, _) = run(&mut queenside(&format!("generate {problem} --count {count}")), "");
        let (code, _, message) = run(&mut queenside(&format!("validate {problem}")), &input);
        let found = message.trim_start_matches("<stdin>:").trim_end();
        assert_eq!((code, found), (i32::from(!fault.is_empty()), fault));
    }
}

#[test]
fn validate_shows_the_first_line_that_differs() {
    for (problem, input, fault) in [
        ("attacks", "2 2\r\n0 0\r\n", r"1: expected `2 2\n`, but found `2 2\r\n`"),
        ("attacks", "\u{feff}2 2\n0 0\n", r"1: expected `2 2\n`, but found `\u{feff}2 2\n`"),
        ("attacks", "2 2\n3\u{a0}3\n0 0\n", r"2: expected `3 3\n`, but found `3\u{a0}3\n`"),
        ("attacks", "2 2 \n2 x\n0 0\n", r"1: expected `2 2\n`, but found `2 2 \n`"),
        ("attacks", "2 -2\n2  2\n0 0\n", "1: n is -2, but must be an integer from 0 to 1000000"),
        ("attacks", "2 2\n", r"2: expected `0 0\n`, but found the end of the file"),
        ("attacks", "2 2\n0 0", r"2: expected `0 0\n`, but found `0 0`"),
        ("attacks", "2 2\n0 0\n\n", r"3: expected the end of the file, but found `\n`"),
        ("attacks", "m,n\n2,2\n", r"1: expected `2 2\n`, but found `m,n\n`"),
        ("steps", "01\n0 0 0 1\n", r"1: expected `1\n`, but found `01\n`"),
        ("steps", "2\n0 0 0 1\n", "1: the count line says `2`, but the input has 1 case"),
        ("steps", "1\n0 0 0 100001\n", "2: y2 is 100001, but must be an integer from 0 to 100000"),
    ] {
        let result = run(&mut queenside(&format!("validate {problem}")), input);
        assert_eq!(result, (1, String::new(), format!("<stdin>:{fault}\n")));
    }
}

#[test]
fn generate_and_openapi_print_the_bytes_that_the_service_sends() {
    let server = Server::start("");
    let get = |path: &str, accept: &str| {
        server
            .send(&format!("GET {path} HTTP/1.1\r\nAccept: {accept}\r\n\r\n"))
            .expect_status(200)
            .1
    };
    for (flags, accept) in [("", "text/plain"), ("--json", "*/*")] {
        let (_, batch, seed) = run(&mut queenside(&format!("generate steps {flags}")), "");
        let seed = seed.trim().strip_prefix("seed: ").unwrap();
        assert_eq!(batch, get(&format!("/steps/generate?seed={seed}"), accept));
    }
    assert_eq!(run(&mut queenside("openapi"), "").1, get("/openapi.yaml", "*/*"));
}

#[test]
fn a_taken_port_is_a_one_line_error_and_healthcheck_follows_the_service() {
    let server = Server::start("");
    let port = server.port.to_string();
    let (code, _, message) = run(queenside("serve").env("PORT", &port), "");
    assert_eq!((code, message.lines().count()), (2, 1));
    assert!(message.starts_with(&format!("queenside: cannot listen on 127.0.0.1:{port}: ")));

    assert_eq!(run(queenside("healthcheck").env("PORT", &port), "").0, 0);
    drop(server);
    assert_eq!(run(queenside("healthcheck").env("PORT", &port), "").0, 1);
}
