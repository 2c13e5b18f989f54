//! The pull request and the issue, through the API of GitHub or GitLab.

use std::path::Path;
use std::time::Duration;

use reqwest::{Method, StatusCode};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use url::Url;

use super::ProposeError;
use crate::crawl::{Limits, client};
use crate::environment::variable;
use crate::project::Project;

/// The label on the job's issue. Only a repository's members can set a label, so no outsider's
/// issue is taken for it.
const LABEL: &str = "platspec";

const TIMEOUT: Duration = Duration::from_secs(30);
/// The least that is waited for when an API asks. GitHub's limit on bursts asks for a minute.
const PATIENCE: Duration = Duration::from_secs(60);
/// Where GitLab's runner puts the authorities of its server.
const SERVER_CA: &str = "CI_SERVER_TLS_CA_FILE";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    GitHub,
    GitLab,
}

/// What the job keeps open.
#[derive(Clone, Copy, Debug)]
pub(super) enum ThreadKind<'a> {
    /// The pull request, or merge request, from one branch into another.
    PullRequest {
        branch: &'a str,
        base: &'a str,
    },
    Issue,
}

/// A pull request or an issue, in the words of either API.
#[derive(Clone, Debug, Deserialize)]
pub(super) struct Thread {
    #[serde(alias = "iid")]
    number: u64,
    #[serde(default, rename = "html_url", alias = "web_url")]
    pub url: String,
    #[serde(default)]
    title: String,
    #[serde(alias = "description")]
    pub body: Option<String>,
    merged_at: Option<String>,
    head: Option<Head>,
    sha: Option<String>,
    source_project_id: Option<u64>,
    target_project_id: Option<u64>,
    pull_request: Option<Value>,
}

impl Thread {
    /// GitHub lists pull requests among the issues too.
    pub fn is_issue(&self) -> bool {
        self.pull_request.is_none()
    }
}

#[derive(Clone, Debug, Deserialize)]
struct Head {
    sha: Option<String>,
}

/// A repository on GitHub or GitLab, and the right to write to it.
pub(super) struct Forge {
    kind: Kind,
    /// The repository's address in the API.
    api: Url,
    /// On GitHub, the account that owns the repository.
    owner: String,
    token: String,
    /// The one origin that git may give the token to.
    pub server: String,
    /// What git fetches from and pushes to.
    pub remote: String,
    /// The branch that the job runs for, which a detached head does not tell.
    pub job_branch: Option<String>,
    /// The file of authorities that the server is known by, if the job has one.
    pub server_ca: Option<String>,
    limits: Limits,
    client: reqwest::Client,
    runtime: tokio::runtime::Runtime,
}

fn required(name: &'static str) -> Result<String, ProposeError> {
    variable(name).ok_or(ProposeError::Variable(name))
}

impl Forge {
    /// The repository that the CI job's variables describe, reached by a project's settings.
    pub fn from_environment(project: &Path) -> Result<Self, ProposeError> {
        let or = |name, default: &str| variable(name).unwrap_or_else(|| default.into());
        let (kind, api, owner, token, server, remote) = if variable("GITLAB_CI").is_some() {
            let api =
                format!("{}/projects/{}", required("CI_API_V4_URL")?, required("CI_PROJECT_ID")?);
            // The job's own remote carries a token that cannot push.
            let remote = format!("{}.git", required("CI_PROJECT_URL")?);
            let (token, server) = (required("GITLAB_TOKEN")?, required("CI_SERVER_URL")?);
            (Kind::GitLab, api, String::new(), token, server, remote)
        } else {
            let repository = required("GITHUB_REPOSITORY")?;
            let api = or("GITHUB_API_URL", "https://api.github.com");
            let api = format!("{}/repos/{repository}", api.trim_end_matches('/'));
            let owner = repository.split('/').next().unwrap_or_default().to_owned();
            let server = or("GITHUB_SERVER_URL", "https://github.com");
            (Kind::GitHub, api, owner, required("GITHUB_TOKEN")?, server, "origin".into())
        };
        let unusable = |cause: String| ProposeError::Api { call: "set-up".into(), cause };
        let api =
            Url::parse(&format!("{api}/")).map_err(|error| unusable(format!("{api}: {error}")))?;
        let (limits, server_ca) = (Project::open(project)?.settings.crawl, variable(SERVER_CA));
        let mut authorities =
            client::authorities("ca_file", limits.ca_file.as_deref()).map_err(unusable)?;
        authorities.extend(
            client::authorities(SERVER_CA, server_ca.as_deref().map(Path::new))
                .map_err(unusable)?,
        );
        let client =
            client::client_builder(api.scheme() == "https", authorities).timeout(TIMEOUT).build();
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        let client = client.map_err(|error| unusable(format!("{}; {TRUST}", causes(error))))?;
        let runtime = runtime.map_err(|error| unusable(error.to_string()))?;
        let job_branch = variable("CI_COMMIT_BRANCH").or_else(|| variable("GITHUB_REF_NAME"));
        Ok(Self {
            kind,
            api,
            owner,
            token,
            server,
            remote,
            job_branch,
            server_ca,
            limits,
            client,
            runtime,
        })
    }

