//! The proof for a convex fit. Any u that adds up to 0 and lies within the loss's slopes gives
//!
//! ```text
//! objective ≥ uᵀy − Σ loss*(u) − Σ J*(Zᵀu)
//! ```
//!
//! where * marks the convex conjugate. The fit's own slopes are such a u, once scaled into J*'s domain.

use super::Fit;
use crate::denoiser::penalty::Penalty;
use crate::numerics::vector::{add_scaled, dot, largest, scaled, square};

impl Fit<'_> {
    /// From residuals that are made anew.
    pub fn objective(&self, penalty: Penalty) -> f64 {
        let misfits = self.design.operator().residual(&self.beta, &self.design.y);
        let loss = match &self.multipliers {
            Some(multipliers) => {
                multipliers.weight * misfits.iter().map(|misfit| misfit.abs()).sum::<f64>()
            }
            None => self.loss_at(&misfits),
        };
        loss + self.penalty_at(self.support(), penalty)
    }

    /// For a fit on all rows, as a share of its objective. With no penalty, Zᵀu must be 0, and is so only to rounding.
    pub fn duality_gap(&self, penalty: Penalty) -> f64 {
        let design = self.design;
        let mut u = scaled(&self.clipped, self.weight);
        for intercept in design.penalised..design.columns() {
            let mut ones = vec![0.0; u.len()];
            design.add_to(&mut ones, 1.0, intercept);
            let mean = dot(&ones, &u) / square(&ones);
            add_scaled(&mut u, -mean, &ones);
        }
        let correlations = &design.operator().apply_adjoint(&u)[..design.penalised];
        let mut excess = (largest(&u) / self.weight / largest(&self.limits)).max(1.0);
        let conjugates = |excess: f64| {
            correlations
                .iter()
                .map(|correlation| penalty.conjugate(correlation / excess))
                .sum::<f64>()
        };
        if conjugates(excess) == f64::INFINITY && penalty.threshold() > 0.0 {
            excess = largest(correlations) / penalty.threshold() * (1.0 + 4.0 * f64::EPSILON);
        }
        let of_penalty = Some(conjugates(excess)).filter(|sum| sum.is_finite()).unwrap_or(0.0);
        let of_loss = if self.multipliers.is_some() {
            0.0
        } else {
            square(&u) / (2.0 * self.weight * excess * excess)
        };
        let objective = self.objective(penalty);
        let gap = (objective - (dot(&u, &design.y) / excess - of_loss - of_penalty)).abs();
        // An exact fit has no objective to compare with, but what rounding leaves of the first.
        gap / objective.max(1e-6 * self.loss_at(&design.y)).max(f64::MIN_POSITIVE)
    }
}
