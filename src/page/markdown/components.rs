//! Plays the marks that were lifted out of Markdown into the document.

use std::collections::VecDeque;

use super::rewritten::LiftedMark;
use super::tag::{self, Tag};
use crate::page::builder::{Builder, Handle};
use crate::page::role::{self, Element, NOTE_KINDS, Role};
use crate::page::writer::offset_in;
use crate::page::{Style, TooDeep, unreadable};

/// The components that are open.
pub(super) struct Components<'a> {
    source: &'a str,
    /// Each one's name, which for an admonition is empty.
    open: Vec<(&'a str, Handle)>,
    /// Labels that a set of tabs has declared for the tabs to come.
    tab_labels: VecDeque<&'a str>,
    /// Whether one of those tabs has come.
    has_tab: bool,
}

impl<'a> Components<'a> {
    pub(super) fn new(source: &'a str) -> Self {
        Self { source, open: Vec::new(), tab_labels: VecDeque::new(), has_tab: false }
    }

    pub(super) fn play(
        &mut self,
        mark: LiftedMark<'a>,
        builder: &mut Builder,
    ) -> Result<(), TooDeep> {
        while self.open.pop_if(|(_, handle)| !builder.is_open(*handle)).is_some() {}
        match mark {
            LiftedMark::Omitted(unread) => builder.unread(unread),
            LiftedMark::Words(words) => builder.words(words, offset_in(self.source, words)),
            LiftedMark::Term(term) => self.term(term, builder)?,
            LiftedMark::Code(code) => builder.code(*code),
            LiftedMark::Alert(kind) => builder.annotate(&kind, ""),
            LiftedMark::Open(role) => self.open.push(("", builder.open(role)?)),
            LiftedMark::Close => self.close("", builder),
            LiftedMark::Attributes(list) => {
                let kind = list.first_of(&["style", "class"]).unwrap_or_default();
                let kind = if NOTE_KINDS.contains(&&*kind) { &kind } else { "" };
                let title = list.first_of(&["title", "collapsed-title"]).unwrap_or_default();
                let level = list.attribute("level").and_then(|level| level.parse().ok());
                if !builder.amend_heading(list.attribute("id").as_deref(), level) {
                    builder.annotate(kind, &title);
                }
            }
            LiftedMark::Tag(tag) if tag.0.closing => {
                self.close(tag.0.name, builder);
                if tag.0.name.eq_ignore_ascii_case("tabs") && self.has_tab {
                    self.tab_labels
                        .drain(..)
                        .for_each(|label| builder.unread(Some(unreadable::tab(label))));
                }
                if !tag.1.is_inline() {
                    builder.end_paragraph();
                }
            }
            LiftedMark::Tag(tag) => {
                builder.unread(tag.2);
                self.start(&tag.0, tag.1, builder)?;
            }
        }
        Ok(())
    }

    /// Whether an element is open that needs an end tag.
    pub(super) fn any_open(&self, builder: &Builder) -> bool {
        let optional = ["", "p", "li", "dt", "dd", "tr", "td", "th", "source", "embed"];
        self.open.iter().any(|(name, handle)| builder.is_open(*handle) && !optional.contains(name))
    }

    /// Drops only the backslashes that keep Markdown off a glob, and none of a Windows path's.
    fn term(&self, term: &str, builder: &mut Builder) -> Result<(), TooDeep> {
        let code = builder.open(Role::Style(Style::Code))?;
        for (index, part) in term.split('\\').enumerate() {
            if index > 0 && !part.starts_with(['*', '_', '|', '[', ']', '~']) {
                builder.words("\\", None);
            }
            builder.words(&html_escape::decode_html_entities(part), offset_in(self.source, part));
        }
        builder.close(code);
        Ok(())
    }

    fn close(&mut self, name: &str, builder: &mut Builder) {
        if let Some((_, handle)) =
            self.open.iter().rfind(|(open, _)| open.eq_ignore_ascii_case(name))
        {
            builder.close(*handle);
        }
    }

    fn start(
        &mut self,
        tag: &Tag<'a>,
        mut role: Role,
        builder: &mut Builder,
    ) -> Result<(), TooDeep> {
        self.close_implied(tag.name, builder);
        let literal = |name| tag.attributes.iter().find(|(key, _)| *key == name).map(|pair| pair.1);
        if let Some(labels) = literal("items") {
            self.tab_labels = tag::members(labels).map(tag::unquote).collect();
            self.has_tab = false;
        }
        self.has_tab |= matches!(role, Role::Tab(_));
        if let Role::Tab(label) = &mut role
            && let Some(declared) = self.tab_labels.pop_front()
            && label.is_empty()
        {
            declared.clone_into(label);
        }
        let card = tag.attribute("href").filter(|_| matches!(role, Role::Panel(_)));
        let struck = role::is_struck(tag);
        let handle = builder.open_struck(role, struck)?;
        if let Some(target) = card {
            // A card's words are its link, as they are once it is rendered.
            builder.open(Role::Style(Style::Link(target.into_owned())))?;
            if tag.empty && tag.first_of(&["description"]).is_none() {
                builder.words(&tag.title(self.source).plain, None);
            }
        }
        if let Some(types) = literal("type").filter(|_| tag.name == "TypeTable") {
            self.type_table(types, builder)?;
        }
        if let Some(words) = tag.first_of(&["description"]) {
            builder.words(&words, offset_in(self.source, &words));
            builder.end_paragraph();
        }
        if tag.empty || tag.name == "p" && !struck {
            builder.close(handle);
        } else {
            self.open.push((tag.name, handle));
        }
        Ok(())
    }

    /// Closes the item, row or cell whose end tag was left out.
    fn close_implied(&mut self, name: &str, builder: &mut Builder) {
        let (ended, within): (&[&str], &[&str]) = match name {
            "li" => (&["li"], &["ul", "ol", "list"]),
            "dt" | "dd" => (&["dt", "dd"], &["dl"]),
            "td" | "th" => (&["td", "th"], &["table"]),
            "tr" => (&["tr"], &["table"]),
            _ => return,
        };
        let mut inside = self.open.iter().rev().take_while(|(open, _)| !within.contains(open));
        if let Some((_, handle)) = inside.find(|(open, _)| ended.contains(open)) {
            builder.close(*handle);
        }
        while self.open.pop_if(|(_, handle)| !builder.is_open(*handle)).is_some() {}
    }

    /// Lists the parameters of `{name: {type, default, description}}`.
    fn type_table(&self, types: &'a str, builder: &mut Builder) -> Result<(), TooDeep> {
        for (name, details) in tag::object(types).attributes {
            let details = tag::object(details);
            let term = role::parameter(name, &details, self.source);
            let item = builder.open(Role::Item { term, ordered: false })?;
            if let Some(words) = details.attribute("description") {
                builder.words(&words, offset_in(self.source, &words));
            }
            builder.close(item);
        }
        Ok(())
    }
}
