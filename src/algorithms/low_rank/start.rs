//! The spectral start.
//!
//! A singular value beyond the noise's tells both the signal's strength and how closely its
//! vectors follow the signal (Benaych-Georges and Nadakuditi 2012). That gives the best linear
//! estimate, which is a fixed point of message passing with a Gaussian law.

use faer::Mat;

use super::residual::completed;
use super::scales::normalised;
use super::spectrum::{Triplet, chance_margin, edge_width, leading, noise_edge};
use super::{Factor, Factorisation, Knowledge, Observation};
use crate::denoiser::mixture::Law;
use crate::grid::{Stop, Stopped};
use crate::numerics::vector::{multiplied, scaled, square};

/// One column of both factors.
struct Column {
    estimates: [Vec<f64>; 2],
    /// The variance of each entry's error.
    doubts: [f64; 2],
    sign: f64,
}

impl Column {
    /// `None` if the value is within the noise's, or beyond them by less than `margin` Tracy–Widom units.
    fn new(
        Triplet { value, left, right }: &Triplet,
        noise: f64,
        is_symmetric: bool,
        margin: f64,
    ) -> Option<Self> {
        let [n, m] = [left.len(), right.len()].map(|side| side as f64);
        let seen = value / noise.sqrt();
        let edge = noise_edge(left.len(), right.len());
        if seen <= edge + margin * edge_width(left.len(), right.len()) || seen.is_nan() {
            return None;
        }
        let excess = seen * seen - n - m;
        let strength = excess * (1.0 + (1.0 - 4.0 * (n / excess) * (m / excess)).sqrt()) / 2.0;
        let power = (noise * strength / m).sqrt();
        let lost = [n, m].map(|side| (side + n * (m / strength)) / (strength + side));
        let sign = if is_symmetric && left != right { -1.0 } else { 1.0 };
        let estimates = [(left, 0), (right, 1)].map(|(vector, side)| {
            scaled(vector, (vector.len() as f64 * power * (1.0 - lost[side])).sqrt())
        });
        Some(Self { estimates, doubts: lost.map(|lost| power * lost), sign })
    }

    /// Centring has moved U's zeros. If they are most of its entries, they are now at its median.
    fn restore_zeros(&mut self, scales: &[f64]) {
        let mut entries = multiplied(&self.estimates[0], scales);
        let (_, median, _) = entries.select_nth_unstable_by(scales.len() / 2, f64::total_cmp);
        self.estimates[0]
            .iter_mut()
            .zip(scales)
            .for_each(|(entry, scale)| *entry -= *median / scale);
    }

    /// Of the estimate, if its entries are Gaussian with deviations in proportion to `gains`.
    fn log_likelihood(&self, side: usize, gains: &[f64]) -> f64 {
        let estimate = &self.estimates[side];
        let seen = square(estimate) / estimate.len() as f64;
        let noise = seen * self.doubts[side] / (seen + self.doubts[side]);
        let term = |(entry, gain): (&f64, &f64)| {
            let variance = (seen - noise) * gain * gain + noise;
            -(libm::log(variance) + entry * entry / variance) / 2.0
        };
        estimate.iter().zip(gains).map(term).sum()
    }

    /// By the second and fourth moments, allowing for the error in the estimate.
    fn law(&self, side: usize, rho: Option<f64>) -> Law {
        let (estimate, count) = (&self.estimates[side], self.estimates[side].len() as f64);
        let (seen, mean) = (square(estimate) / count, estimate.iter().sum::<f64>() / count);
        let power = seen + self.doubts[side];
        let excess = (kurtosis(estimate) - 3.0) * (power / seen).powi(2);
        let looks_dense = kurtosis(estimate) - 3.0 < 3.0 * (24.0 / count).sqrt();
        let guess = match looks_dense {
            true if mean * mean < 16.0 * seen / count => 1.0,
            true => 0.7,
            false => (3.0 / (3.0 + excess)).max(count.recip()),
        };
        let rho = rho.unwrap_or(guess);
        Law { rho, mean: 0.0, variance: power / rho }
    }
}

/// A scale may be a unit, which multiplies the signal too, or belong to the noise alone. Then
/// dividing by it has left the signal uneven. The likelier of the two is taken.
fn gains(columns: &[Column], side: usize, scales: &[f64]) -> Vec<f64> {
    let even = vec![1.0; scales.len()];
    let uneven = normalised(scales.iter().map(|scale| scale.recip()).collect());
    let score =
        |gains| columns.iter().map(|column| column.log_likelihood(side, gains)).sum::<f64>();
    if score(&uneven) > score(&even) { uneven } else { even }
}

fn kurtosis(values: &[f64]) -> f64 {
    let power = square(values) / values.len() as f64;
    values.iter().map(|value| (value * value / power).powi(2)).sum::<f64>() / values.len() as f64
}

