//! Who is let in when memory is short. The clock is paused; `bench/load` measures the memory.

use std::{
    convert::Infallible,
    pin::Pin,
    task::{Context, Poll},
    time::Duration,
};

use axum::body::{Body, Bytes, HttpBody};
use hyper::body::{Frame, SizeHint};
use tokio::{task::JoinSet, time::sleep};

use crate::client::{Client, Reply, TEXT};

/// An upload that declares 16 MiB, sends some, and stalls.
struct Stalled(Option<Bytes>);

impl HttpBody for Stalled {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        _: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        self.0.take().map_or(Poll::Pending, |sent| Poll::Ready(Some(Ok(Frame::data(sent)))))
    }

    fn size_hint(&self) -> SizeHint {
        SizeHint::with_exact(16 << 20)
    }
}

async fn stall_a_hundred(client: &Client, sent: usize) -> JoinSet<Reply> {
    let (mut uploads, sent) = (JoinSet::new(), Bytes::from(vec![b' '; sent]));
    for _ in 0..100 {
        let (client, body) = (client.clone(), Body::new(Stalled(Some(sent.clone()))));
        uploads.spawn(async move { client.send("POST /attacks", &[TEXT], body).await });
    }
    sleep(Duration::from_millis(1)).await;
    uploads
}

async fn assert_ordinary_requests_are_answered(client: &Client) {
    assert_eq!(client.text("attacks", "2 2\n".repeat(5000)).await.text(), "12\n".repeat(5000));
    assert_eq!(client.get("/health").await.json()["status"], "ok");
    assert_eq!(client.get("/ready").await.json()["status"], "ok");
}

fn large() -> String {
    "2 2".to_owned() + &" ".repeat(2 << 20)
}

#[tokio::test(start_paused = true)]
async fn uploads_that_stall_at_the_start_keep_nobody_out() {
    let client = Client::new();
    let _uploads = stall_a_hundred(&client, 1).await;
    assert_ordinary_requests_are_answered(&client).await;
    assert_eq!(client.text("attacks", large()).await.text(), "12\n");
}

#[tokio::test(start_paused = true)]
async fn uploads_that_stall_near_the_end_keep_only_large_ones_out_and_only_until_they_time_out() {
    let client = Client::new();
    let uploads = stall_a_hundred(&client, (16 << 20) - 1).await;
    assert_ordinary_requests_are_answered(&client).await;
    let shed = client.text("attacks", large()).await;
    shed.assert_problem(503, "overloaded", "Retry-After");
    assert_eq!(shed.header("retry-after"), Some("1"));

    let statuses: Vec<_> = uploads.join_all().await.iter().map(|reply| reply.status).collect();
    assert_eq!(statuses, [[503].repeat(98), [408].repeat(2)].concat());
    assert_eq!(client.text("attacks", large()).await.text(), "12\n");
    let metrics = client.get("/metrics").await;
    assert!(
        String::from_utf8_lossy(&metrics.body).contains("\nqueenside_requests_shed_total 99\n")
    );
}

#[tokio::test(start_paused = true)]
async fn a_waiting_upload_is_let_in_when_room_is_freed() {
    let client = Client::new();
    let uploads = stall_a_hundred(&client, 1 << 20).await;
    let free = async {
        sleep(Duration::from_secs(1)).await;
        drop(uploads);
    };
    let (reply, ()) = tokio::join!(client.text("attacks", large()), free);
    assert_eq!(reply.text(), "12\n");
}

#[tokio::test]
async fn answers_that_nobody_reads_are_counted_until_they_are_dropped() {
    let client = Client::new();
    let ask = || client.start("POST /attacks?explain=true", &[TEXT], "2 2\n".repeat(100_000));
    let mut unread = Vec::new();
    for _ in 0..4 {
        unread.push(ask().await);
    }
    assert_eq!(
        unread.iter().map(|response| response.status().as_u16()).collect::<Vec<_>>(),
        [200, 200, 200, 503]
    );
    assert_ordinary_requests_are_answered(&client).await;
    drop(unread);
    assert_eq!(ask().await.status(), 200);
}
