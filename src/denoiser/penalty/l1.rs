//! The LASSO's penalty: J(x) = λ|x|.

use super::Shape;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct L1;

impl Shape for L1 {
    #[inline]
    fn value(self, lambda: f64, x: f64) -> f64 {
        lambda * x
    }

    #[inline]
    fn slope(self, lambda: f64, _x: f64) -> f64 {
        lambda
    }

    #[inline]
    fn curvature(self, _lambda: f64, _x: f64) -> f64 {
        0.0
    }

    #[inline]
    fn prox(self, lambda: f64, r: f64, t: f64) -> f64 {
        (r - lambda * t).max(0.0)
    }

    #[inline]
    fn conjugate(self, lambda: f64, u: f64) -> f64 {
        if u <= lambda { 0.0 } else { f64::INFINITY }
    }
}
