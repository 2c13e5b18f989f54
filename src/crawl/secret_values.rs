//! Tells which values in a URL or a header are secrets. Masking one that is not would change the
//! docs' own words, so a value that reads as words is a secret only by its name.

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
use reqwest::header::HeaderMap;
use url::Url;

use super::naming::{self, among};
use super::scope;
use super::secrets::LONG;
use crate::model::address;
use crate::page::name_words;

/// How a word ends in the name of a parameter or header that is always a secret.
const SECRET_NAMES: &str = "apikey authorization bypass cookie credential credentials jwt passwd \
    password secret sessid sessionid signature token";
/// Words in names that docs also use for a tab, a search or a setting.
const LIKELY_NAMES: &str = "accesskey auth authkey key pass pwd session sid sig";
/// The first words of parameters that search, mark or count, and seldom hold a secret.
const PUBLIC_NAMES: &str = "anchor filter h highlight hl keyword keywords lang language locale page q \
    query ref s search section sort tab tabs term topic utm v version view";

/// Who wrote a URL.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SecretOrigin {
    /// The user, whose secrets can be words.
    User,
    /// A site, whose secrets are generated.
    Site,
}

fn is_secret_name(name: &str) -> bool {
    name_words(name)
        .map(str::to_ascii_lowercase)
        .any(|word| SECRET_NAMES.split(' ').any(|known| word.ends_with(known)))
}

fn is_likely_name(name: &str) -> bool {
    is_secret_name(name) || name_words(name).any(|word| among(LIKELY_NAMES, word))
}

fn runs(value: &str) -> impl Iterator<Item = &str> {
    value.split(|c: char| !c.is_ascii_alphanumeric())
}

/// Whether a value looks generated, unlike `PreToolUse`, `base64Encode` or `v2.10.0`.
fn looks_random(value: &str) -> bool {
    let is_words = |run: &str| {
        let numbers = run.split(char::is_alphabetic).filter(|number| !number.is_empty());
        let words = || run.split(char::is_numeric).flat_map(name_words);
        let is_word = |word: &str| {
            word.len() <= 5 || word.len() <= 20 && word.contains(|c| "aeiouyAEIOUY".contains(c))
        };
        numbers.clone().count() <= 1
            && numbers.map(str::len).sum::<usize>() <= 4
            && words().all(is_word)
            && (run.len() < LONG || words().count() * 3 <= run.len())
    };
    value.len() >= LONG && !runs(value).all(is_words) && scope::version(value).is_none()
}

/// Whether a value looks generated, or like a password that somebody has made up.
pub(super) fn may_be_secret(value: &str) -> bool {
    let is_mixed = |run: &str| {
        run.len() >= LONG && run.contains(char::is_numeric) && run.contains(char::is_alphabetic)
    };
    looks_random(value) || runs(value).any(is_mixed)
}

fn is_secret(name: &str, value: &str, origin: SecretOrigin) -> bool {
    let is_public = name_words(name).next().is_some_and(|first| among(PUBLIC_NAMES, first));
    match origin {
        _ if is_public && !is_secret_name(name) => {
            runs(value).any(|run| run.len() >= 2 * LONG && looks_random(run))
        }
        SecretOrigin::User => is_likely_name(name) || may_be_secret(value),
        SecretOrigin::Site if is_secret_name(name) => {
            value.len() >= LONG || value.len() > 4 && value.contains(char::is_numeric)
        }
        SecretOrigin::Site if is_likely_name(name) => may_be_secret(value),
        SecretOrigin::Site => looks_random(value),
    }
}

/// A URL's login, and the values of its secret parameters.
pub(super) fn in_url(url: &Url, origin: SecretOrigin) -> Vec<String> {
    let (user, password) = (naming::decoded(url.username()), url.password().map(naming::decoded));
    let mut secrets = Vec::new();
    if !user.is_empty() || password.is_some() {
        let password = password.unwrap_or_default();
        secrets.push(BASE64_STANDARD_NO_PAD.encode(format!("{user}:{password}")));
        secrets.extend((password.is_empty() || may_be_secret(&user)).then(|| user.into_owned()));
        secrets.push(password.into_owned());
    }
    let lists = [url.query(), url.fragment().filter(|part| part.contains('='))];
    let listed = lists.into_iter().flatten().flat_map(|parameters| parameters.split('&'));
    for parameter in listed.chain(address::path_parameters(url.path())) {
        let (name, written) = parameter.split_once('=').unwrap_or(("", parameter));
        let value = naming::decoded(written);
        if is_secret(name, &value, origin) {
            let spaced = naming::decoded(&written.replace('+', " ")).into_owned();
            secrets.extend([written.to_owned(), value.into_owned(), spaced]);
        }
    }
    secrets
}

/// Each header's value, and the parts of one such as `Bearer TOKEN` or `a=TOKEN; b=TOKEN`.
pub(super) fn in_headers(headers: &HeaderMap) -> impl Iterator<Item = String> {
    let is_public = |name: &str| name.starts_with("accept") || name == "user-agent";
    headers.iter().filter(move |(name, _)| !is_public(name.as_str())).flat_map(|(name, value)| {
        let value = String::from_utf8_lossy(value.as_bytes());
        let is_named = is_likely_name(name.as_str());
        let parts = value.split(';').filter_map(|part| part.trim().split_once([' ', '=']));
        let parts = parts.filter(|(name, part)| {
            may_be_secret(part) || is_likely_name(name) || (is_named && !value.contains(';'))
        });
        let whole = Some(&*value).filter(|value| is_named || value.len() >= LONG);
        whole.into_iter().chain(parts.map(|(_, part)| part)).map(str::to_owned).collect::<Vec<_>>()
    })
}
