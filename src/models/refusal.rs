//! Why a request is not accepted.

use serde::Serialize;

/// Serialises to the stable `code` of an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    Unreadable,
    UnknownModel,
    UnknownParameter,
    RepeatedParameter,
    MissingParameter,
    ConflictingParameters,
    InvalidValue,
    OutOfRange,
    InvalidAxis,
    AxisNotAllowed,
    TooManyAxes,
    TooManyCells,
    TooCostly,
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("{detail}")]
pub struct Refusal {
    pub reason: Reason,
    pub parameter: Option<String>,
    /// Says what to send instead.
    pub detail: String,
}

impl Refusal {
    pub fn new(reason: Reason, parameter: &str, detail: impl Into<String>) -> Self {
        Self { reason, parameter: Some(excerpt(parameter)), detail: detail.into() }
    }

    pub fn general(reason: Reason, detail: impl Into<String>) -> Self {
        Self { reason, parameter: None, detail: detail.into() }
    }
}

/// A user's text, short and free of control characters, for quoting in a message.
pub fn excerpt(text: &str) -> String {
    const LIMIT: usize = 60;
    let visible = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let ellipsis = text.chars().nth(LIMIT).map(|_| '…');
    visible.take(LIMIT).chain(ellipsis).collect()
}

/// A number as a person would write it in a sentence: 1, 0.25, 1e-12, 1e6.
pub fn numeral(number: f64) -> String {
    let (plain, scientific) = (format!("{number}"), format!("{number:e}"));
    if plain.len() <= scientific.len() + 2 { plain } else { scientific }
}
