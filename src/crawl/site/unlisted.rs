//! Pages that held facts and still answer, although no index or link leads to them any more. Hosts
//! often keep such a copy after its page has moved, and it no longer speaks for the vendor.

use std::collections::BTreeSet;

use crate::crawl::completeness::Fate;
use crate::crawl::harvest::{Examined, Harvest};
use crate::crawl::{Previous, naming};
use crate::fact::Fact;
use crate::finding::{Finding, Rule, Severity};

/// Reports each of these pages, and drops those whose place a listed page has taken.
pub(super) fn settle(ids: &BTreeSet<String>, previous: &Previous, harvest: &mut Harvest) {
    for id in ids {
        let Some(old) = harvest.examined.iter().find(|old| old.page.id == *id) else { continue };
        let facts = previous.edition.facts.iter();
        let held: Vec<&Fact> =
            facts.filter(|fact| fact.evidence.iter().any(|on| on.page == *id)).collect();
        let unlisted = format!("{} still answers, but no index or link leads to it", old.page.url);
        let listed = harvest.examined.iter().filter(|new| !ids.contains(&new.page.id));
        let successor = listed
            .filter(|new| is_like(old, new, previous))
            .map(|new| (held.iter().filter(|fact| new.page.body.contains(&fact.name)).count(), new))
            .filter(|(kept, _)| kept * 2 >= held.len())
            .max_by_key(|(kept, new)| (*kept, &new.page.id));
        let finding = |message| Finding::new(Severity::Warning, Rule::UnlistedPage, message);
        let Some((_, new)) = successor else {
            let own = held.iter().filter(|fact| fact.evidence.iter().all(|on| on.page == *id));
            let message = match own.map(|fact| format!("`{}`", fact.name)).collect::<Vec<_>>() {
                own if own.is_empty() => unlisted,
                own => format!("{unlisted}, and only it states {}", own.join(", ")),
            };
            let help = "if it is a stale copy, leave it out with `exclude` in platspec.toml; if it \
                is current, add it to `docs_url_secondary`";
            harvest.mentions.push(finding(message).with_help(help));
            continue;
        };
        let message = format!("{unlisted}; {} is read in its place", new.page.url);
        let help = "if the old page is still current, add it to `docs_url_secondary`";
        harvest.mentions.push(finding(message).with_help(help));
        harvest.examined.retain(|page| page.page.id != *id);
        harvest.fates.insert(id.clone(), Fate::Gone);
        for visit in harvest.log.visits.iter_mut().filter(|visit| visit.page.as_ref() == Some(id)) {
            (visit.page, visit.validators) = Default::default();
        }
    }
}

/// Whether a page has the old one's title, or is new and has its subject or half its headings.
fn is_like(old: &Examined, new: &Examined, previous: &Previous) -> bool {
    let [old_anchors, new_anchors]: [BTreeSet<_>; 2] = [old, new]
        .map(|page| page.outline.sections.iter().skip(1).map(|section| &section.anchor).collect());
    let shared = old_anchors.intersection(&new_anchors).count();
    let subject = naming::capability(&old.page.id);
    let is_new = !previous.outlines.iter().any(|outline| outline.page == new.page.id);
    (!old.outline.title.is_empty() && old.outline.title == new.outline.title)
        || (is_new && subject.is_some() && subject == naming::capability(&new.page.id))
        || (is_new && shared > 0 && shared * 2 >= old_anchors.len())
}
