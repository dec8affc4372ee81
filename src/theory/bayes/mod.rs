//! Bayes-optimal compressed sensing: what the posterior mean achieves, and what AMP reaches.
//!
//! Fixed points lie on a curve α(v), which depends on the matrix. With no noise, E = 0 is one more,
//! and has the least potential once α exceeds the prior's continuous weight.

mod curve;

use self::curve::Sensing;
use super::Rows;
use super::landscape::{Curve, Landscape};
use super::mmse::MmseTable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Easy,
    Hard,
    Impossible,
    Crossover,
}

#[derive(Clone, Copy, Debug)]
pub struct Solution {
    pub phase: Phase,
    pub mse_amp: f64,
    pub mmse: f64,
    pub mutual_information: f64,
}

/// Both are NaN if there is no transition.
#[derive(Clone, Copy, Debug)]
pub struct Thresholds {
    pub amp: f64,
    pub information: f64,
}

/// The highest local maximum of the curve. A finite limit as v → 0 counts as one.
fn amp_threshold(landscape: &Landscape<Sensing>) -> Option<f64> {
    let tops =
        landscape.branches.iter().map(|branch| branch.top).chain([landscape.curve.limits().0]);
    tops.filter(|top| top.is_finite()).reduce(f64::max)
}

/// `None` means "not converged".
pub fn solve(table: &MmseTable, rows: Rows, alpha: f64, noise: f64) -> Option<Solution> {
    let prior = &table.prior;
    if prior.variance == 0.0 {
        return Some(Solution {
            phase: Phase::Easy,
            mse_amp: 0.0,
            mmse: 0.0,
            mutual_information: 0.0,
        });
    }
    let landscape = Landscape::new(Sensing::new(table, rows, noise))?;
    let (mse_amp, mmse, mutual_information) = if alpha == 0.0 {
        (prior.variance, prior.variance, 0.0)
    } else if noise > 0.0 && rows == Rows::Orthonormal && alpha == 1.0 {
        // Aᵀy is x₀ plus the noise alone.
        let at = table.at(libm::log(noise));
        (at.mmse, at.mmse, table.information(at.t))
    } else if noise > 0.0 {
        let points = landscape.fixed_points(alpha)?;
        (points.reached.mmse, points.best.mmse, landscape.curve.potential(alpha, &points.best))
    } else if landscape.has_fixed_point(alpha) {
        let points = landscape.fixed_points(alpha)?;
        (
            points.reached.mmse,
            if alpha > prior.continuous { 0.0 } else { points.best.mmse },
            prior.entropy(),
        )
    } else {
        (0.0, 0.0, prior.entropy())
    };
    let phase = match amp_threshold(&landscape) {
        _ if mse_amp > mmse => Phase::Hard,
        None => Phase::Crossover,
        Some(threshold) if alpha >= threshold => Phase::Easy,
        Some(_) => Phase::Impossible,
    };
    Some(Solution { phase, mse_amp, mmse, mutual_information })
}

pub fn thresholds(table: &MmseTable, rows: Rows, noise: f64) -> Option<Thresholds> {
    if table.prior.variance == 0.0 {
        return Some(Thresholds { amp: 0.0, information: 0.0 });
    }
    let landscape = Landscape::new(Sensing::new(table, rows, noise))?;
    let Some(amp) = amp_threshold(&landscape) else {
        return Some(Thresholds { amp: f64::NAN, information: f64::NAN });
    };
    // With no noise the jump is to E = 0, unless a branch leads down to that smoothly.
    let has_tie = landscape.branches.len() > 1 && landscape.branches[0].starts_at_zero();
    let information = if has_tie { landscape.tie()? } else { table.prior.continuous };
    Some(Thresholds { amp, information })
}

/// The replica potential at the error `mse`, for independent entries. NaN where Δ + E = 0.
pub fn potential(table: &MmseTable, alpha: f64, noise: f64, mse: f64) -> f64 {
    match noise + mse {
        0.0 => f64::NAN,
        _ if alpha == 0.0 => 0.0,
        total => {
            let log_total = libm::log(total);
            table.information(log_total - libm::log(alpha))
                + 0.5 * alpha * (log_total + noise / total)
        }
    }
}
