//! A TCP stream with the two things that hyper lacks: a deadline for sending, and a gentle close.

use std::{
    io::{self, IoSlice},
    pin::Pin,
    task::{Context, Poll},
    time::Duration,
};

use tokio::{
    io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, ReadBuf},
    net::TcpStream,
    time::{Sleep, sleep, timeout},
};

/// A client that has been silent this long is no longer sending.
const QUIET: Duration = Duration::from_secs(5);

pub struct Socket {
    stream: TcpStream,
    send_timeout: Duration,
    /// Runs from a response's first blocked write until it is flushed, so reading a byte now and
    /// then does not extend it.
    send_deadline: Option<Pin<Box<Sleep>>>,
}

impl Socket {
    pub fn new(stream: TcpStream, send_timeout: Duration) -> Self {
        if let Err(error) = stream.set_nodelay(true) {
            tracing::debug!(%error, "cannot set TCP_NODELAY");
        }
        Self { stream, send_timeout, send_deadline: None }
    }

    /// Discards what the client is still sending, within both bounds. Closing with unread bytes
    /// would reset the connection, and the client would lose the response it has not yet read.
    pub async fn drain(mut self, mut bytes: usize, time: Duration) {
        let discarding = async {
            self.stream.shutdown().await.ok()?;
            let mut scratch = vec![0; 32 << 10];
            loop {
                let read = timeout(QUIET, self.stream.read(&mut scratch)).await.ok()?.ok()?;
                bytes = bytes.checked_sub(read)?;
                if read == 0 {
                    return Some(());
                }
                // A fast sender is always ready, and would otherwise keep this worker to itself.
                tokio::task::yield_now().await;
            }
        };
        if !matches!(timeout(time, discarding).await, Ok(Some(()))) {
            tracing::debug!("closing a connection whose client may still be sending");
        }
    }
}

impl AsyncRead for Socket {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buf: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_read(cx, buf)
    }
}

impl AsyncWrite for Socket {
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
        let written = Pin::new(&mut self.stream).poll_write_vectored(cx, bufs);
        if written.is_ready() {
            return written;
        }
        let timeout = self.send_timeout;
        let deadline = self.send_deadline.get_or_insert_with(|| Box::pin(sleep(timeout)));
        deadline.as_mut().poll(cx).map(|()| Err(io::ErrorKind::TimedOut.into()))
    }

    /// Hyper then sends an answer from its own buffer, under its lease, instead of from a copy.
    fn is_write_vectored(&self) -> bool {
        true
    }

    /// Hyper flushes only when it has nothing left to write.
    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.send_deadline = None;
        Pin::new(&mut self.stream).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(cx)
    }
}
