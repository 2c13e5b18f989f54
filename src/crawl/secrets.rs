//! Keeps a run's secrets out of all that is read. A site can echo a token anywhere, so each one is
//! replaced by a mask as the text arrives, and put back only in a request to the host that it is for.

use std::borrow::Cow;

use aho_corasick::{AhoCorasick, MatchKind};
use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use reqwest::header::HeaderMap;
use url::{Position, Url, form_urlencoded};

use super::{Plan, Source, naming, scope};

/// A mask is this and the number of what it stands for, so no encoding changes it.
const MASK: &str = "REDACTED";
/// A value that is shorter counts only as a whole word, and only if its name marks it as secret.
const LONG: usize = 8;
/// Parts of the names that secret parameters and headers have.
const SECRET_NAMES: [&str; 10] =
    ["auth", "bypass", "cookie", "credential", "jwt", "key", "pass", "secret", "sig", "token"];
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

#[derive(Debug, Default)]
pub(super) struct Secrets {
    /// Every spelling of every secret, with the URL that it came with.
    spellings: Vec<(String, Url)>,
    finder: Option<AhoCorasick>,
}

impl Secrets {
    /// The secrets in a plan's headers and URLs, and in some more URLs.
    pub fn of<'a>(plan: &'a Plan, more: impl IntoIterator<Item = &'a Url>) -> Self {
        let source = if let Source::Site(url) = &plan.source { Some(url) } else { None };
        let urls = source.into_iter().chain(&plan.docs_url).chain(&plan.secondary).chain(more);
        let in_urls = urls.flat_map(|url| in_url(url).into_iter().map(move |value| (value, url)));
        let sent = in_headers(&plan.headers).filter_map(|value| Some((value, source?)));
        Self::default().and(sent.chain(in_urls))
    }

    /// The same, with more values and the URL that each is for.
    pub fn and<'a>(mut self, secrets: impl IntoIterator<Item = (String, &'a Url)>) -> Self {
        for (secret, url) in secrets {
            // What a URL shows in its host or path is no secret, and is needed in its links.
            let shown = url[Position::BeforeHost..Position::AfterPath].to_ascii_lowercase();
            let is_hidden = |text: &String| !shown.contains(&text.to_ascii_lowercase());
            let hidden = spellings(&secret).filter(|text| text.len() > 2).filter(is_hidden);
            self.spellings.extend(hidden.map(|text| (text, url.clone())));
        }
        self.finder = (!self.spellings.is_empty()).then(|| {
            let mut finder = AhoCorasick::builder();
            finder.ascii_case_insensitive(true).match_kind(MatchKind::LeftmostLongest);
            finder.build(self.spellings.iter().map(|(text, _)| text)).expect("fits in memory")
        });
        self
    }

    /// A text with a mask in the place of each secret.
    pub fn blank<'t>(&self, text: impl Into<Cow<'t, str>>) -> Cow<'t, str> {
        let text = text.into();
        let Some(finder) = self.finder.as_ref().filter(|finder| finder.is_match(&*text)) else {
            return text;
        };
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

    /// A URL as it may be compared, shown and stored.
    pub fn blank_url<'u>(&self, url: &'u Url) -> Cow<'u, Url> {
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

fn is_secret_name(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    SECRET_NAMES.iter().any(|part| name.contains(part))
}

/// Whether a value looks made up, unlike `en`, `claude-code` or `v2.10.0`, which the docs need.
fn looks_random(value: &str) -> bool {
    let is_words = value.bytes().all(|byte| byte.is_ascii_lowercase() || b"-_ /".contains(&byte));
    value.len() >= LONG && (!is_words || value.len() > 2 * LONG) && scope::version(value).is_none()
}

fn in_url(url: &Url) -> Vec<String> {
    let (user, password) = (naming::decoded(url.username()), url.password().map(naming::decoded));
    let mut secrets = Vec::new();
    if !user.is_empty() || password.is_some() {
        let password = password.unwrap_or_default();
        secrets.push(BASE64_STANDARD_NO_PAD.encode(format!("{user}:{password}")));
        secrets.extend((password.is_empty() || looks_random(&user)).then(|| user.into_owned()));
        secrets.push(password.into_owned());
    }
    for parameter in [url.query(), url.fragment().filter(|part| part.contains('='))]
        .into_iter()
        .flatten()
        .flat_map(|parameters| parameters.split('&'))
    {
        let (name, written) = parameter.split_once('=').unwrap_or(("", parameter));
        let value = naming::decoded(written);
        if is_secret_name(name) || looks_random(&value) {
            let spaced = naming::decoded(&written.replace('+', " ")).into_owned();
            secrets.extend([written.to_owned(), value.into_owned(), spaced]);
        }
    }
    secrets
}

/// Each header's value, and the parts of one such as `Bearer TOKEN` or `a=TOKEN; b=TOKEN`.
fn in_headers(headers: &HeaderMap) -> impl Iterator<Item = String> {
    let is_public = |name: &str| name.starts_with("accept") || name == "user-agent";
    headers.iter().filter(move |(name, _)| !is_public(name.as_str())).flat_map(|(name, value)| {
        let value = String::from_utf8_lossy(value.as_bytes());
        let is_secret = is_secret_name(name.as_str());
        let parts = value.split(';').filter_map(|part| part.trim().split_once([' ', '=']));
        let parts = parts.filter(|(name, part)| {
            looks_random(part) || is_secret_name(name) || (is_secret && !value.contains(';'))
        });
        let whole = Some(&*value).filter(|value| is_secret || value.len() >= LONG);
        whole.into_iter().chain(parts.map(|(_, part)| part)).map(str::to_owned).collect::<Vec<_>>()
    })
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
    let runs = secret.split(|c: char| !c.is_ascii_alphanumeric()).filter(|run| looks_random(run));
    encoded.into_iter().chain(runs.map(str::to_owned))
}
