//! Credentials go to their own host, and into no file or output.

use super::heron::*;
use super::story::publish;
use crate::crawl::site::{Site, page, redirect, status};
use crate::sandbox::{Run, Sandbox};

const SECRET: &str = "sesame42";

fn site() -> Site {
    let site = Site::empty();
    publish(&site, &EARLY);
    site
}

#[track_caller]
fn assert_kept_secret(project: &Sandbox, run: &Run) {
    let mut texts = project.project_files();
    texts.remove("platspec.toml");
    texts.insert("the output".into(), format!("{run:?}"));
    texts.iter().for_each(|(name, text)| assert!(!text.contains(SECRET), "{name}:\n{text}"));
}

#[test]
fn a_password_or_token_in_a_url_is_written_nowhere() {
    let (site, project) = (site(), Sandbox::new());
    let url = site.url(&format!("/docs/?token={SECRET}")).replace("//", &format!("//me:{SECRET}@"));
    project.write("platspec.toml", "[crawl]\nretries = 0\n");
    let line = format!("scan heron --from {url} --apply --format json");
    assert_kept_secret(&project, &project.line(&line).exits(0));
    assert!(site.asked().iter().all(|asked| asked.headers.contains_key("authorization")));
    for path in ["/docs/hooks.md", "/docs/"] {
        site.answer(path, status(500));
        assert_kept_secret(&project, &project.line(&line).exits(3));
    }
}

#[test]
fn a_header_goes_to_the_host_of_docs_url_and_to_no_other() {
    let (own, mirror, project) = (site(), site(), Sandbox::new());
    let url = own.url("/docs/");
    let settings =
        format!("[platforms.heron]\ndocs_url = \"{url}\"\nheaders.X-Key = \"${{HERON_KEY}}\"");
    project.write("platspec.toml", settings);
    project.line("scan heron").exits(2).telling("HERON_KEY");
    for from in [url, mirror.url("/docs/")] {
        let mut command = project.command(&["scan", "heron", "--apply", "--from", &from]);
        assert_kept_secret(&project, &Run::from(command.env("HERON_KEY", SECRET)).exits(0));
    }
    assert!(own.asked().iter().all(|asked| asked.headers["x-key"] == SECRET));
    assert!(mirror.asked().iter().all(|asked| !asked.headers.contains_key("x-key")));
}

#[test]
fn a_refusal_does_not_repeat_a_secret() {
    let project = Sandbox::new();
    for entry in [
        format!("headers = \"Bearer {SECRET}\""),
        format!("headers.Authorization = {SECRET}"),
        format!("docs_url = \"ftp://me:{SECRET}@heron.example\""),
    ] {
        project.write("platspec.toml", format!("[platforms.heron]\n{entry}\n"));
        assert_kept_secret(&project, &project.line("status").exits(2));
    }
    project.write("platspec.toml", "");
    for from in [format!("htp://me:{SECRET}@heron.example"), format!("heron.example/?key={SECRET}")]
    {
        assert_kept_secret(&project, &project.line(&format!("scan heron --from {from}")).exits(2));
    }
}

#[test]
fn a_secret_that_a_site_echoes_is_written_nowhere() {
    // The last is the login `me:sesame42`, as HTTP sends it.
    for (login, query, headers, echo) in [
        ("", "?k=sesame42", "", "sesame42"),
        ("", "?token=a%2Bsesame42%3D", "", "a%252Bsesame42%253D"),
        ("", "", "headers.Authorization = \"Bearer sesame42\"", "sesame42"),
        ("", "", "headers.Cookie = \"theme=dark; id=sesame42\"", "sesame42"),
        ("me:sesame42@", "", "", "sesame42"),
        ("me:sesame42@", "", "", "bWU6c2VzYW1lNDI"),
    ] {
        let (site, project) = (site(), Sandbox::new());
        let url = site.url(&format!("/docs/{query}")).replace("//", &format!("//{login}"));
        project
            .write("platspec.toml", format!("[platforms.heron]\ndocs_url = \"{url}\"\n{headers}"));
        let rules = format!(
            "<html><head><meta property=og:url content='/?t={echo}'><script>t='{echo}'</script></head>\
             <body><main><h1>Rules</h1><h2 id={echo}>Files</h2><p>Heron reads rules from \
             <code>.heron/rules/</code>, says {echo}. <a href='/docs/{echo}/gone'>More</a></p></main></html>"
        );
        site.answer(&format!("/docs/{echo}/rules"), page(200, &rules).insert_header("etag", echo));
        site.answer("/docs/rules", redirect(302, &format!("/docs/{echo}/rules")));
        site.put("/docs/", "<h1>Heron</h1><p>Welcome to the <a href=rules>manual</a>.</p>");
        let check = |code| {
            let run = project.line("scan heron --apply --format json").exits(code);
            assert_kept_secret(&project, &run);
            assert!(!format!("{run:?}{:?}", project.project_files().split_off("q")).contains(echo));
        };
        check(0);
        assert!(project.read(SPEC).contains(".heron/rules"), "{echo}");
        check(0);
        site.answer("/docs/hooks.md", redirect(302, &format!("/login/{echo}?next={echo}")));
        check(3);
    }
}

