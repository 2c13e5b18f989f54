//! Finds what a sentence says of the names in it.
//!
//! The shared [`Stance`](crate::language::Stance) weighs nearby words, which is enough to take a
//! name for granted. To call a line false takes more, so this grammar accounts for the subject, the
//! verb and every word after the name. A name that it cannot place goes to `gist`, which lets
//! unknown words stand between the name and its cue.

mod actor;
mod clause;
mod ending;
mod gist;
mod implied;
pub(super) mod label;
mod listing;
mod memory;
mod predicate;
mod quantity;
mod question;
mod role;
mod verb;

use std::ops::Range;

use actor::Actor;
pub(super) use clause::Aside;
use clause::{Clause, Link};
pub(super) use listing::names;
use listing::{bare_listing, listings, remarked};
use memory::Memory;
use predicate::{predicates, traits};
pub(super) use question::{answered, question};

use super::assertion::{Assertion, Form, Mention, Says};
use super::token::{Cursor, Token, has, holder_in};
use super::word::Word::*;
use crate::fact::Capability;
use crate::rating::Level;

/// What the text before a sentence tells about it.
#[derive(Clone, Debug, Default)]
pub(super) struct Context {
    /// The capability that the text is about.
    pub topic: Option<Capability>,
    pub aside: Aside,
    /// What a lead-in or a column says of the names listed under it.
    pub listed: Option<Says>,
    /// What words with no subject are about: a row's first cell, an entry of a tree.
    pub subject: Vec<Mention>,
    /// Whether a row's first cell or a column narrows what is said under it.
    pub narrowed: bool,
    /// Whether the rest of the row speaks against the names in this cell.
    pub doubted: bool,
}

/// Reads the sentences of one paragraph.
#[derive(Default)]
pub(super) struct Parser {
    context: Context,
    topic: Option<Capability>,
    /// The capability that the sentence opens with, as in "In subagents, …".
    holder: Option<Capability>,
    memory: Memory,
    /// Whether the last sentence was about another product or one surface.
    elsewhere: bool,
    /// Whether some word of this sentence could take back a name in it.
    doubted: bool,
    found: Vec<Assertion>,
}

impl Parser {
    pub fn new(context: &Context) -> Self {
        let subject = || context.subject.clone();
        let memory = Memory { antecedent: subject(), entry: subject(), ..Memory::default() };
        Self { context: context.clone(), topic: context.topic, memory, ..Self::default() }
    }

    pub fn sentence(&mut self, mut tokens: Vec<Token>) -> Vec<Assertion> {
        let words = &tokens[..];
        let goes_on = words.starts(&[Pronoun, Filler, Not]) || words.ends(&[Filler]);
        let opens_elsewhere = words.iter().take(3).any(|word| word.any(&[Other, Surface, Pronoun]));
        self.doubted = self.context.doubted || doubts(words);
        let mut rest = words;
        let opening = ending::pass_harmless(&mut rest);
        self.holder =
            holder_in(opening).filter(|_| opening.starts(&[Preposition]) && rest.starts(&[Comma]));
        let mut aside = self.context.aside;
        aside.elsewhere |= self.elsewhere && goes_on;
        self.elsewhere = clause::set_aside(&mut tokens, aside).elsewhere && opens_elsewhere;
        self.memory.implied = Actor::Platform;

        let clauses = clause::split(&tokens);
        let mut last = None;
        for clause in &clauses {
            match clause.link {
                Link::Remark { host, .. } => {
                    let outer = (self.memory.clone(), self.topic);
                    self.clause(clause, Some(&clauses[host].tokens));
                    (self.memory, self.topic) = outer;
                }
                _ => self.clause(clause, last.replace(&clause.tokens[..])),
            }
        }
        (self.context.listed, self.context.subject) = (None, Vec::new());
        self.take_for_granted(&clauses);
        std::mem::take(&mut self.found)
    }

    /// `label` is the clause before, or the one that a remark stands in.
    fn clause(&mut self, clause: &Clause, label: Option<&[Token]>) {
        let tokens = &clause.tokens[..];
        let Some(first) = tokens.first() else { return };
        let (listings, known) = (listings(tokens), self.found.len());
        let labelled = label.filter(|_| clause.link == Link::Labelled);
        if let Some(label) = labelled {
            self.enter_label(label);
        }
        let about = self.unspoken_subject(clause, label);
        if !first.aside {
            let said = &tokens[usize::from(first.is(Pronoun))..];
            let mut said = [predicates(said), traits(said)].concat();
            // "Type: native" tells how a thing is built, and not how well.
            for predicate in said.iter_mut().filter(|_| labelled.is_some_and(|it| has(it, Sort))) {
                if predicate.says == Says::Rated(Level::Native) {
                    predicate.says = Says::Exists(true);
                }
            }
            self.push_predicates(&about, said, first.range.start);
        }

        let narrowed = match clause.link {
            Link::Free => self.context.narrowed && label.is_none(),
            _ => label.is_some_and(|label| !label::is_plain(label)),
        };
        // "`timeout`: `Stop` hooks only" limits the key, not the events.
        let of_a_name = about.iter().any(|name| matches!(name.form, Form::Name | Form::Field));
        let on_hooks = has(tokens, Early) || names_hooks(tokens);
        for listing in &listings {
            self.listing(tokens, listing, of_a_name || narrowed && !on_hooks);
        }
        self.listed(tokens, labelled, label.is_none());
        self.quantities(tokens, &listings, label, narrowed && !label.is_some_and(names_hooks));
        self.no_more(tokens, &listings);
        self.anaphor(tokens, &listings);
        if label.is_some() {
            self.contrast(tokens);
        }
        if clause.link == Link::Free {
            self.likewise(tokens);
        }

        for listing in &listings {
            let is_read = |said: &Assertion| {
                let is_listed =
                    |name: &Mention| listing.iter().any(|it| it.mention.range == name.range);
                said.about.iter().any(is_listed)
            };
            if !self.found[known..].iter().any(is_read) {
                self.gist(tokens, listing, narrowed);
            }
        }

        let said = self.found[known..].last().map(|said| said.says);
        let holder = self.memory.take_in(tokens, &listings, said).and_then(Actor::holder);
        self.topic = holder.filter(|&holder| holder != Capability::Config).or(self.topic);
    }

