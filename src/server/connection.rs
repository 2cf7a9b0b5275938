//! One connection, from its first byte to its close.

use std::{
    convert::Infallible,
    pin::{Pin, pin},
    sync::{Arc, atomic::Ordering::Relaxed},
    task::{Context, Poll, ready},
    time::Duration,
};

use axum::{
    body::Bytes,
    http::{HeaderValue, Request, header},
    response::Response,
};
use futures_util::{FutureExt, TryFutureExt};
use hyper::{
    body::{Body, Frame, Incoming, SizeHint},
    server::conn::http1,
    service::service_fn,
};
use hyper_util::rt::TokioIo;
use tokio::{net::TcpStream, sync::watch, time::sleep};
use tower::Service;

use super::{
    shared::Shared,
    socket::{Activity, Socket},
};

/// The limit on a request's headers, which is also the size of hyper's buffers. Larger buffers would
/// speed up uploads only a little, and every idle connection would keep them.
const MAX_HEAD_BYTES: usize = 32 << 10;
/// At a stop, a new connection gets this long to send the request that it was opened for.
const FIRST_REQUEST_TIME: Duration = Duration::from_secs(1);

struct Connection<'a> {
    shared: &'a Shared,
    activity: Arc<Activity>,
}

/// How far the server is with stopping.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Serving,
    /// A request in flight is finished, and then its connection closes.
    Finishing,
    /// Every connection is reset. After a normal close, an HTTP/1.0 client would take the part of
    /// an answer that it has for the whole.
    Overdue,
}

/// Waits for a slot, and serves until the client leaves, a deadline passes, or the server stops.
pub async fn serve(stream: TcpStream, shared: Arc<Shared>, mut phase: watch::Receiver<Phase>) {
    let Shared { app, slots, spoke_http2, .. } = &*shared;
    // At a stop, those that are still waiting are served without a slot.
    let slot = tokio::select! {
        biased;
        slot = slots.take(&stream) => Some(slot),
        () = phase.wait_for(|&phase| phase != Phase::Serving).map(drop) => None,
    };
    let activity = Arc::new(Activity::new(slots.holders.join_as_connection()));
    let this = Connection { shared: &shared, activity };
    let mut socket = Socket::new(stream, &shared, &this.activity);

    let result = {
        let mut connection = pin!(
            http1::Builder::new()
                // The socket times the headers, because hyper has one limit for the first request's
                // and for the next one's.
                .header_read_timeout(None)
                .keep_alive(slot.as_ref().is_some_and(|slot| !slot.is_spare))
                .max_header_size(MAX_HEAD_BYTES)
                .max_buf_size(MAX_HEAD_BYTES)
                // A client may close its own side once it has sent its request.
                .half_close(true)
                .serve_connection(
                    TokioIo::new(&mut socket),
                    service_fn(|request| this.respond(request))
                )
        );
        tokio::select! {
            biased;
            result = &mut connection => Some(result),
            () = this.stopped(&mut phase) => {
                connection.as_mut().graceful_shutdown();
                tokio::select! {
                    result = connection => Some(result),
                    () = phase.wait_for(|&phase| phase == Phase::Overdue).map(drop) => None,
                }
            }
        }
    };

    let answered_early = match result {
        None => return socket.reset_on_close(),
        Some(Ok(())) => this.activity.body_unread.load(Relaxed),
        Some(Err(error)) if error.is_parse_version_h2() => return spoke_http2.raise(),
        Some(Err(error)) => error.is_parse(),
    };
    if answered_early {
        socket
            .drain(app.settings.largest_body().saturating_mul(8), app.settings.body_timeout)
            .await;
    }
}

impl Connection<'_> {
    /// This is not `async`, because hyper reads on before it first polls the response, and the
    /// socket must know by then that the headers have arrived.
    fn respond(
        &self,
        request: Request<Incoming>,
    ) -> impl Future<Output = Result<Response, Infallible>> {
        let activity = Arc::clone(&self.activity);
        activity.client.forgive();
        activity.requests.fetch_add(1, Relaxed);
        activity.body_unread.store(!request.body().is_end_stream(), Relaxed);
        let request = request.map(|body| WatchedBody { body, activity });
        // A router is always ready.
        self.shared.router.clone().call(request).map_ok(|mut response| {
            self.prepare_to_send(&mut response);
            response
        })
    }

    fn prepare_to_send(&self, response: &mut Response) {
        let Self { shared: Shared { app, slots, .. }, activity } = self;
        activity.client.forgive();
        let gives_way = slots.are_wanted();
        if gives_way {
            app.metrics.connections_yielded.inc();
        }
        if gives_way || activity.body_unread.load(Relaxed) || app.draining.load(Relaxed) {
            response.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"));
        }
        if let Some(reader) = response.extensions_mut().remove() {
            *activity.reader.lock() = reader;
        }
    }

    async fn stopped(&self, phase: &mut watch::Receiver<Phase>) {
        let _ = phase.wait_for(|&phase| phase != Phase::Serving).await;
        if self.activity.requests.load(Relaxed) == 0 {
            sleep(FIRST_REQUEST_TIME).await;
        }
    }
}

/// A request body that records when it has been read to its end.
struct WatchedBody {
    body: Incoming,
    activity: Arc<Activity>,
}

impl Body for WatchedBody {
    type Data = Bytes;
    type Error = hyper::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
    ) -> Poll<Option<hyper::Result<Frame<Bytes>>>> {
        let frame = ready!(Pin::new(&mut self.body).poll_frame(cx));
        if frame.is_none() {
            self.activity.body_unread.store(false, Relaxed);
        }
        Poll::Ready(frame)
    }

    fn size_hint(&self) -> SizeHint {
        self.body.size_hint()
    }
}
