//! For SCAD and MCP, the solution that is reached from x̂ = 0 as λ falls.
//!
//! Each step in ln λ is predicted along a line and corrected by Newton's method. The branch ends
//! where it turns back, and there the Jacobian's determinant falls to 0. A step may at most halve
//! that determinant, so the steps shrink towards an end and do not cross to another branch.

use super::equations::{Channel, Equations, State};
use super::search::{Root, SETTLED, bracketed, newton};

/// Stands for λ → 0. Its square is below any error that is told from 0.
pub const VANISHING: f64 = 1e-60;
/// The branch has ended if steps fall to this share of the way that is left.
const STALLED: f64 = 1e-4;

#[derive(Clone, Copy)]
pub struct Branch {
    pub state: State,
    log_lambda: f64,
    /// How the state changes as ln λ falls.
    drift: [f64; 2],
    determinant: Option<f64>,
    step: f64,
}

impl Branch {
    /// At the equations' own λ or a large one, whichever is larger.
    pub fn start(equations: &Equations) -> Option<Self> {
        if equations.always_jumps() {
            return None;
        }
        let lambda = equations.large_lambda().max(equations.penalty.lambda());
        let is_last = lambda == equations.penalty.lambda();
        let (equations, null) = (equations.at(lambda), equations.null());
        let miss = equations.residual(null);
        let guess = [null[0] + miss[0], null[1] + miss[1]];
        let tolerance = if is_last { SETTLED } else { 0.01 };
        let quick = newton(&equations, guess, tolerance, |count, _| count < 8);
        let state = quick.map(|root| root.state).or_else(|| bracketed(&equations, guess))?;
        Some(Self::new(state, libm::log(lambda)))
    }

    fn new(state: State, log_lambda: f64) -> Self {
        Self { state, log_lambda, drift: [0.0; 2], determinant: None, step: 0.25 }
    }

    /// Down to the equations' λ. `None` if it ends above that.
    pub fn follow(mut self, equations: &Equations) -> Option<Self> {
        let target = libm::log(equations.penalty.lambda());
        while self.log_lambda > target {
            let left = self.log_lambda - target;
            if self.step < (STALLED * left.min(1.0)).max(1e-13) {
                self = self.past_collapse(equations, target)?;
                continue;
            }
            let next = if self.step < left { self.log_lambda - self.step } else { target };
            match self.advance(&equations.at(libm::exp(next)), next, next == target) {
                Some(branch) => self = branch,
                None => self = Self { step: 0.4 * self.step.min(left), ..self.polished(equations) },
            }
        }
        Some(self)
    }

    fn advance(&self, equations: &Equations, log_lambda: f64, is_last: bool) -> Option<Self> {
        let step = self.log_lambda - log_lambda;
        let guess = [0, 1].map(|row| self.state[row] + step * self.drift[row]);
        let tolerance = if is_last { SETTLED } else { (0.7 * step).clamp(SETTLED, 0.15) };
        let is_closing = |count, length| length < 0.6 * 0.4f64.powi(count) && count < 12;
        let Root { state, determinant } = newton(equations, guess, tolerance, is_closing)?;
        let change = determinant / self.determinant.unwrap_or(determinant);
        let surprise = (state[0] - guess[0]).abs() + (state[1] - guess[1]).abs();
        // The error of a line grows as the square of the step.
        let growth = (0.25 / surprise).sqrt().min(0.35 / (change - 1.0).abs()).clamp(0.4, 2.0);
        (determinant > 0.0 && (0.5..2.0).contains(&change)).then(|| Self {
            state,
            log_lambda,
            drift: [0, 1].map(|row| (state[row] - self.state[row]) / step),
            determinant: Some(determinant),
            step: if is_last { self.step } else { step * growth },
        })
    }

    /// Long steps are corrected only roughly, and a short one must not be blamed for that.
    fn polished(self, equations: &Equations) -> Self {
        let here = equations.at(libm::exp(self.log_lambda));
        let root =
            newton(&here, self.state, 0.01 * self.step, |count, length| count < 6 && length < 0.3);
        root.filter(|root| root.determinant > 0.0).map_or(self, |Root { state, determinant }| {
            Self { state, determinant: Some(determinant), ..self }
        })
    }

    /// Once aλ is below every entry of a discrete signal, nothing is shrunk, and the error falls
    /// to the noise's. That stalls steps in ln E, but is no end.
    fn past_collapse(&self, equations: &Equations, target: f64) -> Option<Self> {
        let Channel { tau_squared, t, .. } = equations.channel(self.state);
        let is_collapsing = tau_squared.sqrt() < 1e-3 * t * libm::exp(self.log_lambda);
        let past = is_collapsing.then_some(target.max(self.log_lambda - 0.01))?;
        Some(Self::new(bracketed(&equations.at(libm::exp(past)), self.state)?, past))
    }
}
