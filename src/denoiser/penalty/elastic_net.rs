//! The elastic net: J(x) = λ(a|x| + (1 − a)x²/2), where a is the L1 ratio.

use super::Shape;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ElasticNet {
    pub ratio: f64,
}

impl Shape for ElasticNet {
    #[inline]
    fn value(self, lambda: f64, x: f64) -> f64 {
        lambda * x * (self.ratio + 0.5 * (1.0 - self.ratio) * x)
    }

    #[inline]
    fn slope(self, lambda: f64, x: f64) -> f64 {
        lambda * (self.ratio + (1.0 - self.ratio) * x)
    }

    #[inline]
    fn curvature(self, lambda: f64, _x: f64) -> f64 {
        lambda * (1.0 - self.ratio)
    }

    #[inline]
    fn prox(self, lambda: f64, r: f64, t: f64) -> f64 {
        (r - self.ratio * lambda * t).max(0.0) / (1.0 + (1.0 - self.ratio) * lambda * t)
    }

    #[inline]
    fn conjugate(self, lambda: f64, u: f64) -> f64 {
        let excess = u - self.ratio * lambda;
        if excess <= 0.0 { 0.0 } else { 0.5 * excess * excess / (lambda * (1.0 - self.ratio)) }
    }
}
