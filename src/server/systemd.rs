//! Tells systemd how the daemon is doing. Outside systemd, all of this does nothing.

use std::future::pending;

use sd_notify::NotifyState;

pub fn notify(state: NotifyState) {
    let _ = sd_notify::notify(&[state]);
}

/// Never returns. systemd restarts the daemon once this is no longer polled, or `is_healthy` stays false.
pub async fn feed_watchdog(is_healthy: impl Fn() -> bool) {
    let Some(timeout) = sd_notify::watchdog_enabled() else { return pending().await };
    loop {
        if is_healthy() {
            notify(NotifyState::Watchdog);
        }
        tokio::time::sleep(timeout / 4).await;
    }
}
