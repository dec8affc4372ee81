//! The LASSO's two equations for a Gaussian signal and a given λ > 0, at many points side by side.
//!
//! Newton's method moves ln τ² and ln θ together. With κ = θ/τ and u = θ/√(1+τ²), the averages are
//!
//! ```text
//! S = 2(1−ρ)H(κ) + 2ρH(u)      K = ρP(u)      T = 2ρθH(u) − 2ρτ²uφ(u)/θ − 2(1−ρ)τL(κ)
//! ```
//!
//! That takes about five steps, but nothing says that it must settle. A point that does not is left
//! to the nested searches of `saddle.rs`. There is only one solution, so both find the same.

use super::saddle::LARGEST_RESIDUAL;
use super::{LEAST_SUPPORT, Problem, Solution};
use crate::numerics::batch::{self, Search, Width, pick};
use crate::numerics::gaussian::Moments;
use crate::numerics::roots::SETTLED;
use crate::theory::l1::rough_kappa_squared;

/// From this κ on, H(κ) underflows.
const STEEPEST: f64 = 40.0;

/// At most `SIZE` points.
pub struct Batch<const SIZE: usize>(batch::Points<SIZE, 6, 2, 9>);

impl<const SIZE: usize> Default for Batch<SIZE> {
    fn default() -> Self {
        Self(batch::Points::EMPTY)
    }
}

impl<const SIZE: usize> Batch<SIZE> {
    /// For a Gaussian signal and independent entries. Returns the point's number, or `None` at an edge.
    #[inline]
    pub fn push(&mut self, problem: &Problem, lambda: f64) -> Option<usize> {
        let (&Problem { alpha, noise, .. }, boundary) = (problem, problem.density.boundary());
        let is_inside = alpha > 0.0 && boundary.rho > 0.0 && lambda > 0.0;
        is_inside.then(|| {
            self.0.push([alpha, boundary.rho, noise, lambda, boundary.alpha, boundary.kappa])
        })
    }

    /// The next point to be pushed is then number 0 again.
    pub fn solve(&mut self, width: Width) {
        self.0.solve::<Joint>(width);
    }

    /// `None` if the point is left to the general method.
    #[inline]
    pub fn solution(&self, point: usize) -> Option<Solution> {
        let [mse, q, m, chi, support, true_positive_rate, false_discovery_rate, lambda, residual] =
            self.0.fields(point)?;
        let solution =
            Solution { mse, q, m, chi, support, true_positive_rate, false_discovery_rate, lambda };
        (residual < LARGEST_RESIDUAL && support > LEAST_SUPPORT).then_some(solution)
    }
}

struct Joint;

impl Search<6, 2, 9> for Joint {
    #[inline(always)]
    fn guess([alpha, rho, noise, lambda, alpha_c, kappa_c]: [f64; 6]) -> [f64; 2] {
        let (least_theta, capped) = (lambda / alpha, alpha.min(alpha_c));
        let depth = 1.0 - capped / alpha_c;
        let mse = rho * (depth * depth + least_theta * least_theta).min(1.0);
        let tau = ((noise + mse) / alpha).sqrt();
        [tau, least_theta + tau * rough_kappa_squared(capped, alpha_c, kappa_c).sqrt()]
    }

    #[inline(always)]
    fn cuts([tau, theta]: [f64; 2]) -> [f64; 2] {
        [theta / tau, theta / (1.0 + tau * tau).sqrt()]
    }

