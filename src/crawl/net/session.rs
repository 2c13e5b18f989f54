//! One platform's requests: its credentials, retries, and each hop of a redirect.

use std::cell::RefCell;
use std::sync::Arc;
use std::time::Duration;

use reqwest::header::{self, HeaderMap};
use reqwest::{RequestBuilder, StatusCode};
use serde::{Deserialize, Serialize};
use tokio::time::{Instant, sleep, timeout};
use url::Url;

use super::client::asked_wait;
use super::{Cause, Fault, Host, Network, ResponseBody, Robots, Wanted};
use crate::crawl::github::GitHubToken;
use crate::crawl::naming::{self, is_at};
use crate::crawl::secrets::Secrets;
use crate::model::address;

/// What lets a server say that a page is unchanged.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Validators {
    /// Its `ETag`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub etag: Option<String>,
    /// Its `Last-Modified`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub last_modified: Option<String>,
}

/// How to ask for a URL.
#[derive(Clone, Copy)]
pub(in crate::crawl) struct Ask<'a> {
    pub wanted: Wanted,
    /// A URL, and what to send with it to make the request conditional.
    pub unless_unchanged: Option<(&'a str, &'a Validators)>,
    /// Whether a redirect to this URL is followed.
    pub follow: &'a dyn Fn(&Url) -> bool,
}

impl<'a> Ask<'a> {
    pub fn new(wanted: Wanted, follow: &'a dyn Fn(&Url) -> bool) -> Self {
        Self { wanted, unless_unchanged: None, follow }
    }
}

/// What a request came to.
#[derive(Clone, Debug)]
pub(in crate::crawl) struct HttpAnswer {
    /// Where it ended, without credentials, query or fragment.
    pub url: Url,
    /// Whether every redirect on the way was permanent.
    pub permanent: bool,
    pub reply: Reply,
}

#[derive(Clone, Debug)]
pub(in crate::crawl) enum Reply {
    Body(ResponseBody),
    Unchanged,
    /// A 4xx that another try would not change.
    Refused(StatusCode),
    /// A redirect that was not followed.
    Elsewhere,
    /// robots.txt forbids it, so it was not asked.
    Disallowed,
}

enum Hop {
    Reply(Reply),
    Redirect { to: Url, permanent: bool },
}

/// A failed attempt, and the wait that the server asks for.
struct Setback(Cause, Option<Duration>);

impl From<Cause> for Setback {
    fn from(cause: Cause) -> Self {
        Self(cause, None)
    }
}

pub(in crate::crawl) struct Session<'a> {
    pub network: &'a Network,
    /// The URLs that the user gave, with their credentials. Never empty; the source is first.
    given: Vec<Url>,
    /// How many of them get the configured headers.
    own: usize,
    headers: &'a HeaderMap,
    secrets: Arc<Secrets>,
    /// GitHub's token, until GitHub refuses it.
    pub token: RefCell<Option<GitHubToken>>,
}

impl<'a> Session<'a> {
    /// `own` are the source's URLs, and `others` the other URLs that the user gave.
    pub fn new(
        network: &'a Network,
        own: Vec<Url>,
        others: &[Url],
        headers: &'a HeaderMap,
        secrets: Secrets,
    ) -> Self {
        Self {
            network,
            own: own.len(),
            given: [&own, others].concat(),
            headers,
            secrets: Arc::new(secrets),
            token: RefCell::default(),
        }
    }

    /// Asks for a URL. Each hop passes the address rule and robots.txt. No secret comes back.
    pub async fn get(&self, start: &Url, ask: Ask<'_>) -> Result<HttpAnswer, Fault> {
        let (mut url, mut permanent) = (self.secrets.restore(start), true);
        let most = self.network.limits.max_redirects;
        for _ in 0..=most {
            let host = self.admit(&url)?;
            let governed = matches!(ask.wanted, Wanted::Page | Wanted::Index);
            let hop = if governed && !self.robots(&host, &url).await?.allows(&url) {
                Hop::Reply(Reply::Disallowed)
            } else {
                self.send_with_retries(&host, &url, ask)
                    .await
                    .map_err(|cause| self.fault(&url, cause))?
            };
            let reply = match hop {
                Hop::Reply(reply) => reply,
                Hop::Redirect { to, permanent: for_good } => {
                    (url, permanent) = (to, permanent && for_good);
                    if (ask.follow)(&self.secrets.blank_url(&url)) {
                        continue;
                    }
                    Reply::Elsewhere
                }
            };
            let url = self.secrets.blank_url(&address::bare(url)).into_owned();
            return Ok(HttpAnswer { url, permanent, reply });
        }
        Err(self.fault(start, Cause::Redirects(most)))
    }

    fn fault(&self, url: &Url, cause: Cause) -> Fault {
        Fault::new(&self.secrets.blank_url(url), cause)
    }

    /// The sitemaps that robots.txt names at a URL's origin.
    pub async fn sitemaps(&self, url: &Url) -> Result<Vec<String>, Fault> {
        let host = self.admit(url)?;
        Ok(self.robots(&host, url).await?.sitemaps().to_vec())
    }

    fn admit(&self, url: &Url) -> Result<Arc<Host>, Fault> {
        let given = self.given.iter().any(|given| is_at(given, url));
        if given || self.network.resolver.admit(&self.given[0], url) {
            Ok(self.network.host(url.origin()))
        } else {
            Err(self.fault(url, Cause::Private))
        }
    }

