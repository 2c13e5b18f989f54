//! Asks for one page in one form, and takes from the answer all that the crawl needs.

use std::sync::Arc;

use reqwest::StatusCode;
use url::Url;

use super::Crawl;
use super::memory::LastCrawl;
use super::territory::Territory;
use crate::crawl::harvest::{Examined, Examiner, Gist};
use crate::crawl::links::Seen;
use crate::crawl::net::{Ask, Fault, HttpAnswer, Reply, Wanted};
use crate::crawl::{Failure, Validators, Visit, naming};
use crate::finding::Finding;
use crate::model::address;
use crate::page::{Format, Page, Skim};
use crate::threads::offload;

/// Fewer than for other faults, since most such answers are true.
const RETRIES_OF_404: u32 = 2;
const LEAVE_OUT: &str = "leave the page out with `exclude` in platspec.toml";

/// A page that forwards and is larger than this has content of its own.
const STUB_BYTES: usize = 4096;

/// What one form of a page came to.
#[derive(Debug)]
pub(super) enum VisitOutcome {
    Read(Box<Read>),
    /// Scripts and next to no text. It may have a Markdown copy, which is then at this URL.
    Shell(Option<Url>),
    /// An answer of another type than a page's.
    NoPage,
    Refused(StatusCode),
    Moved(Url),
    Disallowed,
}

#[derive(Debug)]
pub(super) struct Read {
    pub url: Url,
    pub validators: Validators,
    pub examined: Option<Box<Examined>>,
    /// Whether its links are known only as far as the log remembers them.
    pub blind: bool,
    /// Whether its content is known to have no word that bears on any capability.
    pub silent: bool,
}

/// One form of a page to ask for.
pub(super) struct Errand {
    pub key: String,
    pub form: Url,
    /// The page's URL for people, where `form` is that of a Markdown copy.
    pub copy_of: Option<Url>,
    /// Whether it is read wherever it leads, as a secondary URL is.
    pub roams: bool,
    /// Whether it is named for a capability, and the site lists it.
    pub is_promised: bool,
    pub answer: Option<HttpAnswer>,
}

/// What the visits of one crawl share.
pub(super) struct Visitor<'a> {
    pub crawl: &'a Crawl<'a>,
    pub territory: &'a Territory<'a>,
    pub memory: &'a LastCrawl<'a>,
    pub seen: Arc<Seen>,
}

impl Crawl<'_> {
    /// Asks again after a 404 for a page that matters, since some hosts give one while they build
    /// the page or its Markdown copy. `last` is the page's visit in the last crawl.
    pub(super) async fn get_page(
        &self,
        url: &Url,
        ask: Ask<'_>,
        last: Option<&Visit>,
        matters: impl Fn() -> bool,
    ) -> Result<HttpAnswer, Fault> {
        let limits = self.job.limits;
        let mut answer = self.session.get(url, ask).await?;
        for retries in 0..limits.retries.min(RETRIES_OF_404) {
            let is_missing = matches!(answer.reply, Reply::Refused(StatusCode::NOT_FOUND));
            if !is_missing || last.is_some_and(|last| last.dead) || !matters() {
                break;
            }
            tokio::time::sleep(limits.retry_wait(retries).min(limits.max_wait())).await;
            answer = self.session.get(url, ask).await?;
        }
        Ok(answer)
    }
}

