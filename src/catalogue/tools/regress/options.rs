//! The options of the fit.

use crate::algorithms::regression::Request;
use crate::catalogue::penalties::{self, CONCAVITY, L1_RATIO, LOSS, PENALTY, POWER};
use crate::catalogue::trials::SEED;
use crate::denoiser::penalty::Penalty;
use crate::parameter::{Domain, Interval, Parameter, Reason, Refusal, Settings};

pub const PARAMETERS: &[Parameter] = &[
    LOSS,
    PENALTY,
    Parameter::number(
        "lambda",
        "λ in (1/rows)·Σ loss + Σ penalty, as in glmnet; scikit-learn's alpha for Lasso. Left out, it is cross-validated.",
        Interval::zero_or(1e-100, 1e100),
    ),
    Parameter::number(
        "huber_delta",
        "For huber: the residual at which the loss turns linear, in the response's units. Left out, it is 1.345 robust standard deviations of the residuals.",
        Interval::closed(1e-60, 1e60),
    ),
    L1_RATIO,
    POWER,
    CONCAVITY,
    Parameter::new("intercept", "Whether to fit one, which is not penalised. Left out, it is true.", Domain::Flag).without_default(),
    Parameter::new("standardize", "Whether the penalty is on the coefficients of columns of unit variance. Left out, it is true.", Domain::Flag).without_default(),
    Parameter::new("folds", "How many parts cross-validation splits the rows into.", Domain::Integer(Interval::closed(2.0, 1e4))).or(10.0),
    Parameter { meaning: "It decides which rows go in which fold.", ..SEED },
    Parameter::number(
        "confidence",
        "Adds an interval at this level, such as 0.95, and a p-value for each variable.",
        Interval::closed(0.5, 0.999_999),
    ),
];

pub fn request(settings: &Settings) -> Result<Request, Refusal> {
    let mut penalty = penalties::penalty(settings, 1.0)?;
    let mut lambda = settings.number("lambda");
    if penalty.is_none() && lambda.is_some_and(|lambda| lambda > 0.0) {
        let detail = "The penalty none does not use lambda. Leave it out, or choose a penalty.";
        return Err(Refusal::new(Reason::ConflictingParameters, "lambda", detail));
    }
    if penalty.is_none() || lambda == Some(0.0) {
        (penalty, lambda) = (Penalty::new("none", 0.0, 0.0), Some(0.0));
    }
    let unless_false = |name| !settings.has(name) || settings.flag(name);
    let whole = |name| settings.number(name).expect("a default");
    Ok(Request {
        loss: penalties::loss(settings, f64::NAN)?,
        penalty,
        lambda,
        has_intercept: unless_false("intercept"),
        is_standardised: unless_false("standardize"),
        folds: whole("folds") as usize,
        seed: whole("seed") as u64,
        confidence: settings.number("confidence"),
    })
}
