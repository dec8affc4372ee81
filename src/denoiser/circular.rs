//! A complex entry that is 0, or with chance ρ circular Gaussian.
//!
//! Its two parts are real entries of mean 0 that are both 0 or both not. So the odds of "not" are
//! the product of the two parts' odds, with the prior's counted once. Variances are of one part.

use super::mixture::{Law, LearnedPrior};
use super::{Denoiser, Estimate, Estimates, Seen};

/// The prior of one part, whose mean is known to be 0.
pub struct Circular(pub LearnedPrior);

impl Denoiser for Circular {
    /// Of one part, with the other unseen.
    fn estimate(&self, seen: Seen) -> Estimate {
        self.0.estimate(seen)
    }

    fn estimate_all(&self, seen: &dyn Fn(usize) -> Seen, estimates: &mut Estimates) {
        let Law { rho, variance, .. } = self.0.law().expect("a prior that learns");
        for first in (0..estimates.means.len()).step_by(2) {
            let [re, im] = [seen(first), seen(first + 1)];
            let left = (1.0 + variance * re.precision).recip();
            let gain = variance * re.precision * left;
            let exponent = gain * re.precision * (re.value * re.value + im.value * im.value) / 2.0;
            let nonzero = rho * left / (rho * left + (1.0 - rho) * libm::exp(-exponent));
            for (index, Seen { value, .. }) in [(first, re), (first + 1, im)] {
                let if_nonzero = gain * value;
                let spread = variance * left + (1.0 - nonzero) * if_nonzero * if_nonzero;
                estimates.set(
                    index,
                    Estimate { mean: nonzero * if_nonzero, variance: nonzero * spread, nonzero },
                );
            }
        }
    }

    fn learn(&mut self, estimates: &Estimates) {
        self.0.learn(estimates);
    }

    fn law(&self) -> Option<Law> {
        self.0.law()
    }
}
