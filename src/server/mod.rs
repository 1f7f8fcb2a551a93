//! The daemon: it checks on an interval and serves the last finished report, so that a request never causes a read.

mod access;
mod bodies;
mod boots;
mod checker;
mod connections;
mod finding_log;
mod host_names;
mod jitter;
mod openapi;
mod pages;
mod probes;
mod published;
mod routes;
mod site;
mod systemd;
mod withheld;

pub use probes::Loopback;
pub use site::Site;

use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;

use sd_notify::NotifyState;
use tokio::net::TcpListener;
use tokio::signal::unix::{SignalKind, signal};
use tracing::info;

use crate::error::{Error, Result, without_errno};
use checker::Checker;
use site::Load;
use systemd::{feed_watchdog, notify};

/// Runs until SIGTERM or SIGINT. `load` is called at the start, and again at each SIGHUP.
pub fn serve(
    root: Option<PathBuf>,
    load: impl Fn() -> Result<Site> + Send + 'static,
    loopback: Loopback,
) -> Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(cannot_start)?;
    runtime.block_on(run(root, Box::new(load), loopback))
}

async fn run(root: Option<PathBuf>, load: Load, loopback: Loopback) -> Result<()> {
    // First of all, since an early SIGHUP would otherwise end the process.
    let mut hangup = signal(SignalKind::hangup()).map_err(cannot_start)?;
    let mut terminate = signal(SignalKind::terminate()).map_err(cannot_start)?;
    let mut interrupt = signal(SignalKind::interrupt()).map_err(cannot_start)?;

    let checker = Checker::new(root, load, loopback)?;
    let (listener, address) = bind(checker.address()).await?;
    info!("serving {}://{address}/report", if checker.has_tls() { "https" } else { "http" });
    let (reloads, first) = checker.start().map_err(cannot_start)?;

    let work = async {
        let Ok(latest) = first.await else { return };
        notify(NotifyState::Ready);
        tokio::select! {
            () = connections::accept(listener, routes::router(latest.clone()), &latest) => {}
            () = feed_watchdog(|| !latest.get().is_stale()) => {}
            () = latest.checker_ended() => {}
        }
    };
    let pass_on_reloads = async {
        while hangup.recv().await.is_some() {
            // A full queue already holds a reload that has yet to start.
            let _ = reloads.try_send(());
        }
    };
    // Answers come from memory and a check changes nothing, so there is nothing to wait for at a stop.
    tokio::select! {
        () = work => return Err(Error::Other("the thread that checks the node has ended".into())),
        () = pass_on_reloads => {}
        _ = terminate.recv() => {}
        _ = interrupt.recv() => {}
    }
    notify(NotifyState::Stopping);
    Ok(())
}

async fn bind(address: SocketAddr) -> Result<(TcpListener, SocketAddr)> {
    let bound =
        TcpListener::bind(address).await.and_then(|listener| listener.local_addr().map(|given| (listener, given)));
    bound.map_err(|cause| Error::Other(format!("cannot listen on {address}: {}", without_errno(cause))))
}

fn cannot_start(cause: io::Error) -> Error {
    Error::Other(format!("cannot start: {}", without_errno(cause)))
}
