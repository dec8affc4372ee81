//! Uneven noise: an entry's deviation is a scale of its row times one of its column.
//!
//! A row or column may vary widely because it is noisy, or because it has much signal. What the
//! others cannot predict of it bounds its noise from above, so the factors that stand out of that
//! bound are shared by several, and real (Guttman 1954). The noise is what those factors leave.

use super::halves::noise_by_halves;
use super::residual::{Measure, Residual, completed, residual};
use super::shrinkage::{pooled, supported};
use super::spectrum::chance_edge;
use super::{Baseline, Observation, Table, leading, passes};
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
    pub(super) fn of_totals(table: &Table, room: &mut Observation) -> Self {
        (0..BASELINE_ROUNDS).fold(Self::even(table.y.shape()), |scales, _| {
            table.whiten(&scales, room);
            revised(room, None).scales
        })
    }

    /// The deviations of a centred table's columns, or of a covariance matrix's variables.
    pub(super) fn of_units(table: &Table, room: &mut Observation) -> Self {
        if let Some(deviations) = &table.deviations {
            let rows = normalised(deviations.clone());
            return Self { columns: rows.clone(), rows };
        }
        let even = Self::even(table.y.shape());
        if table.baseline != Baseline::ColumnMeans {
            return even;
        }
        table.whiten(&even, room);
        let lengths = passes::map_columns(&room.y, |column| room.y.col(column).norm_l2());
        Self { columns: normalised(lengths), ..even }
    }

    /// The noise's scales, and how many factors may stand out of it, up to `rank`.
    pub(super) fn of_noise(
        table: &Table,
        rank: usize,
        is_significant: bool,
        room: &mut Observation,
        seed: u64,
        stop: &Stop,
    ) -> Result<(Self, usize), Stopped> {
        let totals = Self::of_totals(table, room);
        let step = |scales: &Self, rank: usize, measure: Measure, data: &mut Observation| {
            table.whiten(scales, data);
            let left = residual(data, rank, measure, seed, stop)?;
            Ok(revised(data, Some(&left)))
        };
        // Even scales miss factors among columns of small units, and those of the totals hide a
        // factor that is large but has few entries. The likelier start is kept.
        let from_even = step(&Self::even(table.y.shape()), rank, Measure::Unpredicted, room)?;
        let from_totals = step(&totals, rank, Measure::Unpredicted, room)?;
        let is_even_likelier = from_even.log_variance < from_totals.log_variance;
        let start = if is_even_likelier { from_even } else { from_totals };
        let bound = step(&start.scales, rank, Measure::Unpredicted, room)?;

        // In a narrow table the bound is loose, and may hide the factor that scrambling has shown.
        let count =
            bound.count_standing(table, rank, room, seed, stop)?.max(usize::from(is_significant));
        let mut scales = bound.scales;
        for _ in 0..if count > 0 { NOISE_ROUNDS } else { 0 } {
            scales = step(&scales, count, Measure::Noise, room)?.scales;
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
        room: &mut Observation,
        seed: u64,
        stop: &Stop,
    ) -> Result<usize, Stopped> {
        table.whiten(&self.scales, room);
        let data = completed(room, rank, seed, stop)?;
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
        let mut halves = noise_by_halves(data, residual, side, &weights);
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

fn mean_log(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.map(libm::log).sum::<f64>() / count
}

pub(super) fn normalised(mut scales: Vec<f64>) -> Vec<f64> {
    let size = (square(&scales) / scales.len() as f64).sqrt();
    scales.iter_mut().for_each(|scale| *scale /= size);
    scales
}
