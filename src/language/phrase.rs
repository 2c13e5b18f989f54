//! Finds the noun phrases of a clause, and the lists that they form.

use std::ops::Range;

use super::clause;
use super::grammar::{GRAMMAR, GrammarWord, GrammarWord::*, Phrasing, Words};
use super::lexicon::name_parts;
use super::statement::{Form, Mention};
use super::token::{Token, classes, has};
use super::vocabulary::LISTS;
use crate::fact::{self, Capability};

const BEFORE_A_NAME: &[GrammarWord] =
    &[Filler, Scope, Feature, Field, Event, Kind, Noun, Legacy, Count];
const AFTER_A_NAME: &[GrammarWord] = &[Feature, Field, Event, Kind, Noun, Whole];

/// Noun phrases that commas, "and" or "or" join. One that stands alone is a list of one.
#[derive(Clone, Debug)]
pub struct NameList {
    /// Its tokens in the clause: none where it is left unsaid, and one for a pronoun.
    pub span: Range<usize>,
    pub mentions: Vec<Mention>,
    /// The classes of its words.
    pub words: Words,
}

impl NameList {
    /// The names that a pronoun stands for, or that are left unsaid at this place.
    pub fn implied(tokens: &[Token<'_>], span: Range<usize>, mentions: &[Mention]) -> Option<Self> {
        let form = match mentions.first()?.form {
            Form::Whole(_) | Form::Part(_) => Feature.into(),
            Form::Path => Words::from(Term) | Path.into(),
            Form::Count(_) => return None,
            _ => Term.into(),
        };
        let words = classes(&tokens[span.clone()]) | form | Pronoun.into();
        Some(Self { span, mentions: mentions.to_vec(), words })
    }
}

/// The lists of a clause.
pub fn lists(tokens: &[Token<'_>]) -> Vec<NameList> {
    let (mut lists, mut at) = (Vec::<NameList>::new(), 0);
    while at < tokens.len() {
        let end = phrase_end(tokens, at);
        if let Some(mention) = mention(&tokens[at..end]) {
            let words = classes(&tokens[at..end]);
            let joins = |last: &&mut NameList| {
                let gap = &tokens[last.span.end..at];
                // In "it reads `a` and `b` is ignored" the "and" starts a new clause.
                let is_subject = !gap.iter().all(|token| token.is(Or))
                    && tokens.get(end).is_some_and(|next| next.any(&[Be, Auxiliary, Can]))
                    && Phrasing::Opening.pattern().start_in(&tokens[..last.span.start]).is_none();
                let listed = !gap.is_empty() && gap.iter().all(|it| it.any(&[Comma, And, Or]));
                // So does the ", and" in "no `a` or `b`, and the plugin has none".
                let changes = gap.len() > 1 && last.words.has(Term) != words.has(Term);
                listed && !is_subject && !changes && !(last.words | words).has(Count)
            };
            match lists.last_mut().filter(joins) {
                Some(list) => {
                    list.mentions.push(mention);
                    (list.span.end, list.words) = (end, list.words | words);
                }
                None => lists.push(NameList { span: at..end, mentions: vec![mention], words }),
            }
        }
        at = end.max(at + 1);
    }
    lists
}

/// The mentions of a label that is nothing but names, such as "3. Hooks" or "`a` / `b`".
pub fn label_names(label: &[Token<'_>]) -> Vec<Mention> {
    bare_names(&clause::split(label)[0].tokens).unwrap_or_default()
}

/// The mentions of a clause that is nothing but names.
pub fn bare_names(tokens: &[Token<'_>]) -> Option<Vec<Mention>> {
    let [list] = <[NameList; 1]>::try_from(lists(tokens)).ok()?;
    let (before, after) = (&tokens[..list.span.start], &tokens[list.span.end..]);
    // "Hooks / Automation" gives a second name for the same thing.
    let synonym = matches!(after, [slash, _] if slash.any(&[Or, And]));
    let bare = before.iter().all(|word| word.any(&[Number, Symbol, Adverb]))
        && (synonym || after.iter().all(|word| word.any(&[Symbol, Status, Comma])));
    (bare && !list.words.has(Count)).then_some(list.mentions)
}

/// The kind of fact that these words name.
pub fn kind_in(tokens: &[Token<'_>]) -> Option<fact::Kind> {
    let named = tokens.iter().find(|token| token.is(Kind)).and_then(|token| {
        let kinds = GRAMMAR.kinds.classes(token.text);
        fact::Kind::ALL.iter().copied().find(|&kind| kinds.has(kind))
    });
    let by_class = |word, kind| has(tokens, word).then_some(kind);
    named.or(by_class(Field, fact::Kind::Field)).or(by_class(Event, fact::Kind::HookEvent))
}

/// Where the phrase that starts at a token ends.
fn phrase_end(tokens: &[Token<'_>], start: usize) -> usize {
    let (mut seen, mut after_noun) = (Words::default(), false);
    for (at, token) in tokens.iter().enumerate().skip(start) {
        let belongs = if seen.has(Term) {
            token.any(AFTER_A_NAME)
        } else {
            let restarts =
                after_noun && token.any(&[Filler, Legacy, Count]) && !token.any(AFTER_A_NAME);
            let owner = token.is(Own)
                && tokens.get(at + 1).is_some_and(|next| next.any(&[Possessive, Feature]));
            token.is(Term)
                || owner
                || token.any(BEFORE_A_NAME) && (!restarts || seen.has(InPlace))
                || token.is(Whole) && after_noun
                || token.is(Possessive) && at > start
                || token.is(Available) && seen.has(Count) && !after_noun
                || after_noun && Phrasing::Phrase.pattern().starts(&tokens[at..])
        };
        if !belongs {
            return at;
        }
        (seen, after_noun) = (seen | token.words, token.any(AFTER_A_NAME));
    }
    tokens.len()
}

fn mention(phrase: &[Token<'_>]) -> Option<Mention> {
    let features = || phrase.iter().filter(|token| token.is(Feature));
    let proper = || features().filter(|token| token.capability != Some(Capability::Config));
    let name = phrase.iter().find(|token| token.any(&[Term, Count]));
    let head = name.or_else(|| proper().next_back()).or_else(|| features().next_back())?;
    let others = proper().filter(|token| name.is_some() || token.capability != head.capability);
    let holder = others.filter_map(|token| token.capability).next();
    let form = match head.capability.filter(|_| name.is_none()) {
        Some(capability) if is_whole(phrase, capability) => Form::Whole(capability),
        Some(capability) => Form::Part(capability),
        None if head.is(Count) => Form::Count(number(head.text)?),
        None if head.is(Path) => Form::Path,
        None if head.is(Literal) => Form::Name,
        None if head.is(Moment) => {
            Form::Moment(*fact::Moment::ALL.iter().find(|it| it.describe() == head.text)?)
        }
        None => Form::Word,
    };
    let of_hooks = holder == Some(Capability::Hooks) && !proper().any(is_part);
    Some(Mention {
        phrase: phrase[0].range.start..phrase[phrase.len() - 1].range.end,
        kind: kind_in(phrase).or(of_hooks.then_some(fact::Kind::HookEvent)),
        holder,
        scope: scope_in(phrase).filter(|_| holder.is_none() && !has(phrase, Legacy)),
        ..Mention::new(head.text, head.range.clone(), form)
    })
}

fn scope_in(phrase: &[Token<'_>]) -> Option<fact::Scope> {
    let words =
        phrase.iter().filter(|it| it.any(&[Scope, Feature])).flat_map(|it| name_parts(it.text));
    let mut scopes = words.filter_map(|word| LISTS.scopes.get(&word.to_lowercase()).copied());
    scopes.next().filter(|&first| scopes.all(|it| it == first) && !has(phrase, Field))
}

/// Whether a phrase is a capability's own name. "Memory", "project hooks" and "a rules folder" are not.
fn is_whole(phrase: &[Token<'_>], capability: Capability) -> bool {
    let leaves_whole = |token: &Token<'_>| match token.capability.filter(|_| token.is(Feature)) {
        Some(named) => named == capability && !is_part(token),
        None => {
            token.any(&[Filler, Whole, Own, Possessive]) && !token.is(Scope)
                || token.is(Event) && capability == Capability::Hooks
        }
    };
    // "No hook for that" is about one hook.
    let singular = phrase.last().is_some_and(|last| last.is(Feature) && !last.is(Plural));
    phrase.iter().all(leaves_whole) && (!singular || capability == Capability::Mcp)
}

/// Whether a capability's noun has a word in it that picks out a part, as "rule files" has.
fn is_part(noun: &Token<'_>) -> bool {
    GRAMMAR.words.classes(noun.text).any(&[Scope, Noun, Partly])
}

/// The value of a number in digits or in words.
pub fn number(text: &str) -> Option<usize> {
    let spelled = name_parts(text).filter_map(|word| LISTS.numbers.get(&word.to_lowercase()));
    text.parse().ok().or_else(|| spelled.copied().reduce(|a, b| a + b))
}
