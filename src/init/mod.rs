//! `init`: a project's settings, and on request its scheduled job and its agent command.

mod agent;

use std::path::PathBuf;

use url::Url;

use self::agent::SlashCommand;
use crate::edition::Edition;
use crate::error::{Error, Result};
use crate::fact::Capability;
use crate::finding::{Finding, Rule, Severity};
use crate::outcome::InitReport;
use crate::project::platform::web_url;
use crate::project::{Project, settings};
use crate::store::Edit;

/// A CI service that can run the scheduled job.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Workflow {
    /// GitHub Actions
    Github,
    /// GitLab CI
    Gitlab,
}

/// Where the slash command and the skill go.
#[derive(Clone, Debug)]
pub enum Agent {
    /// Into the folders that this platform's snapshot documents.
    Platform(String),
    /// Into `commands` and `skills` under this folder.
    Folder(PathBuf),
}

/// What to set up besides the settings.
#[derive(Clone, Debug, Default)]
pub struct InitOptions {
    /// A platform to track.
    pub platform: Option<String>,
    /// Its `docs_url`.
    pub docs_url: Option<String>,
    /// The scheduled job.
    pub workflow: Option<Workflow>,
    /// The slash command and the skill.
    pub agent: Option<Agent>,
}

/// The command, and the skill's file and text, where an agent has a place for each.
type AgentFiles = (Option<SlashCommand>, Option<(String, String)>);

/// The files to write, which wait until every option has proved good.
struct Setup<'a> {
    project: &'a Project,
    edits: Vec<Edit>,
    report: InitReport,
}

/// Writes the files that do not exist yet.
pub fn init(project: &Project, options: &InitOptions) -> Result<InitReport> {
    let mut setup = Setup { project, edits: Vec::new(), report: InitReport::default() };
    setup.settings(options)?;
    if let Some(agent) = &options.agent {
        setup.agent(agent)?;
    }
    if let Some(workflow) = options.workflow {
        setup.workflow(workflow);
    }
    project.store.commit(&setup.edits)?;
    Ok(setup.report)
}

impl Setup<'_> {
    /// Plans a file unless something has its name, and says whether it is new.
    fn create(&mut self, file: String, text: String) -> bool {
        let is_new = self.project.store.path(&file).symlink_metadata().is_err();
        if is_new {
            self.edits.push(Edit::new(&file, None::<String>, text));
            self.report.created.push(file);
        } else {
            self.report.kept.push(file);
        }
        is_new
    }

    fn step(&mut self, step: impl Into<String>) {
        self.report.steps.push(step.into());
    }

    fn settings(&mut self, options: &InitOptions) -> Result<()> {
        let file = self.project.store.find("", settings::FILE).unwrap_or(settings::FILE.into());
        let template = include_str!("platspec.toml");
        let Some(name) = &options.platform else {
            self.create(file, template.into());
            self.step(match self.project.platforms().len() {
                0 => "Add a platform: `platspec scan NAME --from URL --apply`.",
                _ => "See which platforms are due: `platspec status`.",
            });
            return Ok(());
        };
        let platform = self.project.platform(name)?;
        let name = &platform.name;
        let url = options.docs_url.as_deref().map(docs_url).transpose()?;
        if url.is_none() && platform.docs_url.is_none() {
            return Err(Error::Usage(format!(
                "`{name}` has no built-in profile: give its docs with --from URL"
            )));
        }
        let key = if name.contains('.') { format!("\"{name}\"") } else { name.clone() };
        let mut entry = vec![format!("[platforms.{key}]")];
        entry.extend(
            url.iter().map(|url| format!("docs_url = {}", toml::Value::from(url.as_str()))),
        );

        let known =
            self.project.platforms().contains(name) && (url.is_none() || url == platform.docs_url);
        if !self.create(file.clone(), format!("{template}\n{}\n", entry.join("\n"))) && !known {
            self.step(format!("In `{file}`, write `{}`.", entry.join("` and below it `")));
        }
        self.step(format!("Read the docs and write the spec: `platspec scan {name} --apply`."));
        Ok(())
    }

    fn agent(&mut self, agent: &Agent) -> Result<()> {
        let (command, skill) = match agent {
            Agent::Folder(folder) => {
                let under = |name| folder.join(name).to_string_lossy().replace('\\', "/");
                let command = agent::command(&under("commands"), "md", &Edition::default());
                (Some(command), Some(agent::skill(&under("skills"))))
            }
            Agent::Platform(name) => self.documented_files(&self.project.resolve(name)?)?,
        };
        let mut ways = Vec::new();
        if let Some(SlashCommand { file, text, typed }) = command {
            self.create(file, text);
            ways.push(format!("type `{typed}`"));
        }
        if let Some((file, text)) = skill {
            self.create(file, text);
            ways.push("ask it to check a platform's spec".into());
        }
        self.step(format!("In your agent, {}.", ways.join(", or ")));
        Ok(())
    }

    fn documented_files(&mut self, platform: &str) -> Result<AgentFiles> {
        const WAY_OUT: &str = "choose a folder with --dir";
        let edition = self.project.edition(platform).map_err(|error| {
            Error::Usage(format!(
                "cannot tell where {platform} reads commands from: {error}\nor {WAY_OUT}"
            ))
        })?;
        let mut folder = |capability| {
            let folder = agent::folder(&edition, platform, capability);
            if folder.is_none() {
                let message = format!(
                    "the docs of {platform} name no project folder for {capability} in Markdown or TOML"
                );
                let finding = Finding::new(Severity::Warning, Rule::NoFolder, message);
                self.report.findings.push(finding.with_help(WAY_OUT));
            }
            folder
        };
        let command = folder(Capability::Commands)
            .and_then(|at| Some(agent::command(&at.name, agent::ending(at)?, &edition)));
        let skill = folder(Capability::Skills).map(|at| agent::skill(&at.name));
        match (command, skill) {
            (None, None) => Err(Error::Usage(format!(
                "the docs of {platform} name no project folder for commands or skills: {WAY_OUT}"
            ))),
            files => Ok(files),
        }
    }

    fn workflow(&mut self, workflow: Workflow) {
        let (file, text, steps) = match workflow {
            Workflow::Github => (
                ".github/workflows/platspec.yml",
                include_str!("github.yml"),
                [
                    "On GitHub, set the Actions variable `PLATSPEC_GIT` to the git URL of platspec's source.",
                    "Under Settings > Actions > General, allow GitHub Actions to create pull requests.",
                    "Commit and push. The job then runs daily.",
                ],
            ),
            Workflow::Gitlab => (
                ".gitlab/platspec.yml",
                include_str!("gitlab.yml"),
                [
                    "On GitLab, set the CI/CD variable `PLATSPEC_GIT` to the git URL of platspec's source.",
                    "Set the masked variable `GITLAB_TOKEN` to a token with `api` and `write_repository`.",
                    "Add `include: .gitlab/platspec.yml` to `.gitlab-ci.yml`, push, and add a daily schedule.",
                ],
            ),
        };
        if self.create(file.into(), text.into()) {
            self.report.steps.extend(steps.map(String::from));
        }
    }
}

/// A URL that may stand in a committed file. No message repeats it, since it may hold a secret.
fn docs_url(text: &str) -> Result<Url> {
    let refusal = match web_url(text) {
        Some(url) if url.username().is_empty() && url.password().is_none() => return Ok(url),
        Some(_) => "holds credentials: leave them out, and set `headers` in platspec.toml",
        None => {
            "is no http or https URL: for a folder, run `platspec scan NAME --from FOLDER --apply`"
        }
    };
    Err(Error::Usage(format!("--from {refusal}")))
}
