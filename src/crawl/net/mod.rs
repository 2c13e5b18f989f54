//! HTTP as a good citizen: what all platforms of one run share.

mod address;
mod body;
pub(crate) mod client;
mod fault;
mod pacing;
mod robots;
mod session;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use reqwest::{Certificate, Client, redirect};
use tokio::runtime::{self, Runtime};
use tokio::sync::OnceCell;
use url::{Origin, Url};

pub(super) use self::body::{ResponseBody, Wanted};
pub(super) use self::fault::{Cause, Fault};
pub use self::session::Validators;
pub(super) use self::session::{Ask, HttpAnswer, Reply, Session};
use self::{address::Resolver, pacing::Pacing, robots::Robots};
use super::Limits;

/// The name that robots.txt knows platspec by.
const PRODUCT: &str = env!("CARGO_PKG_NAME");

/// Locks a mutex whose data no panic can leave half-written.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What is known of one origin.
#[derive(Debug)]
struct Host {
    pacing: Pacing,
    robots: OnceCell<Result<Robots, Fault>>,
}

/// The connections, and the pace of each origin.
#[derive(Debug)]
pub(super) struct Network {
    pub limits: Limits,
    /// Absent only while it is dropped.
    runtime: Option<Runtime>,
    resolver: Arc<Resolver>,
    authorities: Vec<Certificate>,
    /// Plain HTTP has a client of its own, which spares it loading the system's certificates.
    plain: OnceLock<Result<Client, Cause>>,
    secure: OnceLock<Result<Client, Cause>>,
    hosts: Mutex<HashMap<Origin, Arc<Host>>>,
}

impl Network {
    pub fn new(limits: &Limits) -> Result<Self, String> {
        // Each platform's own thread drives its requests, so no hand-over is paid for a response.
        let runtime = runtime::Builder::new_current_thread().enable_all().build();
        Ok(Self {
            limits: limits.clone(),
            runtime: Some(runtime.map_err(|error| format!("cannot start the crawler: {error}"))?),
            resolver: Arc::default(),
            authorities: client::authorities("ca_file", limits.ca_file.as_deref())?,
            plain: OnceLock::new(),
            secure: OnceLock::new(),
            hosts: Mutex::default(),
        })
    }

    /// Runs a crawl on this thread.
    pub fn run<T>(&self, crawl: impl Future<Output = T>) -> T {
        self.runtime.as_ref().expect("the runtime lives until the drop").block_on(crawl)
    }

    fn host(&self, origin: Origin) -> Arc<Host> {
        let new = || Arc::new(Host { pacing: Pacing::new(&self.limits), robots: OnceCell::new() });
        Arc::clone(lock(&self.hosts).entry(origin).or_insert_with(new))
    }

    fn client(&self, url: &Url) -> Result<&Client, Cause> {
        let secure = url.scheme() == "https";
        let client = if secure { &self.secure } else { &self.plain }.get_or_init(|| {
            let builder = client::client_builder(secure, self.authorities.clone())
                .redirect(redirect::Policy::none())
                .dns_resolver(Arc::clone(&self.resolver));
            let builder = if self.limits.use_proxy { builder } else { builder.no_proxy() };
            builder.build().map_err(|error| Cause::from(&error))
        });
        client.as_ref().map_err(Cause::clone)
    }
}

impl Drop for Network {
    /// A name look-up that hangs must not keep the process alive.
    fn drop(&mut self) {
        if let Some(runtime) = self.runtime.take() {
            runtime.shutdown_background();
        }
    }
}
