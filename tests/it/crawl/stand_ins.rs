//! Pages that answer, but with something else; and real changes, which must not be taken for that.

use platspec::internals::crawl::Plan;

use super::site::{Site, page, redirect};
use super::wren::*;

fn stand_ins() -> [String; 8] {
    let script = format!("<script>{}</script>", "let a = 1;".repeat(2400));
    [
        format!("<!doctype html><html><body><div id=root></div>{script}</body></html>"),
        html("<h1>Einen Moment</h1><p>Wir prüfen Ihren Browser, bevor es weitergeht.</p>", &[]),
        html("<h1>Hooks</h1><p>We could not find that page.</p>", &PAGES),
        html("<h1>Hooks</h1>", &PAGES),
        html(
            &format!(
                "<h1>Hooks</h1>{}",
                "<p>We are improving things, and will be back.</p>".repeat(40)
            ),
            &[],
        ),
        html(&content("skills"), &[]),
        html(
            "<h1>Meet Wren</h1><p>Wren reads its settings from <code>.wren/settings.json</code>.</p>",
            &[],
        ),
        String::new(),
    ]
}

#[test]
fn a_page_that_held_facts_and_answers_with_something_else_is_incomplete_until_allowed() {
    for site in [Site::listed(), Site::linked()] {
        let first = site.scanned();
        for stand_in in stand_ins() {
            site.answer("/docs/hooks", page(200, &stand_in));
            assert_incomplete(
                rescan(&site.plan(), &first),
                &[&site.url("/docs/hooks"), "--allow-shrink"],
            );
            let allowed = rescan(&Plan { allow_shrink: true, ..site.plan() }, &first).unwrap();
            assert!(events(&allowed).is_empty());
            assert_eq!(rescan(&site.plan(), &allowed).unwrap().edition, allowed.edition);
        }
    }
}

#[test]
fn a_shell_or_a_challenge_for_a_capabilitys_page_stops_a_first_scan_too() {
    let site = Site::listed();
    for stand_in in &stand_ins()[..2] {
        site.put("/docs/hooks", stand_in.as_str());
        assert_incomplete(scan(&site.plan()), &[&site.url("/docs/hooks")]);
        let allowed = scan(&Plan { allow_shrink: true, ..site.plan() }).unwrap();
        assert!(rescan(&site.plan(), &allowed).is_ok());
    }
}

#[test]
fn a_page_that_ends_early_is_incomplete() {
    let site = Site::listed();
    let first = site.scanned();
    let whole = html(&hooks(&EVENTS), &[]);
    site.put("/docs/hooks", &whole[..whole.find("<tr><td><code>SessionOpen").unwrap()]);
    assert_incomplete(rescan(&site.plan(), &first), &["/docs/hooks", "cut short"]);
}

#[test]
fn a_redirect_to_a_home_page_is_incomplete_and_names_where_it_led() {
    let site = Site::listed();
    let first = site.scanned();
    site.write("/welcome", "<h1>Meet Wren</h1>");
    for target in ["/welcome", "/docs/", "/docs/skills"] {
        site.answer("/docs/hooks", redirect(302, target));
        assert_incomplete(
            rescan(&site.plan(), &first),
            &[&site.url("/docs/hooks"), &site.url(target), "redirects"],
        );
    }
}

#[test]
fn a_login_on_every_page_is_incomplete() {
    let first = Site::listed().scanned();
    for wall in
        [page(401, ""), page(403, ""), page(200, "<h1>Sign in</h1>"), redirect(302, "/login")]
    {
        let site = Site::empty();
        site.write("/login", "<h1>Sign in</h1>");
        site.answer_others(wall);
        assert_incomplete(scan(&site.plan()), &[&site.url("/docs/")]);
        assert_incomplete(
            rescan(&Plan { allow_shrink: true, ..site.plan() }, &first),
            &[&site.url("/docs/")],
        );
    }
}

#[test]
fn a_root_that_leads_to_a_login_a_home_page_or_a_translation_does_not_move_the_crawl() {
    let (site, login) = (Site::listed(), Site::empty());
    let first = site.scanned();
    login.put("/sign-in", html("<h1>Sign in</h1>", &["/terms"]));
    site.put("/", html("<h1>Meet Wren</h1>", &["/terms", "/docs/hooks"]));
    for away in [redirect(302, &login.url("/sign-in")), redirect(301, "/"), redirect(302, "ja/")] {
        site.answer("/docs/", away);
        let reading = rescan(&site.plan(), &first).unwrap();
        assert!(reading.edition == first.edition && !mentions(&reading).contains("for good"));
        assert!(![site.paths(), login.paths()].concat().contains(&"/terms".into()));
    }
}

