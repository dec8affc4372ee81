//! The minimum on the present members, from their Gram matrix alone.

use std::mem::replace;

use super::WorkingSet;
use crate::algorithms::sensing::convex::INDEPENDENT;
use crate::denoiser::soft_threshold::shrink;
use crate::grid::{Stop, Stopped};
use crate::numerics::dense::Cholesky;
use crate::numerics::vector::{add_scaled, dot};
use crate::operator::Operator;

/// A tolerance below this share of λ is exacting, and so many Newton steps may then come early.
const EXACTING: f64 = 1e-6;
const EARLY_TURNS: usize = 5;
/// Just above the pivots that a factorisation drops, so that dependent columns get the longest steps.
const RIDGE: f64 = 1e-12;

impl WorkingSet<'_> {
    pub(super) fn settle(&mut self, tolerance: f64, stop: &Stop) -> Result<(), Stopped> {
        // Sweeps alone seldom get so far, so Newton's turn comes as soon as the support stands still.
        let mut early_turns = if tolerance < EXACTING * self.level { EARLY_TURNS } else { 0 };
        let (mut sweeps, mut support) = (0, Vec::new());
        while self.allowance > 0.0 && self.sweep() > tolerance {
            stop.check()?;
            sweeps += 1;
            let stands_still = early_turns > 0 && replace(&mut support, self.support()) == support;
            // By now the sweeps have cost about what a Newton step does.
            if stands_still || sweeps > 4 + self.values.len() / 50 {
                self.newton();
                (sweeps, early_turns) = (0, early_turns.saturating_sub(1));
            }
        }
        Ok(())
    }

    /// Returns the most by which a member broke its condition.
    fn sweep(&mut self) -> f64 {
        let mut worst = 0f64;
        for (member, value) in self.values.iter_mut().enumerate() {
            let column = self.gram.col_as_slice(member);
            let pull = self.correlations[member] + column[member] * *value;
            let change = shrink(pull, self.level, self.signs) / column[member] - *value;
            if change != 0.0 {
                *value += change;
                add_scaled(&mut self.correlations, -change, column);
                worst = worst.max(change.abs() * column[member]);
                self.allowance -= column.len() as f64 + 30.0;
            }
        }
        worst
    }

    /// Towards the minimum for the present signs.
    fn newton(&mut self) {
        let (direction, least_pivot) = self.newton_direction(0.0);
        if self.is_scouted && least_pivot < INDEPENDENT {
            // The scout splits an entry among columns that are nearly the same, and a descent from 0 does not.
            self.allowance = 0.0;
            return;
        }
        let safe = self.first_crossing(&direction).min(1.0);
        let longer = [1.0, 0.5, 0.2].into_iter().filter(|&length| length > safe);
        self.advance(&direction, longer.chain([safe]));
        if least_pivot == 0.0 && safe == 1.0 {
            // Between dependent columns the objective is a line, which falls until one of them is 0.
            let (direction, _) = self.newton_direction(RIDGE);
            let length = self.first_crossing(&direction);
            self.advance(&direction, [length].into_iter().filter(|length| length.is_finite()));
        }
    }

    fn imbalance(&self, member: usize) -> f64 {
        self.correlations[member] - self.level.copysign(self.values[member])
    }

    /// Each member of the support with its step, and the factorisation's least pivot.
    fn newton_direction(&mut self, ridge: f64) -> (Vec<(usize, f64)>, f64) {
        let support = self.support();
        self.allowance -= (support.len() as f64).powi(3) / 20.0;
        let mut gram = self.gram_of(&support);
        gram.diagonal_mut().column_vector_mut().iter_mut().for_each(|own| *own *= 1.0 + ridge);
        let factor = Cholesky::new(gram);
        let steps = factor.solve(support.iter().map(|&member| self.imbalance(member)).collect());
        (support.into_iter().zip(steps).collect(), factor.least_pivot)
    }

    /// The length at which an entry first reaches 0. It is infinite if none does.
    fn first_crossing(&self, direction: &[(usize, f64)]) -> f64 {
        let rates = direction.iter().map(|&(member, step)| -step / self.values[member]);
        rates.fold(0.0, f64::max).abs().recip()
    }

    /// By the length that gains most, if any gains. Entries that would change sign stop at 0.
    fn advance(&mut self, direction: &[(usize, f64)], lengths: impl Iterator<Item = f64>) {
        let attempt = |length: f64| {
            let mut changes = vec![0.0; self.values.len()];
            let mut gain = 0.0;
            for &(member, step) in direction {
                let value = self.values[member];
                changes[member] =
                    if -length * step / value < 1.0 - 1e-12 { length * step } else { -value };
                gain += self.imbalance(member) * changes[member];
            }
            let effect = self.gram.apply(&changes);
            (gain - dot(&changes, &effect) / 2.0, changes, effect)
        };
        if let Some((_, changes, effect)) =
            lengths.map(attempt).filter(|tried| tried.0 > 0.0).max_by(|a, b| a.0.total_cmp(&b.0))
        {
            add_scaled(&mut self.values, 1.0, &changes);
            add_scaled(&mut self.correlations, -1.0, &effect);
        }
    }
}
