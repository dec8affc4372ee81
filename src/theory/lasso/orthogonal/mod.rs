//! The LASSO's two equations when AAᵀ = I, so that α ≤ 1. With E the error of soft(x₀ + τz; θ),
//! D its mean slope and Z = 1 − D,
//!
//! ```text
//! ατ² = Δ + (1−α)(E − D²τ²)/Z²        λ = θ(α − D)/Z
//! ```
//!
//! They are solved as F = Δ + (1−α)(E − Dτ²)/Z² − τ²λ/θ = 0 and (1−α)/Z + λ/θ = 1, in which
//! α − D does not cancel. Z rises with θ, so for any τ the second has exactly one θ. Along that
//! curve F is positive for small τ and negative for large, so two nested bracketed searches
//! cannot fail. At α = 1 there is nothing to find: τ² = Δ and θ = λ.

mod best;
mod noiseless;
mod shrinkage;

pub use noiseless::vanishing_kappa;
pub use shrinkage::{Averages, Channel, Pulls, Real, Shrinkage};

use crate::numerics::roots::falling_root;
use crate::theory::l1::Boundary;

/// For ln τ² and ln θ: wider than any solution, and safe from overflow.
const BRACKET: (f64, f64) = (-250.0, 150.0);

/// For 0 < α ≤ 1, and an estimate that is not exactly x₀.
pub struct Equations<'a, S> {
    pub shrinkage: S,
    pub boundary: &'a Boundary,
    /// The mean square of a non-zero entry.
    pub power: f64,
    pub alpha: f64,
    pub noise: f64,
}

impl<S: Shrinkage> Equations<'_, S> {
    /// The solution and its λ. `None` for `lambda` asks for the best one.
    pub fn solve(mut self, lambda: Option<f64>) -> Option<(Channel, f64)> {
        if self.noise == 0.0 && lambda.is_none_or(|lambda| lambda == 0.0) {
            // Nearer the boundary than this, rounding could put the equations on its other side.
            let alpha_c = self.boundary.alpha;
            self.alpha = self.alpha.min(alpha_c * (1.0 - 2e-13 * (1.0 - alpha_c)));
        }
        let lambda = lambda.or_else(|| self.best_lambda())?;
        let channel = self.settle(lambda)?;
        (self.alpha == 1.0 || self.residual(lambda, channel) < 1e-10).then_some((channel, lambda))
    }

    fn guess(&self, lambda: f64) -> Channel {
        let Self { boundary, power, alpha, noise, .. } = *self;
        let (least_theta, depth) = (lambda / alpha, (1.0 - alpha / boundary.alpha).max(0.0));
        let mse = boundary.rho * power.min(power * depth * depth + least_theta * least_theta);
        let tau_squared = (noise + (1.0 - alpha) * mse) / alpha;
        let theta = least_theta + tau_squared.sqrt() * boundary.kappa.clamp(0.5, 5.0);
        Channel { tau_squared, theta }
    }

    fn settle(&self, lambda: f64) -> Option<Channel> {
        if self.alpha == 1.0 {
            return Some(Channel::without_interference(self.noise, lambda));
        }
        let mut channel = self.guess(lambda);
        let root = falling_root(libm::log(channel.tau_squared), BRACKET, |at| {
            self.move_to(lambda, &mut channel, at)
                .map_or((f64::NAN, 0.0), |()| self.imbalance(lambda, channel))
        })?;
        self.move_to(lambda, &mut channel, root)?;
        Some(channel)
    }

    /// Sets τ², and finds its θ.
    fn move_to(&self, lambda: f64, channel: &mut Channel, log_tau_squared: f64) -> Option<()> {
        let tau_squared = libm::exp(log_tau_squared);
        let least = lambda / self.alpha;
        let guess =
            least + (channel.theta - least).abs() * (tau_squared / channel.tau_squared).sqrt();
        let bracket = (libm::log(0.5 * least).max(BRACKET.0), BRACKET.1);
        let log_theta = falling_root(libm::log(guess), bracket, |at| {
            self.crowding(lambda, Channel { tau_squared, theta: libm::exp(at) })
        })?;
        *channel = Channel { tau_squared, theta: libm::exp(log_theta) };
        Some(())
    }

    /// The second equation as the logarithm of a ratio, and its slope in ln θ. It is written in
    /// whichever of D and Z carries the digits.
    fn crowding(&self, lambda: f64, channel: Channel) -> (f64, f64) {
        let Averages { slope, zeroed, edge, .. } = self.shrinkage.averages(channel);
        let (pull, edge) = (lambda / channel.theta, channel.theta * edge);
        if self.alpha < 0.5 {
            let taken = slope + pull * zeroed;
            (libm::log(taken / self.alpha), -(edge * (1.0 - pull) + pull * zeroed) / taken)
        } else {
            let unseen = (1.0 - self.alpha) / zeroed;
            (libm::log(unseen + pull), -(unseen * edge / zeroed + pull) / (unseen + pull))
        }
    }

    /// ln(1 + F/ατ²), and its slope in ln τ² as θ follows.
    fn imbalance(&self, lambda: f64, channel: Channel) -> (f64, f64) {
        let Channel { tau_squared, theta } = channel;
        let at = self.shrinkage.averages(channel);
        let (pull, gain) = (lambda / theta, (1.0 - self.alpha) / (at.zeroed * at.zeroed));
        let excess = self.noise + gain * at.surplus - tau_squared * pull;

        let spill = at.surplus / at.zeroed;
        let by_tau_squared = gain * (at.bend(channel) + 2.0 * at.drift * spill) - pull;
        let by_theta = 2.0 * gain * (at.t - at.edge * spill);
        let theta_follows = gain * at.drift / (gain * at.edge + pull / theta);
        let slope = (by_tau_squared + by_theta * theta_follows) / self.alpha;

        let ratio = (excess / (self.alpha * tau_squared)).max(-1.0);
        (libm::log1p(ratio), (slope - ratio) / (1.0 + ratio))
    }

    /// The larger relative residual of the two equations.
    fn residual(&self, lambda: f64, channel: Channel) -> f64 {
        self.crowding(lambda, channel).0.abs().max(self.imbalance(lambda, channel).0.abs())
    }
}
