//! The pace of one origin: how many requests at once, and when the next may start.

use std::sync::Mutex;
use std::time::Duration;

use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::time::{Instant, sleep_until};

use super::lock;
use crate::crawl::Limits;

/// How many good answers in a row win back one lane after a 429.
const RECOVERY: u32 = 100;

#[derive(Debug)]
pub(super) struct Pacing {
    /// Held through a request's retries, so that a lasting fault ends a few requests quickly
    /// rather than touching every page first.
    places: Semaphore,
    /// Held for one attempt. There are fewer after a 429.
    lanes: Semaphore,
    most_lanes: usize,
    state: Mutex<State>,
}

#[derive(Debug)]
struct State {
    lanes: usize,
    /// Lanes that are to close when they next come free.
    closing: usize,
    good_answers: u32,
    delay: Duration,
    not_before: Instant,
    /// When the origin began to turn every request away.
    busy_since: Option<Instant>,
}

impl Pacing {
    pub fn new(limits: &Limits) -> Self {
        let lanes = limits.connections;
        let state = State {
            lanes,
            closing: 0,
            good_answers: 0,
            delay: Duration::ZERO,
            not_before: Instant::now(),
            busy_since: None,
        };
        Self {
            places: Semaphore::new(lanes),
            lanes: Semaphore::new(lanes),
            most_lanes: lanes,
            state: Mutex::new(state),
        }
    }

    /// Waits for a place for one request and its retries.
    pub async fn place(&self) -> SemaphorePermit<'_> {
        self.places.acquire().await.expect("never closed")
    }

    /// Waits until one attempt may start.
    pub async fn lane(&self) -> SemaphorePermit<'_> {
        loop {
            let lane = self.lanes.acquire().await.expect("never closed");
            let not_before = {
                let (mut state, now) = (lock(&self.state), Instant::now());
                if state.closing > 0 {
                    state.closing -= 1;
                    lane.forget();
                    continue;
                }
                if state.not_before <= now {
                    state.not_before = now + state.delay;
                    return lane;
                }
                state.not_before
            };
            drop(lane);
            sleep_until(not_before).await;
        }
    }

    /// Keeps `Crawl-delay` between the starts of all requests from now on.
    pub fn set_delay(&self, delay: Duration) {
        let mut state = lock(&self.state);
        state.delay = delay;
        state.not_before = state.not_before.max(Instant::now() + delay);
    }

    /// Halves the lanes and pauses the whole origin, unless the wait would outlast `patience`.
    pub fn back_off(&self, wait: Duration, patience: Duration) -> bool {
        let (mut state, now) = (lock(&self.state), Instant::now());
        let closing = state.lanes / 2;
        state.lanes -= closing;
        state.closing += closing;
        state.good_answers = 0;
        let bearable =
            (now - *state.busy_since.get_or_insert(now)).saturating_add(wait) <= patience;
        if bearable {
            state.not_before = state.not_before.max(now + wait);
        }
        bearable
    }

    /// Notes a good answer. An origin that once asked for less never gets all lanes again.
    pub fn answered(&self) {
        let mut state = lock(&self.state);
        state.busy_since = None;
        state.good_answers += 1;
        if state.good_answers.is_multiple_of(RECOVERY) && state.lanes < self.most_lanes / 2 {
            state.lanes += 1;
            self.lanes.add_permits(1);
        }
    }
}
