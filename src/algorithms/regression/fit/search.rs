//! How far to go along Newton's direction.

use super::Fit;
use crate::algorithms::regression::design::clip;
use crate::denoiser::penalty::Penalty;
use crate::numerics::vector::add_scaled;

pub struct Direction<'a> {
    pub support: &'a [usize],
    pub steps: &'a [f64],
    /// Its effect on the fit, in each row.
    pub image: &'a [f64],
}

impl Fit<'_> {
    /// The whole step if that lowers the objective, and otherwise the best part of it. A coefficient
    /// that meets a kink at 0 stops there. It says whether that is what ended the step.
    pub(super) fn search(&mut self, direction: &Direction, penalty: Penalty) -> bool {
        let has_kink = |column: usize| column < self.design.penalised && penalty.threshold() > 0.0;
        let until_zero = |(&column, &by): (&usize, &f64)| match has_kink(column)
            && by * self.beta[column] < 0.0
        {
            true => -self.beta[column] / by,
            false => f64::INFINITY,
        };
        let reaches: Vec<_> =
            direction.support.iter().zip(direction.steps).map(until_zero).collect();
        let first_zero = reaches.iter().copied().fold(1.0, f64::min);
        if self.try_length(1.0, direction, &reaches, penalty) {
            return first_zero < 1.0;
        }
        let length = self.least_along(direction, first_zero, penalty);
        self.try_length(length, direction, &reaches, penalty) && length == first_zero
    }

    /// By bisection on the slope, on a log scale.
    fn least_along(&self, direction: &Direction, longest: f64, penalty: Penalty) -> f64 {
        let is_falling = |length: f64| {
            let rows = self.residuals.iter().zip(direction.image).zip(&self.limits);
            let gain: f64 = rows
                .map(|((residual, along), &limit)| along * clip(residual - length * along, limit))
                .sum();
            let penalised = direction
                .support
                .iter()
                .zip(direction.steps)
                .filter(|(column, _)| **column < self.design.penalised);
            let cost: f64 = penalised
                .map(|(&column, by)| by * penalty.slope(self.beta[column] + length * by))
                .sum();
            cost < self.weight * gain
        };
        if is_falling(longest * (1.0 - 1e-9)) {
            return longest;
        }
        let [mut low, mut high] = [1e-16 * longest, longest];
        for _ in 0..24 {
            let middle = (low * high).sqrt();
            *(if is_falling(middle) { &mut low } else { &mut high }) = middle;
        }
        high
    }

    fn try_length(
        &mut self,
        length: f64,
        direction: &Direction,
        reaches: &[f64],
        penalty: Penalty,
    ) -> bool {
        let mut residuals = self.residuals.clone();
        add_scaled(&mut residuals, -length, direction.image);
        let moves = direction.support.iter().zip(direction.steps);
        let mut moved: Vec<_> =
            moves.map(|(&column, by)| (column, self.beta[column] + length * by)).collect();
        for ((column, value), _) in
            moved.iter_mut().zip(reaches).filter(|(_, reach)| **reach <= length)
        {
            self.design.add_to(&mut residuals, std::mem::take(value), *column);
        }
        let before = self.loss_at(&self.residuals) + self.penalty_at(self.support(), penalty);
        let after = self.loss_at(&residuals) + self.penalty_at(moved.iter().copied(), penalty);
        let is_lower = after <= before * (1.0 + 16.0 * f64::EPSILON);
        if is_lower {
            moved.into_iter().for_each(|(column, value)| self.beta[column] = value);
            self.set_residuals(residuals);
        }
        is_lower
    }
}