impl Visitor<'_> {
    async fn get(
        &self,
        key: &str,
        form: &Url,
        ask: Ask<'_>,
        is_promised: bool,
    ) -> Result<HttpAnswer, Fault> {
        let last = self.memory.visit(key);
        let matters = || {
            last.is_some_and(|last| last.page.is_some())
                || is_promised
                || self.crawl.secondary.iter().any(|url| naming::key(url) == key)
        };
        self.crawl.get_page(form, ask, last, matters).await
    }

    /// The outcome, and the page's links that are new.
    pub async fn visit(&self, errand: Errand) -> Result<(VisitOutcome, Vec<String>), Failure> {
        let Errand { key, form, copy_of, roams, is_promised, answer } = errand;
        let is_same_page = |url: &Url| *url == form || naming::key(url) == naming::key(&form);
        let follow = |to: &Url| {
            is_same_page(to) || self.territory.admits(to) || (roams && self.crawl.may_roam(to))
        };
        let ask = Ask {
            unless_unchanged: self.memory.unless_unchanged(&key),
            ..Ask::new(Wanted::Page, &follow)
        };
        let HttpAnswer { url, reply, .. } = match answer {
            Some(answer) => answer,
            None => self.get(&key, &form, ask, is_promised).await.map_err(|fault| {
                // The docs root's robots.txt is read whichever pages are left out.
                let is_needed = fault.url.ends_with("/robots.txt") && !roams;
                let reason = Finding::from(fault);
                let way_out = reason.help.clone().unwrap_or_default();
                match roams {
                    _ if is_needed => reason,
                    true => reason.with_help(format!(
                        "{way_out}; or {LEAVE_OUT}, or take it out of `docs_url_secondary`"
                    )),
                    false => reason.with_help(format!("{way_out}; or {LEAVE_OUT}")),
                }
            })?,
        };
        let alone = |outcome| Ok((outcome, Vec::new()));
        let human = copy_of.as_ref().unwrap_or(&url);
        let (id, link) = (self.territory.id(human), self.territory.link(human).into());
        let (examiner, seen) = (Arc::clone(self.crawl.job.examiner), Arc::clone(&self.seen));
        if !is_same_page(&url) || matches!(reply, Reply::Unchanged) {
            examiner.dead_ends.note_forward(&key, Some(&url));
        }
        match reply {
            _ if !is_same_page(&url) => alone(VisitOutcome::Moved(url)),
            Reply::Elsewhere => alone(VisitOutcome::Moved(url)),
            Reply::Disallowed => alone(VisitOutcome::Disallowed),
            Reply::Refused(status) => alone(VisitOutcome::Refused(status)),
            Reply::Unchanged => {
                let Some(visit) = self.memory.visit(&key) else {
                    return alone(VisitOutcome::NoPage);
                };
                let validators = visit.validators.clone();
                let examined = match self.memory.stored(visit) {
                    Some(stored) => {
                        let page = Page { id, url: link, ..stored.clone() };
                        offload(move || examiner.examine(page, None)).await?.map(Box::new)
                    }
                    None if self.memory.does_without_text(&id) => {
                        let page = Page { id, url: link, format: Format::Stored, body: "".into() };
                        examiner.examine(page, None)?.map(Box::new)
                    }
                    None => {
                        examiner.pass_unchanged(&id);
                        None
                    }
                };
                let read = Read { url, validators, examined, blind: true, silent: false };
                Ok((VisitOutcome::Read(Box::new(read)), self.memory.links(visit)))
            }
            Reply::Body(mut body) => {
                let Some(format) = body.format else { return alone(VisitOutcome::NoPage) };
                let digest = move || {
                    let validators = std::mem::take(&mut body.validators);
                    let has_length = body.has_length;
                    let mut page = Page { id, url: link, format, body: body.into_text() };
                    if naming::is_markdown(&url)
                        && is_html_document(&page.body)
                        && copy_of.is_some()
                    {
                        return Ok((VisitOutcome::NoPage, Vec::new()));
                    } else if naming::is_markdown(&url) && !is_html_document(&page.body) {
                        page.format = Format::Markdown;
                    }
                    digest(url, validators, page, has_length, &examiner, &seen)
                };
                offload(digest).await
            }
        }
    }
}

/// Servers answer for a missing Markdown copy with an HTML page, and call real ones HTML.
fn is_html_document(body: &str) -> bool {
    let start = body.trim_start().as_bytes();
    ["<!doctype", "<html"].iter().any(|tag| {
        start.get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag.as_bytes()))
    })
}

/// Where a page forwards to, if that is all it does.
pub(super) fn forward(url: &Url, page: &Page, skim: &Skim) -> Option<Url> {
    let is_stub = page.body.len() < STUB_BYTES || skim.shell;
    let target = naming::follow(url, skim.refresh.as_deref().filter(|_| is_stub)?)?;
    Some(address::bare(target)).filter(|target| target != url)
}

fn digest(
    url: Url,
    validators: Validators,
    page: Page,
    has_length: bool,
    examiner: &Examiner,
    seen: &Seen,
) -> Result<(VisitOutcome, Vec<String>), Failure> {
    let mut skim = examiner.skim(&page);
    let target = forward(&url, &page, &skim);
    examiner.dead_ends.note_forward(&naming::key(&url), target.as_ref());
    if let Some(target) = target {
        return Ok((VisitOutcome::Moved(target), Vec::new()));
    }
    let (links, cued) = (seen.others(&url, &skim), skim.cued);
    let shell = skim.shell.then(|| markdown_copy(&url, &skim));
    let gist = Gist::take(&mut skim);
    let undelimited = !has_length && !page.body.trim_end().ends_with("</html>");
    let mut examined = examiner.examine(page, Some(gist))?.map(Box::new);
    examined.iter_mut().for_each(|own| own.outline.undelimited = undelimited);
    let outcome = match shell {
        Some(copy) => VisitOutcome::Shell(copy),
        None => VisitOutcome::Read(Box::new(Read {
            url,
            validators,
            examined,
            blind: false,
            silent: !cued,
        })),
    };
    Ok((outcome, links))
}

/// The Markdown copy that a page declares, or else the usual place of one.
fn markdown_copy(url: &Url, skim: &Skim) -> Option<Url> {
    let declared = skim.markdown.as_deref().and_then(|copy| naming::follow(url, copy));
    declared.filter(|copy| naming::same_site(url, copy)).or_else(|| {
        let stem = naming::stem(url.path());
        url.join(&format!("/{}.md", if stem.is_empty() { "index" } else { stem })).ok()
    })
}

impl VisitOutcome {
    /// Which of two forms' outcomes tells more of the page.
    pub fn weight(&self) -> u8 {
        match self {
            Self::Read(_) => 3,
            Self::Shell(_) => 2,
            Self::Moved(_) => 1,
            Self::NoPage | Self::Refused(_) | Self::Disallowed => 0,
        }
    }
}
