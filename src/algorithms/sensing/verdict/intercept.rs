//! Whether y has a constant part that Ax lacks, as the response of a table usually does.

use super::fit::Fit;
use super::forecast::{LEAST_FREEDOM, floor};
use crate::algorithms::sensing::System;
use crate::grid::{Stop, Stopped};
use crate::numerics::vector::{dot, square};

/// Noise alone gives so many standard errors about once in 10,000.
const DEVIATIONS: f64 = 4.0;

pub const ADVICE: &str = "y seems to have a constant part that Ax does not account for. For a fit with an intercept, use regress. Or subtract it, or add a column of ones to A.";

/// A column of ones, fitted beside some columns of A.
pub struct Intercept {
    pub value: f64,
    /// The x by which those columns come nearest to the ones.
    pub as_x: Vec<f64>,
    /// The square of its t statistic. It is NaN if the columns make up the ones exactly.
    pub t_squared: f64,
}

impl Intercept {
    /// `remainder` is what the columns leave of y.
    pub fn beside(system: &System, fit: &Fit, remainder: &[f64]) -> Result<Self, Stopped> {
        let ones = vec![1.0; system.rows()];
        let as_x = fit.solve(&ones)?;
        let left = fit.columns.residual(&as_x, &ones);
        let value = dot(&left, remainder) / square(&left);
        let explained = value * value * square(&left);
        let unexplained = (square(remainder) - explained).max(floor(system));
        let freedom = system.rows().saturating_sub(as_x.len() + 1) as f64;
        Ok(Self { value, as_x, t_squared: explained * freedom / unexplained })
    }
}

/// If A's columns are centred, the constant does not move x, and so shows in no estimate of x's
/// error. It is sought beside the columns that x uses or, where rows are plenty, beside all, since
/// its lack may itself have chosen among them.
pub fn is_needed(system: &System, x: &[f64], stop: &Stop) -> Result<bool, Stopped> {
    let is_tall = system.rows() >= 2 * x.len();
    let support: Vec<_> = (0..x.len()).filter(|&index| is_tall || x[index] != 0.0).collect();
    if system.rows() <= support.len() + LEAST_FREEDOM {
        return Ok(false);
    }
    let fit = Fit::plain(system, &support, stop)?;
    let intercept = Intercept::beside(system, &fit, &fit.remainder(&system.y)?)?;
    Ok(intercept.t_squared > DEVIATIONS * DEVIATIONS)
}
