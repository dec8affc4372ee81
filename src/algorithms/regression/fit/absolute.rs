//! The absolute loss, by the method of multipliers (Rockafellar 1976).
//!
//! |r| is the largest ur for u in [−1, 1]. Holding u near its last value turns that into Huber's loss of
//! r + δu, over δ, and the slope of that is the next u. For any δ the u converge to exact multipliers,
//! in finitely many steps on a linear program. A smaller δ takes fewer, and each is harder.

use super::{Effort, Fit};
use crate::denoiser::penalty::Penalty;
use crate::grid::{Stop, Stopped};
use crate::numerics::vector::{add_scaled, dot, norm_1, scaled};

/// δ over the median size of the response at first, and then over the objective for each row.
const DELTA_SHARE: f64 = 0.2;
/// δ shrinks to this share whenever the gap has not.
const SHRINKING: f64 = 0.3;
/// Below this share of its first value, δ would magnify rounding in the residuals.
const LEAST_DELTA: f64 = 1e-5;

#[derive(Clone)]
pub struct Multipliers {
    pub delta: f64,
    first_delta: f64,
    u: Vec<f64>,
    /// Of the sum of absolute losses.
    pub weight: f64,
}

impl Multipliers {
    pub fn new(y: &[f64], weight: f64) -> Self {
        let mut sizes: Vec<_> = y.iter().map(|y| y.abs()).filter(|&size| size > 0.0).collect();
        sizes.sort_unstable_by(f64::total_cmp);
        let delta = DELTA_SHARE * sizes.get(sizes.len() / 2).unwrap_or(&1.0);
        Self { delta, first_delta: delta, u: vec![0.0; y.len()], weight }
    }

    pub fn unshifted(&self, residuals: &[f64]) -> Vec<f64> {
        residuals.iter().zip(&self.u).map(|(residual, u)| residual - self.delta * u).collect()
    }
}

impl Fit<'_> {
    pub(super) fn settle_absolute(
        &mut self,
        penalty: Penalty,
        effort: Effort,
        stop: &Stop,
    ) -> Result<bool, Stopped> {
        let mut last_gap = f64::INFINITY;
        for update in 1..=effort.updates {
            let has_settled = self.settle_smooth(penalty, effort, stop)?;
            let mut misfits = self.misfits();
            let &Multipliers { delta, first_delta, weight, .. } =
                self.multipliers.as_ref().expect("the absolute loss");
            let u = scaled(&self.clipped, delta.recip());
            let used: Vec<_> = misfits
                .iter()
                .zip(&self.limits)
                .map(|(misfit, &limit)| misfit * f64::from(limit > 0.0))
                .collect();
            let gap = norm_1(&used) - dot(&u, &used);
            let objective = norm_1(&used) + self.penalty_at(self.support(), penalty) / weight;
            // The gap is of the first order in the error, so it is given more room than a step is.
            if gap <= 10.0 * effort.tolerance * objective + 1e-13 * first_delta * used.len() as f64
            {
                return Ok(has_settled);
            }
            let next = match update {
                1 => {
                    DELTA_SHARE * objective.min(first_delta / DELTA_SHARE * used.len() as f64)
                        / used.len() as f64
                }
                3.. if gap > SHRINKING * last_gap => SHRINKING * delta,
                _ => delta,
            };
            if update == effort.updates {
                break;
            }
            let next = next.max(LEAST_DELTA * first_delta);
            add_scaled(&mut misfits, next, &u);
            self.limits.iter_mut().filter(|limit| **limit > 0.0).for_each(|limit| *limit = next);
            self.multipliers = Some(Multipliers { delta: next, first_delta, u, weight });
            (self.weight, last_gap) = (weight / next, gap);
            self.set_residuals(misfits);
        }
        Ok(false)
    }
}
