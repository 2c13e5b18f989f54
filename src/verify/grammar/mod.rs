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
mod verb;

use std::ops::Range;

pub(super) use clause::Aside;
use clause::{Clause, Link};
use listing::{Phrase, listings};
use predicate::{Predicate, ending, is_qualified, pass_restatement, predicates};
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

/// The mentions of a label that is nothing but names, such as "3. Hooks" or "`a` / `b`".
pub(super) fn names(tokens: &[Token]) -> Vec<Mention> {
    let clauses = clause::split(tokens);
    bare_listing(&clauses[0].tokens).unwrap_or_default()
}

fn bare_listing(mut tokens: &[Token]) -> Option<Vec<Mention>> {
    tokens.pass(&[Number, Symbol, Adverb]);
    tokens.pass_back(&[Symbol, Status, Comma]);
    let [listing] = &listings(tokens)[..] else { return None };
    // "Hooks / Automation" gives a second name for the same thing.
    let synonym = matches!(&tokens[span(listing).end..], [slash, _] if slash.any(&[Or, And]));
    (span(listing).start == 0 && (span(listing).end == tokens.len() || synonym)).then(|| mentions(listing))
}

fn span(listing: &[Phrase]) -> Range<usize> {
    listing.first().map_or(0, |first| first.span.start)..listing.last().map_or(0, |last| last.span.end)
}

fn mentions(listing: &[Phrase]) -> Vec<Mention> {
    listing.iter().map(|phrase| phrase.mention.clone()).collect()
}

