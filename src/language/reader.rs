//! Reads the sentences of a paragraph: which names each clause is about, and what it says of them.

use std::cmp::Reverse;
use std::mem::discriminant;

use super::clause::{self, Bounds, Clause, Joint};
use super::context::{Context, is_plain, label_says, topic};
use super::grammar::{GrammarWord::*, Phrasing};
use super::phrase::{NameList, bare_names, kind_in, lists};
use super::statement::{Form, Limit, Mention, Product, Says, Statement};
use super::token::{Token, classes, has, holder_in};
use super::wording::{Actor, Match, Wording, subject};
use crate::fact::{self, Capability};

/// The most tokens of a label that sets the topic.
const LONGEST_LABEL: usize = 4;
/// How many tokens at a clause's start hold its subject and helping verb.
const UP_TO_VERB: usize = 3;

/// Reads the sentences of one paragraph, and remembers what its pronouns stand for.
#[derive(Default)]
pub struct Reader {
    context: Context,
    /// What the last sentence opened with, which holds on if this one goes on from it.
    carried: Option<Bounds>,
    /// The capability that the sentence opens with, as in "In subagents, …".
    holder: Option<Capability>,
    /// Whether the sentence says that something old still works.
    still_works: bool,
    recent: Recent,
    /// The names that head the item or the row, as in "`x`: what it is for".
    entry: Vec<Mention>,
    /// Whether a label has been read, so that a later one heads no item.
    has_label: bool,
    /// Whether the sentence has named a term so far.
    has_terms: bool,
    found: Vec<Statement>,
}

/// What was last spoken of. A remark in brackets leaves it as it was.
#[derive(Clone, Default)]
struct Recent {
    /// The last subject, and the capability that it names.
    actor: (Actor, Option<Capability>),
    /// The subject of a clause that leaves its own out.
    implied: (Actor, Option<Capability>),
    /// What "it" stands for.
    antecedent: Vec<Mention>,
    /// What "one" and "no others" refer to.
    terms: Vec<Mention>,
    /// What "… but `b` does not" leaves out, and of which capability's part.
    said: Option<(Says, Option<Capability>)>,
    /// What the last clause said that another product has, or has not.
    of_other: Option<Statement>,
    topic: Option<Capability>,
}

impl Reader {
    pub fn new(context: &Context) -> Self {
        let entry = context.subject.clone();
        let recent =
            Recent { antecedent: entry.clone(), topic: context.topic, ..Recent::default() };
        Self { context: context.clone(), recent, entry, ..Self::default() }
    }

    /// The capability that was last spoken of.
    pub fn topic(&self) -> Option<Capability> {
        self.recent.topic
    }

