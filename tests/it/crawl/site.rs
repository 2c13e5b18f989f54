//! A docs site on loopback that a test can change between scans.

use std::collections::{BTreeMap, VecDeque};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use platspec::internals::crawl::{Plan, Reading};
use wiremock::http::HeaderMap;
use wiremock::{Mock, MockServer, Request, ResponseTemplate, matchers};

use super::wren::{self, PAGES};

#[derive(Clone)]
pub struct Asked {
    pub path: String,
    pub headers: HeaderMap,
    pub at: Instant,
    pub unchanged: bool,
}

#[derive(Default)]
struct State {
    files: BTreeMap<String, Vec<u8>>,
    /// Answers that stand in for a file. The last one of a path lasts.
    answers: BTreeMap<String, VecDeque<Option<ResponseTemplate>>>,
    fallback: Option<ResponseTemplate>,
    delay: Duration,
    asked: Vec<Asked>,
}

impl State {
    fn respond(&mut self, request: &Request) -> ResponseTemplate {
        let path = request.url.path();
        let queue = self.answers.get_mut(path);
        let answer = queue.and_then(|queue| {
            if queue.len() > 1 { queue.pop_front() } else { queue.front().cloned() }
        });
        let mut unchanged = false;
        let file = || {
            let body = self.files.get(path)?;
            let etag =
                format!("\"{:x}\"", BuildHasherDefault::<DefaultHasher>::new().hash_one(body));
            unchanged = request.headers.get("if-none-match").is_some_and(|sent| *sent == etag);
            let is_text =
                [".md", ".txt", ".xml", ".json", ".gz"].iter().any(|end| path.ends_with(end));
            let kind = if is_text { "text/plain" } else { "text/html" };
            let response =
                if unchanged { status(304) } else { status(200).set_body_raw(body.clone(), kind) };
            Some(response.insert_header("etag", etag).set_delay(self.delay))
        };
        let response = answer.flatten().or_else(file).or_else(|| self.fallback.clone());
        let (path, headers) = (path.to_owned(), request.headers.clone());
        self.asked.push(Asked { path, headers, at: Instant::now(), unchanged });
        response.unwrap_or_else(|| status(404))
    }
}

pub fn status(code: u16) -> ResponseTemplate {
    ResponseTemplate::new(code)
}

pub fn redirect(code: u16, to: &str) -> ResponseTemplate {
    status(code).insert_header("location", to)
}

pub fn page(code: u16, html: &str) -> ResponseTemplate {
    status(code).set_body_raw(html, "text/html")
}

pub struct Site {
    server: MockServer,
    state: Arc<Mutex<State>>,
}

impl Site {
    pub fn empty() -> Self {
        let state = Arc::<Mutex<State>>::default();
        let shared = Arc::clone(&state);
        let mock = Mock::given(matchers::any())
            .respond_with(move |request: &Request| shared.lock().unwrap().respond(request));
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let server = runtime.block_on(async {
            let server = MockServer::builder().disable_request_recording().start().await;
            server.register(mock).await;
            server
        });
        Self { server, state }
    }

    /// Wren's pages under a folder, with nothing that leads to them.
    pub fn unlinked(folder: &str) -> Self {
        let site = Self::empty();
        site.put(folder, wren::html(&wren::content("Welcome"), &[]));
        for name in PAGES {
            site.put(&format!("{folder}{name}"), wren::html(&wren::content(name), &[]));
        }
        site
    }

    /// Wren's docs under `/docs/`, which only links lead through.
    pub fn linked() -> Self {
        let site = Self::unlinked("/docs/");
        site.link(&PAGES);
        site
    }

    /// Wren's docs under `/docs/`, which only a sitemap lists.
    pub fn listed() -> Self {
        let site = Self::unlinked("/docs/");
        site.list(&PAGES);
        site
    }

    /// Sets the links of `/docs/`.
    pub fn link(&self, pages: &[&str]) {
        self.put("/docs/", wren::html(&wren::content("Welcome"), pages));
    }

    /// Sets the pages in `/sitemap.xml`.
    pub fn list(&self, pages: &[&str]) {
        self.put("/sitemap.xml", self.sitemap("/docs/", pages));
    }

    pub fn sitemap(&self, folder: &str, pages: &[&str]) -> String {
        let entry = |page: &&str| format!("<url><loc>{}{page}</loc></url>", self.url(folder));
        format!(
            "<?xml version=\"1.0\"?><urlset>{}</urlset>",
            pages.iter().map(entry).collect::<String>()
        )
    }

    pub fn url(&self, path: &str) -> String {
        format!("{}{path}", self.server.uri())
    }

    pub fn plan(&self) -> Plan {
        wren::plan_at(&self.url("/docs/"))
    }

    /// A good scan, whose requests are then forgotten.
    #[track_caller]
    pub fn scanned(&self) -> Reading {
        let reading = wren::scan(&self.plan()).unwrap();
        assert_eq!(wren::events(&reading), wren::EVENTS);
        self.asked();
        reading
    }

    pub fn put(&self, path: &str, body: impl Into<Vec<u8>>) {
        self.state.lock().unwrap().files.insert(path.into(), body.into());
    }

    /// Serves content as a whole page with no links.
    pub fn write(&self, path: &str, content: &str) {
        self.put(path, wren::html(content, &[]));
    }

    pub fn remove(&self, path: &str) {
        self.state.lock().unwrap().files.remove(path);
    }

    pub fn answer(&self, path: &str, answer: ResponseTemplate) {
        self.state.lock().unwrap().answers.insert(path.into(), [Some(answer)].into());
    }

    /// Answers so a few times, and then with the file again.
    pub fn answer_first(&self, path: &str, times: usize, answer: ResponseTemplate) {
        let answers = std::iter::repeat_n(Some(answer), times).chain([None]);
        self.state.lock().unwrap().answers.insert(path.into(), answers.collect());
    }

    /// Answers so for every path that has no file.
    pub fn answer_others(&self, answer: ResponseTemplate) {
        self.state.lock().unwrap().fallback = Some(answer);
    }

    pub fn mend(&self) {
        self.state.lock().unwrap().answers.clear();
    }

    pub fn delay(&self, delay: Duration) {
        self.state.lock().unwrap().delay = delay;
    }

    /// The requests since this was last called.
    pub fn asked(&self) -> Vec<Asked> {
        std::mem::take(&mut self.state.lock().unwrap().asked)
    }

    /// The sorted paths of the requests since the last call.
    pub fn paths(&self) -> Vec<String> {
        let mut paths: Vec<_> = self.asked().into_iter().map(|asked| asked.path).collect();
        paths.sort();
        paths
    }
}
