//! Keeps a run's secrets out of all that is read. A site can echo a token anywhere, so each one is
//! replaced by a mask as the text arrives, and put back only in a request to the host that it is for.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::sync::RwLock;

use aho_corasick::{AhoCorasick, MatchKind};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use url::{Position, Url, form_urlencoded};

use super::secret_values::{SecretOrigin, in_headers, in_url, may_be_secret};
use super::{Plan, Source, naming};
use crate::model::address;

/// A mask is this and the number of what it stands for, so no encoding changes it.
const MASK: &str = "REDACTED";
/// A value that is shorter counts only as a whole word, and only if its name marks it as secret.
pub(super) const LONG: usize = 8;
/// How many spellings from redirects are kept. A site can hand out a new token with each page.
const MAX_HANDED_OUT: usize = 256;
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

#[derive(Debug, Default)]
pub(super) struct Secrets {
    /// Every spelling of every secret, with the URL that it came with.
    spellings: Vec<(String, Url)>,
    finder: Option<AhoCorasick>,
    /// The latest spellings of what the site has handed out in redirects, and a search for them.
    handed_out: RwLock<(VecDeque<String>, Option<AhoCorasick>)>,
}

impl Secrets {
    /// The secrets in a plan's headers and URLs, and in URLs that another crawler has come by.
    pub fn of<'a>(plan: &'a Plan, found: impl IntoIterator<Item = &'a Url>) -> Self {
        let source = if let Source::Site(url) = &plan.source { Some(url) } else { None };
        let urls = source.into_iter().chain(&plan.docs_url).chain(&plan.secondary);
        let urls = urls.map(|url| (url, SecretOrigin::User));
        let urls = urls.chain(found.into_iter().map(|url| (url, SecretOrigin::Site)));
        let in_urls =
            urls.flat_map(|(url, by)| in_url(url, by).into_iter().map(move |own| (own, url)));
        let sent = in_headers(&plan.headers).filter_map(|value| Some((value, source?)));
        Self::default().and(sent.chain(in_urls))
    }

    /// The same, with more values and the URL that each is for.
    pub fn and<'a>(mut self, secrets: impl IntoIterator<Item = (String, &'a Url)>) -> Self {
        for (secret, url) in secrets {
            self.spellings.extend(hidden_spellings(&secret, url).map(|text| (text, url.clone())));
        }
        self.finder = finder(self.spellings.iter().map(|(text, _)| text));
        self
    }

    /// A text with a mask in the place of each secret.
    pub fn blank<'t>(&self, text: impl Into<Cow<'t, str>>) -> Cow<'t, str> {
        let text = masked(text.into(), self.finder.as_ref(), mask);
        let handed_out = self.handed_out.read().expect("no panic holds it").1.clone();
        // These are never put back, and their order depends on timing, so they have no number.
        masked(text, handed_out.as_ref(), |_| MASK.to_owned())
    }

    /// Takes the secrets in a URL that a site leads to for secrets from now on.
    fn learn(&self, url: &Url) {
        let values = in_url(url, SecretOrigin::Site);
        let new = values.iter().filter(|value| self.blank(*value) == **value);
        let mut new: Vec<_> = new.flat_map(|value| hidden_spellings(value, url)).collect();
        new.sort_unstable();
        new.dedup();
        if !new.is_empty() {
            let (known, search) = &mut *self.handed_out.write().expect("no panic holds it");
            known.extend(new);
            known.drain(..known.len().saturating_sub(MAX_HANDED_OUT));
            *search = finder(known.iter());
        }
    }

    /// A URL as it may be compared, shown and stored. Each redirect passes here before its page is
    /// read, so a token that it hands out is masked in that page too.
    pub fn blank_url<'u>(&self, url: &'u Url) -> Cow<'u, Url> {
        self.learn(url);
        let Cow::Owned(blanked) = self.blank(url.as_str()) else { return Cow::Borrowed(url) };
        // A mask cannot stand in a port or an IP address, and neither is a secret.
        let after_host =
            || [&url[..Position::BeforePath], &self.blank(&url[Position::BeforePath..])].concat();
        let parsed = Url::parse(&blanked).or_else(|_| Url::parse(&after_host()));
        Cow::Owned(parsed.expect("only letters and digits are put in a URL's path and query"))
    }

    /// A URL as it must be requested: with the secrets that its own host was given.
    pub fn restore(&self, url: &Url) -> Url {
        if self.finder.is_none() || !url.as_str().contains(MASK) {
            return url.clone();
        }
        let mut rest = url[Position::BeforePath..].to_owned();
        for (number, (secret, own)) in self.spellings.iter().enumerate() {
            if naming::is_at(own, url) {
                rest = rest.replace(&mask(number), secret);
            }
        }
        Url::parse(&[&url[..Position::BeforePath], &rest].concat()).unwrap_or_else(|_| url.clone())
    }
}

fn mask(number: usize) -> String {
    format!("{MASK}{number:03}")
}

fn finder<'a>(texts: impl ExactSizeIterator<Item = &'a String>) -> Option<AhoCorasick> {
    let mut finder = AhoCorasick::builder();
    finder.ascii_case_insensitive(true).match_kind(MatchKind::LeftmostLongest);
    (texts.len() > 0).then(|| finder.build(texts).expect("fits in memory"))
}

fn masked<'t>(
    text: Cow<'t, str>,
    finder: Option<&AhoCorasick>,
    mask: impl Fn(usize) -> String,
) -> Cow<'t, str> {
    let Some(finder) = finder.filter(|finder| finder.is_match(&*text)) else { return text };
    let mut blanked = String::with_capacity(text.len());
    finder.replace_all_with(&text, &mut blanked, |found, secret, blanked| {
        let in_word = text[..found.start()].ends_with(char::is_alphanumeric)
            || text[found.end()..].starts_with(char::is_alphanumeric);
        match in_word && secret.len() < LONG {
            true => blanked.push_str(secret),
            false => blanked.push_str(&mask(found.pattern().as_usize())),
        }
        true
    });
    blanked.into()
}

/// What a URL shows in its host or path is no secret, and is needed in its links.
fn hidden_spellings(secret: &str, url: &Url) -> impl Iterator<Item = String> {
    let shown = address::bare(url.clone())[Position::BeforeHost..].to_ascii_lowercase();
    spellings(secret)
        .filter(move |text| text.len() > 2 && !shown.contains(&text.to_ascii_lowercase()))
}

/// A secret as URLs, HTML and scripts write it, and its long runs, which any encoding keeps.
fn spellings(secret: &str) -> impl Iterator<Item = String> {
    let in_url = utf8_percent_encode(secret, RESERVED).to_string();
    let encoded = [
        secret.to_owned(),
        in_url.replace('%', "%25"),
        in_url,
        form_urlencoded::byte_serialize(secret.as_bytes()).collect(),
        html_escape::encode_quoted_attribute(secret).into_owned(),
        secret.replace('\\', "\\\\").replace('"', "\\\"").replace('/', "\\/"),
    ];
    let runs = secret.split(|c: char| !c.is_ascii_alphanumeric()).filter(|run| may_be_secret(run));
    encoded.into_iter().chain(runs.map(str::to_owned))
}