    /// The statements of the next sentence. Its tokens get their products and limits.
    pub fn sentence(&mut self, tokens: &mut [Token<'_>]) -> Vec<Statement> {
        // What a paragraph supposes holds to its end.
        if tokens.first().is_some_and(|it| it.is(Supposed) && it.is(Reported)) {
            self.context.limit = Some(Limit::Reported);
        }
        let introduces = Phrasing::Introduces.pattern().starts(tokens);
        let goes_on = Phrasing::GoesOn.pattern().starts(tokens);
        // The platform stays the subject of its paragraph until another product is named.
        let outer = self.carried.take().filter(|it| goes_on || *it == (Product::Own, None));
        let bounds = clause::mark_bounds(
            tokens,
            outer.unwrap_or((self.context.product, self.context.limit)),
        );
        if let Some(length) = Phrasing::OwnLabel.pattern().length(tokens) {
            self.context.product = self.context.under(&tokens[..length]).product;
        }
        if Phrasing::Carries.pattern().starts(tokens) || outer.is_some() || introduces {
            self.carried = Some((
                bounds.0,
                bounds.1.filter(|&it| it == Limit::Surface).max(self.context.limit),
            ));
        }
        self.holder =
            Phrasing::Holder.pattern().length(tokens).and_then(|it| holder_in(&tokens[..it]));
        self.still_works = has(tokens, StillWorks);
        self.recent.implied = Default::default();
        self.has_terms = false;

        let clauses = clause::split(tokens);
        let mut last = None;
        for clause in &clauses {
            if let Joint::Remark { host, .. } = clause.joint {
                let outer = self.recent.clone();
                self.clause(clause, Some(&clauses[host].tokens));
                self.recent = outer;
            } else {
                self.clause(clause, last.replace(&clause.tokens));
            }
        }
        if introduces {
            // After "we wrote an adapter for Tool" it may be either.
            let is_own = tokens.last().is_some_and(|it| it.is(Own)) && !has(tokens, Article);
            self.recent.actor = (if is_own { Actor::Product } else { Actor::Stranger }, None);
        }
        (self.context.listed, self.context.subject) = (None, Vec::new());
        std::mem::take(&mut self.found)
    }

    /// `label` is the clause before, or the one that a remark stands in.
    fn clause(&mut self, clause: &Clause<'_>, label: Option<&[Token<'_>]>) {
        let tokens = &clause.tokens[..];
        let Some(first) = tokens.first() else { return };
        let mut listed = self.context.listed.filter(|_| label.is_none());
        if let (Joint::Labelled, Some(label)) = (clause.joint, label) {
            self.enter_label(label);
            listed = label_says(label).map(|says| (says, kind_in(label)));
        }
        let unsaid = self.unsaid_subject(clause, label);
        // "Blocking: `X` only" and "`timeout`: `X` only" limit one thing, and not the events.
        let narrowed = unsaid.iter().chain(&self.entry).any(|name| name.form == Form::Name)
            || match label.filter(|_| clause.joint != Joint::Free) {
                Some(label) => !is_plain(label) && holder_in(label) != Some(Capability::Hooks),
                None => self.context.narrowed && label.is_none(),
            } && !has(tokens, Early)
                && !tokens.iter().any(|word| word.text == Capability::Hooks.as_str());
        if let Some(length) = Phrasing::Verb.pattern().length(tokens) {
            self.enter_subject(tokens, length - 1);
        }

        self.recent.topic = self.recent.topic.or(topic(tokens).flatten());
        let named = lists(tokens);
        let known = self.found.len();
        for list in self.with_implied(tokens, &named, &unsaid) {
            self.list(tokens, &list, &named, narrowed, listed.and_then(|(_, kind)| kind));
        }
        if let Some((says, kind)) = listed.filter(|it| !matches!(it.0, Says::Only | Says::InOrder))
            && !first.is(Symbol)
            && (says != Says::Exists(true) || !self.context.doubted && !first.is(Moment))
            && let Some(mut names) = bare_names(tokens)
        {
            names.iter_mut().for_each(|name| name.kind = name.kind.or(kind));
            self.found.extend(self.placed(says, names, tokens, None));
        }
        for list in named.iter().filter(|list| list.words.has(Legacy)) {
            self.legacy_in_passing(&tokens[list.span.clone()], list);
        }
        if Phrasing::Echo.pattern().starts(tokens) {
            self.found.extend(self.echo(tokens));
        }
        self.remember(tokens, &named, known);
    }