    /// What a clause is about where it does not say so itself.
    fn unspoken_subject(&self, clause: &Clause, label: Option<&[Token]>) -> Vec<Mention> {
        let tokens = &clause.tokens[..];
        // A lone "Required" belongs to the name that heads the item.
        let need = matches!(tokens, [word] if word.any(&[Required, Optional]))
            && !self.memory.entry.is_empty();
        match (clause.link, label) {
            (Link::Remark { .. }, Some(host)) if need && !has(host, Term) => {
                self.memory.entry.clone()
            }
            (Link::Remark { after, .. }, Some(host)) => remarked(host, after, tokens),
            (Link::Free, _) if need => self.memory.entry.clone(),
            _ if tokens.starts(&[Topic])
                && self.memory.antecedent.is_empty()
                && (has(tokens, Early) || has(tokens, Stable)) =>
            {
                self.whole_topic(&tokens[0]).into_iter().collect()
            }
            _ if tokens.starts(&[Pronoun]) => self.memory.antecedent.clone(),
            (Link::Free, Some(_)) if tokens.starts(&[Be, Auxiliary, Can, Optional, Not]) => {
                self.memory.antecedent.clone()
            }
            (Link::Free, Some(_)) => Vec::new(),
            _ => self.context.subject.clone(),
        }
    }

    /// Takes the words before a colon or a dash as the subject of what follows.
    fn enter_label(&mut self, label: &[Token]) {
        let subject = &mut self.context.subject;
        let generic = label.iter().all(|token| token.any(&[Status, Whole, Event, Available]));
        if let Some(names) = bare_listing(label) {
            self.memory.antecedent.clone_from(&names);
            self.memory.entry.clone_from(&names);
            *subject = names;
        } else if !generic && predicates(label).is_empty() {
            subject.clear();
        } else if generic && subject.is_empty() {
            // "Status: beta" and "Events available: none" are about the section's capability.
            self.context.subject =
                Vec::from_iter(label.first().and_then(|it| self.whole_topic(it)));
        }
        if label.len() <= 4 {
            self.topic = label::topic(label).unwrap_or(self.topic);
            if self.memory.implied != Actor::Author {
                self.memory.implied = Actor::Platform;
            }
        }
    }

    /// The capability that the text is about, as if this word named it.
    fn whole_topic(&self, word: &Token) -> Option<Mention> {
        let (topic, range) = (self.topic?, word.range.clone());
        Some(Mention { name: topic.to_string(), range, form: Form::Whole(topic), holder: None })
    }

    /// Reads a clause that is only a list, by its label, its lead-in or its symbol.
    fn listed(&mut self, tokens: &[Token], label: Option<&[Token]>, opens: bool) {
        let Some(names) = bare_listing(tokens).filter(|_| !tokens[0].aside) else { return };
        let range = names[0].range.start..names[names.len() - 1].range.end;
        let says = match tokens[0].level() {
            Some(level) => Some(Says::Marked(level)),
            None if opens => {
                self.context.listed.filter(|says| !matches!(says, Says::Only | Says::InOrder))
            }
            None => label.and_then(label::says),
        };
        if let Some(says) = says.filter(|&says| says != Says::Exists(true) || !self.doubted) {
            self.push(says, names, None, range);
        }
    }

    /// Adds the names that the sentence uses without saying anything against them.
    fn take_for_granted(&mut self, clauses: &[Clause]) {
        let words =
            clauses.iter().flat_map(|clause| &clause.tokens).filter(|token| !token.is(Supposed));
        let plain = self.found.is_empty() && !self.context.doubted && !doubts(words);
        for tokens in clauses.iter().map(|clause| &clause.tokens).filter(|_| plain) {
            for phrase in listings(tokens).into_iter().flatten() {
                if tokens[phrase.span].iter().any(|token| token.asserted && !token.aside) {
                    let range = phrase.mention.range.clone();
                    self.push(Says::Named, vec![phrase.mention], None, range);
                }
            }
        }
    }

    fn push(
        &mut self,
        says: Says,
        mut about: Vec<Mention>,
        holder: Option<Capability>,
        range: Range<usize>,
    ) {
        // In "skills from `a` and `b`" the first phrase's capability holds for the rest.
        let shared = about
            .iter()
            .find_map(|mention| mention.holder)
            .filter(|_| about.iter().all(|mention| !matches!(mention.form, Form::Whole(_))));
        about.iter_mut().for_each(|mention| {
            mention.holder = mention.holder.or(shared).or(holder).or(self.holder)
        });
        self.found.push(Assertion { says, about, range, topic: self.topic });
    }
}

/// Whether some word could take back a name that stands among these.
pub(super) fn doubts<'a>(tokens: impl IntoIterator<Item = &'a Token>) -> bool {
    let crossed = |token: &Token| token.level().is_some_and(|level| level != Level::Native);
    tokens.into_iter().any(|token| {
        token.any(&[Not, Gone, Lacks, Legacy, Past, Reported, Import, Other, Supposed])
            || crossed(token)
    })
}

fn names_hooks(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| token.text == "hooks" || token.capability == Some(Capability::Hooks))
}
