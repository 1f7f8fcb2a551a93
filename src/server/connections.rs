//! Accepts connections, and bounds what each client can hold.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};
use tokio_rustls::TlsAcceptor;

use super::published::Latest;

/// Further clients wait in the kernel's queue.
const MAX_CONNECTIONS: usize = 256;
const MAX_HEADER_BYTES: usize = 16 << 10;
/// For a handshake, for a request's header, and for the answer that is under way when a connection's time is up.
const TIMEOUT: Duration = Duration::from_secs(10);
/// Frees the slot of a client that asks but does not read.
const LIFETIME: Duration = Duration::from_secs(60);

pub async fn accept(listener: TcpListener, router: Router, latest: &Latest) {
    let slots = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    while let Ok(slot) = slots.clone().acquire_owned().await {
        let Ok((stream, _)) = listener.accept().await else {
            // Out of descriptors, most likely, and trying again at once would spin.
            sleep(Duration::from_millis(100)).await;
            continue;
        };
        let (router, tls) = (router.clone(), latest.get().access.tls.clone());
        tokio::spawn(async move {
            serve_client(stream, tls, router).await;
            drop(slot);
        });
    }
}

async fn serve_client(stream: TcpStream, tls: Option<TlsAcceptor>, router: Router) {
    let _ = stream.set_nodelay(true);
    let Some(tls) = tls else { return serve_http(stream, router).await };
    if let Ok(Ok(stream)) = timeout(TIMEOUT, tls.accept(stream)).await {
        serve_http(stream, router).await;
    }
}

/// A client's errors are not logged, or any client could fill the journal.
async fn serve_http(stream: impl AsyncRead + AsyncWrite + Unpin + 'static, router: Router) {
    let mut connection = pin!(
        http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(TIMEOUT)
            .max_buf_size(MAX_HEADER_BYTES)
            .serve_connection(TokioIo::new(stream), TowerToHyperService::new(router))
    );
    if timeout(LIFETIME, connection.as_mut()).await.is_err() {
        connection.as_mut().graceful_shutdown();
        let _ = timeout(TIMEOUT, connection).await;
    }
}
