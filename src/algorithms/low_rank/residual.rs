//! What a fit of low rank leaves of a matrix, allowing for each row's and column's share in the fit.
//!
//! A direction of squared singular value λ is fitted with the weight w = 1 − λ₀/λ, where λ₀ is the
//! mean of those left out (Tipping and Bishop 1999). A row or column with entries q in those
//! directions has the leverage h = Σwq², and its residual has 1 − h of the noise's variance.

use std::borrow::Cow;

use faer::Mat;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::passes::{Tile, times};
use super::spectrum::noise_edge;
use super::{NOISE_FLOOR, Observation};
use crate::grid::{Stop, Stopped};
use crate::numerics::dense::{Singular, product};
use crate::numerics::vector::{add_scaled, square, sum};

/// A factor that needs more is too weak to matter to the scales.
const POWER_STEPS: usize = 20;
/// The diagonal is filled by one factor after another, or a later one would fit the gap itself.
const FILLING_STEPS: usize = 8;

#[derive(Clone, Copy)]
pub enum Measure {
    /// The error of predicting an entry from the others. It is at least the noise, and no row or
    /// column can lower it by fitting itself.
    Unpredicted,
    /// The noise, if the rank is right.
    Noise,
}

/// Its entries are made when they are wanted, and never stored.
pub struct Residual {
    /// The fit is the first times the second's transpose.
    factors: [Mat<f64>; 2],
    /// For each row and column, 1/(1 − h), or its root for the noise.
    gains: [Vec<f64>; 2],
    measure: Measure,
    /// The sum of the weights: how many numbers the fit takes from each row and column.
    pub fitted: f64,
}

impl Residual {
    /// A tile's part of a column.
    pub fn write(&self, data: &Observation, tile: &Tile, column: usize, entries: &mut [f64]) {
        let [scores, loadings] = &self.factors;
        entries.copy_from_slice(tile.of(&data.y, column));
        for k in 0..scores.ncols() {
            add_scaled(entries, -loadings[(column, k)], tile.of(scores, k));
        }
        let across = self.gains[1][column];
        let pairs = entries.iter_mut().zip(&self.gains[0][tile.rows.clone()]);
        match self.measure {
            Measure::Unpredicted => pairs.for_each(|(entry, down)| *entry *= down.max(across)),
            Measure::Noise => pairs.for_each(|(entry, down)| *entry *= down * across),
        }
        if data.is_symmetric && tile.rows.contains(&column) {
            entries[column - tile.rows.start] = 0.0;
        }
    }
}

pub fn residual(
    data: &mut Observation,
    rank: usize,
    measure: Measure,
    seed: u64,
    stop: &Stop,
) -> Result<Residual, Stopped> {
    let [left, right] = subspace_iteration(data, rank, seed, stop)?;
    let parts = Singular::new(&right).expect("finite entries");
    let sides = [product(left.as_ref(), parts.v_transposed.transpose()), parts.u];
    let (rows, columns) = data.y.shape();
    let whole = data.sum_of_squares();
    let left_out = (whole - square(&parts.values)).max(NOISE_FLOOR * whole);
    let typical = left_out / (rows.min(columns) - rank) as f64;
    // Noise predicts nothing, so directions within its reach must then have no weight.
    let typical = match measure {
        Measure::Unpredicted => {
            typical * noise_edge(rows, columns).powi(2) / rows.max(columns) as f64
        }
        Measure::Noise => typical,
    };
    let weights: Vec<_> =
        parts.values.iter().map(|value| (1.0 - typical / (value * value)).max(0.0)).collect();

    let shares = [data.uncentred_shares(), vec![1.0; columns]];
    let gain = |kept: f64| match measure {
        Measure::Unpredicted => kept.recip(),
        Measure::Noise => kept.sqrt().recip(),
    };
    let gains = [0, 1].map(|side| {
        let leverage = |line: usize| -> f64 {
            sides[side].row(line).iter().zip(&weights).map(|(q, w)| w * q * q).sum()
        };
        Vec::from_iter(
            (0..)
                .zip(&shares[side])
                .map(|(line, share)| gain((share - leverage(line)).max(f64::EPSILON))),
        )
    });
    let scores =
        Mat::from_fn(rows, weights.len(), |i, k| sides[0][(i, k)] * weights[k] * parts.values[k]);
    if data.is_symmetric {
        data.y.diagonal_mut().fill(0.0);
    }
    let [_, loadings] = sides;
    Ok(Residual { factors: [scores, loadings], gains, measure, fitted: sum(&weights) })
}

/// With the fit for the diagonal of a symmetric Y, where zeros beside strong factors would pass
/// for more of them.
pub fn completed<'a>(
    data: &'a Observation,
    rank: usize,
    seed: u64,
    stop: &Stop,
) -> Result<Cow<'a, Observation>, Stopped> {
    let mut data = Cow::Borrowed(data);
    if data.is_symmetric && rank > 0 {
        subspace_iteration(data.to_mut(), rank, seed, stop)?;
    }
    Ok(data)
}

/// An orthonormal Q that spans Y's leading left vectors, and YᵀQ. The fit stands in for the
/// diagonal of a symmetric Y, and is left there.
fn subspace_iteration(
    data: &mut Observation,
    rank: usize,
    seed: u64,
    stop: &Stop,
) -> Result<[Mat<f64>; 2], Stopped> {
    let random = &mut ChaCha8Rng::seed_from_u64(seed);
    let basis = |columns: &Mat<f64>| columns.qr().compute_thin_Q();
    let mut left = Mat::zeros(data.y.nrows(), rank);
    let mut right = Mat::from_fn(data.y.ncols(), rank, |_, _| random.random::<f64>() - 0.5);
    let filling = if data.is_symmetric { FILLING_STEPS * rank.saturating_sub(1) } else { 0 };
    // A covariance starts from its principal components, as in principal-axis factoring.
    let unfilled = if data.variance.is_some() { POWER_STEPS } else { 0 };
    if let Some(variance) = data.variance {
        data.y.diagonal_mut().fill(variance);
    }
    for step in 0..unfilled + filling + POWER_STEPS {
        stop.check()?;
        left = basis(&times(&data.y, 0, basis(&right).as_ref()));
        right = times(&data.y, 1, left.as_ref());
        if data.is_symmetric && step >= unfilled {
            let used = if unfilled > 0 { rank } else { rank.min(1 + step / FILLING_STEPS) };
            for i in 0..left.nrows() {
                let fitted: f64 = (0..used).map(|k| left[(i, k)] * right[(i, k)]).sum();
                data.y[(i, i)] = fitted.min(data.most_on_diagonal());
            }
        }
    }
    let right = times(&data.y, 1, left.as_ref());
    Ok([left, right])
}
