//! One pass that finds a page's content by its landmarks, balances its tags and bounds its nesting.
//!
//! Both the skim and the parse see a page only through this pass, so they cannot disagree about
//! what belongs to it.

use std::borrow::Cow;
use std::ops::Range;

use super::ending::EndTags;
use super::kinds::ElementKind;
use super::stream;
use super::tokens::{HtmlToken, HtmlTokens, StartTag};
use crate::page::TooDeep;

/// Receives the parts of a page that can be content, with every element closed in order.
pub(super) trait Sink {
    /// How much has been written.
    fn written(&self) -> usize;
    fn start(&mut self, name: &str, kind: ElementKind, tag: StartTag);
    fn end(&mut self, name: &str, kind: ElementKind);
    /// Text with its entities undecoded. In `misplaced` text, a tree builder moves it out of a table.
    fn text(&mut self, text: &str, misplaced: bool);
    /// Something was left out that parts the words around it.
    fn gap(&mut self);
    /// An element was left out that shows something other than text, or may do so. Of what is
    /// inside one, only an `svg`'s `text` is told.
    fn omit(&mut self, _name: &str, _tag: StartTag) {}
}

/// Where the content is.
pub(super) struct Content<'a> {
    /// Its part of what the sink has written.
    pub range: Range<usize>,
    /// The `<title>`, where the content has no `h1` to replace it.
    pub title: Option<Cow<'a, str>>,
    /// Roughly how many bytes of text it has.
    pub size: usize,
    /// Whether the page was cut short.
    pub ends_early: bool,
}

/// A place in the page: the output, the text and the `h1`s before it.
#[derive(Clone, Copy, Default)]
struct Progress {
    written: usize,
    size: usize,
    /// The part of `size` that is not in links, as menus are.
    prose: usize,
    titles: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Landmark {
    Main,
    Article,
    /// The article in which a code host shows a Markdown file.
    Readme,
}

struct OpenElement<'a> {
    name: Cow<'a, str>,
    kind: ElementKind,
}

struct Pass<'a, 's, S> {
    sink: &'s mut S,
    open: Vec<OpenElement<'a>>,
    /// The depth of the outermost element that is left out.
    unwanted: Option<usize>,
    here: Progress,
    /// The landmarks that are open, with their depth and start.
    entered: Vec<(usize, Landmark, Progress)>,
    landmarks: Vec<(Landmark, Range<Progress>)>,
    max_nesting: usize,
    title: Option<&'a str>,
    ending: EndTags,
}

/// Reads a page into `sink`. `watch` sees every start tag, wanted or not, and is told which.
pub(super) fn read<'a>(
    html: &'a str,
    max_nesting: usize,
    sink: &mut impl Sink,
    mut watch: impl FnMut(&str, StartTag<'a>, bool),
) -> Result<Content<'a>, TooDeep> {
    let mut pass = Pass::new(sink, max_nesting);
    let mut in_token = false;
    for part in stream::in_order(html) {
        in_token = pass.run(part, &mut watch, true)?;
    }
    let ends_early = pass.ending.is_early(pass.open.iter().map(|open| open.kind), in_token);
    pass.close(0);
    let Range { start, end } = pass.choose();
    Ok(Content {
        range: start.written..end.written,
        title: pass
            .title
            .filter(|_| start.titles == end.titles)
            .map(html_escape::decode_html_entities),
        size: end.size - start.size,
        ends_early,
    })
}

impl<'a, 's, S: Sink> Pass<'a, 's, S> {
    fn new(sink: &'s mut S, max_nesting: usize) -> Self {
        let (open, here, entered, landmarks, title, ending) = Default::default();
        Self { sink, open, unwanted: None, here, entered, landmarks, max_nesting, title, ending }
    }

