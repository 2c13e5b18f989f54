//! Finds what a sentence says of the names in it.
//!
//! The shared [`Stance`](crate::language::Stance) weighs nearby words, which is enough to take a
//! name for granted. To call a line false takes more, so this grammar accounts for the subject, the
//! verb and every word after the name, and gives up on a clause that it cannot account for.

mod clause;
pub(super) mod label;
mod listing;
mod predicate;
mod quantity;
mod question;
mod role;
mod verb;

use std::ops::Range;

pub(super) use clause::Aside;
use clause::{Clause, Link};
pub(super) use listing::names;
use listing::{Phrase, bare_listing, listings, mentions, remarked, span};
use predicate::predicates;
pub(super) use question::{answered, question};
use verb::Actor;

use super::assertion::{Assertion, Form, Mention, Says};
use super::token::{Cursor, Token, has};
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

/// Reads the sentences of one paragraph, and remembers what "it" and "they" stand for.
pub(super) struct Parser {
    context: Context,
    topic: Option<Capability>,
    /// The last subject, as an actor and as names.
    pronoun: Actor,
    antecedent: Vec<Mention>,
    /// The last terms of the clause before, which "one" can stand for.
    last_names: Vec<Mention>,
    /// The subject of a clause that leaves its own out.
    implied: Actor,
    /// What the clause before affirmed, which "… but `b` does not" denies.
    last_said: Option<Says>,
    elsewhere: bool,
    doubted: bool,
    found: Vec<Assertion>,
}

impl Parser {
    pub fn new(context: &Context) -> Self {
        Self {
            context: context.clone(),
            topic: context.topic,
            pronoun: Actor::Platform,
            antecedent: context.subject.clone(),
            last_names: Vec::new(),
            implied: Actor::Platform,
            last_said: None,
            elsewhere: false,
            doubted: false,
            found: Vec::new(),
        }
    }

    pub fn sentence(&mut self, mut tokens: Vec<Token>) -> Vec<Assertion> {
        let mut aside = self.context.aside;
        aside.elsewhere |= self.elsewhere
            && (tokens.first().is_some_and(|first| first.any(&[Pronoun, Filler, Not]))
                || tokens.last().is_some_and(|last| last.text == "either"));
        self.elsewhere = clause::set_aside(&mut tokens, aside).elsewhere
            && tokens.iter().take(3).any(|token| token.any(&[Other, Surface, Pronoun]));
        self.implied = Actor::Platform;
        self.doubted = self.context.doubted || doubts(&tokens);
        let clauses = clause::split(&tokens);
        let mut subject = std::mem::take(&mut self.context.subject);
        for (index, clause) in clauses.iter().enumerate() {
            let label = match clause.link {
                Link::Free if index == 0 => None,
                Link::Free | Link::Labelled => clauses[..index]
                    .iter()
                    .rfind(|clause| !matches!(clause.link, Link::Remark { .. })),
                Link::Remark { host, .. } => Some(&clauses[host]),
            };
            self.clause(clause, label.map(|label| &label.tokens[..]), &mut subject);
        }
        self.context.listed = None;
        self.take_for_granted(&clauses);
        std::mem::take(&mut self.found)
    }

    /// `subject` is what the sentence's labels have named so far.
    fn clause(&mut self, clause: &Clause, label: Option<&[Token]>, subject: &mut Vec<Mention>) {
        let tokens = &clause.tokens[..];
        let Some(first) = tokens.first() else { return };
        let listings = listings(tokens);
        let labelled = label.filter(|_| clause.link == Link::Labelled);
        let inside = matches!(clause.link, Link::Remark { .. });
        let (outer, known) = ((self.implied, self.topic), self.found.len());
        if let Some(label) = labelled {
            self.enter_label(label, subject);
        }
        let about = match clause.link {
            Link::Remark { after, .. } => remarked(label.unwrap_or_default(), after, tokens),
            _ if first.is(Pronoun) => self.antecedent.clone(),
            Link::Free if label.is_some() && !first.any(&[Be, Auxiliary, Can]) => Vec::new(),
            Link::Free if label.is_some() => self.antecedent.clone(),
            _ => subject.clone(),
        };
        let mut said = tokens;
        said.eat(&[Pronoun]);
        if !first.aside {
            self.push_predicates(&about, predicates(said), first.range.start);
            self.push_predicates(&about, predicate::trait_of(said), first.range.start);
        }
        let narrowed = match clause.link {
            Link::Free => self.context.narrowed && label.is_none(),
            _ => label.is_some_and(|label| !label::is_plain(label)),
        };
        for listing in &listings {
            self.listing(tokens, listing, narrowed && !has(tokens, Early) && !names_hooks(tokens));
        }
        self.listed(tokens, &listings, labelled, label.is_none());
        self.quantities(tokens, &listings, label, narrowed && !label.is_some_and(names_hooks));
        self.no_more(tokens, &listings);
        if listings.is_empty() {
            self.anaphor(tokens);
        } else if label.is_some() {
            self.contrast(tokens);
        }
        if inside {
            (self.implied, self.topic) = outer;
        } else {
            self.remember(tokens, &listings);
            let affirms = |says: &Says| {
                matches!(
                    says,
                    Says::Exists(true)
                        | Says::Packaged(true)
                        | Says::Required(true)
                        | Says::Early(true)
                )
            };
            self.last_said = self.found[known..].last().map(|said| said.says).filter(affirms);
        }
    }