    pub fn token(&self) -> &str {
        &self.token
    }

    /// The open threads on a topic.
    pub fn open_threads(&self, topic: ThreadKind<'_>) -> Result<Vec<Thread>, ProposeError> {
        self.list(topic, self.word("open", "opened"))
    }

    /// Whether a pull request was merged with its branch at `tip`, perhaps by a squash or a rebase.
    pub fn was_merged(&self, topic: ThreadKind<'_>, tip: &str) -> Result<bool, ProposeError> {
        Ok(self.list(topic, self.word("closed", "merged"))?.into_iter().any(|thread| {
            let head = thread.head.and_then(|head| head.sha).or(thread.sha);
            thread.merged_at.is_some() && head.as_deref() == Some(tip)
        }))
    }

    /// Opens a thread, or rewrites the one that is open.
    pub fn publish(
        &self,
        topic: ThreadKind<'_>,
        open: Option<&Thread>,
        title: &str,
        body: &str,
    ) -> Result<Thread, ProposeError> {
        let mut fields = json!({"title": title, self.word("body", "description"): body});
        match (open, topic) {
            (Some(thread), _) if thread.body.as_deref() == Some(body) => return Ok(thread.clone()),
            (Some(thread), _) => return self.edit(topic, thread, fields),
            (None, ThreadKind::PullRequest { branch, base }) => {
                fields[self.word("head", "source_branch")] = branch.into();
                fields[self.word("base", "target_branch")] = base.into();
            }
            (None, ThreadKind::Issue) => fields["labels"] = self.word(json!([LABEL]), json!(LABEL)),
        }
        // A write can take effect and yet fail, so each further try first looks for its thread.
        let is_it = |thread: &Thread| match topic {
            ThreadKind::PullRequest { .. } => true,
            ThreadKind::Issue => thread.is_issue() && thread.title == title,
        };
        let url = self.collection(topic);
        let opened = || Ok(self.open_threads(topic)?.into_iter().find(is_it));
        // Nothing refuses a second issue, so once one may exist it is only looked for.
        let mut in_doubt = None;
        self.with_retries(|is_retry| {
            if is_retry && let Some(thread) = opened().map_err(FailedCall::lasting)? {
                return Ok(thread);
            }
            if let Some(cause) = &in_doubt {
                let cause = format!("{cause}; the issue is not listed, but may have been opened");
                let call = format!("POST {}", url.path());
                return Err(FailedCall::passing(ProposeError::Api { call, cause }));
            }
            self.try_once(&Method::POST, &url, Some(&fields)).or_else(|failed| {
                if let (ThreadKind::Issue, ProposeError::Api { cause, .. }) = (topic, &failed.error)
                {
                    in_doubt = (!failed.had_no_effect).then(|| cause.clone());
                }
                // The list can lag behind the write, and then the API refuses a second one.
                let found = if is_retry { opened().ok().flatten() } else { None };
                found.ok_or(failed)
            })
        })
    }

    pub fn close(&self, topic: ThreadKind<'_>, thread: &Thread) -> Result<(), ProposeError> {
        let fields = self.word(json!({"state": "closed"}), json!({"state_event": "close"}));
        self.edit(topic, thread, fields).map(drop)
    }

    fn word<T>(&self, github: T, gitlab: T) -> T {
        if self.kind == Kind::GitHub { github } else { gitlab }
    }

    fn collection(&self, topic: ThreadKind<'_>) -> Url {
        let name = match topic {
            ThreadKind::PullRequest { .. } => self.word("pulls", "merge_requests"),
            ThreadKind::Issue => "issues",
        };
        let mut url = self.api.clone();
        url.set_path(&format!("{}{name}", self.api.path()));
        url
    }

    fn list(&self, topic: ThreadKind<'_>, state: &str) -> Result<Vec<Thread>, ProposeError> {
        let mut url = self.collection(topic);
        let filter = match topic {
            ThreadKind::PullRequest { branch, .. } => self.word(
                ("head", format!("{}:{branch}", self.owner)),
                ("source_branch", branch.into()),
            ),
            ThreadKind::Issue => ("labels", LABEL.into()),
        };
        url.query_pairs_mut().extend_pairs([
            ("state", state),
            ("per_page", "100"),
            (filter.0, &filter.1),
        ]);
        let mut threads: Vec<Thread> = self.request(Method::GET, url, None)?;
        // GitLab's filter also matches a fork's branch of the same name.
        threads.retain(|thread| thread.source_project_id == thread.target_project_id);
        Ok(threads)
    }

