//! Serves a docs site from memory, on loopback.

use std::collections::BTreeMap;
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;

use tiny_http::{Header, Response};

type Files = BTreeMap<String, String>;

/// A running server. It stops when it is dropped.
pub struct Server {
    http: Arc<tiny_http::Server>,
    files: Arc<Mutex<Files>>,
    thread: Option<JoinHandle<()>>,
    url: String,
}

impl Server {
    /// Starts on a free port, with nothing published.
    pub fn start() -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        // A head and its body are written apart, and Nagle's algorithm would hold the body for 40 ms.
        socket2::SockRef::from(&listener).set_tcp_nodelay(true)?;
        let url = format!("http://{}/docs/", listener.local_addr()?);
        let http =
            Arc::new(tiny_http::Server::from_listener(listener, None).map_err(io::Error::other)?);
        let files = Arc::<Mutex<Files>>::default();
        let (requests, served) = (Arc::clone(&http), Arc::clone(&files));
        let thread = std::thread::Builder::new().spawn(move || {
            for request in requests.incoming_requests() {
                let response =
                    answer(request.url(), &served.lock().unwrap_or_else(PoisonError::into_inner));
                // A client that has gone away needs no answer.
                let _ = request.respond(response);
            }
        })?;
        Ok(Self { http, files, thread: Some(thread), url })
    }

    /// The docs root.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// Replaces the site with these files, named from the docs root.
    pub fn publish(&self, files: impl IntoIterator<Item = (impl Into<String>, String)>) {
        let files = files.into_iter().map(|(name, file)| (name.into(), file)).collect();
        *self.files.lock().unwrap_or_else(PoisonError::into_inner) = files;
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.http.unblock();
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

fn answer(path: &str, files: &Files) -> Response<io::Cursor<Vec<u8>>> {
    let name = match path {
        "/docs" | "/docs/" => "index.html",
        _ => path.strip_prefix("/docs/").unwrap_or_default(),
    };
    let Some(file) = files.get(name) else {
        return Response::from_string("Not found").with_status_code(404);
    };
    let kind =
        if name.ends_with(".json") { "application/json" } else { "text/html; charset=utf-8" };
    let header = Header::from_bytes("Content-Type", kind).expect("the header is ASCII");
    Response::from_data(file.as_bytes()).with_header(header)
}
