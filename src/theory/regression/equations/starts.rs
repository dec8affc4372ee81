//! Where searches start.

use super::{Blurred, Channel, Equations, FLOORS, State};

impl Equations<'_> {
    /// The state of x̂ = 0.
    pub fn null(&self) -> State {
        self.state(self.prior.power, 0.0)
    }

    pub fn guess(&self) -> State {
        let spread = (self.prior.power + self.noise.least() + FLOORS[0]).sqrt();
        self.state(self.prior.power, if self.base > 0.0 { 1.0 } else { spread })
    }

    /// A λ whose threshold leaves x̂ nearly 0.
    pub fn large_lambda(&self) -> f64 {
        let Channel { tau_squared, t, .. } = self.channel(self.null());
        let deviations = (9.0 - 2.0 * libm::log(self.alpha.min(1.0))).sqrt();
        let parts = self.prior.components.iter().map(|part| Blurred::new(part, tau_squared));
        parts.map(|seen| seen.mean.abs() + deviations * seen.sigma).fold(0.0, f64::max) / t
    }
}
