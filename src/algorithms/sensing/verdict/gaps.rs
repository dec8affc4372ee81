//! The error where A misses some samples of a signal that is sparse in a basis.
//!
//! New measurements like the given ones say nothing of a gap: filling one is far harder than
//! predicting a sample beside others. So x itself is slid along, which brings other stretches of
//! it under the gaps, and is measured and recovered again.
//!
//! A gap at an end has no sample beyond it to show that the signal ran away there. So it is also
//! taken to be as bad as x's steepest stretch.

use std::sync::Arc;

use super::{RISK, WEAK};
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
    pub at_ends: [usize; 2],
}

/// If A misses any samples: how many in a row at the start, and at the end.
///
/// `a` acts on the signal itself. Its rows count by their `weights`, as they do for the solver: a
/// sample that is drowned in noise is missed too.
pub fn missed_at_ends(a: &dyn Operator, weights: &[f64]) -> Option<[usize; 2]> {
    let gains = a.apply_adjoint_squares(&multiplied(weights, weights));
    let mean = sum(&gains) / gains.len() as f64;
    let is_missed = |gain: &&f64| **gain < WEAK * mean;
    gains.iter().find(is_missed)?;
    Some([
        gains.iter().take_while(is_missed).count(),
        gains.iter().rev().take_while(is_missed).count(),
    ])
}

/// The squared distance that the signal moves from a sample over the next `length`, where it moves
/// fastest but for a share `RISK` of its places.
fn fastest_move(signal: &[f64], length: usize) -> f64 {
    /// Enough to show that share, in a time that grows only as the gap does.
    const PLACES: usize = 1000;
    let moved = |run: &[f64]| run.iter().map(|value| (value - run[0]).powi(2)).sum::<f64>();
    let runs = signal.windows(length + 1).step_by(signal.len().div_ceil(PLACES));
    let mut moves: Vec<_> = runs.map(moved).collect();
    moves.sort_by(|a, b| b.total_cmp(a));
    moves.get((RISK * moves.len() as f64) as usize).copied().unwrap_or(f64::INFINITY)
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
        let entries = signal.chunks_exact(system.scalar.parts());
        let endless = entries.clone().chain(entries.clone().rev()).cycle();
        let mut errors = Vec::new();
        for trial in 1..=TRIALS {
            let start = 2 * entries.len() * trial / (TRIALS + 1);
            let slid: Vec<_> =
                endless.clone().skip(start).take(entries.len()).flatten().copied().collect();
            let planted = self.basis.apply_adjoint(&slid);
            let measured = system.with_y(system.a.apply(&planted));
            let mut clock = Clock::new(stop, iteration_limit(&settings));
            errors.push(match self.solver.recover(&measured, &settings, &mut clock) {
                Ok(found) => distance_squared(&found.x, &planted),
                Err(Failure::Stopped) => return Err(Stopped),
                Err(Failure::Inconsistent(_) | Failure::NeedsNegativeEntries) => square(&planted),
            });
        }
        let past_ends = self.at_ends.iter().map(|&length| fastest_move(signal, length)).sum();
        Ok([sum(&errors) / TRIALS as f64, errors.into_iter().fold(past_ends, f64::max)])
    }
}
