//! Why a request gave no usable answer, and the way out of each cause.

use std::error::Error;

use reqwest::StatusCode;
use url::Url;

use super::address::Forbidden;
use crate::crawl::{Failure, incomplete, limits};
use crate::finding::Finding;
use crate::model::address;

/// What went wrong. Each text continues a sentence that starts with the URL.
#[derive(Clone, Debug, thiserror::Error)]
pub(in crate::crawl) enum Cause {
    #[error("keeps answering {0}")]
    Status(StatusCode),
    #[error("answers {0} and asks for a wait of {1} s")]
    LongWait(StatusCode, u64),
    #[error("asks for {0} s between requests")]
    LongDelay(f32),
    #[error("timed out")]
    Timeout,
    #[error("cannot be reached: {0}")]
    Connection(String),
    #[error("has no trusted TLS connection: {0}")]
    Tls(String),
    #[error("keeps sending a broken body: {0}")]
    Body(String),
    #[error("is larger than the limit of {1} bytes")]
    TooLarge(&'static str, usize),
    #[error("redirects in a loop, or more than {0} times")]
    Redirects(usize),
    #[error("redirects to no usable URL")]
    Nowhere,
    #[error("is a private address, which this site may not lead to")]
    Private,
}

impl Cause {
    /// Whether another try may go better. A timeout has had its time already.
    pub(super) fn may_pass(&self) -> bool {
        matches!(self, Self::Status(_) | Self::Connection(_) | Self::Body(_))
    }

    fn way_out(&self) -> String {
        match self {
            Self::LongWait(..) | Self::LongDelay(_) => limits::raise_only("max_wait_seconds"),
            Self::Timeout => format!("scan again later, {}", limits::raise_only("timeout_seconds")),
            Self::TooLarge(setting, _) => limits::raise_only(setting),
            Self::Redirects(_) => limits::raise_only("max_redirects"),
            Self::Tls(_) => "for a private CA, set `ca_file` under [crawl] in platspec.toml".into(),
            Self::Private => "if you trust that address, give it with --from".into(),
            Self::Connection(_) => "check the URL, the network and the proxy variables, \
                or read a copy of the docs with --from"
                .into(),
            Self::Status(_) | Self::Body(_) | Self::Nowhere => {
                "scan again later; if it lasts, read a copy of the docs with --from".into()
            }
        }
    }
}

impl From<&reqwest::Error> for Cause {
    fn from(error: &reqwest::Error) -> Self {
        let chain: Vec<&(dyn Error + 'static)> =
            std::iter::successors(Some(error as &dyn Error), |&error| inner(error)).collect();
        // Only the outermost error holds the URL, which may hold a secret.
        let detail = chain[1..].last().map_or_else(|| "no cause given".into(), ToString::to_string);
        if error.is_timeout() {
            Self::Timeout
        } else if chain.iter().any(|error| error.is::<Forbidden>()) {
            Self::Private
        } else if chain.iter().any(|error| error.is::<rustls::Error>()) {
            Self::Tls(detail)
        } else if error.is_body() || error.is_decode() {
            Self::Body(detail)
        } else {
            Self::Connection(detail)
        }
    }
}

/// The next error inwards. `source` alone skips what an I/O error wraps.
fn inner<'a>(error: &'a (dyn Error + 'static)) -> Option<&'a (dyn Error + 'static)> {
    match error.downcast_ref::<std::io::Error>() {
        Some(error) => error.get_ref().map(|wrapped| wrapped as &dyn Error),
        None => error.source(),
    }
}

/// A cause, and the URL that met it.
#[derive(Clone, Debug)]
pub(in crate::crawl) struct Fault {
    pub url: String,
    pub cause: Cause,
}

impl Fault {
    pub fn new(url: &Url, cause: Cause) -> Self {
        Self { url: address::bare(url.clone()).into(), cause }
    }
}

impl From<Fault> for Finding {
    fn from(fault: Fault) -> Self {
        incomplete(&fault.url, &fault.cause, fault.cause.way_out())
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Finding::from(fault).into()
    }
}
