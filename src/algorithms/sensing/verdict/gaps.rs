//! The error where A misses some samples of a signal that is sparse in a basis.
//!
//! New measurements like the given ones say nothing of a gap: filling one is far harder than
//! predicting a sample beside others. So x itself is slid along, which brings other stretches of
//! it under the gaps, and is measured and recovered again.

use std::sync::Arc;

use super::WEAK;
use crate::algorithms::sensing::{Evidence, Failure, Recovery, Solver, System};
use crate::algorithms::{Clock, iteration_limit};
use crate::grid::{Stop, Stopped};
use crate::numerics::vector::{distance_squared, multiplied, square, sum};
use crate::operator::Operator;
use crate::parameter::{Setting, Settings};

/// The true error is as likely as any of theirs to be the largest, and is seldom twice that.
const TRIALS: usize = 8;

pub struct Gaps<'a> {
    pub solver: &'a Solver,
    pub settings: &'a Settings,
    pub basis: &'a Arc<dyn Operator>,
}

/// `a` acts on the signal itself. Its rows count by their `weights`, as they do for the solver: a
/// sample that is drowned in noise is missed too.
pub fn misses_samples(a: &dyn Operator, weights: &[f64]) -> bool {
    let gains = a.apply_adjoint_squares(&multiplied(weights, weights));
    let mean = sum(&gains) / gains.len() as f64;
    gains.iter().any(|&gain| gain < WEAK * mean)
}

impl Gaps<'_> {
    /// The mean and the largest squared error.
    pub fn errors(
        &self,
        system: &System,
        recovery: &Recovery,
        signal: &[f64],
        stop: &Stop,
    ) -> Result<[f64; 2], Stopped> {
        let mut settings = self.settings.clone();
        if let Evidence::Certificate(proof) = &recovery.evidence {
            settings = settings.with("lambda", Setting::Number(proof.lambda));
        }
        // Mirrored at its end, it joins up with no jump.
        let endless = signal.iter().chain(signal.iter().rev()).cycle();
        let mut errors = Vec::new();
        for trial in 1..=TRIALS {
            let start = 2 * signal.len() * trial / (TRIALS + 1);
            let slid: Vec<_> = endless.clone().skip(start).take(signal.len()).copied().collect();
            let planted = self.basis.apply_adjoint(&slid);
            let measured = System { y: system.a.apply(&planted), ..system.clone() };
            let mut clock = Clock::new(stop, iteration_limit(&settings));
            errors.push(match self.solver.recover(&measured, &settings, &mut clock) {
                Ok(found) => distance_squared(&found.x, &planted),
                Err(Failure::Stopped) => return Err(Stopped),
                Err(Failure::Inconsistent(_) | Failure::NeedsNegativeEntries) => square(&planted),
            });
        }
        Ok([sum(&errors) / TRIALS as f64, errors.into_iter().fold(0.0, f64::max)])
    }
}
