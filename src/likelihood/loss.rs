//! Losses ℓ(y − z): the likelihoods of an estimator that minimises, and does not average.
//!
//! The response is the derivative of the Moreau envelope, the least ℓ(y − z) + (z − ω)²/2V.
//! For each loss here that is a clipped line, g = clamp(y − ω, ±c)/k.

use super::{Likelihood, Response, absolute, huber, squared};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Loss {
    Squared,
    /// With its δ.
    Huber(f64),
    Absolute,
}

/// The response clamp(u, ±`cut`)/`scale`.
#[derive(Clone, Copy, Debug)]
pub struct Clip {
    /// k.
    pub scale: f64,
    /// c.
    pub cut: f64,
}

impl Loss {
    pub const NAMES: &[&str] = &["squared", "huber", "absolute"];

    /// Only Huber's uses `delta`. Panics if `name` is not among [`Self::NAMES`].
    pub fn new(name: &str, delta: f64) -> Self {
        match name {
            "squared" => Self::Squared,
            "huber" => Self::Huber(delta),
            "absolute" => Self::Absolute,
            _ => panic!("there is no loss {name}"),
        }
    }

    #[inline]
    pub fn value(self, r: f64) -> f64 {
        match self {
            Self::Squared => squared::value(r),
            Self::Huber(delta) => huber::value(delta, r),
            Self::Absolute => absolute::value(r),
        }
    }

    /// Its response, to a prediction of variance `v`.
    #[inline]
    pub fn clip(self, v: f64) -> Clip {
        match self {
            Self::Squared => squared::clip(v),
            Self::Huber(delta) => huber::clip(delta, v),
            Self::Absolute => absolute::clip(v),
        }
    }
}

impl Likelihood for Loss {
    #[inline]
    fn respond(&self, y: f64, omega: f64, v: f64) -> Response {
        let (Clip { scale, cut }, u) = (self.clip(v), y - omega);
        Response { g: u.clamp(-cut, cut) / scale, precision: f64::from(u.abs() < cut) / scale }
    }
}