    /// Takes the words before a colon or a dash as the subject of what follows.
    fn enter_label(&mut self, label: &[Token<'_>]) {
        let generic = label.iter().all(|token| token.any(&[Status, Whole, Event, Available]));
        let verdict = label.iter().all(|it| it.any(&[Symbol, Partial, Available, Gone, Early]));
        if let Some(names) = bare_names(label) {
            self.recent.antecedent.clone_from(&names);
            if !self.has_label {
                self.entry.clone_from(&names);
            }
            self.context.subject = names;
        } else if !generic && !verdict {
            self.context.subject.clear();
        } else if generic && self.context.subject.is_empty() {
            // "Status: beta" and "Events available: none" are about the section's capability.
            self.context.subject =
                label.first().map(|it| self.topic_as_name(it)).unwrap_or_default();
        }
        self.has_label = true;
        if label.len() <= LONGEST_LABEL {
            self.recent.topic = topic(label).unwrap_or(self.recent.topic);
            if self.recent.implied.0 != Actor::Author {
                self.recent.implied = Default::default();
            }
        }
    }

    /// Takes the words before a clause's first verb as its subject.
    fn enter_subject(&mut self, tokens: &[Token<'_>], verb: usize) {
        let actor = match subject(&tokens[..verb]) {
            (Actor::Same, _) if verb == 0 => return,
            // In "the installer writes `x` and has no …" the first verb is one that no class lists.
            (Actor::Same, _) if has(&tokens[..verb], And) && !has(&tokens[..verb], Own) => {
                (Actor::Stranger, None)
            }
            (Actor::Same, _) => self.recent.actor,
            actor => actor,
        };
        // After "its rules are …", "it" is still their owner.
        if !tokens[0].is(Owned) {
            self.recent.actor = actor;
        }
        // What "cannot be done" lends no subject, unlike a tool that "ships" or "has" things.
        if actor.0 == Actor::Stranger && tokens[verb].any(&[Be, Can]) {
            return;
        }
        // "We cannot log (no `x` event)" gives the product's reason.
        let hindered = tokens.iter().take(UP_TO_VERB).any(|word| word.any(&[Can, Past, Supposed]));
        let gives_way = actor.0 == Actor::Reader || actor.0 == Actor::Author && hindered;
        self.recent.implied = if gives_way { Default::default() } else { actor };
    }

    /// What a clause is about where it does not say so itself.
    fn unsaid_subject(&self, clause: &Clause<'_>, label: Option<&[Token<'_>]>) -> Vec<Mention> {
        // A lone "Required" belongs to the name that heads the item.
        let need = matches!(&clause.tokens[..], [word] if word.any(&[Required, Optional]));
        match (clause.joint, label) {
            (Joint::Remark { after, .. }, Some(host)) if has(host, Term) || !need => {
                remarked(&host[..after], clause.tokens[0].is(Both))
            }
            _ if need && !self.entry.is_empty() => self.entry.clone(),
            (Joint::Free, Some(_)) if Phrasing::Continues.pattern().starts(&clause.tokens) => {
                self.recent.antecedent.clone()
            }
            (Joint::Free | Joint::Remark { .. }, Some(_)) => Vec::new(),
            _ => self.context.subject.clone(),
        }
    }

    /// The capability that the text is about, as if this word named it.
    fn topic_as_name(&self, word: &Token<'_>) -> Vec<Mention> {
        let name = |it: Capability| Mention::new(it.as_str(), word.range.clone(), Form::Whole(it));
        self.recent.topic.filter(|_| self.context.is_overview).map(name).into_iter().collect()
    }

    /// A clause's lists in order, with those that its pronouns stand for or that it leaves unsaid.
    fn with_implied(
        &self,
        tokens: &[Token<'_>],
        named: &[NameList],
        unsaid: &[Mention],
    ) -> Vec<NameList> {
        let opening = named.first().filter(|list| list.span.start == 0);
        let mut subject = opening.map_or(unsaid, |list| &list.mentions).to_vec();
        let mut all = Vec::with_capacity(named.len() + 1);
        let (mut rest, mut last, mut at) = (named, None::<&NameList>, 0);
        while let Some(token) = tokens.get(at) {
            if let Some((list, later)) = rest.split_first().filter(|(it, _)| it.span.start == at) {
                if at == 0 && !list.words.has(Term) {
                    all.extend(NameList::implied(tokens, 0..0, unsaid));
                }
                all.push(list.clone());
                (rest, last, at) = (later, Some(list), list.span.end);
                continue;
            }
            let opens = at == 0 || tokens[at - 1].any(&[Comma, And, Closes]);
            let terms = last
                .filter(|it| {
                    it.words.has(Term)
                        && (it.words.has(Literal)
                            || it.mentions[0].kind.is_some()
                            || self.recent.terms.is_empty())
                })
                .map_or(&self.recent.terms, |it| &it.mentions);
            if token.is(Pronoun) && opens {
                let adjacent = last.filter(|list| list.span.end + 1 == at && token.is(Purpose));
                subject = match adjacent {
                    Some(list) => list.mentions[list.mentions.len() - 1..].to_vec(),
                    None if token.is(Purpose) => Vec::new(),
                    None if at > 0 => subject,
                    None if token.is(Topic) && self.recent.antecedent.is_empty() => {
                        self.topic_as_name(token)
                    }
                    None => self.recent.antecedent.clone(),
                };
                all.extend(NameList::implied(tokens, at..at + 1, &subject));
            } else if token.is(NoMore) {
                all.extend(NameList::implied(tokens, at..at + 1, terms));
            } else if opens && (at == 0 || Phrasing::Continues.pattern().starts(&tokens[at..])) {
                all.extend(NameList::implied(tokens, at..at, &subject));
            } else if token.is(Anaphor) && !token.is(Gone) {
                // In "`x` fires first, and can stop it" the object is not the verb's own subject.
                let mut verb = tokens[last.map_or(0, |it| it.span.end)..at]
                    .iter()
                    .rev()
                    .take_while(|it| !it.is(And));
                let has_subject = verb.any(|it| it.any(&[Capital, Own, Platform, We, You, Advice]));
                let is_subject = |it: &&Mention| subject.iter().any(|own| own.range == it.range);
                let object =
                    terms.last().filter(|it| has_subject || !token.is(Pronoun) || !is_subject(it));
                all.extend(NameList::implied(
                    tokens,
                    at..at + 1,
                    object.map_or(&[], std::slice::from_ref),
                ));
            }
            at += 1;
        }
        all
    }

    /// Reads what is said of one list. Of the wordings that say a like thing, the surest and then
    /// the longest counts, or among loose ones the nearest.
    fn list(
        &mut self,
        tokens: &[Token<'_>],
        list: &NameList,
        named: &[NameList],
        narrowed: bool,
        kind: Option<fact::Kind>,
    ) {
        let mut matches = Wording::matches(tokens, classes(tokens), list);
        if Phrasing::Container.pattern().start_in(&tokens[..list.span.start]).is_some() {
            matches.retain(|found| !found.wording.meaning.loose);
        }
        let read = |found: Match| {
            let mut said = self.statement(tokens, list, named, &found, kind)?;
            let total = matches!(said.says, Says::Only | Says::Counts) && !list.words.has(Path);
            // In "no `a`, only `b`" the "only" sets one name against the other.
            let contrasts = self.recent.said.is_some_and(|it| it.0 == Says::Exists(false))
                && tokens[..list.span.start].last().is_some_and(|word| word.is(Only))
                && list.span.start > 1;
            if (narrowed || contrasts) && total && !found.wording.has_subject {
                said.limit = said.limit.or(Some(Limit::Narrowed));
            }
            let length = found.span.len();
            let fit = if said.sure { length } else { usize::MAX - length };
            Some(((said.is_firm(), !said.sure, fit), said))
        };
        let mut read: Vec<_> = matches.into_iter().filter_map(read).collect();
        read.sort_by_key(|(rank, _)| Reverse(*rank));
        let known = self.found.len();
        for (_, said) in read {
            let alike = |other: &Statement| {
                other.is_firm() && other.says.presence().is_some() && said.says.presence().is_some()
                    || discriminant(&other.says) == discriminant(&said.says)
            };
            if !self.found[known..].iter().any(alike) {
                self.found.push(said);
            }
        }
        let firm = self.found[known..].iter().find_map(|it| Some((it, it.repeated()?)));
        if let Some((said, says)) = firm.filter(|it| it.0.product != Product::Other) {
            self.recent.said = Some((says, said.about[0].holder));
        }
    }

    /// The statement that a match makes, with its subject, its holder and its limit.
    fn statement(
        &self,
        tokens: &[Token<'_>],
        list: &NameList,
        named: &[NameList],
        found: &Match,
        kind: Option<fact::Kind>,
    ) -> Option<Statement> {
        let Wording { meaning, has_subject, .. } = *found.wording;
        let mut says = found.says(tokens, list, self.recent.said.map(|(says, _)| says))?;
        let words: Vec<Token<'_>> = found.words(tokens, list).cloned().collect();
        let ending = &tokens[found.span.end..found.ending.unwrap_or(found.span.end)];
        let before = &tokens[..found.span.start];
        let found_subject = if has_subject { subject(before) } else { Default::default() };
        let (actor, of_subject) = match found_subject {
            (Actor::Same, _) if has(&words, Advice) => (Actor::Stranger, None),
            // "They" are not the product, unless they are a capability's files.
            (Actor::Same, _)
                if self.recent.actor.1.is_none() && before.last().is_some_and(|it| it.is(They)) =>
            {
                (Actor::Stranger, None)
            }
            (Actor::Same, _) if before.last().is_some_and(|it| it.is(Pronoun)) => self.recent.actor,
            // "`build`: has no `timeout`" and "In safe runs: no hooks" deny nothing of the product.
            (Actor::Same, _) if says.presence() == Some(false) && self.is_particular() => {
                (Actor::Stranger, None)
            }
            (Actor::Same, _) => self.recent.implied,
            stated => stated,
        };
        // What people can do, and what the reader gets or needs, is up to the product.
        let ours = match actor {
            Actor::Author => has(&words, Can),
            Actor::Reader => has(&words, Can) || !has(&words, Reads) && !has(&words, Lacks),
            _ => actor == Actor::Product,
        };
        let repeated = self.recent.said.filter(|_| meaning.says.is_none()).and_then(|it| it.1);
        let mut holder = holder_in(ending).or(holder_in(&words)).or(of_subject).or(repeated);
        if matches!(says, Says::Required(_)) {
            holder = holder.or(holder_in(before));
        }
        let mut about = list.mentions.clone();
        if holder == Some(Capability::Extensions) && !about[0].is_term() {
            holder = None;
            says = match says {
                Says::Exists(yes) => Says::Packaged(yes),
                Says::Only => Says::OnlyPackaged,
                says => says,
            };
        } else if meaning.says == Some(Says::Packaged(true)) {
            return None;
        }
        let mut end = found.span.end;
        if matches!(says, Says::InOrder | Says::Outrank) {
            let next = named.iter().find(|next| next.span.start == end && next.words.has(Term))?;
            about = [&about[about.len() - 1..], &next.mentions[..1]].concat();
            about.rotate_left(usize::from(meaning.reversed));
            end = next.span.end;
        }
        if says == Says::Removed && self.still_works {
            says = Says::Legacy(true);
        }
        // The noun in "no `a` or `b` events" and in "its events are `a` and `b`" is for all.
        let called =
            about.last()?.kind.or(about[0].kind).or(kind_in(&words).filter(|_| !has_subject));
        for name in &mut about {
            name.kind = name.kind.or(called).or(kind);
        }
        // "`X`-only" says it all, whatever leads up to it.
        let suffixed = end > list.span.end && tokens[end - 1].is(Only) && !has_subject;
        let start = if suffixed { list.span.start } else { found.span.start };
        let mut said = self.placed(says, about, tokens.get(start..end)?, holder)?;
        // In "there is no `x` in Tool" the product comes last.
        said.product = ending.last().map_or(said.product, |last| last.product);
        said.product = if ours { said.product } else { Product::Other };
        Some(Statement { sure: !meaning.loose, limit: found.limit(tokens, says), ..said })
    }

    /// What "Tool does not" says, after a statement on another product.
    fn echo(&self, tokens: &[Token<'_>]) -> Option<Statement> {
        let last = self.recent.of_other.as_ref().filter(|_| !has(tokens, Only))?;
        let there = !has(tokens, Not);
        self.placed(Says::Exists(there), last.about.clone(), tokens, None)
    }

    /// Whether a label has made the text one about some particular thing.
    fn is_particular(&self) -> bool {
        self.context.particular
            || self.context.narrowed
            || self.entry.iter().any(|it| it.form == Form::Name)
    }

    /// Adds the names that a list calls legacy, as in "the older `x`".
    fn legacy_in_passing(&mut self, tokens: &[Token<'_>], list: &NameList) {
        for name in &list.mentions {
            let start = tokens.partition_point(|word| word.range.start < name.phrase.start);
            let end = tokens.partition_point(|word| word.range.end <= name.phrase.end);
            let phrase = &tokens[start..end.max(start)];
            if has(phrase, Legacy) {
                let said = self.placed(Says::Legacy(true), vec![name.clone()], phrase, None);
                self.found.extend(said.map(|said| Statement { sure: false, ..said }));
            }
        }
    }

    /// A sure statement that these words make.
    fn placed(
        &self,
        says: Says,
        mut about: Vec<Mention>,
        words: &[Token<'_>],
        holder: Option<Capability>,
    ) -> Option<Statement> {
        // In "skills from `a` and `b`" the first phrase's capability holds for the rest.
        let shared = about.iter().take_while(|it| it.is_term()).find_map(|it| it.holder);
        for name in &mut about {
            name.holder = name.holder.or(shared).or(holder).or(self.holder);
        }
        let (first, last) = (words.first()?, words.last()?);
        let (range, limit) = (first.range.start..last.range.end, last.limit);
        let (topic, product) = (self.recent.topic, last.product);
        Some(Statement { says, about, range, topic, product, limit, sure: true })
    }

    /// Takes in what a clause spoke of. Its statements start at the index `known`.
    fn remember(&mut self, tokens: &[Token<'_>], named: &[NameList], known: usize) {
        let recent = &mut self.recent;
        if !self.found[known..].iter().any(|said| said.repeated().is_some()) {
            recent.said = None;
        }
        // In "Other has hooks over HTTP; Tool does not", the last words are what is denied.
        let of_other = |said: &&Statement| {
            said.is_firm()
                && said.range.end == tokens[tokens.len() - 1].range.end
                && said.product == Product::Other
                && matches!(said.says, Says::Exists(_))
        };
        recent.of_other =
            self.found[known..].iter().rfind(of_other).filter(|_| has(tokens, Other)).cloned();
        let ours = !has(tokens, Other) && !has(tokens, Surface);
        let terms = named.iter().rfind(|list| ours && list.words.has(Literal));
        if has(tokens, Literal) || !self.has_terms {
            recent.terms = terms.map(|list| list.mentions.clone()).unwrap_or_default();
        }
        self.has_terms |= terms.is_some();
        let opening = named.first().filter(|list| list.span.start == 0);
        if opening.is_none() && named.iter().filter(|list| list.words.has(Path)).count() > 1 {
            // After "move `a` to `b`", "it" can be either.
            recent.antecedent.clear();
        } else if Phrasing::Object.pattern().starts(tokens) {
            // After "we rely on `x`", "it" is the object.
            let object = terms.or(named.last().filter(|_| ours));
            recent.antecedent = object.map(|list| list.mentions.clone()).unwrap_or_default();
        } else if !tokens[0].is(Pronoun) && !Phrasing::Continues.pattern().starts(tokens) {
            recent.antecedent = opening.map_or(&recent.terms, |list| &list.mentions).clone();
        }
        let holder = recent.implied.1.filter(|&it| it != Capability::Config);
        recent.topic = holder.or(recent.topic);
    }
}

/// What a remark in brackets is about: the name before it, or the whole list if it says "both" or
/// the list gives one path or another.
fn remarked(host: &[Token<'_>], all: bool) -> Vec<Mention> {
    let end = host.iter().rposition(|word| !word.is(Symbol)).map_or(0, |last| last + 1);
    let Some(mut list) = lists(&host[..end]).pop().filter(|list| list.span.end == end) else {
        return Vec::new();
    };
    let all = all || list.words.has(Path) && has(&host[list.span.clone()], Or);
    let skipped = if all { 0 } else { list.mentions.len() - 1 };
    // "Remote skills (beta)" is about some skills.
    let picked_out = host[..list.span.start].last().is_some_and(|word| {
        word.any(&[Not, Without])
            || word.any(&[Unknown, Term, Preposition]) && !list.words.has(Term)
    });
    if picked_out && skipped == 0 { Vec::new() } else { list.mentions.split_off(skipped) }
}
