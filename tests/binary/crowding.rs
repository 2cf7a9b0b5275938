//! Which client gives way when connections or memory run out.

use std::{io::Read, time::Duration};

use crate::process::{Connection, HEALTH, Server, post};

/// A client that asks for 17 MB of answers and reads only the headers.
fn never_reading(server: &Server) -> Connection {
    let input = "999999 999999\n".repeat(100_000);
    let mut connection = server.send(&post("/attacks?explain=true", input.len()));
    assert!(connection.send(&input).head().starts_with("HTTP/1.1 200"));
    connection
}

#[test]
fn the_connection_that_was_idle_longest_makes_room_for_a_newcomer() {
    let mut server = Server::start("--max-connections 2");
    let (mut newer, mut older) = (server.send(HEALTH), server.send(HEALTH));
    newer.expect_status(200);
    older.expect_status(200);
    std::thread::sleep(Duration::from_millis(100));
    newer.send(HEALTH).expect_status(200);

    assert!(server.dropped("connections") >= 1);
    assert_eq!(older.bytes_until_closed(), 0);
    assert!(server.next_warning().starts_with("connections ran out"));
}

#[test]
fn every_kind_of_stalled_connection_makes_room_for_a_newcomer() {
    let server = Server::start(
        "--max-connections 1 --head-timeout 600 --body-timeout 600 --send-timeout 600",
    );
    let newcomer = || server.send(&post("/attacks", 3)).send("2 2").expect_status(200);
    for sent in ["", "GET /hea"] {
        let mut stalled = server.send(sent);
        newcomer();
        assert_eq!(stalled.bytes_until_closed(), 0);
    }
    let mut uploading = server.send(&(post("/attacks", 3) + "2"));
    newcomer();
    assert!(uploading.expect_status(408).1.contains("too slowly"));

    let mut reading = never_reading(&server);
    newcomer();
    reading.expect_reset();
}

#[test]
fn a_client_that_does_not_read_its_answer_is_reset() {
    let mut server = Server::start("--send-timeout 0.2");
    let mut deaf = never_reading(&server);
    assert!(server.next_warning().contains("--send-timeout"));
    assert_eq!(server.dropped("send_timeout"), 1);
    deaf.expect_reset();
}

#[test]
fn a_steady_reader_may_take_longer_than_the_send_timeout() {
    let server = Server::start("--send-timeout 2");
    let mut reading = never_reading(&server);
    // These 10 MB take at least 4 s, and the kernel's buffers cannot hold the rest of the answer.
    let mut buffer = vec![0; 50_000];
    for _ in 0..200 {
        reading.0.read_exact(&mut buffer).unwrap();
        std::thread::sleep(Duration::from_millis(20));
    }
    assert_eq!(server.dropped("send_timeout"), 0);
}

#[test]
fn unread_answers_are_left_alone_until_their_memory_is_needed() {
    let server = Server::start("--send-timeout 600");
    let line = format!("2,2,{}\n", "x".repeat(120));
    let table = "m,n,id\n".to_owned() + &line.repeat(100_000);
    let ask = || {
        let mut connection = server.send(&post("/attacks/each", table.len()));
        assert!(connection.send(&table).head().starts_with("HTTP/1.1 200"));
        connection
    };
    let mut unread = vec![ask(), ask()];
    assert_eq!(server.dropped("memory"), 0);
    unread.extend([ask(), ask()]);
    assert!(server.dropped("memory") >= 1);
    unread[0].expect_reset();
}
