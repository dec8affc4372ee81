//! Follows the interior-point method, and leaves it for an exact solution as soon as one shows.

use super::certificate::{Candidate, Program, TOLERANCE};
use super::interior::Interior;
use crate::algorithms::Clock;
use crate::algorithms::sensing::Failure;
use crate::denoiser::Signs;
use crate::numerics::vector::{largest, norm};

/// It needs 10 to 30. Past this it is lost in rounding.
const MAX_STEPS: usize = 100;
/// A non-negative x that had to be this many times larger than y suggests does not exist.
const BOUNDLESS: f64 = 1e12;
const NEARLY_ALL: f64 = 0.9;

impl Program<'_> {
    /// `point` may work on equivalent equations. `lift` turns its x and w into a w for the true ones.
    pub fn pursue(
        &self,
        mut point: Interior,
        lift: impl Fn(&[f64], &[f64]) -> Vec<f64>,
        clock: &mut Clock,
    ) -> Result<Candidate, Failure> {
        let rank = point.w.len();
        let mut best = self.origin();
        let mut last_size = 0;
        let shortest = self
            .system
            .norms
            .iter()
            .copied()
            .filter(|&norm| norm > 0.0)
            .fold(largest(&self.system.norms), f64::min);
        for _ in 0..MAX_STEPS {
            if !clock.tick()? {
                break;
            }
            let is_stuck = point.step(clock.stop)? < 1e-8;
            let may_be_infeasible = self.lambda == 0.0 && self.signs == Signs::Nonnegative;
            if may_be_infeasible
                && point.lower_bound() * shortest > BOUNDLESS * norm(&self.system.y)
            {
                return Err(Failure::NeedsNegativeEntries);
            }
            let gap = point.gap();
            clock.report(gap, TOLERANCE);
            let indicators = point.indicators();
            let mut ranked: Vec<_> =
                (0..indicators.len()).filter(|&index| self.system.norms[index] > 0.0).collect();
            ranked.sort_unstable_by(|&a, &b| indicators[b].total_cmp(&indicators[a]));
            let size = ranked.partition_point(|&index| indicators[index] > 1.0);

            // A support of about as many columns as equations is still growing, until it has them all.
            let is_filling_up = size != rank && size as f64 >= NEARLY_ALL * rank as f64;
            let has_settled = size <= last_size && !is_filling_up;
            let is_ending = gap < TOLERANCE || is_stuck;
            last_size = size;
            if !(is_ending || (has_settled && gap < 1e-3)) {
                continue;
            }
            let x = point.x();
            let w = lift(&x, &point.w);
            let fullest = rank.min(ranked.len());
            let wants_fullest =
                size > 2 * rank || (is_ending && size != fullest && self.lambda == 0.0);
            let sizes = [(size <= 2 * rank).then_some(size), wants_fullest.then_some(fullest)];
            for size in sizes.into_iter().flatten() {
                match self.polish(ranked[..size].to_vec(), &x, &w, clock.stop)? {
                    Some(exact) if exact.holds() => return Ok(exact),
                    Some(exact) => best = best.or_better(exact),
                    None => {}
                }
            }
            // The solution may not be unique, and then no small support is singled out.
            let mut trimmed = vec![0.0; x.len()];
            ranked[..size].iter().for_each(|&index| trimmed[index] = x[index]);
            let trimmed = self.certify(trimmed, &w);
            if trimmed.holds() {
                return Ok(trimmed);
            }
            best = best.or_better(self.certify(x, &w));
            if is_stuck || gap < if best.holds() { 1e-13 } else { 1e-20 } {
                break;
            }
        }
        let x = point.x();
        let w = lift(&x, &point.w);
        Ok(best.or_better(self.certify(x, &w)))
    }
}
