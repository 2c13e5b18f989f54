//! Pairs tabs with their panels, which generators write apart.

use std::collections::VecDeque;

use scraper::ElementRef;

use super::attributes::HasAttributes;
use super::measure::HtmlElement;
use crate::page::role::Element;
use crate::page::{Document, Text, unreadable};

/// A tab, without its panel.
struct TabLabel<'a> {
    element: ElementRef<'a>,
    words: String,
    /// The index of its section.
    section: usize,
}

/// The labels that wait for their panels: a queue for each set of tabs.
#[derive(Default)]
pub(super) struct Tabs<'a> {
    sets: Vec<(ElementRef<'a>, VecDeque<TabLabel<'a>>)>,
}

impl<'a> Tabs<'a> {
    /// Keeps the element's words for a panel to come, if it is a tab's label.
    pub(super) fn take_label(&mut self, node: &HtmlElement<'a>, section: usize) -> bool {
        if node.aria() != "tab" && node.name() != "label" {
            return false;
        }
        let mut around = node.element.ancestors().filter_map(ElementRef::wrap).take(3);
        let Some(parent) = around.clone().next() else { return false };
        if node.aria() != "tab" && !HtmlElement::new(parent).says(&["tab", "tabs", "tabbed"]) {
            return false;
        }
        let set = around.find(|up| up.value_of("role") == Some("tablist")).unwrap_or(parent);
        let words = node.pieces().collect::<Vec<_>>().join(" ");
        let label = TabLabel { element: node.element, words, section };
        match self.sets.last_mut() {
            Some((last, labels)) if *last == set => labels.push_back(label),
            _ => self.sets.push((set, [label].into())),
        }
        true
    }

    /// The element's label, if it is a tab's panel.
    pub(super) fn panel(&mut self, node: &HtmlElement) -> Option<String> {
        let in_group = || {
            let parent = node.element.parent().and_then(ElementRef::wrap);
            !self.sets.is_empty()
                && parent.is_some_and(|parent| parent.value_of("class") == Some("blocks"))
        };
        let classes = ["tabbed-block", "tabs__content", "sd-tab-content", "tab-pane", "tab-panel"];
        // The same class also wraps all the panels of a set, and then no label stands before it.
        let follows_label = || {
            let before = node.element.prev_siblings().take(2).find_map(ElementRef::wrap);
            node.is(&["tab-content"]) && before.is_some_and(|tab| tab.value().name() == "label")
        };
        if node.aria() != "tabpanel" && !node.is(&classes) && !in_group() && !follows_label() {
            return None;
        }
        let mut waiting = None;
        if let Some((_, labels)) = self.sets.last_mut() {
            let names = |label: &TabLabel| {
                [("id", "aria-labelledby"), ("aria-controls", "id")].into_iter().any(
                    |(tabs, own)| {
                        node.element
                            .value_of(own)
                            .is_some_and(|id| label.element.value_of(tabs) == Some(id))
                    },
                )
            };
            // Where only the chosen tab has a panel, that panel has no other beside it.
            let alone = || {
                let mut beside = node
                    .element
                    .next_siblings()
                    .take(4)
                    .chain(node.element.prev_siblings().take(4));
                node.aria() == "tabpanel"
                    && !beside.any(|other| {
                        other
                            .value()
                            .as_element()
                            .is_some_and(|other| other.value_of("role") == Some("tabpanel"))
                    })
            };
            let named = labels.iter().take(32).position(names);
            let named =
                named.or_else(|| labels.iter().take(32).position(is_chosen).filter(|_| alone()));
            waiting = labels.remove(named.unwrap_or(0)).map(|label| label.words);
        }
        self.sets.pop_if(|(_, labels)| labels.is_empty());
        let own =
            node.first_of(&["data-title", "data-label"]).map(|title| Text::running(&title).plain);
        Some(own.or(waiting).unwrap_or_default())
    }

    /// Notes the tabs that no panel has come for. The chosen one shows whatever follows it, and
    /// one that links to another page has its content there.
    pub(super) fn note_absent(self, document: &mut Document) {
        for label in self.sets.into_iter().flat_map(|(_, labels)| labels) {
            let mut links =
                label.element.descendent_elements().filter_map(|link| link.value_of("href"));
            if !is_chosen(&label) && links.all(|target| target.starts_with('#')) {
                document.sections[label.section].unread.push(unreadable::tab(&label.words));
            }
        }
    }
}

fn is_chosen(label: &TabLabel) -> bool {
    label.element.value_of("aria-selected") == Some("true")
}
