//! One connection, from its first byte to its close.

use std::{
    convert::Infallible,
    future::pending,
    pin::{Pin, pin},
    sync::{Arc, Mutex, PoisonError, atomic::Ordering::Relaxed},
    task::{Context, Poll, ready},
    time::Duration,
};

use axum::{
    body::Bytes,
    http::{HeaderValue, Request, header},
    response::Response,
};
use futures_util::FutureExt;
use hyper::{
    body::{Body, Frame, Incoming, SizeHint},
    server::conn::http1,
    service::service_fn,
};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::{net::TcpStream, sync::watch, time::sleep};
use tower::ServiceExt;

use super::{
    shared::Shared,
    socket::{Progress, Socket},
};

/// The limit on a request's headers, which is also the size of hyper's buffers.
const MAX_HEAD_BYTES: usize = 32 << 10;
/// At a stop, a new connection gets this long to send the request that it was opened for.
const FIRST_REQUEST_TIME: Duration = Duration::from_secs(1);

struct Connection {
    shared: Arc<Shared>,
    progress: Arc<Progress>,
}

/// How far the server is with stopping.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Serving,
    /// A request in flight is finished, and then its connection closes.
    Finishing,
    /// Every connection is reset. After a normal close, an HTTP/1.0 client would take the part of
    /// an answer that it has for the whole.
    Overdue,
}

/// Serves until the client leaves, a deadline passes, or the server stops.
pub async fn serve(stream: TcpStream, shared: Arc<Shared>, mut stage: watch::Receiver<Stage>) {
    let progress = Arc::new(Progress {
        client: shared.connections.join_as_connection(),
        reader: Mutex::default(),
        has_had_request: false.into(),
        body_unread: false.into(),
    });
    let this = Connection { shared, progress };
    let Shared { app, limits, spoke_http2, .. } = &*this.shared;
    let mut socket = Socket::new(stream, &this.shared, Arc::clone(&this.progress));

    let result = {
        let mut connection = pin!(
            http1::Builder::new()
                .timer(TokioTimer::new())
                // Hyper starts this clock as soon as it waits for headers, so it is the idle timeout.
                .header_read_timeout(limits.idle_timeout)
                .max_header_size(MAX_HEAD_BYTES)
                .max_buf_size(MAX_HEAD_BYTES)
                // A client may close its own side once it has sent its request.
                .half_close(true)
                .serve_connection(
                    TokioIo::new(&mut socket),
                    service_fn(|request| this.respond(request))
                )
        );
        let mut first_head_is_late = pin!(this.first_head_is_late());
        let mut stopped = pin!(this.stopped(stage.clone()).fuse());
        let mut overdue = pin!(stage.wait_for(|&stage| stage == Stage::Overdue).map(drop));
        loop {
            tokio::select! {
                biased;
                result = &mut connection => break Some(result),
                () = &mut overdue => break None,
                () = &mut first_head_is_late => return,
                () = &mut stopped => connection.as_mut().graceful_shutdown(),
            }
        }
    };

    let answered_early = match result {
        None => return socket.reset_on_close(),
        Some(Ok(())) => this.progress.body_unread.load(Relaxed),
        Some(Err(error)) if error.is_parse_version_h2() => return spoke_http2.raise(),
        Some(Err(error)) => error.is_parse(),
    };
    if answered_early {
        socket
            .drain(app.settings.largest_body().saturating_mul(8), app.settings.body_timeout)
            .await;
    }
}

impl Connection {
    async fn respond(&self, request: Request<Incoming>) -> Result<Response, Infallible> {
        let Self { shared, progress } = self;
        progress.client.forgive();
        progress.has_had_request.store(true, Relaxed);
        progress.body_unread.store(!request.body().is_end_stream(), Relaxed);
        let request = request.map(|body| WatchedBody { body, progress: Arc::clone(progress) });

        let mut response = shared.router.clone().oneshot(request).await?;

        progress.client.forgive();
        // In both cases the connection is about to close, so the client must not reuse it.
        if progress.body_unread.load(Relaxed) || shared.app.draining.load(Relaxed) {
            response.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"));
        }
        if let Some(reader) = response.extensions_mut().remove() {
            *progress.reader.lock().unwrap_or_else(PoisonError::into_inner) = reader;
        }
        Ok(response)
    }

    async fn first_head_is_late(&self) {
        sleep(self.shared.limits.head_timeout).await;
        if self.progress.has_had_request.load(Relaxed) {
            pending::<()>().await;
        }
    }

    async fn stopped(&self, mut stage: watch::Receiver<Stage>) {
        let _ = stage.wait_for(|&stage| stage != Stage::Serving).await;
        if !self.progress.has_had_request.load(Relaxed) {
            sleep(FIRST_REQUEST_TIME).await;
        }
    }
}

/// A request body that records when it has been read to its end.
struct WatchedBody {
    body: Incoming,
    progress: Arc<Progress>,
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
            self.progress.body_unread.store(false, Relaxed);
        }
        Poll::Ready(frame)
    }

    fn size_hint(&self) -> SizeHint {
        self.body.size_hint()
    }
}
