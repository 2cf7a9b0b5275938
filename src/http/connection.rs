//! One connection, from its first byte to its close.

use std::{
    convert::Infallible,
    pin::{Pin, pin},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    task::{Context, Poll, ready},
};

use axum::{
    Router,
    body::Bytes,
    http::{HeaderValue, Request, header},
};
use hyper::{
    body::{Body, Frame, Incoming, SizeHint},
    server::conn::http1,
    service::service_fn,
};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::{net::TcpStream, sync::watch, time::sleep};
use tower::ServiceExt;

use super::{App, admission::HEAD_START, server::Limits, socket::Socket};

const MAX_HEAD_BYTES: usize = 32 << 10;

#[derive(Default)]
struct Progress {
    has_had_request: AtomicBool,
    /// Whether the current request has a body that was not read to its end.
    body_unread: AtomicBool,
}

pub async fn serve(
    stream: TcpStream,
    router: Router,
    limits: Limits,
    app: Arc<App>,
    mut stopping: watch::Receiver<()>,
) {
    let progress = Arc::new(Progress::default());
    let service = service_fn(|request: Request<Incoming>| {
        progress.has_had_request.store(true, Relaxed);
        progress.body_unread.store(!request.body().is_end_stream(), Relaxed);
        let request = request.map(|body| WatchedBody { body, progress: Arc::clone(&progress) });
        let responding = router.clone().oneshot(request);
        async {
            let mut response = responding.await?;
            // Hyper closes such a connection, but would not warn the client against reusing it.
            if progress.body_unread.load(Relaxed) {
                response
                    .headers_mut()
                    .insert(header::CONNECTION, HeaderValue::from_static("close"));
            }
            Ok::<_, Infallible>(response)
        }
    });
    let first_head_is_late = async {
        sleep(limits.head_timeout).await;
        if progress.has_had_request.load(Relaxed) {
            std::future::pending::<()>().await;
        }
    };

    let mut socket = Socket::new(stream, limits.send_timeout);
    let result = {
        let mut connection = pin!(
            http1::Builder::new()
                .timer(TokioTimer::new())
                // Hyper starts this clock as soon as it waits for a head, so it is the idle timeout.
                .header_read_timeout(limits.idle_timeout)
                .max_header_size(MAX_HEAD_BYTES)
                .max_buf_size(HEAD_START)
                // A client may close its own side once it has sent its request.
                .half_close(true)
                .serve_connection(TokioIo::new(&mut socket), service)
        );
        tokio::select! {
            biased;
            result = &mut connection => result,
            () = first_head_is_late => return,
            _ = stopping.changed() => {
                connection.as_mut().graceful_shutdown();
                connection.await
            }
        }
    };

    let answered_early = match result {
        Ok(()) => progress.body_unread.load(Relaxed),
        Err(error) => error.is_parse(),
    };
    if answered_early {
        let most = app.settings.largest_body().saturating_mul(8);
        socket.drain(most, app.settings.body_timeout).await;
    }
}

/// A request body that notes when it has been read to its end.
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
