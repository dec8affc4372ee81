//! The minimax concave penalty (Zhang 2010), with concavity a > 1: J′(x) = (λ − x/a)₊.

use super::Shape;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mcp {
    pub a: f64,
}

impl Shape for Mcp {
    #[inline]
    fn value(self, lambda: f64, x: f64) -> f64 {
        let x = x.min(self.a * lambda);
        x * (lambda - 0.5 * x / self.a)
    }

    #[inline]
    fn slope(self, lambda: f64, x: f64) -> f64 {
        (lambda - x / self.a).max(0.0)
    }

    #[inline]
    fn curvature(self, lambda: f64, x: f64) -> f64 {
        if x < self.a * lambda { -1.0 / self.a } else { 0.0 }
    }

    #[inline]
    fn prox(self, lambda: f64, r: f64, t: f64) -> f64 {
        if t < self.a {
            r.min((r - lambda * t).max(0.0) / (1.0 - t / self.a))
        } else if r * r > self.a * t * lambda * lambda {
            // The cost is concave up to aλ, so only 0 and r compete.
            r
        } else {
            0.0
        }
    }

    #[inline]
    fn conjugate(self, _lambda: f64, _u: f64) -> f64 {
        f64::INFINITY
    }

    fn knots(self, lambda: f64) -> Option<[f64; 2]> {
        Some([0.0, self.a * lambda])
    }
}
