//! No penalty: J(x) = 0.

use super::Shape;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Unpenalised;

impl Shape for Unpenalised {
    #[inline]
    fn value(self, _lambda: f64, _x: f64) -> f64 {
        0.0
    }

    #[inline]
    fn slope(self, _lambda: f64, _x: f64) -> f64 {
        0.0
    }

    #[inline]
    fn curvature(self, _lambda: f64, _x: f64) -> f64 {
        0.0
    }

    #[inline]
    fn prox(self, _lambda: f64, r: f64, _t: f64) -> f64 {
        r
    }

    #[inline]
    fn conjugate(self, _lambda: f64, _u: f64) -> f64 {
        f64::INFINITY
    }
}
