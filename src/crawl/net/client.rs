//! What the crawler and the scheduled job share of HTTP: the client, and the wait that a server
//! asks for.

use std::path::Path;
use std::time::{Duration, SystemTime};

use reqwest::header::HeaderMap;
use reqwest::{Certificate, Client, ClientBuilder};

const USER_AGENT: &str =
    concat!(env!("CARGO_PKG_NAME"), "/", env!("CARGO_PKG_VERSION"), " (documentation checker)");

/// A client with platspec's user agent, which trusts these authorities besides the system's. One
/// that is not for HTTPS is spared loading those.
pub(crate) fn client_builder(secure: bool, authorities: Vec<Certificate>) -> ClientBuilder {
    // An error only says that a provider is installed already.
    #[allow(deprecated, reason = "ring lacks only post-quantum key exchange, and builds anywhere")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let builder = Client::builder().user_agent(USER_AGENT);
    if secure { builder.tls_certs_merge(authorities) } else { builder.tls_certs_only(authorities) }
}

/// The certificates in the file that a setting names, if it names one.
pub(crate) fn authorities(setting: &str, file: Option<&Path>) -> Result<Vec<Certificate>, String> {
    let Some(file) = file else { return Ok(Vec::new()) };
    let wrong = |cause: &dyn std::fmt::Display| {
        format!(
            "cannot read `{setting}` {}: {cause}; name a PEM file of certificates",
            file.display()
        )
    };
    let pem = std::fs::read(file).map_err(|error| wrong(&error))?;
    let pem = encoding_rs::UTF_8.decode(&pem).0;
    let found = Certificate::from_pem_bundle(pem.as_bytes()).map_err(|error| wrong(&error))?;
    if found.is_empty() { Err(wrong(&"it holds no certificate")) } else { Ok(found) }
}

/// The wait that an answer asks for: by `Retry-After`, in seconds or as a date, or else until a
/// used-up rate limit is reset.
pub(crate) fn asked_wait(headers: &HeaderMap) -> Option<Duration> {
    let header = |name| Some(headers.get(name)?.to_str().ok()?.trim());
    let seconds = |value: &str| value.parse().ok().map(Duration::from_secs);
    let until = |time: SystemTime| time.duration_since(SystemTime::now()).unwrap_or_default();
    if let Some(value) = header("retry-after") {
        return seconds(value).or_else(|| httpdate::parse_http_date(value).ok().map(until));
    }
    // GitHub names the next reset on every answer, also on a refusal that has another cause.
    let is_used_up = header("x-ratelimit-remaining").is_none_or(|left| left == "0");
    let reset = seconds(header("x-ratelimit-reset").filter(|_| is_used_up)?)?;
    SystemTime::UNIX_EPOCH.checked_add(reset).map(until)
}