/// Reads the sentences of one paragraph, and remembers what "it" and "they" stand for.
pub(super) struct Parser {
    context: Context,
    topic: Option<Capability>,
    /// The last subject, as an actor and as names.
    pronoun: Actor,
    antecedent: Vec<Mention>,
    /// The subject of a clause that leaves its own out.
    implied: Actor,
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
            implied: Actor::Platform,
            elsewhere: false,
            doubted: false,
            found: Vec::new(),
        }
    }

    pub fn sentence(&mut self, mut tokens: Vec<Token>) -> Vec<Assertion> {
        let mut aside = self.context.aside;
        aside.elsewhere |= self.elsewhere && tokens.first().is_some_and(|first| first.any(&[Pronoun, Filler, Not]));
        self.elsewhere = clause::set_aside(&mut tokens, aside).elsewhere && tokens.iter().take(3).any(|token| token.any(&[Other, Surface, Pronoun]));
        self.implied = Actor::Platform;
        self.doubted = self.context.doubted || doubts(&tokens);
        let clauses = clause::split(&tokens);
        let mut subject = std::mem::take(&mut self.context.subject);
        for (index, clause) in clauses.iter().enumerate() {
            let label = match clause.link {
                Link::Free if index == 0 => None,
                Link::Free | Link::Labelled => clauses[..index].iter().rfind(|clause| !matches!(clause.link, Link::Remark { .. })),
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
        let outer = (self.implied, self.topic);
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
            self.push_predicates(&about, predicates(said), first.range.start, false);
        }
        let narrowed = match clause.link {
            Link::Free => self.context.narrowed && label.is_none(),
            _ => label.is_some_and(|label| !label::is_plain(label)),
        };
        for listing in &listings {
            self.listing(tokens, listing, narrowed && !has(tokens, Early) && !names_hooks(tokens));
        }
        self.listed(tokens, &listings, labelled, label.is_none());
        self.quantities(tokens, &listings, narrowed);
        if inside {
            (self.implied, self.topic) = outer;
        } else {
            self.remember(tokens, &listings);
        }
    }

    /// Takes the words before a colon or a dash as the subject of what follows.
    fn enter_label(&mut self, label: &[Token], subject: &mut Vec<Mention>) {
        if let Some(names) = bare_listing(label) {
            self.antecedent.clone_from(&names);
            *subject = names;
        } else if label.iter().all(|token| token.any(&[Status, Whole, Event, Available])) && !label.is_empty() {
            // "Status: beta" and "Events available: none" are about the section's capability.
            let whole = |capability: Capability| Mention { name: capability.to_string(), range: label[0].range.clone(), form: Form::Whole(capability), holder: None };
            if subject.is_empty() {
                subject.extend(self.topic.map(whole));
            }
        } else if predicates(label).is_empty() {
            subject.clear();
        }
        if label.len() <= 4 {
            self.topic = label::topic(label).unwrap_or(self.topic);
            self.implied = if self.implied == Actor::Author { Actor::Author } else { Actor::Platform };
        }
    }

    fn remember(&mut self, tokens: &[Token], listings: &[Vec<Phrase>]) {
        if let Some(actor) = verb::opening_actor(tokens, self.pronoun) {
            self.pronoun = actor;
            self.implied = if matches!(actor, Actor::Holder(_)) || actor == Actor::Stranger { actor } else { Actor::Platform };
            if let Actor::Holder(capability) = actor && capability != Capability::Config {
                self.topic = Some(capability);
            }
        }
        if !tokens[0].any(&[Pronoun, Be, Auxiliary, Can]) && predicates(tokens).is_empty() {
            let opening = listings.first().filter(|listing| span(listing).start == 0);
            self.antecedent = opening.map(|listing| mentions(listing)).unwrap_or_default();
        }
    }

    /// Reads a list as the object of the words before it, and as the subject of those after it.
    fn listing(&mut self, tokens: &[Token], listing: &[Phrase], narrowed: bool) {
        let whole = span(listing);
        if tokens[whole.start].aside {
            return;
        }
        let before = &tokens[..whole.start];
        // In "it reads `a` and `b` is ignored" the last "and" or comma starts a new clause.
        let starts_clause = |&at: &usize| tokens[listing[at - 1].span.end].any(&[And, Comma]);
        let cut = (1..listing.len()).rfind(starts_clause);
        let implied = verb::opening_actor(before, self.pronoun).unwrap_or(self.implied);
        let verb = verb::verb(before, implied, self.pronoun);
        let governed = verb.is_some_and(|verb| self.object(tokens, listing, verb));
        let mut subject = (&before[..], listing);
        if let (false, Some(verb), Some(cut)) = (governed, verb, cut) {
            self.object(tokens, &listing[..cut], verb);
        }
        if let Some(cut) = cut.filter(|_| !governed && !opens_clause(before)) {
            subject = (&tokens[..listing[cut].span.start], &listing[cut..]);
        }
        if !governed {
            self.subject(subject.0, subject.1, &tokens[whole.end..], narrowed);
        }
    }

    fn object(&mut self, tokens: &[Token], listing: &[Phrase], verb: verb::Verb) -> bool {
        let mut after = &tokens[span(listing).end..];
        let mut says = verb.says;
        if says == Says::Exists(true) && after.first().is_some_and(|next| next.is(Only)) && ending(&after[1..]).is_some() {
            (says, after) = (Says::Only, &after[1..]);
        }
        if says == Says::Exists(false) {
            // "no `X` is available", but not "no `X` hook is configured".
            let restated = predicates(after).first().is_some_and(|said| said.says == Says::Exists(true));
            if restated && !verb.existential {
                pass_restatement(&mut after);
            }
        }
        let termed = listing.iter().all(|phrase| !matches!(phrase.mention.form, Form::Whole(_) | Form::Part(_)));
        let purpose = after.first().is_some_and(|next| next.is(Purpose))
            || after.len() > 1 && after[0].is(Preposition) && after[1].text.ends_with("ing");
        let open_ended = matches!(says, Says::Exists(true) | Says::Packaged(true)) && !has(after, Import) && !after.first().is_some_and(|next| next.any(&[Be, Can, Auxiliary]))
            || says == Says::Exists(false) && verb.existential && termed && purpose;
        let holder = match ending(after) {
            Some(ending) => ending.holder,
            None if open_ended && !is_qualified(after) => None,
            None => return false,
        };
        let end = tokens[span(listing).end - 1].range.end;
        if holder == Some(Capability::Extensions) && let Says::Exists(exists) = says {
            self.push(Says::Packaged(exists), mentions(listing), None, verb.start..end);
        } else {
            self.push(says, mentions(listing), holder.or(verb.holder), verb.start..end);
        }
        // "reads `a`, not `b`".
        let mut contrast = after;
        contrast.pass(&[Comma, And]);
        if says == Says::Exists(true) && let Some(not) = contrast.eat(&[Not]).filter(|not| !not.is(Auxiliary)) {
            let denied = listings(contrast).into_iter().next().filter(|listing| span(listing).start == 0);
            if let Some(denied) = denied.filter(|listing| ending(&contrast[span(listing).end..]).is_some()) {
                let end = contrast[span(&denied).end - 1].range.end;
                self.push(Says::Exists(false), mentions(&denied), verb.holder, not.range.start..end);
            }
        }
        true
    }

    fn subject(&mut self, mut before: &[Token], listing: &[Phrase], mut after: &[Token], narrowed: bool) {
        let about = mentions(listing);
        let start = about[0].range.start;
        if let Some(mark) = after.eat(&[Only]) {
            // "`X`-only", unless the subject is something narrower: "blocking is `X`-only".
            before.pass_back(&[Adverb]);
            let linked = before.last().is_some_and(|last| last.any(&[Be, Not, Preposition]));
            let unnarrowed = !linked || label::is_plain(before) && !has(before, Not) && !has(before, Preposition);
            after.pass(&[Feature, Whole]);
            let clean = ending(after).is_some() || after.len() > 1 && after[0].is(InPlace) && after[1].is(Path);
            if clean && unnarrowed && !narrowed && about.iter().all(|mention| mention.form != Form::Path) {
                self.push(Says::Only, about, None, start..mark.range.end);
            }
            return;
        }
        if let Some((says, holder, start)) = predicate::announced(before).filter(|_| ending(after).is_some()) {
            let end = about[about.len() - 1].range.end;
            return self.push(says, about, holder, start..end);
        }
        let marks = before.pass_back(&[Only, No, Adverb]);
        if !opens_clause(before) {
            return;
        }
        let start = marks.first().map_or(start, |mark| mark.range.start);
        let mut said = predicates(after);
        if has(marks, Only) {
            let end = about[about.len() - 1].range.end;
            let bare = (after.is_empty() && !narrowed).then_some(Predicate { says: Says::Exists(true), holder: None, end });
            said = said.into_iter().chain(bare).take(1).filter_map(Predicate::exclusive).collect();
        }
        self.push_predicates(&about, said, start, has(marks, No));
    }

    fn push_predicates(&mut self, about: &[Mention], said: Vec<Predicate>, start: usize, negated: bool) {
        for predicate in said.into_iter().filter(|_| !about.is_empty()) {
            let says = match predicate.says {
                says if !negated => says,
                Says::Exists(exists) => Says::Exists(!exists),
                Says::Required(required) => Says::Required(!required),
                Says::Packaged(packaged) => Says::Packaged(!packaged),
                _ => continue,
            };
            self.push(says, about.to_vec(), predicate.holder, start..predicate.end);
        }
    }

    /// Reads a clause that is only a list, by its label, its lead-in or its symbol.
    fn listed(&mut self, tokens: &[Token], listings: &[Vec<Phrase>], label: Option<&[Token]>, opens: bool) {
        let Some(names) = bare_listing(tokens).filter(|_| !tokens[0].aside && !listings.is_empty()) else { return };
        let range = names[0].range.start..names[names.len() - 1].range.end;
        let says = match tokens[0].level() {
            Some(level) => Some(Says::Marked(level)),
            None if opens => self.context.listed.filter(|says| !matches!(says, Says::Only | Says::InOrder)),
            None => label.and_then(label::says),
        };
        if let Some(says) = says.filter(|&says| says != Says::Exists(true) || !self.doubted) {
            self.push(says, names, None, range);
        }
    }

    fn quantities(&mut self, tokens: &[Token], listings: &[Vec<Phrase>], narrowed: bool) {
        for at in (0..tokens.len()).filter(|&at| tokens[at].any(&[Number, Only])) {
            let implied = if narrowed && !names_hooks(tokens) { Actor::Stranger } else { self.implied };
            if let Some((says, holder, range)) = quantity::count(tokens, at, implied, self.pronoun) {
                self.found.push(Assertion { says, about: Vec::new(), range, topic: holder.or(self.topic) });
            }
        }
        for (says, pair) in quantity::orders(tokens, listings) {
            let range = pair[0].range.start.min(pair[1].range.start)..pair[0].range.end.max(pair[1].range.end);
            self.push(says, pair.into(), None, range);
        }
    }

    /// Adds the names that the sentence uses without saying anything against them.
    fn take_for_granted(&mut self, clauses: &[Clause]) {
        let plain = self.found.is_empty() && !self.doubted;
        for tokens in clauses.iter().map(|clause| &clause.tokens).filter(|_| plain) {
            for phrase in listings(tokens).into_iter().flatten() {
                if tokens[phrase.span].iter().any(|token| token.asserted && !token.aside) {
                    let range = phrase.mention.range.clone();
                    self.push(Says::Named, vec![phrase.mention], None, range);
                }
            }
        }
    }

    fn push(&mut self, says: Says, mut about: Vec<Mention>, holder: Option<Capability>, range: Range<usize>) {
        // In "skills from `a` and `b`" the first phrase's capability holds for the rest.
        let shared = about.iter().find_map(|mention| mention.holder).filter(|_| about.iter().all(|mention| !matches!(mention.form, Form::Whole(_))));
        about.iter_mut().for_each(|mention| mention.holder = mention.holder.or(shared).or(holder));
        self.found.push(Assertion { says, about, range, topic: self.topic });
    }
}

