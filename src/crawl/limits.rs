//! The `[crawl]` table of `platspec.toml`: how long to wait, and how much to accept.

use std::path::PathBuf;
use std::time::Duration;

use serde::Deserialize;
use url::Url;

/// The `[crawl]` table of `platspec.toml`. The defaults are well above real sites.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    /// How long one request may take, body included.
    pub timeout_seconds: f64,
    /// How often a passing fault is tried again.
    pub retries: u32,
    /// The wait before the first retry. It doubles each time.
    pub retry_wait_ms: u64,
    /// The longest wait that `Retry-After` or `Crawl-delay` may ask for.
    pub max_wait_seconds: u64,
    /// Requests at once to one origin, from 1 to 8.
    pub connections: usize,
    /// The largest page, after decompression.
    pub max_page_bytes: usize,
    /// The largest sitemap or other index, after decompression.
    pub max_sitemap_bytes: usize,
    /// The most pages of one platform.
    pub max_pages: usize,
    /// The most redirects from one URL.
    pub max_redirects: usize,
    /// The longest chain of links that is the only way to a page.
    pub max_link_depth: usize,
    /// The most sitemaps and other indexes of one platform.
    pub max_sitemaps: usize,
    /// The deepest nesting of a page's markup.
    pub max_nesting: usize,
    /// Whether the proxy variables apply.
    pub use_proxy: bool,
    /// A PEM file of certificate authorities to trust besides the system's.
    pub ca_file: Option<PathBuf>,
    /// Where GitHub's API answers, if not at `api.github.com`.
    pub github_api: Option<Url>,
    /// Where GitHub's raw files are, if not at `raw.githubusercontent.com`.
    pub github_raw: Option<Url>,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            timeout_seconds: 20.0,
            retries: 3,
            retry_wait_ms: 500,
            max_wait_seconds: 20,
            connections: 8,
            max_page_bytes: 16 << 20,
            max_sitemap_bytes: 64 << 20,
            max_pages: 50_000,
            max_redirects: 10,
            max_link_depth: 1_000,
            max_sitemaps: 1_000,
            max_nesting: crate::page::MAX_NESTING,
            use_proxy: true,
            ca_file: None,
            github_api: None,
            github_raw: None,
        }
    }
}

/// No wait is longer than a day, which also keeps sums of times from overflowing.
const DAY_SECONDS: u64 = 86_400;

impl Limits {
    /// Refuses values that no crawl can work with.
    pub(super) fn check(&self) -> Result<(), String> {
        let (setting, range) = if !(1..=8).contains(&self.connections) {
            ("connections", "from 1 to 8")
        } else if !(0.001..=DAY_SECONDS as f64).contains(&self.timeout_seconds) {
            ("timeout_seconds", "above 0, and at most a day")
        } else if self.max_wait_seconds > DAY_SECONDS {
            ("max_wait_seconds", "at most a day")
        } else {
            return Ok(());
        };
        Err(format!("`{setting}` under [crawl] in platspec.toml must be {range}"))
    }

    pub(super) fn timeout(&self) -> Duration {
        Duration::from_secs_f64(self.timeout_seconds)
    }

    pub(crate) fn max_wait(&self) -> Duration {
        Duration::from_secs(self.max_wait_seconds)
    }

    /// The wait after this many retries.
    pub(crate) fn retry_wait(&self, retries: u32) -> Duration {
        Duration::from_millis(self.retry_wait_ms.saturating_mul(2_u64.saturating_pow(retries)))
    }
}

/// The way out when a limit is reached.
pub(super) fn raise_only(setting: &str) -> String {
    format!("raise `{setting}` under [crawl] in platspec.toml")
}

/// The ways out when pages reach a limit, by their number or each by itself.
pub(super) fn raise(setting: &str) -> String {
    format!("{}, or leave pages out with `exclude`", raise_only(setting))
}
