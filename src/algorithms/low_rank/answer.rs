//! The factors of a user's table, in its own units and in a standard form.

use faer::Mat;

use super::covariance::least_error;
use super::scales::Scales;
use super::{Baseline, Factorisation, Knowledge, Observation, Table, factorise, passes};
use crate::algorithms::Clock;
use crate::grid::Stopped;
use crate::numerics::dense::product;
use crate::numerics::vector::{square, sum};

/// Y ≈ `means` + UVᵀ/√N.
pub struct Answer {
    pub fit: Factorisation,
    /// For each column of Y.
    pub means: Vec<f64>,
    /// Each factor's share of Y's sum of squares about its baseline, or of a covariance's trace, falling.
    pub explained: Vec<f64>,
    /// The same share for all factors together, with every variable scaled to variance 1.
    pub standardized: f64,
    /// Of the noise. They are 0 where Y does not vary.
    pub scales: Scales,
}

pub fn analyse(
    table: &Table,
    rank: usize,
    knowledge: &Knowledge,
    is_significant: bool,
    seed: u64,
    clock: &mut Clock,
) -> Result<Answer, Stopped> {
    let (varying, kept) = table.varying();
    let is_centred = table.baseline == Baseline::ColumnMeans;
    // Some noise must be left to measure.
    let room = (kept[0].len() - usize::from(is_centred)).min(kept[1].len());
    let rank = rank.min(room.saturating_sub(1));
    let data = &mut Observation::room();
    let (rank, knowledge) = match &varying.deviations {
        _ if rank == 0 || knowledge.noise.is_some() => {
            varying.whiten(&Scales::even(varying.y.shape()), data);
            (rank, knowledge.clone())
        }
        // A covariance's error is in proportion to both deviations, so the scales are known.
        Some(deviations) => {
            let variance = square(deviations) / deviations.len() as f64;
            varying.whiten(&Scales::of_units(&varying, data), data);
            data.variance = Some(variance);
            let noise = match table.observations {
                Some(count) => variance * variance / (count - 1.0),
                None => least_error(data, rank, seed, clock.stop)?,
            };
            (rank, Knowledge { noise: Some(noise), ..knowledge.clone() })
        }
        None => {
            let (scales, rank) =
                Scales::of_noise(&varying, rank, is_significant, data, seed, clock.stop)?;
            varying.whiten(&scales, data);
            (rank, knowledge.clone())
        }
    };
    let mut fit = factorise(data, rank, &knowledge, seed, clock)?;
    let scales = data.scales.clone();

    // The fit was made with the N of the rows that were kept.
    let (rows, columns) = table.y.shape();
    let stretch = (rows as f64 / kept[0].len().max(1) as f64).sqrt().sqrt();
    let sides = [(&scales.rows, &kept[0], rows), (&scales.columns, &kept[1], columns)];
    for (factor, (scales, kept, all)) in fit.factors.iter_mut().zip(sides) {
        factor.restore(&Vec::from_iter(scales.iter().map(|scale| scale * stretch)), kept, all);
    }
    if is_centred {
        fit.factors[0].centre_dense_columns();
    }
    let mut explained = match &table.deviations {
        Some(deviations) => {
            let trace = square(deviations);
            shares_of_trace(&fit, |_| trace)
        }
        None => explained(table, &fit, data),
    };
    let mut order: Vec<_> = (0..explained.len()).collect();
    order.sort_by(|&a, &b| explained[b].total_cmp(&explained[a]));
    explained.sort_by(|a, b| b.total_cmp(a));
    fit.tidy(&order);
    let standardized = match &table.deviations {
        Some(deviations) => {
            let varying = deviations.iter().filter(|&&own| own > 0.0).count() as f64;
            sum(&shares_of_trace(&fit, |row| varying * deviations[row].powi(2))) + 0.0
        }
        None => standardized(&varying, &kept, &fit, data),
    };

    let [rows, columns] = sides.map(|(scales, kept, all)| {
        let mut spread = vec![0.0; all];
        kept.iter().zip(scales).for_each(|(&place, &scale)| spread[place] = scale);
        spread
    });
    Ok(Answer {
        means: means(table, &fit),
        explained,
        standardized,
        scales: Scales { rows, columns },
        fit,
    })
}

