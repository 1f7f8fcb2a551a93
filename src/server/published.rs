//! What the checking thread hands to the requests.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::watch;

use super::access::Access;
use super::host_names::HostNames;
use super::pages::{Pages, RulePages};

/// More than a check takes even when every deadline runs out.
const LONGEST_CHECK: Duration = Duration::from_secs(120);

pub struct Published {
    pub at: Instant,
    pub interval: Duration,
    /// The answers about the node, or why it could not be checked.
    pub pages: Result<Pages, String>,
    pub rules: Arc<RulePages>,
    pub access: Arc<Access>,
    /// `None` where the token guards the pages, so that any name will do.
    pub host_names: Option<HostNames>,
    /// Why the last reload was refused.
    pub reload_error: Option<String>,
}

impl Published {
    pub fn is_stale(&self) -> bool {
        self.at.elapsed() > self.interval * 2 + LONGEST_CHECK
    }

    /// Fails for a stale report too, which must not be taken for the node's present state.
    pub fn pages(&self) -> Result<&Pages, String> {
        if self.is_stale() {
            return Err(format!("the report is stale: no check has finished for {} s", self.at.elapsed().as_secs()));
        }
        self.pages.as_ref().map_err(String::clone)
    }
}

/// Gives what the last check published.
#[derive(Clone)]
pub struct Latest(pub watch::Receiver<Arc<Published>>);

impl Latest {
    pub fn get(&self) -> Arc<Published> {
        self.0.borrow().clone()
    }

    /// Returns when the checking thread has ended, so that nothing more will be published.
    pub async fn checker_ended(&self) {
        let mut receiver = self.0.clone();
        while receiver.changed().await.is_ok() {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_overdue_report_says_that_it_is_stale() {
        let answer_after = |seconds| {
            let published = Published {
                at: Instant::now() - Duration::from_secs(seconds),
                interval: Duration::from_secs(60),
                pages: Err("what the last check gave".into()),
                rules: RulePages::of(&[]).into(),
                access: Arc::default(),
                host_names: None,
                reload_error: None,
            };
            published.pages().err().unwrap()
        };
        assert_eq!(answer_after(70), "what the last check gave");
        assert!(answer_after(300).starts_with("the report is stale"));
    }
}
