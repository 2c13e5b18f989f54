//! Loopback stand-ins for a docs site and for the APIs of GitHub and GitLab.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::sync::{Arc, Mutex, MutexGuard};

use serde_json::{Value, json};
use tiny_http::{Header, Request, Response, Server};

pub const TOKEN: &str = "stand-in-token-4821";

/// A server that answers from a state which the test can change. It stops when dropped.
pub struct StandIn<State> {
    pub url: String,
    state: Arc<Mutex<State>>,
    server: Arc<Server>,
}

impl<State: Send + 'static> StandIn<State> {
    fn start(
        state: State,
        media_type: &'static str,
        answer: fn(&mut State, &mut Request) -> (u16, String),
    ) -> Self {
        Self::serve(state, move |state, request| {
            let (status, body) = answer(state, request);
            let header = Header::from_bytes("content-type", media_type).unwrap();
            Response::from_data(body).with_header(header).with_status_code(status)
        })
    }

    pub fn serve(
        state: State,
        answer: impl Fn(&mut State, &mut Request) -> Response<Cursor<Vec<u8>>> + Send + 'static,
    ) -> Self {
        let server = Arc::new(Server::http("127.0.0.1:0").unwrap());
        let state = Arc::new(Mutex::new(state));
        let (listener, shared) = (server.clone(), state.clone());
        std::thread::spawn(move || {
            for mut request in listener.incoming_requests() {
                let response = answer(&mut shared.lock().unwrap(), &mut request);
                let _ = request.respond(response);
            }
        });
        Self { url: format!("http://{}", server.server_addr()), state, server }
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }
}

impl<State> Drop for StandIn<State> {
    fn drop(&mut self) {
        self.server.unblock();
    }
}

/// Pages by path.
pub type Site = StandIn<BTreeMap<String, String>>;

impl Site {
    pub fn quill() -> Self {
        let mut pages: BTreeMap<_, _> = super::PAGES
            .iter()
            .map(|(name, text)| (format!("/docs/{name}"), text.to_string()))
            .collect();
        let index: String = pages.keys().map(|path| format!("- [Page]({path})\n")).collect();
        for path in ["/docs", "/docs/", "/docs/llms.txt"] {
            pages.insert(path.into(), format!("# Quill\n\n{index}"));
        }
        Self::start(pages, "text/markdown", |pages, request| {
            pages.get(request.url()).map_or((404, String::new()), |page| (200, page.clone()))
        })
    }

    pub fn append(&self, page: &str, text: &str) {
        *self.state().get_mut(&format!("/docs/{page}")).unwrap() += text;
    }

    pub fn add_event(&self, name: &str) {
        self.append("hooks.md", &format!("| `{name}` | When @ada says so. |\n"));
    }

    /// Replaces a page, and gives the old one.
    pub fn set(&self, page: &str, text: Option<String>) -> Option<String> {
        let path = format!("/docs/{page}");
        match text {
            Some(text) => self.state().insert(path, text),
            None => self.state().remove(&path),
        }
    }
}

/// What a forge holds: each thread as its API gives it, with its collection under `in`.
#[derive(Default)]
pub struct Threads {
    pub all: Vec<Value>,
    pub refuses_writes: bool,
    /// The next answers that are a 502: to which method, and whether the call takes effect first.
    pub hiccups: Vec<(&'static str, bool)>,
    /// How many more lists leave out the issues that there are.
    pub lag: usize,
    /// How many more new issues a rate limit refuses.
    pub limited: usize,
}

pub type Api = StandIn<Threads>;

impl Api {
    pub fn new() -> Self {
        Self::start(Threads::default(), "application/json", |threads, request| {
            let next = threads.hiccups.iter().position(|(to, _)| *to == request.method().as_str());
            if let Some((_, takes_effect)) = next.map(|next| threads.hiccups.remove(next)) {
                takes_effect.then(|| threads.answer(request));
                return (502, "<h1>Bad Gateway</h1>".into());
            }
            let (status, body) = threads.answer(request);
            (status, body.to_string())
        })
    }

    /// The threads of `pulls`, `merge_requests` or `issues`, open or not.
    pub fn threads(&self, collection: &str) -> Vec<Value> {
        self.state().all.iter().filter(|thread| thread["in"] == collection).cloned().collect()
    }

    #[track_caller]
    pub fn only(&self, collection: &str) -> Value {
        let mut threads = self.threads(collection);
        assert_eq!(threads.len(), 1, "{threads:#?}");
        threads.remove(0)
    }
}

impl Threads {
    fn answer(&mut self, request: &mut Request) -> (u16, Value) {
        let header = |name| request.headers().iter().find(|header| header.field.equiv(name));
        let authorised =
            header("authorization").is_some_and(|h| h.value == *format!("Bearer {TOKEN}"));
        if !authorised || header("user-agent").is_none() {
            return (401, json!({"message": "Bad credentials"}));
        }
        let url = url::Url::parse(&format!("http://127.0.0.1{}", request.url())).unwrap();
        let gitlab = url.path().strip_prefix("/projects/7/");
        let Some(path) = url.path().strip_prefix("/repos/owner/specs/").or(gitlab) else {
            return (404, json!({"message": "Not Found"}));
        };
        let (open, number, link, edit) = match gitlab {
            Some(_) => ("opened", "iid", "web_url", "PUT"),
            None => ("open", "number", "html_url", "PATCH"),
        };
        let fields: Value = serde_json::from_reader(request.as_reader()).unwrap_or_default();
        if fields["body"].as_str().is_some_and(|body| body.chars().count() > 65_536) {
            return (422, json!({"message": "Body is too long"}));
        }
        match (request.method().as_str(), path.split_once('/')) {
            ("GET", None)
                if path == "issues" && self.lag > 0 && self.all.iter().any(|t| t["in"] == path) =>
            {
                self.lag -= 1;
                (200, json!([]))
            }
            ("POST", None) if path == "issues" && self.limited > 0 => {
                self.limited -= 1;
                (429, json!({"message": "Slow down"}))
            }
            ("GET", None) => {
                let wanted = |thread: &&Value| {
                    url.query_pairs().all(|(key, value)| match &*key {
                        "per_page" => true,
                        "head" => thread["head"]["ref"] == value.trim_start_matches("owner:"),
                        "labels" => thread["labels"].to_string().contains(&*value),
                        key => thread[key] == *value,
                    })
                };
                (200, self.all.iter().filter(|t| t["in"] == path).filter(wanted).cloned().collect())
            }
            _ if self.refuses_writes => (403, json!({"message": format!("{TOKEN} may not write")})),
            ("POST", None) => {
                let (mut thread, id) = (fields, self.all.len() + 1);
                thread["head"] = json!({"ref": thread["head"]});
                thread["in"] = path.into();
                thread["state"] = open.into();
                thread[number] = id.into();
                thread[link] = format!("https://forge.example/{path}/{id}").into();
                self.all.push(thread.clone());
                (201, thread)
            }
            (method, Some((_, id))) if method == edit => {
                let thread = &mut self.all[id.parse::<usize>().unwrap() - 1];
                thread.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
                (200, thread.clone())
            }
            _ => (405, json!({"message": "Method Not Allowed"})),
        }
    }
}
