//! The embedded templates and a project's overrides, compiled when an output first needs them.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use serde::Serialize;
use tera::{Context, Tera};

use super::{RenderError, filters};
use crate::model::lines;

macro_rules! embedded {
    ($($name:literal),+ $(,)?) => { &[$(($name, include_str!(concat!("../../templates/", $name)))),+] };
}

/// A kind of file that templates make.
#[derive(Clone, Copy, Debug)]
pub(super) enum TemplateSet {
    Spec,
    Table,
    Page,
}

impl TemplateSet {
    const ALL: [Self; 3] = [Self::Spec, Self::Table, Self::Page];

    /// Its templates with their text. The first is the one that is rendered.
    fn embedded(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Spec => embedded![
                "spec.md.tera",
                "spec/components.md.tera",
                "spec/marks.md.tera",
                "spec/kinds.md.tera",
                "spec/hooks.md.tera",
                "spec/overview.md.tera",
                "spec/folders.md.tera",
                "spec/instructions.md.tera",
                "spec/capability.md.tera",
                "spec/extensions.md.tera",
                "spec/parity.md.tera",
                "spec/hook-system.md.tera",
                "spec/atypical.md.tera",
                "spec/integration.md.tera",
                "spec/summary.md.tera",
                "spec/evidence.md.tera",
            ],
            Self::Table => embedded!["status.md.tera"],
            Self::Page => {
                embedded!["status.html.tera", "page/style.css.tera", "page/script.js.tera"]
            }
        }
    }

    pub fn template(self) -> &'static str {
        self.embedded()[0].0
    }
}

#[derive(Debug)]
pub(super) struct Templates {
    overrides: BTreeMap<String, String>,
    compiled: [OnceLock<Result<Tera, RenderError>>; TemplateSet::ALL.len()],
}

impl Templates {
    pub fn new(overrides: &BTreeMap<String, String>) -> Result<Self, RenderError> {
        let templates = Self { overrides: overrides.clone(), compiled: Default::default() };
        for output in TemplateSet::ALL {
            if output.embedded().iter().any(|(name, _)| overrides.contains_key(*name)) {
                templates.tera(output)?;
            }
        }
        Ok(templates)
    }

    pub fn render(
        &self,
        output: TemplateSet,
        view: &impl Serialize,
    ) -> Result<String, RenderError> {
        let tera = self.tera(output)?;
        Context::from_serialize(view)
            .and_then(|context| tera.render(output.template(), &context))
            .map_err(|error| fault("render", &error))
    }

    pub fn tera(&self, output: TemplateSet) -> Result<&Tera, RenderError> {
        let compiled = self.compiled[output as usize].get_or_init(|| self.compile(output));
        compiled.as_ref().map_err(RenderError::clone)
    }

    fn compile(&self, output: TemplateSet) -> Result<Tera, RenderError> {
        let mut tera = Tera::new();
        tera.autoescape_on([""]);
        match output {
            TemplateSet::Spec | TemplateSet::Table => filters::for_markdown(&mut tera),
            TemplateSet::Page => filters::for_html(&mut tera),
        }
        let sources = self.sources(output).into_iter().map(|(name, text)| {
            (name, lines::of(text).flat_map(|line| [line.text, "\n"]).collect::<String>())
        });
        tera.add_raw_templates(sources).map_err(|error| fault("compile", &error))?;
        Ok(tera)
    }

    /// An output's templates, and the project's further ones that they name. The rest of a
    /// project's `templates/` may well belong to another program.
    fn sources(&self, output: TemplateSet) -> Vec<(&str, &str)> {
        let own = |name: &str| self.overrides.get(name).map(String::as_str);
        let embedded = output.embedded().iter();
        let mut sources: Vec<_> =
            embedded.map(|&(name, text)| (name, own(name).unwrap_or(text))).collect();
        while let Some((name, text)) = self.overrides.iter().find(|(name, _)| {
            let quoted = [format!("\"{name}\""), format!("'{name}'")];
            sources.iter().all(|(known, _)| known != name)
                && sources.iter().any(|(_, text)| quoted.iter().any(|name| text.contains(name)))
        }) {
            sources.push((name, text));
        }
        sources
    }
}

/// tera's report names the template and shows the line.
fn fault(doing: &str, error: &tera::Error) -> RenderError {
    let report = error.to_string().replace("--> ", "--> templates/");
    RenderError(format!(
        "cannot {doing} a template: {}\nmend it, or delete it to use the built-in one",
        report.trim_start_matches("error: ")
    ))
}