    fn edit(
        &self,
        topic: ThreadKind<'_>,
        thread: &Thread,
        fields: Value,
    ) -> Result<Thread, ProposeError> {
        let mut url = self.collection(topic);
        url.set_path(&format!("{}/{}", url.path(), thread.number));
        self.request(self.word(Method::PATCH, Method::PUT), url, Some(fields))
    }

    /// Makes a call that can safely be repeated.
    fn request<T: DeserializeOwned>(
        &self,
        method: Method,
        url: Url,
        fields: Option<Value>,
    ) -> Result<T, ProposeError> {
        self.with_retries(|_| self.try_once(&method, &url, fields.as_ref()))
    }

    /// Repeats a failed read of the remote. Git's exit code does not tell which faults may pass.
    pub fn retry_read<T>(
        &self,
        read: impl Fn() -> Result<T, ProposeError>,
    ) -> Result<T, ProposeError> {
        self.with_retries(|_| read().map_err(FailedCall::passing))
    }

    /// Repeats an attempt, which is told whether it is a retry, while its fault may pass.
    fn with_retries<T>(
        &self,
        mut attempt: impl FnMut(bool) -> Result<T, FailedCall>,
    ) -> Result<T, ProposeError> {
        let mut retries = 0;
        loop {
            let FailedCall { error, wait, .. } = match attempt(retries > 0) {
                Ok(value) => return Ok(value),
                Err(failed) => failed,
            };
            let wait = wait.map(|asked| asked.max(self.limits.retry_wait(retries)));
            match wait.filter(|&wait| wait <= PATIENCE.max(self.limits.max_wait())) {
                Some(wait) if retries < self.limits.retries => std::thread::sleep(wait),
                _ => return Err(error),
            }
            retries += 1;
        }
    }

    fn try_once<T: DeserializeOwned>(
        &self,
        method: &Method,
        url: &Url,
        fields: Option<&Value>,
    ) -> Result<T, FailedCall> {
        let mut request = self.client.request(method.clone(), url.clone()).bearer_auth(&self.token);
        if let Some(fields) = fields {
            request = request.json(fields);
        }
        let answer = self.runtime.block_on(async {
            let response = request.header("accept", "application/json").send().await?;
            let asked = client::asked_wait(response.headers());
            Ok::<_, reqwest::Error>((response.status(), asked, response.text().await?))
        });
        let had_no_effect = match &answer {
            Ok((status, ..)) => status.is_client_error(),
            Err(error) => error.is_connect(),
        };
        let (cause, wait) = match answer {
            Ok((status, _, text)) if status.is_success() => match serde_json::from_str(&text) {
                Ok(value) => return Ok(value),
                Err(error) => (format!("an unexpected answer: {error}"), None),
            },
            Ok((status, asked, text)) => {
                let may_pass = status.is_server_error()
                    || status == StatusCode::TOO_MANY_REQUESTS
                    || (status == StatusCode::FORBIDDEN && asked.is_some());
                let text = text.replace(&self.token, "***");
                let cause = format!("{status}: {}", &text[..text.floor_char_boundary(300)]);
                (cause, may_pass.then(|| asked.unwrap_or_default()))
            }
            Err(error) => match causes(error) {
                cause if cause.contains("certificate") => (format!("{cause}; {TRUST}"), None),
                cause => (cause, Some(Duration::ZERO)),
            },
        };
        let (call, cause) = (format!("{method} {}", url.path()), cause.replace(&self.token, "***"));
        Err(FailedCall { error: ProposeError::Api { call, cause }, wait, had_no_effect })
    }
}

const TRUST: &str = "for a private CA, set `ca_file` under [crawl] in platspec.toml";

/// A failed attempt.
struct FailedCall {
    error: ProposeError,
    /// The least wait before another, if another may go better.
    wait: Option<Duration>,
    /// Whether the call is known to have been refused, or never to have arrived.
    had_no_effect: bool,
}

impl FailedCall {
    fn lasting(error: ProposeError) -> Self {
        Self { error, wait: None, had_no_effect: false }
    }

    fn passing(error: ProposeError) -> Self {
        Self { wait: Some(Duration::ZERO), ..Self::lasting(error) }
    }
}

/// An error with all that lies behind it. The outermost alone is often just "builder error".
fn causes(error: reqwest::Error) -> String {
    format!("{:#}", anyhow::Error::from(error.without_url()))
}
