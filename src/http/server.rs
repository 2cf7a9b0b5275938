//! Listens, caps the connections, and stops in good order.
//!
//! `axum::serve` has no deadlines and no cap, which is why this loop exists.

use std::{
    io,
    sync::{Arc, atomic::Ordering},
    time::Duration,
};

use tokio::{
    net::{TcpListener, TcpSocket, TcpStream, lookup_host},
    sync::{Semaphore, watch},
    time::{sleep, timeout},
};

use super::{App, Settings, connection};

/// How long requests in flight get to finish. With the last log lines, a stop takes under 8 s.
const GRACE: Duration = Duration::from_secs(7);
/// Connections beyond the cap wait in the kernel, in a queue of this length.
const BACKLOG: u32 = 1024;

/// What the server allows a connection.
#[derive(Clone, Copy)]
pub struct Limits {
    pub max_connections: u32,
    pub head_timeout: Duration,
    pub send_timeout: Duration,
    pub idle_timeout: Duration,
}

pub async fn bind(host: &str, port: u16) -> io::Result<TcpListener> {
    let address = lookup_host((host, port)).await?.next().ok_or(io::ErrorKind::AddrNotAvailable)?;
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Unix this lets a restart take the port at once. On Windows it would share a taken one.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// Serves until `told_to_stop` gives a delay, goes on unready until that is over, and then
/// finishes what is in flight.
pub async fn serve(
    listener: TcpListener,
    settings: Settings,
    limits: Limits,
    told_to_stop: impl Future<Output = impl Future<Output = ()>>,
) {
    let app = App::new(settings);
    let router = app.router();
    let slots = Arc::new(Semaphore::new(limits.max_connections as usize));
    let (stop, stopping) = watch::channel(());

    let accepting = async {
        while let Ok(slot) = Arc::clone(&slots).acquire_owned().await {
            let stream = accept(&listener).await;
            let serving = connection::serve(
                stream,
                router.clone(),
                limits,
                Arc::clone(&app),
                stopping.clone(),
            );
            tokio::spawn(async move {
                serving.await;
                drop(slot);
            });
        }
    };
    let draining = async {
        let delay = told_to_stop.await;
        app.draining.store(true, Ordering::Relaxed);
        tracing::info!("draining");
        delay.await;
    };
    tokio::select! {
        () = accepting => {}
        () = draining => {}
    }

    drop(listener);
    stop.send_replace(());
    if timeout(GRACE, slots.acquire_many(limits.max_connections)).await.is_err() {
        tracing::warn!("closing connections that did not finish in time");
    }
}

async fn accept(listener: &TcpListener) -> TcpStream {
    loop {
        match listener.accept().await {
            Ok((stream, _)) => return stream,
            Err(error) if error.kind() == io::ErrorKind::ConnectionAborted => {}
            // Most likely the file descriptors have run out, and trying again at once would spin.
            Err(error) => {
                tracing::warn!(%error, "cannot accept a connection");
                sleep(Duration::from_millis(250)).await;
            }
        }
    }
}