#[test]
fn a_parameter_that_is_no_secret_leaves_the_docs_as_they_are() {
    let (site, project) = (site(), Sandbox::new());
    let facts = |query| {
        project
            .line(&format!("facts heron --format json --from {}", site.url(query)))
            .exits(0)
            .json()
    };
    let query = "/docs/?section=subagents&lang=en&on=SessionOpen&design=hooks&keyword=model";
    assert_eq!(facts(query), facts("/docs/"));
}

fn snapshot(suffix: &str, last_line: &str) -> String {
    let entries = pages(&EARLY).map(|(name, page)| {
        let url = format!("https://heron.example/docs/{name}{suffix}");
        serde_json::json!({"url": url, "content": format!("{page}\n{last_line}\n")})
    });
    serde_json::json!(entries).to_string()
}

#[test]
fn a_crawl_snapshots_harmless_parameters_leave_the_docs_as_they_are() {
    let project = Sandbox::new();
    let pages = |suffix: &str| {
        let words = "Hooks can call `base64Encode`, `HTTPProxy` or `pre_tool_use_failure_hook`.";
        project.write("docs/crawl.json", snapshot(suffix, words));
        project.line("scan heron --from docs/crawl.json --apply").exits(0);
        project.project_files().split_off("snapshots/heron/pages")
    };
    let plain = pages("");
    for suffix in [
        "?highlight=SessionOpen",
        "?event=SessionOpen&key=model&auth=hooks&token=name",
        "?x=base64Encode&y=HTTPProxy&z=pre_tool_use_failure_hook",
        "?next=.heron%2Fhooks.json#on=SessionOpen",
    ] {
        assert_eq!(pages(suffix), plain, "{suffix}");
    }
}

#[test]
fn a_session_id_in_a_crawl_snapshots_paths_is_written_nowhere() {
    let project = Sandbox::new();
    let suffix = format!(";jsessionid={SECRET}");
    let line = format!("Heron reads `.heron/rules/` for {SECRET}. See [more](gone{suffix}).");
    project.write("docs/crawl.json", snapshot(&suffix, &line));
    let run = project.line("scan heron --from docs/crawl.json --apply --format json").exits(0);
    assert_kept_secret(&project, &run);
    assert!(project.read(SPEC).contains("https://heron.example/docs/hooks#"));
}

#[test]
fn a_token_that_a_redirect_hands_out_is_written_nowhere() {
    for (path, suffix) in
        [("/docs/", "?token="), ("/docs/rules", "?sig="), ("/docs/rules", ";jsessionid=")]
    {
        let (site, project) = (site(), Sandbox::new());
        site.put("/docs/", "<h1>Heron</h1><p>Welcome to the <a href=rules>manual</a>.</p>");
        let rules = format!(
            "<h1>Rules</h1><p>Heron reads rules from <code>.heron/rules/</code>, says {SECRET}.</p>"
        );
        let to = format!("{path}{suffix}{SECRET}");
        site.put(to.split('?').next().unwrap(), rules);
        site.answer_first(path, 1, redirect(302, &to));
        let line = format!("scan heron --from {} --apply --format json", site.url("/docs/"));
        assert_kept_secret(&project, &project.line(&line).exits(0));
        assert!(project.read(SPEC).contains(".heron/rules"), "{to}");
    }
}

#[test]
fn the_token_in_a_crawl_snapshots_urls_is_written_nowhere() {
    let project = Sandbox::new();
    let url = |name| format!("https://me:{SECRET}@heron.example/docs/{name}?token={SECRET}");
    let entries = pages(&EARLY).map(|(name, page)| {
        serde_json::json!({"url": url(name), "content": format!("{page}\nFrom {}\n", url(name))})
    });
    for (file, code) in [(serde_json::json!(entries), 0), (serde_json::json!([url("hooks")]), 2)] {
        project.write("docs/crawl.json", file.to_string());
        let run =
            project.line("scan heron --from docs/crawl.json --apply --format json").exits(code);
        assert_kept_secret(&project, &run);
    }
    assert!(project.read(SPEC).contains("https://heron.example/docs/hooks#"));
}
