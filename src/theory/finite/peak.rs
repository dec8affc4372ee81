//! The area over x ≥ 0 of an analytic, log-concave function whose top is 1.

use crate::numerics::chebyshev::Chebyshev;

pub const NEGLIGIBLE: f64 = 1e-17;
/// Halving the trapezoid rule's step about squares its error, which then is that of rounding.
const AGREEMENT: f64 = 1e-8;

pub struct Peak<F> {
    pub centre: f64,
    /// Of the Gaussian with the same curvature at the top.
    pub deviation: f64,
    pub height: F,
}

impl<F: Fn(f64) -> f64> Peak<F> {
    /// `None` if the peak reaches 0, or if the even and the odd points disagree.
    pub fn area_by_trapezoids(&self) -> Option<f64> {
        let step = self.deviation / 3.0;
        let mut sums = [1.0, 0.0];
        for direction in [-step, step] {
            for index in 1usize.. {
                let x = Some(self.centre + direction * index as f64).filter(|&x| x > 0.0)?;
                let height = (self.height)(x);
                sums[index % 2] += height;
                if height < NEGLIGIBLE || height.is_nan() {
                    break;
                }
            }
        }
        let [even, odd] = sums;
        ((even - odd).abs() <= AGREEMENT * (even + odd)).then_some(step * (even + odd))
    }

    /// For any such peak, at three times the cost.
    pub fn area_by_panels(&self) -> f64 {
        let width = 3.0 * self.deviation;
        let panel = |index: i32| {
            let [low, high] =
                [index, index + 1].map(|edge| (self.centre + width * f64::from(edge)).max(0.0));
            if high > 0.0 { Chebyshev::fit(low, high, &self.height).integral() } else { 0.0 }
        };
        let matters = |area: &f64| *area > NEGLIGIBLE * width;
        let left = (1..).map(|index| panel(-index)).take_while(matters);
        left.chain((0..).map(panel).take_while(matters)).sum()
    }
}
