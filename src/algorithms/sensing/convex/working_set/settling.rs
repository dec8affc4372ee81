//! The minimum on the present members, from their Gram matrix alone.

use std::mem::replace;

use super::WorkingSet;
use crate::denoiser::soft_threshold::shrink;
use crate::grid::{Stop, Stopped};
use crate::numerics::dense::Cholesky;
use crate::numerics::vector::{add_scaled, dot};
use crate::operator::Operator;

/// A tolerance below this share of λ is exacting, and so many Newton steps may then come early.
const EXACTING: f64 = 1e-6;
const EARLY_TURNS: usize = 5;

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

    /// Towards the minimum for the present signs. Entries that would change sign stop at 0.
    fn newton(&mut self) {
        let support = self.support();
        self.allowance -= (support.len() as f64).powi(3) / 20.0;
        let imbalance =
            |&member: &usize| self.correlations[member] - self.level.copysign(self.values[member]);
        let direction =
            Cholesky::new(self.gram_of(&support)).solve(support.iter().map(imbalance).collect());
        let crossings =
            support.iter().zip(&direction).map(|(&member, step)| -step / self.values[member]);
        let safe = crossings.fold(1.0, f64::max).recip();
        let attempt = |length: f64| {
            let mut changes = vec![0.0; self.values.len()];
            let mut gain = 0.0;
            for (&member, step) in support.iter().zip(&direction) {
                let value = self.values[member];
                changes[member] =
                    if -length * step / value < 1.0 - 1e-12 { length * step } else { -value };
                gain += imbalance(&member) * changes[member];
            }
            let effect = self.gram.apply(&changes);
            (gain - dot(&changes, &effect) / 2.0, changes, effect)
        };
        let lengths = [1.0, 0.5, 0.2].into_iter().filter(|&length| length > safe).chain([safe]);
        if let Some((_, changes, effect)) =
            lengths.map(attempt).filter(|tried| tried.0 > 0.0).max_by(|a, b| a.0.total_cmp(&b.0))
        {
            add_scaled(&mut self.values, 1.0, &changes);
            add_scaled(&mut self.correlations, -1.0, &effect);
        }
    }
}
