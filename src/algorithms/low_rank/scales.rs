//! Uneven noise: an entry's deviation is a scale of its row times one of its column.
//!
//! A row or column may vary widely because it is noisy, or because it has much signal. What the
//! others cannot predict of it bounds its noise from above, so the factors that stand out of that
//! bound are shared by several, and real (Guttman 1954). The noise is what those factors leave.

use faer::Mat;

use super::residual::{Measure, Residual, completed, residual};
use super::shrinkage::{pooled, supported};
use super::spectrum::chance_edge;
use super::{Baseline, NOISE_FLOOR, Observation, Table, leading};
use crate::grid::{Stop, Stopped};
use crate::numerics::vector::{square, sum};

/// The baseline depends on the scales, and they on it.
const BASELINE_ROUNDS: usize = 3;
/// Each leaves a share of a scale's error that is about its leverage.
const NOISE_ROUNDS: usize = 2;

/// Each has a mean square of 1.
#[derive(Clone)]
pub struct Scales {
    pub rows: Vec<f64>,
    pub columns: Vec<f64>,
}

impl Scales {
    pub fn even((rows, columns): (usize, usize)) -> Self {
        Self { rows: vec![1.0; rows], columns: vec![1.0; columns] }
    }

    pub(super) fn inverses(&self) -> [Vec<f64>; 2] {
        [&self.rows, &self.columns].map(|scales| scales.iter().map(|scale| scale.recip()).collect())
    }

    /// As if the table were all noise.
    pub(super) fn of_totals(table: &Table) -> Self {
        (0..BASELINE_ROUNDS).fold(Self::even(table.y.shape()), |scales, _| {
            let mut data = table.whitened(&scales);
            let gains: Vec<_> =
                data.uncentred_shares().iter().map(|share| share.sqrt().recip()).collect();
            for column in data.y.col_iter_mut() {
                column.iter_mut().zip(&gains).for_each(|(entry, gain)| *entry *= gain);
            }
            revised(&data, None).scales
        })
    }

    /// The deviations of a centred table's columns, or of a covariance matrix's variables.
    pub(super) fn of_units(table: &Table) -> Self {
        if let Some(deviations) = &table.deviations {
            let rows = normalised(deviations.clone());
            return Self { columns: rows.clone(), rows };
        }
        let even = Self::even(table.y.shape());
        if table.baseline != Baseline::ColumnMeans {
            return even;
        }
        let lengths = table.whitened(&even).y.col_iter().map(|column| column.norm_l2()).collect();
        Self { columns: normalised(lengths), ..even }
    }

    /// The noise's scales, and how many factors may stand out of it, up to `rank`.
    pub(super) fn of_noise(
        table: &Table,
        rank: usize,
        is_significant: bool,
        seed: u64,
        stop: &Stop,
    ) -> Result<(Self, usize), Stopped> {
        let step = |scales: &Self, rank: usize, measure: Measure| {
            let mut data = table.whitened(scales);
            let left = residual(&mut data, rank, measure, seed, stop)?;
            Ok(revised(&data, Some(&left)))
        };
        // Even scales miss factors among columns of small units, and those of the totals hide a
        // factor that is large but has few entries. The likelier start is kept.
        let from_even = step(&Self::even(table.y.shape()), rank, Measure::Unpredicted)?;
        let from_totals = step(&Self::of_totals(table), rank, Measure::Unpredicted)?;
        let is_even_likelier = from_even.log_variance < from_totals.log_variance;
        let start = if is_even_likelier { from_even } else { from_totals };
        let bound = step(&start.scales, rank, Measure::Unpredicted)?;

        // In a narrow table the bound is loose, and may hide the factor that scrambling has shown.
        let count = bound.count_standing(table, rank, seed, stop)?.max(usize::from(is_significant));
        let mut scales = bound.scales;
        for _ in 0..if count > 0 { NOISE_ROUNDS } else { 0 } {
            scales = step(&scales, count, Measure::Noise)?.scales;
        }
        Ok((scales, count))
    }
}

struct Revision {
    scales: Scales,
    /// The mean logarithm of an entry's noise variance: −2/entries times the log-likelihood.
    log_variance: f64,
    /// An entry's noise variance, once it is divided by the scales.
    variance: f64,
}

