//! Imports run one way, and one name means one type.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use regex::Regex;

type Imports = BTreeMap<String, BTreeSet<String>>;

/// Each source file's top-level module and its code, without comments.
fn sources() -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files = walkdir::WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path());
    let source = |path: std::path::PathBuf| {
        let top = Path::new(path.strip_prefix(&root).unwrap().iter().next().unwrap());
        let text = std::fs::read_to_string(&path).unwrap();
        let code: Vec<_> =
            text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        (top.file_stem().unwrap().to_str().unwrap().to_owned(), code.join("\n"))
    };
    files.filter(|path| path.extension().is_some_and(|end| end == "rs")).map(source).collect()
}

/// What each top-level module imports. A name at the crate's root stands for the module that has it.
fn imports(sources: &[(String, String)]) -> Imports {
    let modules: BTreeSet<_> = sources.iter().map(|(module, _)| module.as_str()).collect();
    let path = Regex::new(r"\bcrate::(\w+|\{[^;]*)").unwrap();
    let first_segment = Regex::new(r"(?:^|^\{|,)\s*(\w+)").unwrap();
    let mut imports = Imports::new();
    for (module, code) in sources.iter().filter(|(module, _)| module != "lib") {
        for used in path.captures_iter(code) {
            let names = first_segment.captures_iter(used.get(1).unwrap().as_str());
            let owners = names.map(|name| match name.get(1).unwrap().as_str() {
                "Project" => "project",
                name if modules.contains(name) => name,
                _ => "model",
            });
            let own = imports.entry(module.clone()).or_default();
            own.extend(owners.filter(|owner| owner != module).map(str::to_owned));
        }
    }
    imports
}

/// The modules that are on a cycle, or import one.
fn tangled(mut imports: Imports) -> Imports {
    loop {
        let left: BTreeSet<_> = imports.keys().cloned().collect();
        imports.retain(|_, used| !used.is_disjoint(&left));
        if imports.len() == left.len() {
            return imports;
        }
    }
}

#[test]
fn no_top_level_modules_import_each_other() {
    let imports = imports(&sources());
    assert!(imports["crawl"].contains("page"), "{imports:#?}");
    assert_eq!(imports["model"], BTreeSet::new());
    assert_eq!(tangled(imports), Imports::new());
}

#[test]
fn a_cycle_is_noticed() {
    let code =
        [("a", "use crate::b::B;"), ("b", "use crate::{c, Error};"), ("c", "crate::a::run()")];
    let sources = code.map(|(module, code)| (module.to_owned(), code.to_owned()));
    assert_eq!(Vec::from_iter(tangled(imports(&sources)).into_keys()), ["a", "b", "c"]);
}

#[test]
fn no_type_name_is_defined_twice() {
    let definition = Regex::new(r"(?m)^\s*(?:pub(?:\([^)]*\))? )?(?:struct|enum) (\w+)|^(?:pub\S* )?type (\w+)|^    (\w+) \{\n        (?:///|\w+ = )").unwrap();
    let mut places = BTreeMap::<String, Vec<String>>::new();
    for (module, code) in sources() {
        for found in definition.captures_iter(&code) {
            let name = found.iter().skip(1).flatten().next().unwrap().as_str();
            places.entry(name.to_owned()).or_default().push(module.clone());
        }
    }
    assert!(places.contains_key("Fact") && places.contains_key("Capability"));
    places.retain(|_, modules| modules.len() > 1);
    assert_eq!(places, BTreeMap::new());
}
