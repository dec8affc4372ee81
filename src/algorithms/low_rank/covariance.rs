//! The sampling error of a covariance matrix, which does not say how many observations it is from.
//!
//! What a few factors leave of it is mostly more factors. So the error is read from what is left by
//! all that stand out, however few the user wants. A small matrix then leaves few numbers to go by,
//! and the doubt goes to the factors: the error is the least that those numbers allow.

use super::residual::completed;
use super::spectrum::chance_edge;
use super::{MAX_RANK, Observation, leading};
use crate::grid::{Stop, Stopped};

/// The normal law's upper 1% point.
const ONE_IN_100: f64 = 2.326;

/// The variance of an entry of `data`, whose variables are all of one scale.
pub fn least_error(
    data: &Observation,
    rank: usize,
    seed: u64,
    stop: &Stop,
) -> Result<f64, Stopped> {
    let size = data.y.nrows();
    let most = (1..=MAX_RANK).take_while(|&count| freedom(size, count) > 0.0).count();
    // So many factors can fit any matrix, as one does any three variables.
    if rank > most {
        return Ok(0.0);
    }
    let whole = completed(data, most, seed, stop)?;
    let values: Vec<_> = leading(&whole, most, seed, stop)?.iter().map(|own| own.value).collect();
    let total = whole.sum_of_squares();
    let error_beside = |count: usize| {
        let explained: f64 = values[..count].iter().map(|value| value * value).sum();
        let in_one_triangle = (total - explained).max(0.0) / 2.0;
        in_one_triangle / upper_chi_square(freedom(size, count))
    };
    let edge = chance_edge(data);
    let all_stand_out = |&count: &usize| values[count - 1] > edge * error_beside(count).sqrt();
    Ok(error_beside((1..=values.len()).rev().find(all_stand_out).unwrap_or(0)))
}

/// The entries above the diagonal, less the numbers in so many factors (Ledermann 1937).
fn freedom(size: usize, factors: usize) -> f64 {
    let (size, factors) = (size as f64, factors as f64);
    ((size - factors).powi(2) - size - factors) / 2.0
}

/// What χ² passes once in 100 times (Wilson and Hilferty 1931).
fn upper_chi_square(freedom: f64) -> f64 {
    let variance = 2.0 / (9.0 * freedom);
    freedom * (1.0 - variance + ONE_IN_100 * variance.sqrt()).powi(3)
}
