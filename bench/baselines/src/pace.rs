//! A client that sends requests at a fixed rate, which wrk cannot do, and reports their latency.

use std::{
    io::{self, ErrorKind, Read, Write},
    net::{SocketAddr, TcpStream},
    time::{Duration, Instant},
};

const CONNECTIONS: usize = 8;
const SECONDS: u32 = 2;
const BODY: &str = r#"[{"x1":0,"y1":0,"x2":1,"y2":0}]"#;
const ANSWER: &[u8] = br#"[{"case":1,"steps":2}]"#;

/// Prints p50 and p99 in microseconds. A request's time starts when it was due, not when it was
/// sent, so a server that holds up the client is charged for that too.
pub fn run(server: SocketAddr, rate: u32) -> io::Result<()> {
    let headers = "POST /steps HTTP/1.1\r\nHost: bench\r\nContent-Type: application/json";
    let request = format!("{headers}\r\nContent-Length: {}\r\n\r\n{BODY}", BODY.len());
    let mut connections = Vec::new();
    for _ in 0..CONNECTIONS {
        let stream = TcpStream::connect(server)?;
        stream.set_nodelay(true)?;
        stream.set_nonblocking(true)?;
        connections.push((stream, None::<Instant>));
    }

    let (start, total) = (Instant::now(), rate * SECONDS);
    let (mut sent, mut latencies, mut response) = (0, Vec::new(), [0; 1024]);
    while latencies.len() < total as usize {
        if start.elapsed() > Duration::from_secs(20) {
            return Err(ErrorKind::TimedOut.into());
        }
        for (stream, waiting) in &mut connections {
            let due = start + Duration::from_secs(1) * sent / rate;
            if let Some(since) = *waiting {
                match stream.read(&mut response) {
                    Err(error) if error.kind() == ErrorKind::WouldBlock => continue,
                    Ok(length) if response[..length].ends_with(ANSWER) => {
                        latencies.push(since.elapsed())
                    }
                    other => return Err(io::Error::other(format!("a wrong answer: {other:?}"))),
                }
                *waiting = None;
            } else if sent < total && due <= Instant::now() {
                stream.write_all(request.as_bytes())?;
                (*waiting, sent) = (Some(due), sent + 1);
            }
        }
    }
    latencies.sort();
    let [p50, p99] = [50, 99].map(|percent| latencies[latencies.len() * percent / 100].as_micros());
    println!("{p50} {p99}");
    Ok(())
}