#[test]
fn a_moved_page_is_no_change_but_for_its_link() {
    let refresh =
        r#"<meta http-equiv="refresh" content="0;url=automation/hooks"><title>Hooks</title>"#;
    let notice = html("<p>This page has a new home.</p>", &["automation/hooks"]);
    for old in
        [redirect(301, "automation/hooks"), page(200, refresh), page(200, &notice), page(404, "")]
    {
        let site = Site::listed();
        let first = site.scanned();
        site.list(&[&PAGES[..], &["automation/hooks"]].concat());
        site.answer("/docs/hooks", old);
        site.write("/docs/automation/hooks", &hooks(&EVENTS));
        let moved = rescan(&site.plan(), &first).unwrap();
        assert_eq!(facts(&moved), facts(&first));
        assert_eq!(hooks_link(&moved), site.url("/docs/automation/hooks#events"));
        assert_eq!(rescan(&site.plan(), &moved).unwrap().edition, moved.edition);
    }
}

#[test]
fn a_page_that_moves_and_loses_an_event_is_drift() {
    let site = Site::listed();
    let first = site.scanned();
    site.answer("/docs/hooks", redirect(308, "automation/hooks"));
    site.write("/docs/automation/hooks", &hooks(&EVENTS[..3]));
    assert_eq!(events(&rescan(&site.plan(), &first).unwrap()), EVENTS[..3]);
}

#[test]
fn real_removals_and_renamings_are_drift() {
    let site = Site::listed();
    let first = site.scanned();
    for now in [&EVENTS[..3], &EVENTS[..2], &["after_tool", "before_tool", "turn_end"], &EVENTS] {
        site.write("/docs/hooks", &hooks(now));
        assert_eq!(events(&rescan(&site.plan(), &first).unwrap()), now);
    }
}

#[test]
fn a_page_that_drops_its_one_passing_mention_is_drift() {
    let site = Site::listed();
    let rest =
        "<h2 id=linux>Linux</h2><p>Unpack the archive, and put the program on your path.</p>";
    site.write(
        "/docs/install",
        &format!(
            "<h1>Install</h1><p>Wren also loads skills from <code>.shared/skills/</code>.</p>{rest}"
        ),
    );
    let first = site.scanned();
    site.write("/docs/install", &format!("<h1>Install</h1>{rest}"));
    let lost = &facts(&first) - &facts(&rescan(&site.plan(), &first).unwrap());
    assert_eq!(Vec::from_iter(lost), ["skills path .shared/skills current"]);
}

#[test]
fn scripts_tabs_footers_and_order_are_no_change() {
    let site = Site::listed();
    let first = site.scanned();
    let reordered = hooks(&["TurnEnd", "AfterTool", "SessionOpen", "BeforeTool"])
        .replace("fixed moments", "set times");
    let tabbed = reordered
        .replace("<table>", "<div role=tabpanel hidden><table>")
        .replace("</table>", "</table></div>");
    let extras = "<script src=/cdn-cgi/challenge-platform/main.js></script><footer>Updated today</footer></body>";
    site.put("/docs/hooks", html(&tabbed, &PAGES).replace("</body>", extras) + "\n");
    assert_eq!(facts(&rescan(&site.plan(), &first).unwrap()), facts(&first));
}

#[test]
fn most_facts_vanishing_at_once_is_incomplete_until_allowed() {
    let site = Site::listed();
    let first = site.scanned();
    site.list(&["hooks"]);
    site.remove("/docs/skills");
    site.remove("/docs/subagents");
    assert_incomplete(
        rescan(&site.plan(), &first),
        &["no longer states 10 of the 15", "--allow-shrink"],
    );
    assert!(rescan(&Plan { allow_shrink: true, ..site.plan() }, &first).is_ok());
    assert!(rescan(&Plan { exclude: vec!["s*".into()], ..site.plan() }, &first).is_ok());
}

#[test]
fn docs_that_state_nothing_are_incomplete() {
    let site = Site::unlinked("/docs/");
    site.link(&["install", "billing"]);
    assert_incomplete(scan(&site.plan()), &["3 pages", "no fact", "--from"]);
}
