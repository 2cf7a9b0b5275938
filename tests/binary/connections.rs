use std::{io::BufRead, net::Shutdown, time::Duration};

use crate::process::{HEALTH, Server, post, queenside};

#[test]
fn flags_come_from_the_environment_but_kubernetes_service_variable_does_not() {
    let variables =
        [("PORT", "0"), ("QUEENSIDE_MAX_CASES", "1"), ("QUEENSIDE_PORT", "tcp://queenside:80")];
    let server = Server::spawn(queenside("").envs(variables));
    let (_, problem) = server.send(&post("/attacks", 7)).send("2 2\n3 3").expect_status(413);
    assert!(problem.contains("too_many_cases"));
}

#[test]
fn a_client_that_is_still_sending_gets_its_refusal() {
    let server = Server::start("");
    let body = " ".repeat(40 << 20);
    let chunked =
        format!("POST /attacks HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n{:x}\r\n", body.len());
    for (head, status) in
        [(post("/attacks", body.len()), 413), (chunked, 413), (post("/rook", body.len()), 404)]
    {
        let (head, _) = server.send(&head).send(&body).expect_status(status);
        assert!(head.contains("connection: close"), "{head}");
    }
}

#[test]
fn a_connection_outlives_a_bad_batch_and_answers_after_a_half_close() {
    let server = Server::start("");
    let mut connection = server.send(&post("/attacks", 1));
    connection.send("2").expect_status(422);
    connection.send(&post("/attacks", 200_000)).send(&"2 2\n".repeat(50_000));
    connection.0.get_ref().shutdown(Shutdown::Write).unwrap();
    assert_eq!(connection.expect_status(200).1, "12\n".repeat(50_000));
}

#[test]
fn a_body_that_ends_early_is_not_answered_as_a_shorter_batch() {
    let server = Server::start("");
    let mut connection = server.send(&post("/attacks", 7));
    connection.send("100 22").0.get_ref().shutdown(Shutdown::Write).unwrap();
    assert!(connection.expect_status(400).1.contains("cut short"));
}

#[test]
fn a_head_may_have_32_kib() {
    let server = Server::start("");
    let padded = |bytes| format!("GET /health HTTP/1.1\r\nX-Pad: {}\r\n\r\n", "x".repeat(bytes));
    server.send(&padded(32_000)).expect_status(200);
    server.send(&padded(33_000)).expect_status(431);
}

#[test]
fn the_head_timeout_closes_only_a_connection_that_has_sent_no_request() {
    let server = Server::start("--head-timeout 1");
    let mut used = server.send(HEALTH);
    used.expect_status(200);
    assert_eq!(server.send("GET /hea").bytes_until_closed(), 0);
    used.send(HEALTH).expect_status(200);
}

#[test]
fn idle_connections_and_slow_bodies_have_deadlines() {
    let server = Server::start("--idle-timeout 1 --body-timeout 1");
    let (mut idle, mut slow) = (server.send(HEALTH), server.send(&post("/attacks", 3)));
    idle.expect_status(200);
    assert_eq!(idle.bytes_until_closed(), 0);
    assert!(slow.expect_status(408).1.contains("request_timeout"));
}

#[test]
fn a_client_that_does_not_take_its_answer_loses_its_connection() {
    let server = Server::start("--send-timeout 0.2 --max-connections 1");
    let input = "999999 999999\n".repeat(100_000);
    let mut deaf = server.send(&post("/attacks?explain=true", input.len()));
    let (_, length) = deaf.send(&input).head();
    // The only slot is free again once the server has given up.
    server.send(HEALTH).expect_status(200);
    assert!(deaf.bytes_until_closed() < length);
}

#[test]
fn a_connection_beyond_the_cap_waits_for_a_slot() {
    let server = Server::start("--max-connections 1");
    let mut first = server.send(HEALTH);
    first.expect_status(200);
    let mut second = server.send(HEALTH);
    second.0.get_ref().set_read_timeout(Some(Duration::from_millis(300))).unwrap();
    assert!(second.0.fill_buf().is_err());
    second.0.get_ref().set_read_timeout(Some(Duration::from_secs(25))).unwrap();
    drop(first);
    second.expect_status(200);
}