/// Whether some word could take back a name that stands among these.
pub(super) fn doubts(tokens: &[Token]) -> bool {
    let crossed = |token: &Token| token.level().is_some_and(|level| level != Level::Native);
    tokens.iter().any(|token| token.any(&[Not, Gone, Lacks, Legacy, Past, Import, Other, Supposed]) || crossed(token))
}

/// Whether a subject can start after these words.
fn opens_clause(mut before: &[Token]) -> bool {
    before.pass_back(&[Adverb, Only, No]);
    before.last().is_none_or(|last| last.any(&[Comma, And, Symbol, Number, Closes]) || last.text == "that")
}

fn names_hooks(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| token.text.to_lowercase().starts_with("hook") || token.is(Event) && token.is(Feature))
}

/// What a remark in brackets is about: the name before it, or with "both" the whole list.
fn remarked(host: &[Token], after: usize, remark: &[Token]) -> Vec<Mention> {
    let mut before = &host[..host.partition_point(|token| token.range.end <= after)];
    before.pass_back(&[Symbol]);
    let Some(listing) = listings(before).pop().filter(|listing| span(listing).end == before.len()) else { return Vec::new() };
    let qualified = span(&listing).start.checked_sub(1).is_some_and(|at| before[at].any(&[Unknown, Term, Not, Without]));
    let all = remark.first().is_some_and(|word| ["both", "all"].contains(&word.text.as_str()));
    let skipped = if all { 0 } else { listing.len() - 1 };
    if qualified && skipped == 0 { Vec::new() } else { mentions(&listing[skipped..]) }
}
