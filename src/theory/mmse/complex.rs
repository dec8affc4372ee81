//! The least error of a complex entry that is 0, or with probability ρ circular Gaussian with
//! E|x|² = 1, seen in circular noise with E|w|² = v.
//!
//! A non-zero entry has |R|² = (1+v)s with s exponential, and is believed to be non-zero with
//! the probability π(s), whose odds are ρv·exp(s/v)/(1−ρ)(1+v). Then
//!
//! ```text
//! mmse = ρ[v + ∫ s·e⁻ˢ(1 − π) ds]/(1+v)        ρ − mmse = ρ ∫ s·e⁻ˢ π ds/(1+v)
//! ```
//!
//! No term cancels. The integrands are smooth on the scale min(1, v), which sets the panels.

use std::sync::LazyLock;

use crate::numerics::chebyshev::{self, Chebyshev};

/// Past these log-odds, π is 1 to the last digit.
const CERTAIN: f64 = 45.0;
/// Past this s, e⁻ˢ leaves nothing of either integral.
const FARTHEST: f64 = 120.0;
const SCALES_PER_PANEL: f64 = 3.0;

/// The nodes and weights that integrate the Chebyshev interpolant from 0 to 1.
static RULE: LazyLock<Vec<(f64, f64)>> = LazyLock::new(|| {
    let nodes = chebyshev::points(0.0, 1.0);
    let weight = |node: f64| Chebyshev::fit(0.0, 1.0, |other| f64::from(other == node)).integral();
    nodes.iter().map(|&node| (node, weight(node))).collect()
});

/// mmse(v) and ρ − mmse(v), for ρ > 0.
pub fn split_variance(rho: f64, v: f64) -> (f64, f64) {
    let least_log_odds = libm::log(rho / (1.0 - rho) * v / (1.0 + v));
    let end = (v * (CERTAIN - least_log_odds.min(0.0))).min(FARTHEST);
    let panels = (end / (SCALES_PER_PANEL * v.min(1.0))).ceil();
    let width = end / panels;
    // Beyond the end, all is found.
    let (mut missed, mut found) = (0.0, (1.0 + end) * libm::exp(-end));
    for panel in 0..panels as u32 {
        for (node, weight) in RULE.iter() {
            let s = width * (f64::from(panel) + node);
            let doubt = libm::exp(-least_log_odds - s / v);
            let believed = width * weight * s * libm::exp(-s) / (1.0 + doubt);
            found += believed;
            missed += believed * doubt;
        }
    }
    (rho * (v + missed) / (1.0 + v), rho * found / (1.0 + v))
}
