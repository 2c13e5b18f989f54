//! Reads a site: finds its root and indexes, visits every page in scope, and accounts for each.

mod citations;
mod entrance;
mod frontier;
mod index;
mod memory;
mod node;
mod recall;
mod record;
mod review;
mod sitemap;
mod territory;
mod unlisted;
mod visit;

use indicatif::{MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};

use reqwest::header::AUTHORIZATION;
use url::Url;

use self::frontier::Frontier;
use self::memory::LastCrawl;
use self::node::Node;
use self::review::Review;
use self::territory::Territory;
use self::visit::Visitor;
use super::extraction::{self, are_unchanged};
use super::github::{Endpoints, GitHubToken, Repository};
use super::harvest::Harvest;
use super::net::{Network, Session};
use super::secrets::Secrets;
use super::{Failure, Job, SourceKind, naming, other_formats, root};
use crate::finding::{Finding, Rule, Severity};
use crate::model::address;
use crate::model::digest::digest;

/// What stays the same through one site's crawl.
struct Crawl<'a> {
    job: Job<'a>,
    session: Session<'a>,
    github: &'a Endpoints,
    /// The URL that the crawl starts at, without credentials.
    start: Url,
    /// The secondary URLs as given, without credentials.
    secondary: &'a [Url],
    progress: ProgressBar,
}

pub(super) fn read(
    source: &Url,
    job: Job,
    network: &Network,
    bars: &MultiProgress,
) -> Result<Harvest, Failure> {
    let mut start = address::anonymous(source.clone());
    start.set_fragment(None);
    if !matches!(start.scheme(), "http" | "https") {
        return Err(Failure::Usage(format!(
            "cannot read {}: give an http or https URL, or a folder",
            address::bare(start)
        )));
    }
    let github = &Endpoints::new(job.limits);
    let (mut own, mut others) = (vec![source.clone()], job.plan.secondary.clone());
    if Repository::at(source).is_some() {
        own.extend([github.api.clone(), github.raw.clone()]);
    } else if others.iter().any(|url| Repository::at(url).is_some()) {
        others.push(github.raw.clone());
    }
    // The user's own header wins. A file that is asked for alone gets no token, since a stale one
    // would make it a 404.
    let wants_token =
        Repository::at(source).is_some() && !job.plan.headers.contains_key(AUTHORIZATION);
    let token = GitHubToken::from_environment(github).filter(|_| wants_token);
    let secrets = Secrets::of(job.plan, []);
    let secrets = secrets.and(token.iter().map(|token| (token.value.clone(), &token.hosts[0])));
    let session = Session::new(network, own, &others, &job.plan.headers, secrets);
    session.token.replace(token);
    let secondary: Vec<Url> = job.plan.secondary.iter().cloned().map(address::bare).collect();
    let progress = bars.add(progress_bar(&job.plan.platform));
    let crawl = Crawl { job, session, github, start, secondary: &secondary, progress };
    network.run(async {
        let same_scope =
            job.previous.is_some_and(|last| !last.upgraded && last.log.scope == crawl.scope());
        let mut trusts_memory = same_scope && job.plan.keep_term.is_none();
        loop {
            match crawl.attempt(LastCrawl::new(job.previous, trusts_memory)).await? {
                Some(harvest) => return Ok(harvest),
                None => trusts_memory = false,
            }
        }
    })
}

fn progress_bar(platform: &str) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix:>12} [{bar:30}] {pos}/{len} pages");
    let style = style.expect("a constant template").progress_chars("=> ");
    ProgressBar::new(1)
        .with_style(style)
        .with_prefix(platform.to_owned())
        .with_finish(ProgressFinish::AndClear)
}

