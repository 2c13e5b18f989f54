//! The classes of the part `[extraction]` of `vocabulary.toml`: small words that only extraction looks up.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::language::lexicon::{Class, Lexicon, Set, part, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
#[rustfmt::skip]
pub enum Word {
    TypeName, Linking, StandIn, Setting, Subscribing, Inside, Somewhere, Folder, Copula, Leaning,
    Badge, Preview, Matching, Calling, Later, Prompt, Format, Blank, Instructions,  Id, SettingsFile, Contrast, No, Purpose, Old, New, Earlier, Replacement, Renaming, Pending, Version, Refused, Confining, Instead, Counting, Drafts, Withheld, SkillField, Project, Aside, Unreleased, Feature, For, Matcher, Fused,
}

impl Class for Word {
    fn index(self) -> u32 {
        self as u32
    }
}

static WORDS: LazyLock<Lexicon<Word>> = LazyLock::new(|| Lexicon::of(part("extraction")));

impl Word {
    /// The classes of a text's words.
    pub fn all_in(text: &str) -> Set<Self> {
        WORDS.classes(text)
    }

    /// Whether a text holds a word of this class.
    pub fn is_in(self, text: &str) -> bool {
        Self::all_in(text).has(self)
    }

    /// Whether a text's first word is of this class.
    pub fn starts(self, text: &str) -> bool {
        words(text).next().is_some_and(|word| self.is_in(&text[word]))
    }

    /// Whether a text's first phrase is of this class.
    pub fn opens(self, text: &str) -> bool {
        WORDS
            .scan(text, &[])
            .first()
            .is_some_and(|hit| hit.range.start == 0 && hit.classes.has(self))
    }

    /// Whether a text's last word is of this class.
    pub fn ends(self, text: &str) -> bool {
        words(text).last().is_some_and(|word| self.is_in(&text[word]))
    }

    /// Whether a text has no word of another class.
    pub fn fills(self, text: &str) -> bool {
        words(text).all(|word| self.is_in(&text[word]))
    }
}
