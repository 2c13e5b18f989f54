//! Generated docs for the benchmarks: the demo's sample, and as many further pages as are asked for.

use platspec::internals::demo::Sample;

/// The sample with `extra` more pages, of which every tenth documents hook events.
pub fn files(sample: Sample, extra: usize) -> Vec<(String, String)> {
    let mut files: Vec<_> = sample.files().map(|(name, file)| (name.to_owned(), file)).collect();
    for (_, contents) in files.iter_mut().filter(|(name, _)| name == "HelpTOC.json") {
        let mut table: serde_json::Value = serde_json::from_str(contents).expect("JSON");
        for number in 0..extra {
            let entry =
                serde_json::json!({"title": "Guide", "url": format!("guide-{number}.html")});
            table["entities"]["pages"][format!("guide-{number}")] = entry;
        }
        *contents = table.to_string();
    }
    files.extend((0..extra).map(|number| (format!("guide-{number}.html"), html(number))));
    files
}

/// A page of about 15 kB with a menu, a script and twenty sections.
pub fn html(number: usize) -> String {
    let menu: String = (0..60)
        .map(|_| "<li class=\"menu-item\"><a class=\"menu-link\" href=\"hooks.html\"><span>Hooks</span></a></li>")
        .collect();
    let (title, column) =
        if number.is_multiple_of(10) { ("Hook events", "Event") } else { ("Billing", "Plan") };
    let sections: String = (0..20)
        .map(|part| {
            format!(
                "<h2 id=\"part-{part}\">Part {part}</h2><p>{PROSE}</p>\
                 <table><tr><th>{column}</th><th>When</th></tr>\
                 <tr><td><code>Stage{number}Step{part}</code></td><td>After the step before it.</td></tr></table>\
                 <pre><code class=\"language-toml\"><span>limit</span> = &quot;{part}&quot;</code></pre>"
            )
        })
        .collect();
    format!(
        "<!DOCTYPE html><html><head><script>{}</script></head><body><nav><ul>{menu}</ul></nav>\
         <main><h1>{title} {number}</h1>{sections}</main></body></html>",
        "window.ready = true;".repeat(100)
    )
}

/// A sentence or two that bear on no fact.
pub const PROSE: &str = "Each account is billed on the first day of the month, for the seats that were \
    in use on the last day of the month before. An invoice can be downloaded for seven years.";
