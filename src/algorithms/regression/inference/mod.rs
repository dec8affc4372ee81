//! Intervals and p-values for the coefficients of a linear model.
//!
//! A penalised coefficient is shrunk, so neither is centred on it, and neither depends on the user's penalty.

mod debiased;
mod least_squares;

use super::analysis::Request;
use super::standardised::Standardised;
use crate::data::{MAX_ENTRIES, Matrix};
use crate::grid::{Stop, Stopped};
use crate::likelihood::Loss;
use crate::numerics::student::{critical_value, two_sided_tail};

/// Least squares is used if it leaves this share of the rows free. With fewer, its intervals are wide.
const FREE_SHARE: f64 = 0.2;
/// Beyond so many columns its factorisation takes minutes.
const MOST_COLUMNS: usize = 4000;

/// In the data's units. A variable that has none has NaN.
pub struct Intervals {
    pub debiased: Vec<f64>,
    pub stderr: Vec<f64>,
    pub low: Vec<f64>,
    pub high: Vec<f64>,
    pub p_value: Vec<f64>,
    /// How they were made, in a sentence.
    pub method: &'static str,
}

/// For standardised columns: each estimate and its standard error.
struct Estimates {
    each: Vec<[f64; 2]>,
    freedom: f64,
    method: &'static str,
}

/// The inner error says why none can be trusted.
pub fn intervals(
    x: &Matrix,
    y: &[f64],
    request: Request,
    level: f64,
    stop: &Stop,
) -> Result<Result<Intervals, String>, Stopped> {
    let [rows, columns] = x.shape();
    if !matches!(request.loss, Loss::Squared) {
        return Ok(Err(
            "they are worked out only for loss=squared, and outliers would make those unsafe"
                .into(),
        ));
    }
    let is_tall = (columns + 1) as f64 <= (1.0 - FREE_SHARE) * rows as f64;
    if if is_tall { columns > MOST_COLUMNS } else { rows * columns > MAX_ENTRIES } {
        return Ok(Err(format!(
            "{rows} rows and {columns} variables are too many to work them out"
        )));
    }
    let dense =
        (!is_tall && matches!(x, Matrix::Sparse(_))).then(|| Matrix::Dense(x.clone().into_dense()));
    let data =
        Standardised::new(dense.as_ref().unwrap_or(x), y, request.has_intercept, true, false);
    let found = if is_tall {
        least_squares::estimates(&data, stop)?
    } else {
        debiased::estimates(&data, request.seed, stop)?
    };
    Ok(found.map(|Estimates { each, freedom, method }| {
        let reach = critical_value(level, freedom);
        let in_units = |part: usize| {
            each.iter()
                .zip(&data.divisors)
                .map(|(own, divisor)| own[part] / divisor)
                .collect::<Vec<_>>()
        };
        let [debiased, stderr] = [0, 1].map(in_units);
        let with = |map: &dyn Fn(f64, f64) -> f64| {
            debiased.iter().zip(&stderr).map(|(&value, &error)| map(value, error)).collect()
        };
        Intervals {
            low: with(&|value, error| value - reach * error),
            high: with(&|value, error| value + reach * error),
            p_value: with(&|value, error| {
                if value.is_nan() { value } else { two_sided_tail(value / error, freedom) }
            }),
            debiased,
            stderr,
            method,
        }
    }))
}