    /// Takes the words before a colon or a dash as the subject of what follows.
    fn enter_label(&mut self, label: &[Token], subject: &mut Vec<Mention>) {
        if let Some(names) = bare_listing(label) {
            self.antecedent.clone_from(&names);
            *subject = names;
        } else if label.iter().all(|token| token.any(&[Status, Whole, Event, Available]))
            && !label.is_empty()
        {
            // "Status: beta" and "Events available: none" are about the section's capability.
            let whole = |capability: Capability| Mention {
                name: capability.to_string(),
                range: label[0].range.clone(),
                form: Form::Whole(capability),
                holder: None,
            };
            if subject.is_empty() {
                subject.extend(self.topic.map(whole));
            }
        } else if predicates(label).is_empty() {
            subject.clear();
        }
        if label.len() <= 4 {
            self.topic = label::topic(label).unwrap_or(self.topic);
            self.implied =
                if self.implied == Actor::Author { Actor::Author } else { Actor::Platform };
        }
    }

    fn remember(&mut self, tokens: &[Token], listings: &[Vec<Phrase>]) {
        if let Some(actor) = verb::opening_actor(tokens, self.pronoun) {
            self.pronoun = actor;
            self.implied = if actor == Actor::Reader
                || actor == Actor::Author
                    && tokens.iter().take(3).any(|word| word.any(&[Can, Past, Supposed]))
            {
                Actor::Platform
            } else {
                actor
            };
            if let Actor::Holder(capability) = actor
                && capability != Capability::Config
            {
                self.topic = Some(capability);
            }
        }
        let names = listings
            .iter()
            .rfind(|listing| listing[0].mention.is_term() && listing[0].mention.form != Form::Word);
        let names = names.filter(|_| !has(tokens, Other) && !has(tokens, Surface));
        self.last_names = names.map(|listing| mentions(listing)).unwrap_or_default();
        if !tokens[0].any(&[Pronoun, Be, Auxiliary, Can]) && predicates(tokens).is_empty() {
            // A bidding has no subject, so "it" is its object: "skip `x`; it is never read".
            let bids = tokens[0].any(&[Omits, Places, Handles]);
            let opening = listings
                .first()
                .filter(|listing| span(listing).start == 0 || bids && listings.len() == 1);
            let spoken_of = self.last_names.iter().filter(|_| tokens[0].any(&[We, You])).cloned();
            self.antecedent =
                opening.map_or_else(|| spoken_of.collect(), |listing| mentions(listing));
        } else if tokens[0].is(Bidding) {
            self.antecedent = self.last_names.iter().cloned().collect();
        }
    }

    /// Reads a clause that is only a list, by its label, its lead-in or its symbol.
    fn listed(
        &mut self,
        tokens: &[Token],
        listings: &[Vec<Phrase>],
        label: Option<&[Token]>,
        opens: bool,
    ) {
        let Some(names) = bare_listing(tokens).filter(|_| !tokens[0].aside && !listings.is_empty())
        else {
            return;
        };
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

    fn quantities(
        &mut self,
        tokens: &[Token],
        listings: &[Vec<Phrase>],
        label: Option<&[Token]>,
        narrowed: bool,
    ) {
        let implied = if narrowed && !names_hooks(tokens) { Actor::Stranger } else { self.implied };
        let figures = (0..tokens.len()).filter(|&at| tokens[at].any(&[Number, Only]));
        let counts = figures.filter_map(|at| quantity::count(tokens, at, implied, self.pronoun));
        for (says, holder, range) in
            counts.chain(label.and_then(|label| quantity::tally(label, tokens)))
        {
            self.found.push(Assertion {
                says,
                about: Vec::new(),
                range,
                topic: holder.or(self.topic),
            });
        }
        for (says, pair) in quantity::orders(tokens, listings) {
            let range = pair[0].range.start.min(pair[1].range.start)
                ..pair[0].range.end.max(pair[1].range.end);
            self.push(says, pair.into(), None, range);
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
        about.iter_mut().for_each(|mention| mention.holder = mention.holder.or(shared).or(holder));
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
