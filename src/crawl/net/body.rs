//! Reads a response's body up to its limit, counted after decompression.

use std::io::Read;
use std::sync::Arc;

use bytes::Bytes;
use encoding_rs::{Encoding, UTF_8};
use flate2::read::MultiGzDecoder;
use reqwest::Response;
use reqwest::header::{CONTENT_TYPE, ETAG, LAST_MODIFIED};

use super::{Cause, Validators};
use crate::crawl::secrets::Secrets;
use crate::crawl::{Limits, naming};
use crate::page::Format;

/// RFC 9309 asks that at least this much of robots.txt is read.
const ROBOTS_BYTES: usize = 512 << 10;

/// What a request expects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::crawl) enum Wanted {
    Page,
    /// A sitemap or another list of pages.
    Index,
    /// An API's answer, which robots.txt does not govern.
    Api,
    Robots,
}

/// A response's content. It is given out only as text without the run's secrets.
#[derive(Clone, Debug)]
pub(in crate::crawl) struct ResponseBody {
    chunks: Vec<Bytes>,
    charset: &'static Encoding,
    secrets: Arc<Secrets>,
    /// How the page is written; absent for what is no page.
    pub format: Option<Format>,
    pub validators: Validators,
    /// Whether its length was declared, so that an early end would have been an error.
    pub has_length: bool,
}

impl ResponseBody {
    /// Reads the body, unless a page is wanted and this is something else.
    pub(super) async fn read(
        mut response: Response,
        wanted: Wanted,
        limits: &Limits,
        secrets: &Arc<Secrets>,
    ) -> Result<Self, Cause> {
        let header = |name| Some(response.headers().get(name)?.to_str().ok()?.to_owned());
        let content_type = header(CONTENT_TYPE).unwrap_or_default().to_ascii_lowercase();
        let (media, parameters) = content_type.split_once(';').unwrap_or((&content_type, ""));
        let charset = parameters.split(';').find_map(|part| part.trim().strip_prefix("charset="));
        let charset =
            charset.and_then(|name| Encoding::for_label(name.trim_matches('"').as_bytes()));
        let named = naming::format_of(response.url().path());
        // A validator must go back as it came, so one that holds a secret is of no use.
        let validator = |name| header(name).filter(|value| secrets.blank(value) == *value);
        let mut body = Self {
            secrets: Arc::clone(secrets),
            chunks: Vec::new(),
            charset: charset.unwrap_or(UTF_8),
            format: match media.trim() {
                "text/html" | "application/xhtml+xml" => Some(Format::Html),
                "text/markdown" | "text/x-markdown" | "text/mdx" => Some(Format::Markdown),
                "text/plain" => named.or(Some(Format::Markdown)),
                "" => named.or(Some(Format::Html)),
                _ => named,
            },
            validators: Validators {
                etag: validator(ETAG),
                last_modified: validator(LAST_MODIFIED),
            },
            has_length: response.content_length().is_some(),
        };
        let (setting, limit) = match wanted {
            Wanted::Page if body.format.is_none() => return Ok(body),
            Wanted::Page => ("max_page_bytes", limits.max_page_bytes),
            Wanted::Index | Wanted::Api => ("max_sitemap_bytes", limits.max_sitemap_bytes),
            Wanted::Robots => ("", ROBOTS_BYTES),
        };
        let mut size = 0;
        while let Some(chunk) = response.chunk().await.map_err(|error| Cause::from(&error))? {
            size += chunk.len();
            body.chunks.push(chunk);
            match wanted {
                _ if size <= limit => {}
                Wanted::Robots => break,
                _ => return Err(Cause::TooLarge(setting, limit)),
            }
        }
        Ok(body)
    }

    pub fn into_text(self) -> String {
        self.secrets.blank(self.charset.decode(&self.chunks.concat()).0).into_owned()
    }

    /// The content of a gzip file, which a sitemap can be besides being sent compressed.
    pub fn unzipped(mut self, limit: usize) -> Result<Self, Cause> {
        let bytes = self.chunks.concat();
        if bytes.starts_with(&[0x1f, 0x8b]) {
            let mut plain = Vec::new();
            let mut decoder =
                MultiGzDecoder::new(&bytes[..]).take((limit as u64).saturating_add(1));
            decoder.read_to_end(&mut plain).map_err(|error| Cause::Body(error.to_string()))?;
            if plain.len() > limit {
                return Err(Cause::TooLarge("max_sitemap_bytes", limit));
            }
            self.chunks = vec![plain.into()];
        }
        Ok(self)
    }
}
