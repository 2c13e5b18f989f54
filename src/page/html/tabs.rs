//! Pairs tabs with their panels, which generators write apart.

use std::collections::VecDeque;

use scraper::ElementRef;

use super::measure::Node;
use crate::page::Text;
use crate::page::role::Element;

/// A tab's id and words.
type Label<'a> = (Option<&'a str>, String);

/// The labels that wait for their panels: a queue for each set of tabs.
#[derive(Default)]
pub(super) struct Tabs<'a> {
    sets: Vec<(ElementRef<'a>, VecDeque<Label<'a>>)>,
}

impl<'a> Tabs<'a> {
    /// Keeps the element's words for a panel to come, if it is a tab's label.
    pub(super) fn take_label(&mut self, node: &Node<'a>) -> bool {
        if node.aria() != "tab" && node.name() != "label" {
            return false;
        }
        let mut around = node.element.ancestors().filter_map(ElementRef::wrap).take(3);
        let Some(parent) = around.clone().next() else { return false };
        if node.aria() != "tab" && !Node::new(parent).says(&["tab", "tabs", "tabbed"]) {
            return false;
        }
        let set = around.find(|up| up.attr("role") == Some("tablist")).unwrap_or(parent);
        let label = (node.element.attr("id"), node.pieces().collect::<Vec<_>>().join(" "));
        match self.sets.last_mut() {
            Some((last, labels)) if *last == set => labels.push_back(label),
            _ => self.sets.push((set, [label].into())),
        }
        true
    }

    /// The element's label, if it is a tab's panel.
    pub(super) fn panel(&mut self, node: &Node) -> Option<String> {
        let in_group = || {
            let parent = node.element.parent().and_then(ElementRef::wrap);
            !self.sets.is_empty()
                && parent.is_some_and(|parent| parent.attr("class") == Some("blocks"))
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
            let id = node.element.attr("aria-labelledby");
            let named = labels.iter().take(32).position(|(label, _)| id.is_some() && *label == id);
            waiting = labels.remove(named.unwrap_or(0)).map(|(_, words)| words);
        }
        self.sets.pop_if(|(_, labels)| labels.is_empty());
        let own =
            node.first_of(&["data-title", "data-label"]).map(|title| Text::running(&title).plain);
        Some(own.or(waiting).unwrap_or_default())
    }
}
