//! The body of the pull request or the issue: one section for each platform.
//!
//! A run replaces only the sections of the platforms that it judged, so one bad day at a vendor's
//! site does not erase what an earlier run found there.

use std::collections::BTreeMap;

use crate::outcome::PlatformScan;
use crate::report::{self, BODY_LIMIT};

/// Escaping keeps a vendor's words from ever forming this.
const MARKER: &str = "<!-- platspec:section ";
const MARKER_END: &str = " -->";

#[derive(Debug)]
enum BodySection {
    /// From this run.
    Judged(Box<PlatformScan>),
    /// From an earlier run, as Markdown.
    Kept(String),
}

/// The sections of a body, by platform.
#[derive(Debug, Default)]
pub(super) struct ThreadBody(BTreeMap<String, BodySection>);

impl ThreadBody {
    /// Reads the sections of a body that an earlier run wrote.
    pub fn parse(text: &str) -> Self {
        let sections = text.split(MARKER).skip(1).filter_map(|section| {
            let (platform, markdown) = section.split_once(MARKER_END)?;
            Some((platform.to_owned(), BodySection::Kept(markdown.trim().to_owned())))
        });
        Self(sections.collect())
    }

    pub fn platforms(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether it speaks of a platform that this run did not judge.
    pub fn has_kept(&self) -> bool {
        self.0.values().any(|section| matches!(section, BodySection::Kept(_)))
    }

    pub fn set(&mut self, scan: &PlatformScan) {
        self.0.insert(scan.platform.clone(), BodySection::Judged(Box::new(scan.clone())));
    }

    pub fn retain(&mut self, stays: impl Fn(&str) -> bool) {
        self.0.retain(|platform, _| stays(platform));
    }

    /// The platforms as a title names them.
    pub fn subject(&self) -> String {
        match self.platforms().collect::<Vec<_>>() {
            names if names.len() > 3 => format!("{} platforms", names.len()),
            names => names.join(", "),
        }
    }

    /// The whole body, within GitHub's limit. Room that a short section leaves goes to the rest.
    pub fn markdown(&self, introduction: &str) -> String {
        let marker = |platform| format!("\n\n{MARKER}{platform}{MARKER_END}\n\n");
        let frame =
            introduction.len() + self.0.keys().map(|name| marker(name).len()).sum::<usize>();
        let mut room = BODY_LIMIT.saturating_sub(frame);
        let mut shortest_first: Vec<_> = self.0.iter().collect();
        shortest_first.sort_by_cached_key(|(_, section)| section.within(BODY_LIMIT).len());
        let mut texts = BTreeMap::new();
        for (index, (platform, section)) in shortest_first.into_iter().enumerate() {
            let text = section.within(room / (self.0.len() - index));
            room = room.saturating_sub(text.len());
            texts.insert(platform, text);
        }
        texts
            .iter()
            .fold(introduction.into(), |body, (name, text)| body + &marker(name) + text.trim())
    }
}

impl BodySection {
    fn within(&self, limit: usize) -> String {
        match self {
            Self::Judged(scan) => report::platform_markdown(scan, limit),
            Self::Kept(text) if text.len() <= limit => text.clone(),
            Self::Kept(text) => {
                text.lines().next().filter(|l| l.len() <= limit).unwrap_or("").into()
            }
        }
    }
}