    #[inline(always)]
    fn step(given: [f64; 6], [tau, theta]: [f64; 2], at: [Moments; 2]) -> ([f64; 2], bool) {
        let [alpha, ..] = given;
        let Averages { support, zeroed, edge, drift, t, slack, pull, excess_error, .. } =
            Averages::new(given, [tau, theta], at);

        // ln[(Δ + MSE)/ατ²], and its slopes in ln τ and ln θ.
        let (square, scale) = (tau * tau, alpha * tau * tau);
        let per_error = 1.0 / (scale + excess_error);
        let error = log_of_ratio(excess_error, scale);
        let error_tau = 2.0 * (square * (2.0 * drift - edge - slack) - excess_error) * per_error;
        let error_theta = 2.0 * theta * t * per_error;

        // S + λ/θ = α, as a ratio of sums of positive terms.
        let is_sparse = alpha < 0.5;
        let owed = pull + pick(is_sparse, support, (1.0 - alpha).max(0.0));
        let spare = pick(is_sparse, alpha, (alpha - 1.0).max(0.0) + zeroed);
        let per_support = 1.0 / pick(is_sparse, owed, spare);
        let balance = log_of_ratio(owed - spare, spare);
        let (balance_tau, balance_theta) =
            (2.0 * drift * per_support, -pull / owed - edge * per_support);

        let inverse = 1.0 / (error_tau * balance_theta - error_theta * balance_tau);
        let tau_step = (error_theta * balance - balance_theta * error) * inverse;
        let theta_step = (balance_tau * error - error_tau * balance) * inverse;
        // Neither changes by more than a factor of 3. A tail changes on the scale 1/κ.
        let longest = tau_step.abs().max(theta_step.abs());
        let two = 2.0 * longest.max(1.0);
        let next = [
            tau + 2.0 * tau * tau_step / (two - tau_step),
            theta + 2.0 * theta * theta_step / (two - theta_step),
        ];
        (next, longest * (tau + theta.min(STEEPEST * tau)) < SETTLED * tau)
    }

    #[inline(always)]
    fn fields(given: [f64; 6], [tau, theta]: [f64; 2], at: [Moments; 2]) -> [f64; 9] {
        let ([alpha, rho, _, lambda, ..], [at_kappa, at_u]) = (given, at);
        let Averages { support, surplus, slack, pull, excess_error, .. } =
            Averages::new(given, [tau, theta], at);
        let (square, zeros) = (tau * tau, 1.0 - rho);
        let mse = surplus + square * support;
        let q =
            zeros * square * at_kappa.excess_squared + rho * (1.0 + square) * at_u.excess_squared;
        let (found, false_share) = (2.0 * at_u.tail, 2.0 * zeros * at_kappa.tail / support);
        let residual = ((excess_error / square).abs() + (slack - pull).abs()) / alpha;
        let chi = theta * support;
        [mse, 2.0 * q, rho * found, chi, support.min(1.0), found, false_share, lambda, residual]
    }
}

/// ln(1 + excess/base) near 0, and between −2 and 2 anywhere.
#[inline(always)]
fn log_of_ratio(excess: f64, base: f64) -> f64 {
    2.0 * excess / (2.0 * base + excess)
}

struct Averages {
    /// S, and 1 − S with digits of its own.
    support: f64,
    zeroed: f64,
    /// −∂S/∂ln θ and ∂S/∂ln τ².
    edge: f64,
    drift: f64,
    t: f64,
    /// MSE − τ²S.
    surplus: f64,
    /// α − S, and λ/θ, which are equal at the solution.
    slack: f64,
    pull: f64,
    /// Δ + MSE − ατ².
    excess_error: f64,
}

impl Averages {
    #[inline(always)]
    fn new(given: [f64; 6], [tau, theta]: [f64; 2], [at_kappa, at_u]: [Moments; 2]) -> Self {
        let ([alpha, rho, noise, lambda, ..], [kappa, u]) = (given, Joint::cuts([tau, theta]));
        let (square, zeros, per_theta) = (tau * tau, 1.0 - rho, 1.0 / theta);
        let support = 2.0 * (zeros * at_kappa.tail + rho * at_u.tail);
        let zeroed = zeros * at_kappa.inside + rho * at_u.inside;
        let (of_zeros, of_others) = (zeros * kappa * at_kappa.density, rho * u * at_u.density);
        let bias = rho * theta * at_u.tail;
        let t = 2.0 * (bias - square * of_others * per_theta - zeros * tau * at_kappa.excess);
        let surplus = rho * at_u.inside_squared + theta * t;
        let slack = pick(alpha < 0.5, alpha - support, (alpha - 1.0) + zeroed);
        let noise_share = (tau * u * per_theta) * (tau * u * per_theta);
        Self {
            support,
            zeroed,
            edge: 2.0 * (of_zeros + of_others),
            drift: of_zeros + of_others * noise_share,
            t,
            surplus,
            slack,
            pull: lambda * per_theta,
            excess_error: noise + surplus - square * slack,
        }
    }
}
