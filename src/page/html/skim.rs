//! Finds an HTML page's links, and whether its content holds a cue, without building a tree.

use aho_corasick::AhoCorasick;

use super::LABEL_ATTRIBUTES;
use super::content::{self, Sink};
use super::digest::OwnText;
use super::kinds::ElementKind;
use super::tokens::{HtmlToken, HtmlTokens, StartTag};
use crate::page::{MAX_NESTING, Skim, Text};

/// Less text than this is a placeholder, not a page.
const SHELL_SIZE: usize = 40;

pub(in crate::page) fn skim<'a>(html: &'a str, cues: &AhoCorasick) -> Skim<'a> {
    let (mut skim, mut scripted) = (Skim::default(), false);
    let mut words = SkimmedText::default();
    words.text.plain.reserve(html.len() / 2);
    let content = content::read(html, MAX_NESTING, &mut words, |name, tag, wanted| {
        scripted |= name == "script";
        note(&mut skim, name, tag, wanted);
    });
    let Ok(content) = content else {
        // The limit that the parse is given can be higher, so the links still count.
        skim.links.clear();
        for token in HtmlTokens::new(html) {
            if let HtmlToken::Start(tag) = token {
                note(&mut skim, &tag.name.to_ascii_lowercase(), tag, true);
            }
        }
        return Skim { cued: true, ..skim };
    };
    let range = content.range;
    let holds_cue = |text: &str| cues.is_match(&Text::running(text).plain);
    let within = |at: &usize| (range.start..=range.end).contains(at);
    skim.shell = scripted && content.size < SHELL_SIZE;
    skim.size = content.size;
    let text = &words.text.plain[range.clone()];
    // A document drops the tildes that strike words out, which can join them.
    skim.cued = cues.is_match(text)
        || memchr::memmem::find(text.as_bytes(), b"~~").is_some()
        || content.title.as_deref().is_some_and(holds_cue)
        || words
            .labels
            .iter()
            .any(|(at, label)| within(at) && label.as_deref().is_none_or(holds_cue));
    skim.digest = words.own.digest(&words.text.plain, &range);
    skim
}

/// Takes from a tag what the crawl follows.
fn note<'a>(skim: &mut Skim<'a>, name: &str, tag: StartTag<'a>, wanted: bool) {
    let is = |name, value| {
        tag.attribute(name).is_some_and(|found| found.trim().eq_ignore_ascii_case(value))
    };
    let target = || Some(tag.attribute("href")?.trim().to_owned());
    match name {
        "a" | "area" => skim.links.extend(tag.attribute("href")),
        "frame" => skim.links.extend(tag.attribute("src")),
        "base" if skim.base.is_none() => skim.base = target(),
        "link" if skim.markdown.is_none() && is("type", "text/markdown") => {
            skim.markdown = target()
        }
        "meta" if wanted && skim.refresh.is_none() && is("http-equiv", "refresh") => {
            skim.refresh = tag.attribute("content").and_then(|content| refresh_target(&content));
        }
        _ => {}
    }
}

/// The URL in `0; url='…'`.
fn refresh_target(content: &str) -> Option<String> {
    let target = content.split_once([';', ','])?.1.trim();
    let named = target.split_once('=').filter(|(key, _)| key.trim().eq_ignore_ascii_case("url"));
    let target = named.map_or(target, |(_, url)| url).trim().trim_matches(['"', '\'']);
    (!target.is_empty()).then(|| target.to_owned())
}

/// The page's words, joined wherever a document could join them.
#[derive(Default)]
struct SkimmedText {
    text: Text,
    /// Words that stand in attributes, by place. `None` marks words that only a parse can tell.
    labels: Vec<(usize, Option<String>)>,
    own: OwnText,
}

impl SkimmedText {
    fn doubt(&mut self) {
        self.labels.push((self.written(), None));
    }

    fn tag(&mut self, name: &str, kind: ElementKind, step: isize) {
        if !kind.is_inline() {
            self.gap();
        }
        self.own.tag(name, kind, step, &self.text.plain);
    }

    /// Decodes entities. One that this decoder and the parser's may read differently is a doubt.
    fn decode(&mut self, text: &str) {
        let mut parts = text.split('&');
        self.text.push_words(parts.next().unwrap_or_default(), None);
        for part in parts {
            let usual = [("quot;", "\""), ("amp;", "&"), ("lt;", "<"), ("gt;", ">")];
            let usual =
                usual.iter().find_map(|(name, sign)| Some((*sign, part.strip_prefix(name)?)));
            if let Some((sign, rest)) = usual {
                self.text.push_words(sign, None);
                self.text.push_words(rest, None);
                continue;
            }
            let entity = format!("&{part}");
            let decoded = html_escape::decode_html_entities(&entity);
            let unread = decoded.len() == entity.len() && !part.starts_with(char::is_whitespace);
            if unread || decoded.starts_with(|c: char| c.is_ascii_alphabetic() || c.is_control()) {
                self.doubt();
            }
            self.text.push_words(&decoded, None);
        }
    }
}

impl Sink for SkimmedText {
    fn written(&self) -> usize {
        self.text.plain.len()
    }

    fn start(&mut self, name: &str, kind: ElementKind, tag: StartTag) {
        self.tag(name, kind, 1);
        if tag.inside.len() > 10 && tag.inside.as_bytes().contains(&b'-') {
            let is_label =
                |name: &str| LABEL_ATTRIBUTES.iter().any(|label| name.eq_ignore_ascii_case(label));
            for (_, value) in tag.attributes().filter(|(name, _)| is_label(name)) {
                let mut label = SkimmedText::default();
                label.text(value, false);
                self.labels
                    .push((self.written(), label.labels.is_empty().then_some(label.text.plain)));
            }
        }
    }

    fn end(&mut self, name: &str, kind: ElementKind) {
        self.tag(name, kind, -1);
    }

    fn text(&mut self, text: &str, misplaced: bool) {
        if misplaced {
            self.doubt();
        }
        self.own.words(text);
        self.decode(text);
    }

    fn gap(&mut self) {
        self.text.push_space();
    }
}
