//! With α, p and η′ all near 1 the map barely moves anything, so what it adds is summed directly.
//! Stein's lemma gives E − τ² = ⟨(r − η)²⟩ − 2τ²⟨1 − η′⟩.

use super::{Averages, Channel, Equations, FLOORS, State};

impl Equations<'_> {
    pub(super) fn residual_near_identity(
        &self,
        state: State,
        channel: &Channel,
        averages: &Averages,
    ) -> [f64; 2] {
        let ([narrow, k], alpha, p) = (state.map(libm::exp), self.alpha, channel.p);
        let (outside, excess) = self.noise.outside(narrow, self.cut(k));
        let widening =
            (excess + narrow * (1.0 - alpha + alpha * outside * (1.0 + p))) / (alpha * p * p);
        let surplus = averages.shrinkage - 2.0 * channel.tau_squared * averages.damping;
        let unmet = (1.0 - alpha + alpha * outside - averages.damping) / (alpha * p);
        [
            (widening + surplus + self.noise.least() + FLOORS[0]) / narrow,
            unmet + (self.base + FLOORS[1]) / k,
        ]
        .map(libm::log1p)
    }
}
