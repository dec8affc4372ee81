//! The bridge penalty: J(x) = λ|x|ᵖ, for 1 < p ≤ 2.

use super::Shape;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lp {
    pub power: f64,
}

impl Shape for Lp {
    #[inline]
    fn value(self, lambda: f64, x: f64) -> f64 {
        lambda * libm::pow(x, self.power)
    }

    #[inline]
    fn slope(self, lambda: f64, x: f64) -> f64 {
        lambda * self.power * libm::pow(x, self.power - 1.0)
    }

    #[inline]
    fn curvature(self, lambda: f64, x: f64) -> f64 {
        if lambda == 0.0 {
            return 0.0;
        }
        lambda * self.power * (self.power - 1.0) * libm::pow(x, self.power - 2.0)
    }

    #[inline]
    fn prox(self, lambda: f64, r: f64, t: f64) -> f64 {
        // The root of x + c·x^q = r.
        let (c, q) = (lambda * t * self.power, self.power - 1.0);
        if c == 0.0 || r == 0.0 {
            return r;
        }
        if q == 1.0 {
            return r / (1.0 + c);
        }
        if q == 0.5 {
            return (2.0 * r / (c + (c * c + 4.0 * r).sqrt())).powi(2);
        }
        // The left side's logarithm is convex in ln x, so Newton's steps from above never overshoot.
        let mut x = r.min(libm::pow(r / c, q.recip()));
        while x >= f64::MIN_POSITIVE {
            let pull = c * libm::pow(x, q);
            let step = libm::log((x + pull) / r) * (x + pull) / (x + q * pull);
            x *= libm::exp(-step);
            if step < 1e-8 || step.is_nan() {
                break;
            }
        }
        x
    }

    #[inline]
    fn conjugate(self, lambda: f64, u: f64) -> f64 {
        let x = libm::pow(u / (lambda * self.power), (self.power - 1.0).recip());
        u * x * (1.0 - self.power.recip())
    }
}
