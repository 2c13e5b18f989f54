//! `review`: a platform's open doubts, and the maintainer's answers to them.

use super::file_changes;
use crate::error::{Error, Result};
use crate::outcome::{Answered, ReviewReport};
use crate::project::Project;

impl Project {
    /// Records `answers`, each a doubt's id with a yes or a no, and gives the doubts that are left.
    /// The spec follows at the next [`render`](Self::render).
    pub fn review(&self, name: &str, answers: &[(String, bool)]) -> Result<ReviewReport> {
        let _lock = (!answers.is_empty()).then(|| self.store.lock()).transpose()?;
        let platform = self.resolve(name)?;
        let mut doubts = self.edition(&platform)?.doubts;
        let mut given = Vec::new();
        for (id, accept) in answers {
            let doubt = doubts.iter().find(|doubt| doubt.id.eq_ignore_ascii_case(id.trim()));
            let doubt = doubt.ok_or_else(|| {
                Error::Usage(format!(
                    "{platform} has no open doubt `{id}`: `platspec review {platform}` lists them"
                ))
            })?;
            if given.contains(&(doubt, !accept)) {
                return Err(Error::Usage(format!(
                    "`{id}` is both accepted and rejected: give one answer"
                )));
            } else if !given.contains(&(doubt, *accept)) {
                given.push((doubt, *accept));
            }
        }
        let edits =
            (!given.is_empty()).then(|| self.answers_edit(&platform, &given)).transpose()?;
        self.store.commit(edits.as_slice())?;
        let answered: Vec<_> = given
            .iter()
            .map(|&(doubt, accept)| Answered { doubt: doubt.clone(), accept })
            .collect();
        doubts.retain(|doubt| answered.iter().all(|own| own.doubt.id != doubt.id));
        Ok(ReviewReport { platform, doubts, answered, files: file_changes(&edits, false) })
    }
}
