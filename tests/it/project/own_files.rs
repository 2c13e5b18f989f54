//! A project inside the folder that `--from` names.

use super::heron::*;
use crate::sandbox::Sandbox;

#[test]
fn the_projects_own_files_are_never_read_as_docs() {
    for root in [".", "tools/project"] {
        let sandbox = Sandbox::new();
        pages(&GROWN).iter().for_each(|(name, page)| sandbox.write(&format!("{name}.md"), page));
        // The vendor's own folder of that name is read.
        sandbox.write("specs/protocol.md", "# Protocol\n\nMessages are JSON.\n");
        sandbox.write(&format!("{root}/specs/heron/notes.md"), hooks(&["Imagined", "Dreamt"]));
        sandbox.write(&format!("{root}/{SPEC}"), written_spec("heron", "We use a hook."));
        let scan = |from: &str| {
            sandbox.run(&[
                "scan", "heron", "--root", root, "--from", from, "--apply", "--format", "json",
            ])
        };
        assert_eq!(scan(".").exits(0).scanned()["pages"], 5);

        sandbox.write("copy.md", sandbox.read(&format!("{root}/{SPEC}")));
        sandbox.write(&format!("{root}/snapshots/heron/pages/old.md"), hooks(&GROWN));
        let mut spellings = vec!["specs/..".to_owned(), sandbox.root().display().to_string()];
        #[cfg(unix)]
        for (link, target) in [
            ("kept", format!("{root}/snapshots/heron/pages")),
            ("mine.md", format!("{root}/specs/heron/notes.md")),
            (".here", ".".into()),
        ] {
            std::os::unix::fs::symlink(target, sandbox.path(link)).unwrap();
            spellings.extend((link == ".here").then(|| link.to_owned()));
        }
        for from in spellings {
            let scanned = scan(&from).exits(0).scanned();
            assert_eq!((&scanned["pages"], changes(&scanned)), (&5.into(), vec![]), "{from}");
        }
    }
}
