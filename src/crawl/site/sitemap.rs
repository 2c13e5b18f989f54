//! Reads sitemaps and sitemap indexes.

use quick_xml::events::Event;
use quick_xml::{Reader, escape};

/// The locations in a sitemap.
#[derive(Debug, Default)]
pub(super) struct Sitemap {
    pub pages: Vec<String>,
    pub sitemaps: Vec<String>,
    /// Whether it reaches its closing tag.
    pub whole: bool,
}

pub(super) fn parse(text: &str) -> Sitemap {
    let mut sitemap = Sitemap::default();
    if text.trim_start().starts_with("http") {
        let pages = text.split_whitespace().map(str::to_owned).collect();
        return Sitemap { pages, whole: true, ..sitemap };
    }
    let mut reader = Reader::from_str(text);
    reader.config_mut().allow_dangling_amp = true;
    let (mut depth, mut is_index) = (0_usize, false);
    loop {
        match reader.read_event() {
            // The `loc` of an image or a video stands one level deeper.
            Ok(Event::Start(tag)) if depth == 2 && tag.local_name().as_ref() == "loc" => {
                let Ok(text) = reader.read_text(tag.name()) else { break };
                let text = text.trim();
                let quoted =
                    text.strip_prefix("<![CDATA[").and_then(|text| text.strip_suffix("]]>"));
                let location = quoted.map(Into::into).or_else(|| escape::unescape(text).ok());
                let list = if is_index { &mut sitemap.sitemaps } else { &mut sitemap.pages };
                list.push(location.unwrap_or(text.into()).into_owned());
            }
            Ok(Event::Start(tag)) => {
                is_index |= tag.local_name().as_ref() == "sitemapindex";
                depth += 1;
            }
            Ok(Event::End(_)) => {
                depth = depth.saturating_sub(1);
                sitemap.whole = depth == 0;
            }
            Ok(Event::Eof) | Err(_) => break,
            Ok(_) => {}
        }
    }
    sitemap
}
