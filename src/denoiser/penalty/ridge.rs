//! Ridge regression's penalty: J(x) = λx²/2.

use super::Shape;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ridge;

impl Shape for Ridge {
    #[inline]
    fn value(self, lambda: f64, x: f64) -> f64 {
        0.5 * lambda * x * x
    }

    #[inline]
    fn slope(self, lambda: f64, x: f64) -> f64 {
        lambda * x
    }

    #[inline]
    fn curvature(self, lambda: f64, _x: f64) -> f64 {
        lambda
    }

    #[inline]
    fn prox(self, lambda: f64, r: f64, t: f64) -> f64 {
        r / (1.0 + lambda * t)
    }

    #[inline]
    fn conjugate(self, lambda: f64, u: f64) -> f64 {
        0.5 * u * u / lambda
    }
}
