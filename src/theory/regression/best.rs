//! The stable λ of least error.
//!
//! The error may be flat over decades of λ, and stability may come and go. So λ is first scanned
//! from where x̂ is nearly 0, and golden sections then close in on the best sample. They keep the
//! best point seen, so they also find a minimum that lies on the edge of stability.

use super::Solution;
use super::branch::Branch;
use super::equations::{Equations, State};
use super::search::root;

const GOLDEN: f64 = 0.381_966_011_250_105;
/// The range of ln λ that is scanned.
const LIMITS: [f64; 2] = [-70.0, 90.0];
/// Errors that differ by less than this share are equal but for rounding.
const TIE: f64 = 1e-11;

#[derive(Clone, Copy)]
struct Sample {
    log_lambda: f64,
    /// Infinite unless the solution is stable.
    cost: f64,
    /// `None` past the end of the branch.
    found: Option<(State, Solution)>,
    branch: Option<Branch>,
}

/// `limit` is the solution at λ → 0.
pub fn best(equations: &Equations, limit: Option<Solution>) -> Option<Solution> {
    let samples = scan(equations);
    let least = (0..samples.len()).min_by(|&a, &b| samples[a].cost.total_cmp(&samples[b].cost))?;
    let around = [least.saturating_sub(1), least, (least + 1).min(samples.len() - 1)];
    let best = refine(equations, around.map(|index| samples[index]));
    match limit {
        Some(limit) if limit.is_stable && limit.mse <= best.cost * (1.0 + TIE) => Some(limit),
        _ if best.cost.is_finite() => best.found.map(|(_, solution)| solution),
        _ => (!equations.penalty.is_convex()).then_some(Solution::undefined(f64::NAN)),
    }
}

/// `above` is a sample at a larger λ, to start from.
fn sample(equations: &Equations, log_lambda: f64, above: Option<&Sample>) -> Sample {
    let equations = &equations.at(libm::exp(log_lambda));
    let (state, branch) = if equations.penalty.is_convex() {
        let near = above.and_then(|above| above.found).map(|(state, _)| state);
        (root(equations, near.unwrap_or(equations.guess())), None)
    } else {
        let is_large = equations.penalty.lambda() >= equations.large_lambda();
        let top =
            above.filter(|_| !is_large).map_or_else(|| Branch::start(equations), |at| at.branch);
        let branch = top.and_then(|top| top.follow(equations));
        (branch.map(|branch| branch.state), branch)
    };
    let found = state.map(|state| (state, equations.solution(state)));
    let stable = found.filter(|(_, solution)| solution.is_stable);
    let cost = stable.map_or(f64::INFINITY, |(_, solution)| solution.mse);
    Sample { log_lambda, cost, found, branch }
}

/// By falling λ.
fn scan(equations: &Equations) -> Vec<Sample> {
    let top = libm::log(equations.large_lambda());
    let mut samples = vec![sample(equations, top, None)];
    while let highest = samples[0]
        && highest.log_lambda < LIMITS[1]
    {
        let step = 0.25 + 0.5 * (highest.log_lambda - top);
        samples.insert(0, sample(equations, highest.log_lambda + step, None));
        if samples[0].cost > highest.cost * (1.0 - TIE) {
            break;
        }
    }
    // Windows of stability can be narrow.
    let pace = if equations.penalty.is_convex() { 0.2 } else { 0.02 };
    while let Some(lowest) = samples.last()
        && lowest.log_lambda > LIMITS[0]
        && lowest.cost > 0.0
        && (lowest.found.is_some() || equations.penalty.is_convex())
    {
        let step = pace * (2.0 + top - lowest.log_lambda);
        samples.push(sample(equations, lowest.log_lambda - step, Some(lowest)));
    }
    samples
}

fn refine(equations: &Equations, [mut high, mut best, mut low]: [Sample; 3]) -> Sample {
    // At an edge the error is linear in λ, and at a smooth minimum quadratic.
    while high.log_lambda - low.log_lambda
        > if (high.cost + low.cost).is_finite() { 1e-6 } else { 1e-9 }
        && best.cost.is_normal()
    {
        let (up, down) = (high.log_lambda - best.log_lambda, best.log_lambda - low.log_lambda);
        let is_up = up > down;
        let (step, above) = if is_up { (up, &high) } else { (-down, &best) };
        let probe = sample(equations, best.log_lambda + GOLDEN * step, Some(above));
        match (probe.cost < best.cost, is_up) {
            (true, true) => (low, best) = (best, probe),
            (true, false) => (high, best) = (best, probe),
            (false, true) => high = probe,
            (false, false) => low = probe,
        }
    }
    best
}
