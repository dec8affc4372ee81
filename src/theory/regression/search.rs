//! Roots of the two equations.
//!
//! Newton's method is tried first. If it does not settle, two nested searches bracket the root:
//! each residual is positive at its floor and negative for large values. A convex problem has
//! only one root, so whichever is found is the answer.

use super::equations::{Equations, FLOORS, State};
use crate::numerics::roots::falling_root_by_secant;

/// For slopes, by differences.
const NUDGE: f64 = 1e-7;
/// What a last step of this size leaves is rounding.
pub const SETTLED: f64 = 1e-9;
/// For both logarithms: above any solution, and safe from overflow.
const CEILING: f64 = 200.0;

pub struct Root {
    pub state: State,
    /// The Jacobian's. It is 1 at x̂ = 0, and 0 where a branch turns back.
    pub determinant: f64,
}

pub fn root(equations: &Equations, guess: State) -> Option<State> {
    if let Some(state) = exact_recovery(equations) {
        return Some(state);
    }
    let quick = newton(equations, guess, SETTLED, |count, _| count < 30);
    quick.map(|root| root.state).or_else(|| bracketed(equations, guess))
}

/// A state of vanishing error, if the map shrinks that error further.
fn exact_recovery(equations: &Equations) -> Option<State> {
    let error = equations.may_be_exact().then(|| libm::log(1e-120))?;
    let bracket = (0.5 * error - 30.0, 0.5 * error + 10.0);
    let k = falling_root_by_secant(0.5 * error, bracket, |k| equations.residual([error, k])[1])?;
    let [growth, miss] = equations.residual([error, k]);
    (growth < 0.0 && miss.abs() < SETTLED).then_some([error, k])
}

/// `may_go_on` is given the number of steps so far, and the length of the next.
pub fn newton(
    equations: &Equations,
    mut state: State,
    tolerance: f64,
    may_go_on: impl Fn(i32, f64) -> bool,
) -> Option<Root> {
    let (mut columns, mut length) = ([[0.0; 2]; 2], f64::INFINITY);
    let (mut reach, mut before) = (1.5f64, [0.0; 2]);
    for count in 0.. {
        let miss = equations.residual(state);
        // After a step this short, the slopes of before still serve.
        if count == 0 || length > (10.0 * tolerance).max(1e-4) {
            columns = [[NUDGE, 0.0], [0.0, NUDGE]].map(|by| {
                let nudged = equations.residual([state[0] + by[0], state[1] + by[1]]);
                [0, 1].map(|row| (nudged[row] - miss[row]) / NUDGE)
            });
        }
        let [[a, c], [b, d]] = columns;
        let determinant = a * d - b * c;
        let step = [b * miss[1] - d * miss[0], c * miss[0] - a * miss[1]].map(|x| x / determinant);
        length = step[0].abs() + step[1].abs();
        if !length.is_finite() || !may_go_on(count, length) {
            break;
        }
        // Where a residual levels off, its slope can point anywhere, but its sign is still right.
        if determinant <= 0.0 && length > 1.0 {
            state = [0, 1].map(|row| state[row] + reach * miss[row].signum());
            continue;
        }
        if step[0] * before[0] + step[1] * before[1] < 0.0 {
            reach *= 0.5
        } else {
            reach *= 1.3
        }
        before = step;
        let share = (reach.max(0.3) / length).min(1.0);
        state = [0, 1].map(|row| state[row] + share * step[row]);
        if length < tolerance {
            return Some(Root { state, determinant });
        }
    }
    None
}

pub fn bracketed(equations: &Equations, guess: State) -> Option<State> {
    let [outer, inner] = FLOORS.map(|floor| (libm::log(floor) - 1.0, CEILING));
    let (mut last, mut elasticity) = (guess, 0.0);
    let mut settle = |error: f64| {
        let start = last[1] + elasticity * (error - last[0]);
        let k = falling_root_by_secant(start, inner, |k| equations.residual([error, k])[1])?;
        if (error - last[0]).abs() > 1e-7 {
            elasticity = ((k - last[1]) / (error - last[0])).clamp(-1.0, 1.0);
        }
        last = [error, k];
        Some(last)
    };
    let error = falling_root_by_secant(guess[0], outer, |error| {
        settle(error).map_or(f64::NAN, |state| equations.residual(state)[0])
    })?;
    settle(error).filter(|&state| equations.residual(state).iter().all(|miss| miss.abs() < 1e-9))
}
