//! Credentials go to their own host, and into no file or output.

use super::heron::*;
use super::story::publish;
use crate::crawl::site::{Site, status};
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
