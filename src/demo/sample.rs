//! The docs of Juniper, a made-up agent, in two editions. They are laid out as Writerside lays out
//! a site: a forwarding root, a table of contents in JSON, and pages with no navigation.

/// The articles, by file name.
const ARTICLES: [(&str, &str); 7] = [
    ("commands.html", include_str!("../../demo/pages/commands.html")),
    ("guidelines.html", include_str!("../../demo/pages/guidelines.html")),
    ("hooks.html", include_str!("../../demo/pages/hooks.html")),
    ("mcp.html", include_str!("../../demo/pages/mcp.html")),
    ("skills.html", include_str!("../../demo/pages/skills.html")),
    ("subagents.html", include_str!("../../demo/pages/subagents.html")),
    ("welcome.html", include_str!("../../demo/pages/welcome.html")),
];

/// The files that are the same in both editions.
const FIXTURES: [(&str, &str); 3] = [
    ("index.html", include_str!("../../demo/index.html")),
    ("HelpTOC.json", include_str!("../../demo/HelpTOC.json")),
    ("config.json", include_str!("../../demo/config.json")),
];

const LAYOUT: &str = include_str!("../../demo/layout.html");
const ADDED_EVENTS: &str = include_str!("../../demo/added-events.html");

/// An edition of the sample site.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sample {
    /// Lists one hook event, and the tool `Bash`.
    Earlier,
    /// Lists seven, and calls that tool `Shell`. Every page also has a new date, which is no change.
    Later,
}

impl Sample {
    /// The site's files: each one's name under the docs root, and its content.
    pub fn files(self) -> impl Iterator<Item = (&'static str, String)> {
        let (date, added, tool) = match self {
            Self::Earlier => ("2 June 2026", "", "Bash"),
            Self::Later => ("29 June 2026", ADDED_EVENTS, "Shell"),
        };
        let page = move |(name, article): (&'static str, &str)| {
            let page =
                LAYOUT.replace("<!-- article -->", article).replace("<!-- shell tool -->", tool);
            (name, page.replace("<!-- added -->", added).replace("<!-- date -->", date))
        };
        ARTICLES.into_iter().map(page).chain(FIXTURES.map(|(name, file)| (name, file.to_owned())))
    }
}
