//! The penalty Σ|xᵢ|, for real or complex entries.

use super::Penalty;
use crate::algorithms::sensing::System;
use crate::algorithms::sensing::convex::certificate::reach_of_entry;
use crate::algorithms::sensing::convex::{Candidate, Program};
use crate::data::Scalar;
use crate::denoiser::Signs;
use crate::denoiser::soft_threshold::shrink;

pub struct L1 {
    pub scalar: Scalar,
    pub signs: Signs,
}

impl Penalty for L1 {
    fn descend(&self, moved: &mut [f64], _: &[f64], tau: f64) {
        if self.scalar == Scalar::Real {
            return moved.iter_mut().for_each(|value| *value = shrink(*value, tau, self.signs));
        }
        for entry in moved.as_chunks_mut().0 {
            let [re, im] = *entry;
            *entry = match self.signs {
                Signs::Nonnegative => [shrink(re, tau, self.signs), 0.0],
                Signs::Both => {
                    let kept = (1.0 - tau / (re * re + im * im).sqrt()).max(0.0);
                    [kept * re, kept * im]
                }
            };
        }
    }

    fn certify(
        &self,
        system: &System,
        lambda: f64,
        x: Vec<f64>,
        w: &[f64],
        _: &[f64],
    ) -> Candidate {
        Program { system, lambda, signs: self.signs }.certify(x, w)
    }

    fn largest_lambda(&self, system: &System) -> f64 {
        let correlations = system.a.apply_adjoint(&system.y);
        let entries = correlations.chunks_exact(self.scalar.parts());
        entries.map(|entry| reach_of_entry(self.signs, entry)).fold(0.0, f64::max)
    }
}
