//! `Prefer` (RFC 7240). A preference that cannot be understood is ignored, never refused.

use std::convert::Infallible;
use std::time::Duration;

use axum::extract::FromRequestParts;
use axum::http::HeaderName;
use axum::http::request::Parts;

use super::header_list::members;

pub const PREFER: HeaderName = HeaderName::from_static("prefer");
/// Under the 60 s after which proxies usually give up.
pub const MAX_WAIT_SECONDS: f64 = 50.0;

/// `wait=N`. `respond-async` alone is no time at all.
pub struct Wait(pub Option<Duration>);

impl<S: Sync> FromRequestParts<S> for Wait {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        let preferences = members(&parts.headers, PREFER);
        let first_value = |name: &str| {
            let found = preferences.iter().find(|preference| preference.head.name == name);
            found.map(|preference| preference.head.value.as_str())
        };
        let at_once = (first_value("respond-async") == Some("")).then_some(Duration::ZERO);
        Ok(Self(first_value("wait").and_then(read_seconds).or(at_once)))
    }
}

/// The RFC has only whole seconds, but a fraction is taken too.
fn read_seconds(text: &str) -> Option<Duration> {
    // `parse` alone would take "inf", "NaN" and a sign.
    let is_numeral = text.starts_with(|first: char| first.is_ascii_digit() || first == '.');
    let seconds: f64 = text.parse().ok().filter(|_| is_numeral)?;
    Some(Duration::from_secs_f64(seconds.min(MAX_WAIT_SECONDS)))
}