/// In a covariance matrix the variance is on the diagonal. Each factor's part of each entry there
/// is divided by `whole` of its row.
fn shares_of_trace(fit: &Factorisation, whole: impl Fn(usize) -> f64) -> Vec<f64> {
    let (u, scale) = (fit.u(), (fit.u().nrows() as f64).sqrt().recip());
    let wholes: Vec<_> = (0..u.nrows()).map(whole).collect();
    let share = |(k, sign): (usize, &f64)| {
        let parts = u.col(k).iter().zip(&wholes).filter(|(_, whole)| **whole > 0.0);
        sign * scale * parts.map(|(entry, whole)| entry * entry / whole).sum::<f64>()
    };
    fit.signs.iter().enumerate().map(share).collect()
}

/// 1 − ‖Y − F‖²/‖Y‖² in each variable's own deviations, over the rows and columns that vary.
fn standardized(
    varying: &Table,
    kept: &[Vec<usize>; 2],
    fit: &Factorisation,
    data: &mut Observation,
) -> f64 {
    if fit.signs.is_empty() {
        return 0.0;
    }
    let units = Scales::of_units(varying, data);
    varying.whiten(&units, data);
    let in_units = |factor: &Mat<f64>, kept: &[usize], units: &[f64]| {
        Mat::from_fn(kept.len(), factor.ncols(), |i, k| factor[(kept[i], k)] / units[i])
    };
    let shrink = (kept[0].len() as f64 / fit.u().nrows() as f64).sqrt();
    let u = data.visible(&in_units(fit.u(), &kept[0], &units.rows)) * shrink;
    let v = in_units(&fit.v(), &kept[1], &units.columns);
    1.0 - data.misfit(&u, &v) / data.sum_of_squares()
}

/// Those of Y's columns, less what the factors add to them.
fn means(table: &Table, fit: &Factorisation) -> Vec<f64> {
    let (rows, columns) = table.y.shape();
    let mut means = table.levels(&Scales::even((rows, columns)));
    if table.baseline == Baseline::ColumnMeans {
        for (u, v) in fit.u().col_iter().zip(fit.v().col_iter()) {
            let level = u.sum() / (rows as f64).powf(1.5);
            means.iter_mut().zip(v.iter()).for_each(|(mean, v)| *mean -= level * v);
        }
    }
    means
}

/// With F = ΣFₖ the fit, factor k has ⟨Fₖ, 2Y − F⟩/‖Y‖². So what two factors explain together is
/// split evenly between them, and the shares add up to 1 − ‖Y − F‖²/‖Y‖².
pub(super) fn explained(table: &Table, fit: &Factorisation, data: &mut Observation) -> Vec<f64> {
    table.whiten(&Scales::even(table.y.shape()), data);
    let u = data.visible(fit.u()) / (table.y.nrows() as f64).sqrt();
    let v = fit.v();
    let gram = product(v.transpose(), v.as_ref());
    let mut pulled =
        passes::times(&data.y, 0, v.as_ref()) * 2.0 - product(u.as_ref(), gram.as_ref());
    if data.is_symmetric {
        // The diagonal is not fitted.
        for row in 0..u.nrows() {
            let fitted = u.row(row) * v.row(row).transpose();
            (0..u.ncols()).for_each(|k| pulled[(row, k)] += fitted * v[(row, k)]);
        }
    }
    let whole = data.sum_of_squares();
    (0..u.ncols()).map(|k| u.col(k).transpose() * pulled.col(k) / whole).collect()
}

impl Factorisation {
    /// In this order, with U's largest entry positive, and U and V of equal mean square.
    pub(super) fn tidy(&mut self, order: &[usize]) {
        let power = |side: usize, k: usize| {
            let means = &self.factors[side.min(self.factors.len() - 1)].means;
            means.col(k).squared_norm_l2() / means.nrows() as f64
        };
        let factor = |k: usize| {
            let entries = self.u().col(k).iter().copied();
            let peak = entries.max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(1.0);
            let balance = (power(1, k) / power(0, k)).sqrt().sqrt();
            if balance.is_normal() { balance.copysign(peak) } else { 1.0 }
        };
        let picks = [1, -1]
            .map(|power| order.iter().map(|&k| (k, factor(k).powi(power))).collect::<Vec<_>>());
        self.signs = order.iter().map(|&k| self.signs[k]).collect();
        self.factors.iter_mut().zip(picks).for_each(|(factor, picks)| factor.rearrange(&picks));
    }
}
