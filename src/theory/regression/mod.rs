//! The minimiser of Σ loss(y − Ax) + Σ J(x), which behaves as η(x₀ + τz) for the proximal map η
//! of tJ. The loss responds to a residual u = w + √E·z with clamp(u, ±c)/k, where k and c follow χ.
//!
//! ```text
//! p = P(|u| < c)      t = k/αp        τ² = ⟨min(u², c²)⟩/αp²
//! E = ⟨(η − x₀)²⟩     χ = t⟨η′⟩       stable: ⟨η′²⟩ ≤ αp
//! ```
//!
//! A convex problem has one solution, which `search` brackets. SCAD and MCP may have several or
//! none, so `branch` follows the one that starts from x̂ = 0 at large λ.

mod bands;
mod best;
mod branch;
mod bridge;
mod equations;
mod noise;
mod search;

pub use noise::Noise;

use super::l1::Density;
use super::{Rows, lasso};
use crate::denoiser::penalty::Penalty;
use crate::denoiser::signal::{Prior, Signal};
use crate::likelihood::Loss;
use branch::Branch;
use equations::Equations;

#[derive(Clone, Copy)]
pub struct Problem<'a> {
    pub signal: &'a Signal,
    pub rho: f64,
    pub alpha: f64,
    pub noise: Noise,
    pub loss: Loss,
    /// Its own λ is not used.
    pub penalty: Penalty,
}

#[derive(Clone, Copy, Debug)]
pub struct Solution {
    /// NaN, as is the support, where the equations have no solution.
    pub mse: f64,
    pub support: f64,
    pub is_stable: bool,
    pub lambda: f64,
}

impl Solution {
    fn stable(mse: f64, support: f64, lambda: f64) -> Self {
        Self { mse, support, is_stable: true, lambda }
    }

    fn undefined(lambda: f64) -> Self {
        Self { mse: f64::NAN, support: f64::NAN, is_stable: false, lambda }
    }
}

/// With no `lambda`, the stable one of least error. 0 is the limit λ → 0.
/// `None` means "not converged".
pub fn solve(problem: &Problem, lambda: Option<f64>) -> Option<Solution> {
    let Problem { signal, rho, alpha, noise, loss, penalty } = *problem;
    if penalty.is_none() {
        return unpenalised(problem);
    }
    if loss == Loss::Squared && penalty.is_l1() {
        let density = &Density::new(rho)?;
        let problem = lasso::Problem { signal, density, alpha, noise: noise.power() };
        let found = lasso::solve(&problem, Rows::Independent, lambda)?;
        return Some(Solution::stable(found.mse, found.support, found.lambda));
    }
    let prior = Prior::new(signal, rho);
    let equations = Equations::new(problem, &prior);
    match lambda {
        None if rho == 0.0 && noise.power() > 0.0 => {
            Some(Solution::stable(0.0, 0.0, f64::INFINITY))
        }
        _ if alpha == 0.0 || (rho == 0.0 && noise.power() == 0.0) => {
            Some(Solution::stable(prior.power, 0.0, lambda.unwrap_or(0.0)))
        }
        None => best::best(&equations, solve(problem, Some(0.0))),
        Some(lambda) if !penalty.is_convex() => {
            let equations = equations.at(lambda.max(branch::VANISHING));
            let branch = Branch::start(&equations).and_then(|top| top.follow(&equations));
            let found = branch.map(|branch| equations.solution(branch.state));
            Some(Solution { lambda, ..found.unwrap_or(Solution::undefined(lambda)) })
        }
        Some(0.0) if alpha >= 1.0 => unpenalised(problem),
        // Every measurement is then met, so the loss does not matter.
        Some(0.0) if penalty.is_l1() => solve(&Problem { loss: Loss::Squared, ..*problem }, lambda),
        Some(0.0) => Some(Solution { lambda: 0.0, ..convex(&equations.interpolating())? }),
        Some(lambda) => convex(&equations.at(lambda)),
    }
}

fn convex(equations: &Equations) -> Option<Solution> {
    Some(equations.solution(search::root(equations, equations.guess())?))
}

fn unpenalised(problem: &Problem) -> Option<Solution> {
    match problem.alpha {
        // Many x then meet every measurement.
        ..1.0 => Some(Solution::undefined(0.0)),
        _ if problem.noise.power() == 0.0 => Some(Solution::stable(0.0, problem.rho, 0.0)),
        alpha if alpha == 1.0 || problem.loss == Loss::Squared => {
            Some(Solution::stable(problem.noise.power() / (alpha - 1.0), 1.0, 0.0))
        }
        _ => convex(&Equations::new(problem, &Prior::new(problem.signal, problem.rho)).at(0.0)),
    }
}