/// Singular vectors of like strength come mixed. Pairs are turned to where they are least Gaussian,
/// if that is clearly less so. Turning both factors alike leaves UVᵀ as it is.
fn unmix(columns: &mut [Column]) {
    let pairs: Vec<_> = (0..columns.len()).flat_map(|k| (0..k).map(move |l| [k, l])).collect();
    for pair in pairs.iter().cycle().take(8 * pairs.len()) {
        let [a, b] = columns.get_disjoint_mut(*pair).expect("two columns");
        let turned = |angle: f64| {
            let (sine, cosine) = libm::sincos(angle);
            let mix = |side: usize, p: f64, q: f64| {
                a.estimates[side]
                    .iter()
                    .zip(&b.estimates[side])
                    .map(|(a, b)| p * a + q * b)
                    .collect::<Vec<_>>()
            };
            [
                [mix(0, cosine, sine), mix(1, cosine, sine)],
                [mix(0, -sine, cosine), mix(1, -sine, cosine)],
            ]
        };
        // In standard deviations of a Gaussian sample's kurtosis.
        let sparsity = |angle: f64| {
            turned(angle)
                .iter()
                .flatten()
                .map(|vector| (kurtosis(vector) - 3.0).abs() * (vector.len() as f64 / 24.0).sqrt())
                .sum::<f64>()
        };
        let angles = (-12..12).map(|step| f64::from(step) * std::f64::consts::PI / 48.0);
        let (best, angle) = angles
            .map(|angle| (sparsity(angle), angle))
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .expect("angles");
        if a.sign == b.sign && best > sparsity(0.0) + 12.0 {
            [a.estimates, b.estimates] = turned(angle);
        }
    }
}

pub fn nothing(data: &Observation, noise: f64, has_converged: bool) -> Factorisation {
    let factors = [data.y.nrows(), data.y.ncols()]
        .map(|rows| Factor::new(Mat::zeros(rows, 0), &[], Vec::new()));
    Factorisation { factors: factors.into(), signs: Vec::new(), noise, has_converged }
}

pub fn start(
    data: &Observation,
    rank: usize,
    knowledge: &Knowledge,
    seed: u64,
    stop: &Stop,
) -> Result<Factorisation, Stopped> {
    let size = data.y.nrows();
    if let (Some(prior), Some(noise)) =
        (knowledge.prior.as_ref().filter(|prior| prior.mean != 0.0), knowledge.noise)
    {
        // A mean is a start of its own, and works where no eigenvalue stands out.
        let mut factor = Factor::new(
            Mat::full(size, 1, prior.mean),
            &[prior.variance],
            vec![Law { rho: 1.0, mean: 0.0, variance: 1.0 }],
        );
        (factor.priors, factor.before) = (vec![prior.clone()], Mat::zeros(size, 1));
        return Ok(Factorisation {
            factors: vec![factor],
            signs: vec![1.0],
            noise: data.noise_from(0.0, 1).max(noise),
            has_converged: false,
        });
    }
    let is_known_to_be_there = knowledge.prior.is_some();
    let whole = completed(data, if is_known_to_be_there { 0 } else { rank }, seed, stop)?;
    let triplets = leading(&whole, rank, seed, stop)?;
    let noise_beside = |count: usize| {
        let explained: f64 = triplets[..count].iter().map(|triplet| triplet.value.powi(2)).sum();
        let estimated = data.noise_from(whole.sum_of_squares() - explained, count);
        knowledge.noise.map_or(estimated, |noise| noise.max(data.noise_from(0.0, count)))
    };
    let margin = if is_known_to_be_there { 1.0 } else { chance_margin(data.is_symmetric) };
    // The most columns that all stand out of the noise that they leave.
    let standing = |count: usize| {
        let noise = noise_beside(count);
        let column = |triplet| Column::new(triplet, noise, data.is_symmetric, margin);
        triplets[..count].iter().map(column).collect::<Option<Vec<_>>>()
    };
    let mut columns = (1..=triplets.len()).rev().find_map(standing).unwrap_or_default();
    let noise = noise_beside(columns.len());
    columns.retain(|column| column.sign > 0.0 || knowledge.prior.is_none());
    if columns.is_empty() {
        return Ok(nothing(
            data,
            knowledge.noise.unwrap_or(data.noise_from(data.sum_of_squares(), 0)),
            true,
        ));
    }
    unmix(&mut columns);
    if data.removed.is_some() {
        columns.iter_mut().for_each(|column| column.restore_zeros(&data.scales.rows));
    }

    let factor = |side: usize| {
        let means = Mat::from_fn(columns[0].estimates[side].len(), columns.len(), |row, k| {
            columns[k].estimates[side][row]
        });
        let doubts: Vec<_> = columns.iter().map(|column| column.doubts[side]).collect();
        let laws = columns.iter().map(|column| column.law(side, knowledge.rho)).collect();
        let Some(prior) = &knowledge.prior else {
            let mut factor = Factor::new(means, &doubts, laws);
            factor.gains = gains(&columns, side, [&data.scales.rows, &data.scales.columns][side]);
            return factor;
        };
        // An eigenvector has no sign, but a skewed law does.
        let skew = means.col(0).iter().map(|entry| entry.powi(3)).sum::<f64>()
            * prior.central_moments()[1];
        let mut factor = Factor::new(if skew < 0.0 { -means } else { means }, &doubts, laws);
        factor.priors = vec![prior.clone()];
        factor
    };
    let factors = (0..if data.is_symmetric { 1 } else { 2 }).map(factor).collect();
    Ok(Factorisation {
        factors,
        signs: columns.iter().map(|column| column.sign).collect(),
        noise,
        has_converged: false,
    })
}
