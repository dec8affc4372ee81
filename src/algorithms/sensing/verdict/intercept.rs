//! Whether y has a constant part that Ax lacks, as the response of a table usually does.
//!
//! If A's columns are centred, that does not move x, and so shows in no estimate of x's error.

use super::fit::Fit;
use super::forecast::{LEAST_FREEDOM, floor};
use crate::algorithms::sensing::System;
use crate::grid::{Stop, Stopped};
use crate::numerics::vector::{dot, square};

/// Noise alone gives so many standard errors about once in 10,000.
const DEVIATIONS: f64 = 4.0;

pub const ADVICE: &str = "y seems to have a constant part that Ax does not account for. For a fit with an intercept, use regress. Or subtract it, or add a column of ones to A.";

/// By the t statistic of a column of ones beside those that x uses. Where rows are plenty it is
/// beside all, since the lack of an intercept may itself have chosen among them.
pub fn is_needed(system: &System, x: &[f64], stop: &Stop) -> Result<bool, Stopped> {
    let is_tall = system.rows() >= 2 * x.len();
    let support: Vec<_> = (0..x.len()).filter(|&index| is_tall || x[index] != 0.0).collect();
    let freedom = system.rows().saturating_sub(support.len() + 1);
    if freedom < LEAST_FREEDOM {
        return Ok(false);
    }
    let fit = Fit::plain(system, &support, stop);
    let (of_y, of_ones) = (fit.remainder(&system.y)?, fit.remainder(&vec![1.0; system.rows()])?);
    let explained = dot(&of_y, &of_ones).powi(2) / square(&of_ones);
    let left = (square(&of_y) - explained).max(floor(system));
    Ok(explained * freedom as f64 > DEVIATIONS * DEVIATIONS * left)
}