impl Revision {
    /// How many singular values are beyond those of such noise.
    fn count_standing(
        &self,
        table: &Table,
        rank: usize,
        seed: u64,
        stop: &Stop,
    ) -> Result<usize, Stopped> {
        let whitened = table.whitened(&self.scales);
        let data = completed(&whitened, rank, seed, stop)?;
        let edge = self.variance.sqrt() * chance_edge(&data);
        Ok(leading(&data, rank, seed, stop)?.iter().filter(|found| found.value > edge).count())
    }
}

/// Columns come first and last, since it is they that may have units of their own.
fn revised(data: &Observation, residual: Option<&Residual>) -> Revision {
    let old = [&data.scales.rows, &data.scales.columns];
    let mut new = old.map(Vec::clone);
    let (mut log_variance, mut variance) = (0.0, 0.0);
    for side in [1, 0, 1] {
        let other = 1 - side;
        let weights: Vec<_> =
            old[other].iter().zip(&new[other]).map(|(old, new)| (old / new).powi(2)).collect();
        let mut halves = noise_by_halves(data, residual.map(|left| &left.entries), side, &weights);
        for (halves, scale) in halves.iter_mut().zip(old[side]) {
            *halves = halves.map(|half| half * scale * scale);
        }
        log_variance = mean_log(halves.iter().map(|halves| sum(halves)))
            + mean_log(new[other].iter().map(|scale| scale * scale));
        let may_be_units = side == 1 && !data.is_symmetric;
        new[side] = normalised(match residual {
            Some(left) if !may_be_units => supported(&halves, weights.len(), freedom(data, left)),
            _ => pooled(&halves, weights.len()),
        });
        let whitened = halves.iter().zip(&new[side]).map(|(own, scale)| sum(own) / scale.powi(2));
        variance = whitened.sum::<f64>() / (halves.len() * weights.len()) as f64;
    }
    let [mut rows, mut columns] = new;
    if data.is_symmetric {
        rows = normalised(rows.iter().zip(&columns).map(|(a, b)| (a * b).sqrt()).collect());
        columns.clone_from(&rows);
    }
    Revision { scales: Scales { rows, columns }, log_variance, variance }
}

/// Of a row's residuals. In a symmetric Y they are shared with the columns, whose fit takes as much.
fn freedom(data: &Observation, left: &Residual) -> f64 {
    let columns = data.y.ncols() as f64;
    if data.is_symmetric { columns - 1.0 - 2.0 * left.fitted } else { columns - left.fitted }
}

/// The noise's weighted sum of squares in each row (side 0) or column, at even and at odd places.
fn noise_by_halves(
    data: &Observation,
    residual: Option<&Mat<f64>>,
    side: usize,
    weights: &[f64],
) -> Vec<[f64; 2]> {
    let totals = squares_by_halves(&data.y, side, weights);
    let mut noises =
        residual.map_or_else(|| totals.clone(), |left| squares_by_halves(left, side, weights));
    // A centred row may lie on the means but for rounding, so its own total is no measure of it.
    let scales = [&data.scales.rows, &data.scales.columns][side];
    let sizes = totals.iter().zip(scales).map(|(total, scale)| sum(total) * scale * scale);
    let mean_size = sizes.sum::<f64>() / totals.len() as f64;
    for ((noise, total), scale) in noises.iter_mut().zip(&totals).zip(scales) {
        let has_own_size = sum(total) > 0.0 && (side == 1 || data.removed.is_none());
        let size = if has_own_size { sum(total) } else { mean_size / (scale * scale) };
        *noise = noise.map(|half| half + NOISE_FLOOR * size);
    }
    noises
}

fn squares_by_halves(matrix: &Mat<f64>, side: usize, weights: &[f64]) -> Vec<[f64; 2]> {
    let mut sums = vec![[0.0; 2]; if side == 0 { matrix.nrows() } else { matrix.ncols() }];
    for j in 0..matrix.ncols() {
        for (i, entry) in matrix.col_as_slice(j).iter().enumerate() {
            let (line, place) = if side == 0 { (i, j) } else { (j, i) };
            sums[line][place % 2] += entry * entry * weights[place];
        }
    }
    sums
}

fn mean_log(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.map(libm::log).sum::<f64>() / count
}

pub(super) fn normalised(mut scales: Vec<f64>) -> Vec<f64> {
    let size = (square(&scales) / scales.len() as f64).sqrt();
    scales.iter_mut().for_each(|scale| *scale /= size);
    scales
}
