//! Calendar days, the clock and the age policy. No other module reads the clock.

use std::fmt;
use std::str::FromStr;

use chrono::{DateTime, NaiveDate, NaiveTime, Utc};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::fact::named;

/// A UTC calendar day, written `YYYY-MM-DD`.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(try_from = "String", into = "String")]
pub struct Date(#[schemars(with = "String")] NaiveDate);

impl Date {
    /// Today, by the system clock.
    pub fn today() -> Self {
        Self(Utc::now().date_naive())
    }

    /// The UTC day and time of an RFC 3339 timestamp, of one with no zone, or of a plain date.
    pub(crate) fn of_timestamp(text: &str) -> Result<(Self, NaiveTime), String> {
        if let Ok(moment) = text.trim().parse::<DateTime<Utc>>() {
            return Ok((Self(moment.date_naive()), moment.time()));
        }
        let (day, time) = text.trim().split_once(['T', ' ']).unwrap_or((text.trim(), ""));
        Ok((day.parse()?, time.parse().unwrap_or_default()))
    }

    /// Days from `earlier` to this day; negative if `earlier` is later.
    pub fn days_since(self, earlier: Self) -> i64 {
        (self.0 - earlier.0).num_days()
    }
}

impl FromStr for Date {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // With a short year, `01-02-03` could be any of three days.
        NaiveDate::parse_from_str(text, "%Y-%m-%d")
            .ok()
            .filter(|_| text.find('-') == Some(4))
            .map(Self)
            .ok_or_else(|| format!("`{text}` is not a date: write it as YYYY-MM-DD"))
    }
}

impl TryFrom<String> for Date {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Date> for String {
    fn from(date: Date) -> Self {
        date.to_string()
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

named! {
    /// Where a spec stands under the age policy.
    Freshness {
        /// Younger than its limit.
        Fresh = "fresh",
        /// Exactly at its limit: still fresh, and to be scanned today.
        Due = "due",
        /// Past its limit, or dated in the future.
        Stale = "stale",
        /// Never scanned.
        Never = "never",
    }
}

impl Freshness {
    /// The default of `crawl_max_age_days`.
    pub const MAX_AGE_DAYS: u32 = 14;

    /// Applies the policy to the date of the last scan.
    pub fn of(last_scan: Option<Date>, max_age_days: u32, today: Date) -> Self {
        match last_scan.map(|date| today.days_since(date)) {
            None => Self::Never,
            Some(age) if age < 0 || age > i64::from(max_age_days) => Self::Stale,
            Some(age) if age == i64::from(max_age_days) => Self::Due,
            Some(_) => Self::Fresh,
        }
    }

    /// Whether `scan` with no name takes it.
    pub fn is_due(self) -> bool {
        self != Self::Fresh
    }

    /// Whether `status --check` fails on it.
    pub fn is_stale(self) -> bool {
        matches!(self, Self::Stale | Self::Never)
    }

    /// The Docs Fresh cell.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Fresh | Self::Due => "✅",
            Self::Stale => "⚠️",
            Self::Never => "❓",
        }
    }
}
