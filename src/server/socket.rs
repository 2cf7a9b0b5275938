//! A TCP stream that knows when it is waiting for its client, and when to stop waiting.

use std::{
    io::{self, IoSlice},
    pin::Pin,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
    task::{Context, Poll, ready},
    time::Duration,
};

use socket2::SockRef;
use tokio::{
    io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, ReadBuf},
    net::TcpStream,
    time::{Sleep, sleep, timeout},
};

use super::shared::Shared;
use crate::http::{capacity::clients::Client, reply::SEND_BUFFER_BYTES};

/// A connection keeps up if it moves 1,000 bytes a second.
const TIME_PER_BYTE: Duration = Duration::from_millis(1);
/// A client that has been silent for this long is no longer sending.
const QUIET_TIME: Duration = Duration::from_secs(5);

/// What the socket and the requests on it tell each other.
pub struct Progress {
    pub client: Client,
    pub requests: AtomicUsize,
    /// Whether the current request has a body that was not read to its end.
    pub body_unread: AtomicBool,
}

pub struct Socket<'a> {
    stream: TcpStream,
    shared: &'a Shared,
    progress: Arc<Progress>,
    /// The number of a request, and the deadline that began when its response first had to wait.
    send_deadline: Option<(usize, Pin<Box<Sleep>>)>,
}

impl<'a> Socket<'a> {
    pub fn new(stream: TcpStream, shared: &'a Shared, progress: Arc<Progress>) -> Self {
        if let Err(error) = configure(&SockRef::from(&stream), shared.limits.send_timeout) {
            tracing::debug!(%error, "cannot set the socket's options");
        }
        Self { stream, shared, progress, send_deadline: None }
    }

    /// Makes closing send a reset, which also frees what the kernel still has to send.
    pub fn reset_on_close(&self) {
        let _ = SockRef::from(&self.stream).set_linger(Some(Duration::ZERO));
    }

    /// Discards what the client is still sending, up to `bytes` and `time`. Closing with unread
    /// bytes would reset the connection, and the client would lose the response to its request.
    pub async fn drain(mut self, mut bytes: usize, time: Duration) {
        let discarding = async {
            self.stream.shutdown().await.ok()?;
            let mut scratch = vec![0; 32 << 10];
            loop {
                let read = timeout(QUIET_TIME, self.read(&mut scratch)).await.ok()?.ok()?;
                bytes = bytes.checked_sub(read)?;
                if read == 0 {
                    return Some(());
                }
                // A fast sender is always ready, and would otherwise keep this thread to itself.
                tokio::task::yield_now().await;
            }
        };
        if !matches!(timeout(time, discarding).await, Ok(Some(()))) {
            tracing::debug!("closing a connection whose client may still be sending");
        }
    }

    fn credit(&self, bytes: usize) {
        self.progress.client.credit(TIME_PER_BYTE * u32::try_from(bytes).unwrap_or(u32::MAX));
    }

    fn poll_send_deadline(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        let request = self.progress.requests.load(Relaxed);
        self.send_deadline.take_if(|(owner, _)| *owner != request);
        let time = self.shared.limits.send_timeout;
        let (_, deadline) =
            self.send_deadline.get_or_insert_with(|| (request, Box::pin(sleep(time))));
        deadline.as_mut().poll(cx).map(|()| self.shared.send_timed_out.raise())
    }
}

fn configure(socket: &SockRef, send_timeout: Duration) -> io::Result<()> {
    socket.set_tcp_nodelay(true)?;
    // Linux doubles the size that it is given.
    socket.set_send_buffer_size(SEND_BUFFER_BYTES / 2)?;
    // A response that fits the send buffer never blocks a write, so only the kernel can time it
    // out. The extra second lets this module's own deadline come first when there is one.
    #[cfg(target_os = "linux")]
    socket.set_tcp_user_timeout(Some(send_timeout + Duration::from_secs(1)))?;
    Ok(())
}

impl AsyncRead for Socket<'_> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buf: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let before = buf.filled().len();
        if Pin::new(&mut self.stream).poll_read(cx, buf)?.is_pending() {
            ready!(self.progress.client.poll_evicted(cx));
            return Poll::Ready(Err(io::ErrorKind::TimedOut.into()));
        }
        self.credit(buf.filled().len() - before);
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for Socket<'_> {
    fn poll_write(
        self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buf: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(cx, &[IoSlice::new(buf)])
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        bufs: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        if let Poll::Ready(written) = Pin::new(&mut self.stream).poll_write_vectored(cx, bufs)? {
            self.credit(written);
            return Poll::Ready(Ok(written));
        }
        if self.progress.client.poll_evicted(cx).is_pending() {
            ready!(self.poll_send_deadline(cx));
        }
        self.reset_on_close();
        Poll::Ready(Err(io::ErrorKind::TimedOut.into()))
    }

    /// This makes hyper send a piece of an answer as it is, instead of copying it first.
    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(cx)
    }
}