    /// A missing robots.txt allows everything, and one that cannot be reached allows nothing.
    async fn robots<'h>(&self, host: &'h Host, url: &Url) -> Result<&'h Robots, Fault> {
        let load = || async {
            let mut file = address::bare(url.clone());
            file.set_path("/robots.txt");
            let robots = match Box::pin(self.get(&file, Ask::new(Wanted::Robots, &|_| true))).await
            {
                Ok(HttpAnswer { reply: Reply::Body(body), .. }) => Robots::parse(&body.into_text()),
                Ok(_) | Err(Fault { cause: Cause::Redirects(_), .. }) => Robots::default(),
                Err(fault) => return Err(fault),
            };
            if let Some(seconds) = robots.delay() {
                let delay = Duration::try_from_secs_f32(seconds).ok();
                let delay = delay.filter(|&delay| delay <= self.network.limits.max_wait());
                host.pacing.set_delay(delay.ok_or(self.fault(&file, Cause::LongDelay(seconds)))?);
            }
            Ok(robots)
        };
        host.robots.get_or_init(load).await.as_ref().map_err(Fault::clone)
    }

    /// Tries one hop until it is answered, or the retries or the patience run out.
    async fn send_with_retries(&self, host: &Host, url: &Url, ask: Ask<'_>) -> Result<Hop, Cause> {
        let limits = &self.network.limits;
        let _place = host.pacing.place().await;
        let (mut retries, mut first_start) = (0, None);
        loop {
            let lane = host.pacing.lane().await;
            let first_start = *first_start.get_or_insert_with(Instant::now);
            let Setback(cause, asked) =
                match timeout(limits.timeout(), self.try_once(url, ask)).await {
                    Ok(Ok(hop)) => {
                        host.pacing.answered();
                        return Ok(hop);
                    }
                    Ok(Err(setback)) => setback,
                    Err(_) => Cause::Timeout.into(),
                };
            let wait = limits.retry_wait(retries).max(asked.unwrap_or_default());
            let busy =
                asked.is_some() || matches!(cause, Cause::Status(StatusCode::TOO_MANY_REQUESTS));
            let patient = (!busy || host.pacing.back_off(wait, limits.max_wait()))
                && first_start.elapsed().saturating_add(wait) <= limits.max_wait();
            drop(lane);
            match cause {
                Cause::Status(status) if asked > Some(limits.max_wait()) => {
                    return Err(Cause::LongWait(status, wait.as_secs()));
                }
                // A timeout has used up the patience by itself, so it gets just one more try.
                Cause::Timeout if retries == 0 && limits.retries > 0 => sleep(wait).await,
                _ if !cause.may_pass() || !patient || retries == limits.retries => {
                    return Err(cause);
                }
                _ => sleep(wait).await,
            }
            retries += 1;
        }
    }

    async fn try_once(&self, url: &Url, ask: Ask<'_>) -> Result<Hop, Setback> {
        let validators = ask
            .unless_unchanged
            .filter(|(known, _)| *known == self.secrets.blank_url(url).as_str());
        let request = self.request(url, validators.map(|(_, validators)| validators))?;
        let response = request.send().await.map_err(|error| Cause::from(&error))?;
        let status = response.status();
        let header = |name| Some(String::from_utf8_lossy(response.headers().get(name)?.as_bytes()));
        let reply = match status.as_u16() {
            200..=205 => Reply::Body(
                ResponseBody::read(response, ask.wanted, &self.network.limits, &self.secrets)
                    .await?,
            ),
            304 if validators.is_some() => Reply::Unchanged,
            code @ (301..=303 | 307 | 308) => {
                let to = header(header::LOCATION).and_then(|target| naming::follow(url, &target));
                let to = to.ok_or(Cause::Nowhere)?;
                return Ok(Hop::Redirect { to, permanent: matches!(code, 301 | 308) });
            }
            code => {
                let wait = asked_wait(response.headers());
                // GitHub gives 403 for a rate limit too.
                let may_pass =
                    matches!(code, 407 | 408 | 425 | 429) || (code == 403 && wait.is_some());
                if may_pass || !status.is_client_error() {
                    return Err(Setback(Cause::Status(status), wait));
                }
                Reply::Refused(status)
            }
        };
        Ok(Hop::Reply(reply))
    }

    fn request(&self, url: &Url, validators: Option<&Validators>) -> Result<RequestBuilder, Cause> {
        let mut request = self.network.client(url)?.get(url.clone());
        request = request.header(header::ACCEPT_LANGUAGE, header::HeaderValue::from_static("en"));
        let has_login = |given: &&Url| !given.username().is_empty() || given.password().is_some();
        if let Some(given) = self.given.iter().filter(has_login).find(|given| is_at(given, url)) {
            let password = given.password().map(naming::decoded);
            request = request.basic_auth(naming::decoded(given.username()), password);
        }
        if let Some(token) = self.token.borrow().as_ref().filter(|token| token.is_for(url)) {
            request = request.bearer_auth(&token.value);
        }
        if !self.headers.is_empty() && self.given[..self.own].iter().any(|own| is_at(own, url)) {
            request = request.headers(self.headers.clone());
        }
        if let Some(Validators { etag, last_modified }) = validators {
            for (name, value) in
                [(header::IF_NONE_MATCH, etag), (header::IF_MODIFIED_SINCE, last_modified)]
            {
                if let Some(value) = value {
                    request = request.header(name, value);
                }
            }
        }
        Ok(request)
    }
}
