//! The two equations, as a map from (E, χ) to (E, χ).
//!
//! The unknowns are ln(E + Δ) and ln k, where Δ is the noise's least variance. Only those sums
//! enter the map, and they stay moderate where E or χ is exponentially small.

mod near_identity;
mod starts;

use super::bands::{Averages, Blurred};
use super::{Noise, Problem, Solution, bridge};
use crate::denoiser::penalty::Penalty;
use crate::denoiser::signal::Prior;
use crate::likelihood::{Clip, Loss};

/// Added to E and k, so that exact recovery and x̂ = 0 are roots like any other.
pub const FLOORS: [f64; 2] = [1e-150, 1e-200];
/// An error below this owes its size to the floor.
const EXACT: f64 = 1e-100;

/// ln(E + Δ) and ln k.
pub type State = [f64; 2];

#[derive(Clone, Copy)]
pub struct Equations<'a> {
    prior: &'a Prior,
    rho: f64,
    alpha: f64,
    noise: Noise,
    loss: Loss,
    pub penalty: Penalty,
    /// k − χ.
    base: f64,
}

/// How the measurements show each entry: as x₀ + τz, to the proximal map of tJ.
pub struct Channel {
    pub tau_squared: f64,
    pub t: f64,
    p: f64,
}

impl<'a> Equations<'a> {
    pub fn new(problem: &Problem, prior: &'a Prior) -> Self {
        let Problem { rho, alpha, noise, loss, penalty, .. } = *problem;
        Self { prior, rho, alpha, noise, loss, penalty, base: loss.clip(0.0).scale }
    }

    pub fn at(self, lambda: f64) -> Self {
        Self { penalty: self.penalty.with_lambda(lambda), ..self }
    }

    /// Of the least Σ J(x) with Ax = y. As λ → 0, χ grows as 1/λ, and k − χ is lost beside it.
    pub fn interpolating(self) -> Self {
        Self { loss: Loss::Squared, base: 0.0, ..self.at(1.0) }
    }

    fn state(&self, mse: f64, chi: f64) -> State {
        [mse + self.noise.least() + FLOORS[0], chi + self.base + FLOORS[1]].map(libm::log)
    }

    /// c, which is in proportion to k.
    fn cut(&self, k: f64) -> f64 {
        let Clip { scale, cut } = self.loss.clip(1.0);
        k * cut / scale
    }

    pub fn channel(&self, state: State) -> Channel {
        let [narrow, k] = state.map(libm::exp);
        let (p, spread) = self.noise.clipped(narrow, self.cut(k));
        Channel { tau_squared: spread / self.alpha, t: k / (self.alpha * p), p }
    }

    /// Over the whole prior, with E as the error.
    fn averages(&self, &Channel { tau_squared, t, .. }: &Channel) -> Averages {
        let mut all = Averages::default();
        let side = |seen: Blurred| match self.penalty.fractional_power() {
            Some(power) if self.penalty.lambda() > 0.0 => {
                Averages { support: 0.5, ..bridge::averages(&seen, self.penalty, power, t) }
            }
            _ => seen.averages(self.penalty, t),
        };
        for part in &self.prior.components {
            let seen = Blurred::new(part, tau_squared);
            let right = side(seen);
            let left =
                if part.mean == 0.0 { right } else { side(Blurred { mean: -part.mean, ..seen }) };
            let unseen = part.variance * tau_squared / (part.variance + tau_squared);
            all.error += part.weight * (unseen + left.error + right.error);
            all.slope += part.weight * (left.slope + right.slope);
            all.slope_squared += part.weight * (left.slope_squared + right.slope_squared);
            all.damping += part.weight * (left.damping + right.damping);
            all.shrinkage += part.weight * (left.shrinkage + right.shrinkage);
            all.support += part.weight * (left.support + right.support);
        }
        all
    }

    /// Where the map sends a state, less that state.
    pub fn residual(&self, state: State) -> [f64; 2] {
        let channel = self.channel(state);
        let averages = self.averages(&channel);
        if (self.alpha - 1.0).abs() + (1.0 - channel.p) + averages.damping.abs() < 0.01 {
            return self.residual_near_identity(state, &channel, &averages);
        }
        let next = self.state(averages.error, channel.t * averages.slope);
        [next[0] - state[0], next[1] - state[1]]
    }

    /// Whether some measurements have no noise, and the loss can meet them exactly.
    pub fn may_be_exact(&self) -> bool {
        self.noise.least() == 0.0 && self.base == 0.0
    }

    /// Whether t has reached a − 1 for SCAD, or a for MCP, so that η is not continuous.
    pub fn jumps(&self, state: State) -> bool {
        let theta = || self.channel(state).t * self.penalty.lambda();
        self.penalty.knots().is_some_and(|[bend, flat]| bend + theta() >= flat)
    }

    /// Whether η jumps at every λ, since t ≥ k/α.
    pub fn always_jumps(&self) -> bool {
        let theta = self.base * self.penalty.lambda() / self.alpha;
        self.penalty.knots().is_some_and(|[bend, flat]| bend + theta >= flat)
    }

    pub fn solution(&self, root: State) -> Solution {
        let (channel, lambda) = (self.channel(root), self.penalty.lambda());
        let Averages { error, slope_squared, support, .. } = self.averages(&channel);
        if self.jumps(root) {
            return Solution::undefined(lambda);
        }
        // The absolute loss has ⟨η′⟩ = αp, and SCAD and MCP have ⟨η′²⟩ > ⟨η′⟩.
        let is_stable = self.penalty.is_convex()
            || (self.loss != Loss::Absolute && slope_squared <= self.alpha * channel.p);
        let is_exact = self.noise.least() == 0.0 && error < EXACT;
        let (mse, support) = if is_exact { (0.0, self.rho) } else { (error, support.min(1.0)) };
        Solution { mse, support, is_stable, lambda }
    }
}
