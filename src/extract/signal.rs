//! Signals: small named tests with a weight. The sum of those that hold decides.

pub use crate::model::signal::{Effect, Signal};

/// How near to the line a sum is still a doubt.
pub(super) const MARGIN: i32 = 2;

/// Declares a list of signals on one type of candidate. The comment over each is its reason.
macro_rules! signals {
    ($visibility:vis $list:ident: $candidate:ty = |$fields:pat_param| {
        $(#[doc = $reason:literal] $name:ident: $weight:literal $(, $effect:ident)? if $test:expr;)+
    }) => {
        // Each test binds all fields of the candidate, and uses a few.
        #[allow(unused_variables)]
        $visibility const $list: &[(&$crate::extract::Signal, fn(&$candidate) -> bool)] = &[$((
            &$crate::extract::Signal {
                list: concat!(module_path!(), "::", stringify!($list)),
                name: stringify!($name),
                weight: $weight,
                effect: [$($crate::extract::signal::Effect::$effect,)? $crate::extract::signal::Effect::Adds][0],
                reason: $reason.trim_ascii(),
            },
            |$fields| $test,
        )),+];
    };
}
pub(super) use signals;

/// A signal with its test.
pub(super) type Test<Candidate> = (&'static Signal, fn(&Candidate) -> bool);

/// The signals that hold of a candidate.
#[derive(Clone, Debug, Default)]
pub struct Score {
    /// In the order of their lists.
    pub signals: Vec<&'static Signal>,
    /// The sum of their weights.
    pub sum: i32,
}

impl Score {
    pub(super) fn of<Candidate>(list: &[Test<Candidate>], candidate: &Candidate) -> Self {
        Self::default().and(list, candidate)
    }

    /// Adds the signals of a further list.
    pub(super) fn and<Candidate>(
        mut self,
        list: &[Test<Candidate>],
        candidate: &Candidate,
    ) -> Self {
        for &(signal, _) in list.iter().filter(|(_, test)| test(candidate)) {
            self.signals.push(signal);
            self.sum += signal.weight;
        }
        self
    }

    /// Adds another score's signals.
    pub(super) fn plus(mut self, other: &Self) -> Self {
        self.signals.extend(&other.signals);
        Self { sum: self.sum + other.sum, ..self }
    }

    /// Whether it is above the line.
    pub fn is_taken(&self) -> bool {
        self.sum > 0
    }

    /// How far it is from the line, on either side; at least 1.
    pub(super) fn distance(&self) -> i32 {
        let distance = if self.is_taken() { self.sum } else { 1 - self.sum };
        let guessed: i32 = self.with(Effect::Asks).map(|signal| signal.weight).sum();
        let is_guess = self.with(Effect::Asks).next().is_some()
            && (self.is_taken() || self.sum - guessed > MARGIN);
        let most = if self.is_taken() { MARGIN } else { 1 };
        if is_guess && !self.is_answered() { distance.min(most) } else { distance }
    }

    /// Orders scores from surely left to surely taken.
    pub(super) fn certainty(&self) -> (i32, i32) {
        (if self.is_taken() { self.distance() } else { -self.distance() }, self.sum)
    }

    pub(super) fn with(&self, effect: Effect) -> impl Iterator<Item = &'static Signal> {
        self.signals.iter().copied().filter(move |signal| signal.effect == effect)
    }

    pub(super) fn is_answered(&self) -> bool {
        self.with(Effect::Decides).next().is_some()
    }

    /// Whether it is taken beyond doubt.
    pub(super) fn is_firm(&self) -> bool {
        self.is_taken() && self.distance() > MARGIN
    }

    /// Whether a signal of this name holds.
    pub(super) fn has(&self, name: &str) -> bool {
        self.signals.iter().any(|signal| signal.name == name)
    }
}