    /// Reads all of `html`, and tells whether it stops inside a tag, a comment or a script.
    fn run(
        &mut self,
        html: &'a str,
        watch: &mut dyn FnMut(&str, StartTag<'a>, bool),
        outermost: bool,
    ) -> Result<bool, TooDeep> {
        let (mut tokens, mut in_token) = (HtmlTokens::new(html), false);
        while let Some(token) = tokens.next() {
            match token {
                HtmlToken::Text(text) if self.unwanted.is_none() => {
                    let size = text.trim_ascii().len();
                    self.here.size += size;
                    let linked =
                        self.open.iter().rev().take(3).any(|open| open.kind == ElementKind::Link);
                    self.here.prose += if linked { 0 } else { size };
                    self.sink.text(text, size > 0 && self.is_between_cells());
                }
                HtmlToken::Text(_) => {}
                HtmlToken::Comment => {
                    in_token = tokens.offset() == html.len() && !html.ends_with('>')
                }
                HtmlToken::End(name) => self.end(&lowercase(name)),
                HtmlToken::Start(tag) => {
                    let name = lowercase(tag.name);
                    let (kind, wanted) = (ElementKind::of(&name), self.unwanted.is_none());
                    watch(&name, tag, wanted);
                    if kind == ElementKind::Raw && (wanted || !tag.inside.ends_with('/')) {
                        let text = tokens.raw_text(&name);
                        self.title = self.title.or((wanted && name == "title").then_some(text));
                        in_token = tokens.offset() == html.len() && !text.is_empty();
                        if wanted && matches!(&*name, "script" | "iframe") {
                            self.sink.omit(&name, tag);
                        }
                    } else if kind == ElementKind::Ignored {
                        self.ending.start(&name);
                        if wanted && name == "template" && stream::is_placeholder(tag) {
                            self.sink.omit(&name, tag);
                        }
                    } else if kind != ElementKind::Raw {
                        self.start(name, kind, tag)?;
                    }
                    if kind == ElementKind::Division && wanted && outermost {
                        self.summary(tag)?;
                    }
                }
            }
        }
        Ok(in_token || tokens.offset() < html.len())
    }

    fn is_between_cells(&self) -> bool {
        let innermost = self.open.iter().rfind(|open| !open.kind.is_inline());
        innermost.is_some_and(|open| {
            matches!(open.kind, ElementKind::Table | ElementKind::RowGroup | ElementKind::Row)
        })
    }

    fn start(
        &mut self,
        name: Cow<'a, str>,
        kind: ElementKind,
        tag: StartTag,
    ) -> Result<(), TooDeep> {
        let mut kept = self.open.len();
        for (depth, open) in self.open.iter().enumerate().rev() {
            let (ends, looks_further) = kind.meets(open.kind);
            kept = if ends { depth } else { kept };
            if !looks_further {
                break;
            }
        }
        self.close_implied(kept);
        let wanted = self.unwanted.is_none();
        // Only SVG lets an element close itself, but whatever else is unwanted can be read that way.
        let closed = tag.inside.ends_with('/')
            && (kind == ElementKind::Unwanted
                || kind == ElementKind::Inline && (!wanted || is_component(tag)));
        if kind == ElementKind::Void || closed {
            match &*name {
                "br" | "hr" if wanted => self.sink.start(&name, kind, tag),
                _ if wanted => self.omit(&name, tag),
                _ => {}
            }
            return Ok(());
        }
        if kept >= self.max_nesting {
            return Err(TooDeep(self.max_nesting));
        }
        if wanted && kind == ElementKind::Unwanted {
            self.omit(&name, tag);
            self.unwanted = Some(kept);
        } else if wanted {
            if let Some(landmark) = landmark(&name, kind, tag) {
                self.ending.start(&name);
                self.entered.push((kept, landmark, self.place()));
            }
            self.here.titles += usize::from(name == "h1");
            self.sink.start(&name, kind, tag);
        } else if name == "main" {
            // No menu holds the main content: its end tag is missing.
            self.close(self.unwanted.unwrap_or(kept));
            return self.start(name, kind, tag);
        } else if matches!(&*name, "text" | "foreignobject")
            && self.unwanted.is_some_and(|depth| self.open[depth].name == "svg")
        {
            self.sink.omit("text", tag);
        }
        self.open.push(OpenElement { name, kind });
        Ok(())
    }

    fn omit(&mut self, name: &str, tag: StartTag) {
        self.sink.omit(name, tag);
        self.sink.gap();
    }

    fn end(&mut self, name: &str) {
        self.ending.end(name);
        if self.open.last().is_some_and(|open| open.name == name) {
            return self.close(self.open.len() - 1);
        }
        let kind = ElementKind::of(name);
        for (depth, open) in self.open.iter().enumerate().rev() {
            if open.name == name || kind == ElementKind::Heading && open.kind == kind {
                self.close_implied(depth + 1);
                return self.close(depth);
            }
            if !kind.ends_across(open.kind) {
                break;
            }
        }
        if !kind.is_inline() && kind != ElementKind::Ignored && self.unwanted.is_none() {
            self.sink.gap();
        }
    }

    /// Closes all elements but the first `kept`, without their end tags.
    fn close_implied(&mut self, kept: usize) {
        self.open[kept..].iter().for_each(|open| self.ending.implied(open.kind));
        self.close(kept);
    }

    /// Closes all elements but the first `kept`.
    fn close(&mut self, kept: usize) {
        while self.open.len() > kept
            && let Some(OpenElement { name, kind }) = self.open.pop()
        {
            let depth = self.open.len();
            match self.unwanted {
                Some(unwanted) => self.unwanted = (unwanted < depth).then_some(unwanted),
                None => self.sink.end(&name, kind),
            }
            if let Some((_, landmark, start)) = self.entered.pop_if(|entered| entered.0 == depth) {
                self.landmarks.push((landmark, start..self.place()));
            }
        }
    }

    /// Writerside keeps a page's summary as HTML, in JSON, in an attribute.
    fn summary(&mut self, tag: StartTag) -> Result<(), TooDeep> {
        if !tag.inside.contains("microFormat") {
            return Ok(());
        }
        let json = tag.attribute("data-content").unwrap_or_default();
        let json: serde_json::Value = serde_json::from_str(&json).unwrap_or_default();
        let parts = json["microFormat"].as_array().into_iter().flatten();
        let html = format!("<aside>{}", parts.filter_map(|part| part.as_str()).collect::<String>());
        let mut pass = Pass::new(self.sink, self.max_nesting.saturating_sub(self.open.len()));
        pass.run(&html, &mut |_, _, _| {}, false).map_err(|_| TooDeep(self.max_nesting))?;
        pass.close(0);
        Ok(())
    }

    fn place(&self) -> Progress {
        Progress { written: self.sink.written(), ..self.here }
    }

    /// The main landmark, if it has a title or a fair share of the text; within that, its one titled
    /// article. Frameworks that stream a page leave the landmark empty and put the content after it.
    fn choose(&self) -> Range<Progress> {
        let all = |wanted| {
            self.landmarks.iter().filter(move |(kind, _)| *kind == wanted).map(|(_, range)| range)
        };
        let size = |range: &Range<Progress>| range.end.prose - range.start.prose;
        let titled = |range: &Range<Progress>| range.start.titles < range.end.titles;
        let page = Progress::default()..self.place();
        if let Some(readme) = all(Landmark::Readme).max_by_key(|readme| size(readme)) {
            return readme.clone();
        }
        let first = all(Landmark::Main).map(|main| main.start).min_by_key(|start| start.written);
        let main = first.zip(all(Landmark::Main).next_back()).map(|(start, last)| start..last.end);
        let main = main.filter(|main| titled(main) || size(main) * 4 > size(&page)).unwrap_or(page);
        let within = |outer: &Range<Progress>, inner: &Range<Progress>| {
            outer.start.written <= inner.start.written && inner.end.written <= outer.end.written
        };
        let articles = || all(Landmark::Article).filter(|article| within(&main, article));
        let article = articles().next_back().filter(|article| {
            titled(article)
                && size(article) * 2 > size(&main)
                && articles().all(|other| within(article, other))
        });
        article.unwrap_or(&main).clone()
    }
}

/// Whether a tag is a custom element, or JSX that was never rendered.
fn is_component(tag: StartTag) -> bool {
    tag.name.contains('-')
        || tag.name.starts_with(char::is_uppercase) && tag.name.contains(char::is_lowercase)
}

fn landmark(name: &str, kind: ElementKind, tag: StartTag) -> Option<Landmark> {
    match name {
        "main" => Some(Landmark::Main),
        "article"
            if tag.inside.contains("entry-content") && tag.inside.contains("markdown-body") =>
        {
            Some(Landmark::Readme)
        }
        "article" => Some(Landmark::Article),
        _ if kind.is_inline() || !tag.inside.contains("main") => None,
        _ => (tag.attribute("role")? == "main").then_some(Landmark::Main),
    }
}

#[inline]
fn lowercase(name: &str) -> Cow<'_, str> {
    if name.bytes().any(|byte| byte.is_ascii_uppercase()) {
        name.to_ascii_lowercase().into()
    } else {
        name.into()
    }
}
