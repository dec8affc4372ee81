//! The chance that L1 minimisation recovers a given k-sparse signal of length n from M
//! Gaussian measurements.
//!
//! Recovery succeeds when the matrix's null space misses the norm's descent cone. By the conic
//! Crofton formula that has probability 2(v_{M−1} + v_{M−3} + …), where the v are the cone's
//! intrinsic volumes. This is exact at any size; the usual normal law is its limit, and is
//! optimistic in the upper tail.

mod angles;
mod peak;

use std::ops::Range;

use super::l1::Boundary;
use crate::denoiser::Signs;
use crate::numerics::chebyshev::{Chebyshev, POINTS};
use crate::numerics::gaussian::Moments;
use angles::Cone;

pub struct Transition {
    /// Of the normal law, in measurements.
    pub midpoint: f64,
    pub width: f64,
    /// The chance of success with `first`, `first + 1`, … measurements: 0 before, and 1 after.
    first: usize,
    chances: Vec<f64>,
}

/// The variance, per entry, of the number of measurements at which recovery sets in.
pub fn variance(boundary: &Boundary, signs: Signs) -> f64 {
    let (Boundary { rho, kappa, .. }, s) = (*boundary, signs.count());
    if rho == 0.0 {
        return 0.0;
    }
    let at = Moments::at(kappa);
    let second = at.excess_squared;
    let fourth = 3.0 * second - kappa * (2.0 * at.excess - kappa * second);
    (2.0 * rho * kappa * kappa + (1.0 - rho) * s * (fourth - second * (s * second + 2.0))).max(0.0)
}

impl Transition {
    /// `None` means "not converged".
    pub fn new(n: usize, k: usize, signs: Signs) -> Option<Self> {
        let cone = Cone { n: n as f64, k: k as f64, signs };
        let boundary = Boundary::at_rho(cone.k / cone.n, signs)?;
        let (midpoint, width) =
            (cone.n * boundary.alpha - 0.5, (cone.n * variance(&boundary, signs)).sqrt());
        if k == 0 {
            return Some(Self { midpoint, width, first: 0, chances: Vec::new() });
        }
        // Outside this window the volumes add up to less than 1e-15.
        let reach = 9.0 * width + 30.0;
        let dimensions =
            (k - 1).max((midpoint - reach) as usize)..n.min((midpoint + reach) as usize) + 1;
        let mut sums = Vec::with_capacity(dimensions.len());
        push_volumes(&cone, dimensions.clone(), &mut sums)?;
        for index in 2..sums.len() {
            sums[index] += sums[index - 2];
        }
        // The even volumes add up to ½, and so do the odd: a check on every angle.
        let totals = [0, 1].map(|parity| sums[parity + (sums.len() - 1 - parity) / 2 * 2]);
        if !totals
            .iter()
            .all(|total| (total - 0.5).abs() < 1e-10 + 100.0 * rounding(&cone, midpoint))
        {
            return None;
        }
        let chances = sums.iter().enumerate().map(|(index, sum)| sum / totals[index % 2]);
        let chances = chances.scan(0.0, |highest: &mut f64, chance| {
            // The two parities round apart, and more measurements must never look worse.
            *highest = highest.max(chance);
            Some(*highest)
        });
        Some(Self { midpoint, width, first: dimensions.start + 1, chances: chances.collect() })
    }

    pub fn success_probability(&self, measurements: usize) -> f64 {
        measurements
            .checked_sub(self.first)
            .map_or(0.0, |index| self.chances.get(index).copied().unwrap_or(1.0))
    }

    /// The fewest measurements that succeed with at least this chance.
    pub fn measurements_needed(&self, confidence: f64) -> usize {
        self.first + self.chances.partition_point(|&chance| chance < confidence)
    }
}

/// The rounding error of a log-volume, a small difference of terms that grow with the dimension.
fn rounding(cone: &Cone, dimension: f64) -> f64 {
    1e-15 * (dimension - cone.k).max(1.0) * libm::log(cone.n + 2.0)
}

/// Wherever ln v is smooth over many dimensions, it is interpolated.
fn push_volumes(cone: &Cone, dimensions: Range<usize>, volumes: &mut Vec<f64>) -> Option<()> {
    let Range { start, end } = dimensions;
    if dimensions.len() < 2 * POINTS {
        for dimension in dimensions {
            volumes.push(libm::exp(cone.log_volume(dimension as f64)?));
        }
        return Some(());
    }
    // The first and the last dimension have faces of one kind only, so they break the pattern.
    let [low, high] = [start, end - 1].map(|dimension| dimension as f64);
    let cut = if low < cone.k {
        start + 1
    } else if high == cone.n {
        end - 1
    } else {
        let fit =
            Chebyshev::fit(low, high, |dimension| cone.log_volume(dimension).unwrap_or(f64::NAN));
        if fit.error() < 1e-12 + rounding(cone, high) {
            volumes.extend(dimensions.map(|dimension| libm::exp(fit.at(dimension as f64).0)));
            return Some(());
        }
        start.midpoint(end)
    };
    push_volumes(cone, start..cut, volumes)?;
    push_volumes(cone, cut..end, volumes)
}
