//! Roots of equations in one positive unknown.

/// Newton's method doubles the digits, so after a relative step this small only rounding is left.
pub const SETTLED: f64 = 1e-8;

/// Far more steps than any solver here takes; past it the answer is "not converged".
pub const MAX_STEPS: usize = 40;

/// Solves ratio(x) = 1 by Newton's method on ln ratio against ln x, where power laws are straight.
///
/// `equation` returns the ratio and its slope d ln ratio / d ln x, which must be at least 1.
/// Both logarithms are replaced by 2(r − 1)/(r + 1), which is as good near the root, costs
/// one division, and keeps x positive.
pub fn unit_ratio(guess: f64, equation: impl Fn(f64) -> (f64, f64)) -> Option<f64> {
    let mut x = guess;
    for _ in 0..MAX_STEPS {
        let (ratio, slope) = equation(x);
        let step = 2.0 * (1.0 - ratio) / (slope * (ratio + 1.0) + (ratio - 1.0));
        x += x * step;
        if step.abs() < SETTLED {
            return Some(x);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_omega_constant() {
        let root = unit_ratio(5.0, |x| (x * x.exp(), 1.0 + x)).unwrap();
        assert!((root - 0.567_143_290_409_783_8).abs() < 3e-16);
    }

    #[test]
    fn an_equation_without_a_root_does_not_converge() {
        assert_eq!(unit_ratio(1.0, |_| (f64::NAN, 1.0)), None);
        assert_eq!(unit_ratio(1.0, |_| (2.0, 1.0)), None);
    }
}