impl Crawl<'_> {
    /// Crawls the site. `None` asks for a crawl without conditional requests: a page has dropped
    /// out of sight, and only the unchanged pages' full text can tell whether they link to it. Or
    /// else the site's labels have changed, and pages that are not stored must be read with them.
    async fn attempt(&self, mut memory: LastCrawl<'_>) -> Result<Option<Harvest>, Failure> {
        *memory.wants_text.get_mut() |= !self.job.examiner.defers;
        let repository = Repository::at(&self.start);
        let mut entrance = match &repository {
            Some(repository) => entrance::enter_repository(&self.start, repository, self).await?,
            None => entrance::enter(&self.start, self, &memory).await?,
        };
        let root = entrance.root.clone();
        memory.root.take_if(|last| **last != root);
        let named = self.named(&root);
        let on_github =
            self.secondary.iter().chain([&self.start]).any(|url| Repository::at(url).is_some());
        let territory =
            Territory { root, scope: self.job.scope, github: on_github.then_some(self.github) };
        let visitor =
            Visitor { crawl: self, territory: &territory, memory: &memory, seen: <_>::default() };

        let mut frontier = Frontier::new(&visitor, repository.is_none());
        frontier.start(&mut entrance, &named);
        frontier.explore(&self.progress).await?;
        if frontier.has_lost_sight() {
            return Ok(None);
        }
        let reached = frontier.nodes.len();
        let mut mattering = recall::recall(&mut frontier, &named, &territory, self);
        frontier.explore(&self.progress).await?;
        // One change calls for a new extraction, and that for the text of every page with a part in it.
        let examined = frontier.nodes.iter().filter_map(Node::examined);
        let is_unchanged = self.job.previous.is_some_and(|last| are_unchanged(examined, last));
        if !is_unchanged || frontier.nodes.len() > reached {
            frontier.want_text();
            frontier.explore(&self.progress).await?;
        }

        let mut harvest = Harvest::new(SourceKind::Site, address::bare(self.start.clone()).into());
        harvest.fates = std::mem::take(&mut mattering.settled);
        let has_index = frontier.nodes.iter().any(|node| node.listed);
        let review = Review {
            frontier: &frontier,
            visitor: &visitor,
            mattering: &mattering,
            has_index,
            reached,
        };
        review.pages(&mut harvest);
        for failure in &entrance.listing.failures {
            review.failed_index(failure, &mut harvest);
        }
        let unlisted = review.unlisted();
        harvest.links = citations::settle(&review).await;
        harvest.mentions.extend(entrance.moved_to.map(|to| self.has_moved(&to)));
        harvest.log.root = Some(territory.root.clone());
        harvest.log.scope = self.scope();
        harvest.log.indexes = entrance.listing.working.into_iter().collect();
        record::record(frontier.nodes, reached, &mut harvest);
        // An index that failed may still list them.
        if let Some(previous) = self.job.previous.filter(|_| entrance.listing.failures.is_empty()) {
            unlisted::settle(&unlisted, previous, &mut harvest);
        }
        other_formats::note(entrance.other_formats, &mut harvest, self.job);
        harvest.log.labels = record::labels(&harvest, self).await?;
        let lacks_text = harvest.examined.iter().any(|own| own.page.lacks_text())
            && self.job.previous.is_some_and(|last| !extraction::is_unchanged(&harvest, last));
        Ok((!lacks_text).then_some(harvest))
    }

    fn has_moved(&self, to: &Url) -> Finding {
        let message = format!("{} has moved for good to {to}", address::bare(self.start.clone()));
        let help = match self.replaced() {
            Some(_) => "give that URL to --from".to_owned(),
            None => {
                format!("set `docs_url` to {to}, in the spec's frontmatter or in platspec.toml")
            }
        };
        Finding::new(Severity::Warning, Rule::MovedDocs, message).with_help(help)
    }

    /// A hash of what decides, with the root, which links are followed.
    fn scope(&self) -> String {
        let scope = (naming::key(&self.start), &self.job.plan.include, &self.job.plan.exclude);
        digest(&serde_json::to_vec(&scope).unwrap_or_default())
    }

    /// The `docs_url` that `--from` replaces, if it does.
    fn replaced(&self) -> Option<&Url> {
        self.job
            .plan
            .docs_url
            .as_ref()
            .filter(|docs_url| naming::key(docs_url) != naming::key(&self.start))
    }

    /// Whether a secondary URL is followed to this one.
    fn may_roam(&self, to: &Url) -> bool {
        self.replaced().is_none() || naming::same_site(&self.start, to)
    }

    /// Where a URL of the spec is in this crawl. Under `--from` it is rebased, or else dropped.
    fn localise(&self, url: &Url, root: &Url) -> Option<Url> {
        match self.replaced() {
            None => Some(
                Repository::at(url).map_or_else(|| url.clone(), |place| place.shown(self.github)),
            ),
            Some(_) if naming::within(root, url).is_some() => Some(url.clone()),
            Some(docs_url) => {
                let rebased = naming::rebase(url, &root::presumed(docs_url), root);
                rebased.or_else(|| naming::same_site(&self.start, url).then(|| url.clone()))
            }
        }
    }

    /// The URL that a spec should cite for one of this crawl: under `docs_url`, not under `--from`.
    fn publish(&self, url: &Url, territory: &Territory) -> Url {
        let rebase = |docs_url| naming::rebase(url, &territory.root, &root::presumed(docs_url));
        self.replaced().and_then(rebase).unwrap_or_else(|| territory.link(url))
    }

    /// The secondary URLs that this crawl reads.
    fn named(&self, root: &Url) -> Vec<Url> {
        self.secondary.iter().filter_map(|url| self.localise(url, root)).collect()
    }
}
