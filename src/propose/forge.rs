//! The pull request and the issue, through the API of GitHub or GitLab.

use std::time::Duration;

use reqwest::Method;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use url::Url;

use super::Error;

/// The label on the job's issue. Only a repository's members can set a label, so no outsider's
/// issue is taken for it.
const LABEL: &str = "platspec";

const TIMEOUT: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    GitHub,
    GitLab,
}

/// What the job keeps open.
#[derive(Clone, Copy, Debug)]
pub(super) enum Topic<'a> {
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
    client: reqwest::Client,
    runtime: tokio::runtime::Runtime,
}

/// A variable of the CI job. An empty one counts as unset, as it does in a workflow.
pub(super) fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
}

fn required(name: &'static str) -> Result<String, Error> {
    variable(name).ok_or(Error::Variable(name))
}

impl Forge {
    /// The repository that the CI job's variables describe.
    pub fn from_environment() -> Result<Self, Error> {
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
        let unusable = |cause: String| Error::Api { call: "set-up".into(), cause };
        let api =
            Url::parse(&format!("{api}/")).map_err(|error| unusable(format!("{api}: {error}")))?;
        let client = crate::crawl::client_builder().timeout(TIMEOUT).build();
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        let client = client.map_err(|error| unusable(error.to_string()))?;
        let runtime = runtime.map_err(|error| unusable(error.to_string()))?;
        let job_branch = variable("CI_COMMIT_BRANCH").or_else(|| variable("GITHUB_REF_NAME"));
        Ok(Self { kind, api, owner, token, server, remote, job_branch, client, runtime })
    }

    pub fn token(&self) -> &str {
        &self.token
    }

    /// The open threads on a topic.
    pub fn open_threads(&self, topic: Topic<'_>) -> Result<Vec<Thread>, Error> {
        self.list(topic, self.word("open", "opened"))
    }

    /// Whether a pull request was merged with its branch at `tip`, perhaps by a squash or a rebase.
    pub fn was_merged(&self, topic: Topic<'_>, tip: &str) -> Result<bool, Error> {
        Ok(self.list(topic, self.word("closed", "merged"))?.into_iter().any(|thread| {
            let head = thread.head.and_then(|head| head.sha).or(thread.sha);
            thread.merged_at.is_some() && head.as_deref() == Some(tip)
        }))
    }

    /// Opens a thread, or rewrites the one that is open.
    pub fn publish(
        &self,
        topic: Topic<'_>,
        open: Option<&Thread>,
        title: &str,
        body: &str,
    ) -> Result<Thread, Error> {
        let mut fields = json!({"title": title, self.word("body", "description"): body});
        match (open, topic) {
            (Some(thread), _) if thread.body.as_deref() == Some(body) => return Ok(thread.clone()),
            (Some(thread), _) => return self.edit(topic, thread, fields),
            (None, Topic::PullRequest { branch, base }) => {
                fields[self.word("head", "source_branch")] = branch.into();
                fields[self.word("base", "target_branch")] = base.into();
            }
            (None, Topic::Issue) => fields["labels"] = self.word(json!([LABEL]), json!(LABEL)),
        }
        self.request(Method::POST, self.collection(topic), Some(fields))
    }

    pub fn close(&self, topic: Topic<'_>, thread: &Thread) -> Result<(), Error> {
        let fields = self.word(json!({"state": "closed"}), json!({"state_event": "close"}));
        self.edit(topic, thread, fields).map(drop)
    }

    fn word<T>(&self, github: T, gitlab: T) -> T {
        if self.kind == Kind::GitHub { github } else { gitlab }
    }

    fn collection(&self, topic: Topic<'_>) -> Url {
        let name = match topic {
            Topic::PullRequest { .. } => self.word("pulls", "merge_requests"),
            Topic::Issue => "issues",
        };
        let mut url = self.api.clone();
        url.set_path(&format!("{}{name}", self.api.path()));
        url
    }

    fn list(&self, topic: Topic<'_>, state: &str) -> Result<Vec<Thread>, Error> {
        let mut url = self.collection(topic);
        let filter = match topic {
            Topic::PullRequest { branch, .. } => self.word(
                ("head", format!("{}:{branch}", self.owner)),
                ("source_branch", branch.into()),
            ),
            Topic::Issue => ("labels", LABEL.into()),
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

    fn edit(&self, topic: Topic<'_>, thread: &Thread, fields: Value) -> Result<Thread, Error> {
        let mut url = self.collection(topic);
        url.set_path(&format!("{}/{}", url.path(), thread.number));
        self.request(self.word(Method::PATCH, Method::PUT), url, Some(fields))
    }

    fn request<T: DeserializeOwned>(
        &self,
        method: Method,
        url: Url,
        fields: Option<Value>,
    ) -> Result<T, Error> {
        let call = format!("{method} {}", url.path());
        let mut request = self.client.request(method, url).bearer_auth(&self.token);
        if let Some(fields) = fields {
            request = request.json(&fields);
        }
        let answer = self.runtime.block_on(async {
            let response = request.header("accept", "application/json").send().await?;
            Ok::<_, reqwest::Error>((response.status(), response.text().await?))
        });
        let cause = match answer {
            Ok((status, text)) if status.is_success() => match serde_json::from_str(&text) {
                Ok(value) => return Ok(value),
                Err(error) => format!("an unexpected answer: {error}"),
            },
            Ok((status, text)) => {
                let text = text.replace(&self.token, "***");
                format!("{status}: {}", &text[..text.floor_char_boundary(300)])
            }
            Err(error) => format!("{:#}", anyhow::Error::from(error.without_url())),
        };
        Err(Error::Api { call, cause: cause.replace(&self.token, "***") })
    }
}
