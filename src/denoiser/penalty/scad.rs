//! The smoothly clipped absolute deviation (Fan and Li 2001), with concavity a > 1:
//! J′(x) = min(λ, (aλ − x)₊/(a − 1)).

use super::Shape;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scad {
    pub a: f64,
}

impl Shape for Scad {
    #[inline]
    fn value(self, lambda: f64, x: f64) -> f64 {
        let x = x.min(self.a * lambda);
        lambda * x - 0.5 * (x - lambda).max(0.0).powi(2) / (self.a - 1.0)
    }

    #[inline]
    fn slope(self, lambda: f64, x: f64) -> f64 {
        if x <= lambda { lambda } else { (self.a * lambda - x).max(0.0) / (self.a - 1.0) }
    }

    #[inline]
    fn curvature(self, lambda: f64, x: f64) -> f64 {
        if lambda < x && x < self.a * lambda { -1.0 / (self.a - 1.0) } else { 0.0 }
    }

    #[inline]
    fn prox(self, lambda: f64, r: f64, t: f64) -> f64 {
        let (soft, flat) = ((r - lambda * t).max(0.0), self.a * lambda);
        if t >= self.a - 1.0 {
            // The cost is concave between the knots, so its minimum is on one side of them.
            let cost = |x: f64| 0.5 * (x - r) * (x - r) + t * self.value(lambda, x);
            let (near, far) = (soft.min(lambda), r.max(flat));
            if cost(near) <= cost(far) { near } else { far }
        } else if soft <= lambda {
            soft
        } else {
            r.min(lambda + (soft - lambda) / (1.0 - t / (self.a - 1.0)))
        }
    }

    #[inline]
    fn conjugate(self, _lambda: f64, _u: f64) -> f64 {
        f64::INFINITY
    }

    fn knots(self, lambda: f64) -> Option<[f64; 2]> {
        Some([lambda, self.a * lambda])
    }
}
