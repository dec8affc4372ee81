//! The signal's side for ℓp with 1 < p < 2, where η has no closed form but its inverse does:
//! r = η + cη^q, with q = p − 1 and c = pλt.
//!
//! In ln η the integrands are entire functions, however sharply η turns at r = 0 or r = c. So
//! Gauss's rule on panels that are short in both z and ln η is accurate, and needs no roots.

use super::bands::{Averages, Blurred, Line};
use crate::denoiser::penalty::Penalty;
use crate::numerics::gaussian::PEAK_DENSITY;

/// The positive nodes of Gauss and Legendre's rule of ten points, and their weights.
const RULE: [(f64, f64); 5] = [
    (0.148_874_338_981_631_2, 0.295_524_224_714_752_87),
    (0.433_395_394_129_247_2, 0.269_266_719_309_996_35),
    (0.679_409_568_299_024_4, 0.219_086_362_515_982_04),
    (0.865_063_366_688_984_5, 0.149_451_349_150_580_6),
    (0.973_906_528_517_171_7, 0.066_671_344_308_688_14),
];
/// Deviations beyond the peak of an integrand.
const REACH: f64 = 7.5;
/// Once ln η is this far below its typical value, a chord stands for the rest.
const DEPTH: f64 = 27.0;

#[derive(Clone, Copy)]
struct Node {
    z: f64,
    eta: f64,
    /// cη^q, which is r − η.
    pull: f64,
}

pub fn averages(seen: &Blurred, penalty: Penalty, power: f64, t: f64) -> Averages {
    let (Blurred { mean, variance, tau_squared, sigma }, q) = (*seen, power - 1.0);
    let mut sums = Averages::default();
    // A steep η moves the peak of η²φ outwards.
    let peak = (2.0 / q).sqrt().min(2.0 + t * penalty.slope(sigma) / sigma).min(30.0);
    let top = mean + (peak + REACH) * sigma;
    if top <= 0.0 {
        return sums;
    }
    let eta = penalty.prox(top, t);
    let pull = if eta > 0.5 * top { t * penalty.slope(eta) } else { top - eta };
    let mut edge = Node { z: peak + REACH, eta, pull };
    // Steps are taken as differences, since σ may be below the rounding of r.
    let below = |Node { z, eta, pull }, by: f64| {
        let (fall, easing) = (eta * libm::expm1(-by), pull * libm::expm1(-q * by));
        Node { z: z + (fall + easing) / sigma, eta: eta + fall, pull: pull + easing }
    };
    let speed = |node: Node| (node.eta + q * node.pull) / sigma;
    while edge.z > -REACH {
        let depth = libm::log(sigma * sums.slope / edge.eta).max(0.0);
        if depth > DEPTH || edge.eta < 1e-290 {
            let r = edge.eta + edge.pull;
            let chord = Line { gain: edge.eta / r, damping: edge.pull / r, shift: 0.0 };
            seen.add(&mut sums, chord, [seen.z(0.0), edge.z]);
            break;
        }
        let width = (1.2 + 0.4 * depth).min((16.0 / edge.z.abs()).min(2.5) / speed(edge));
        for (offset, weight) in RULE.into_iter().flat_map(|(x, w)| [(x, w), (-x, w)]) {
            let node @ Node { z, eta, pull } = below(edge, 0.5 * width * (1.0 + offset));
            let mass = 0.5 * width * weight * PEAK_DENSITY * libm::exp(-0.5 * z * z);
            let miss = match pull < eta {
                true => tau_squared * z / sigma - pull,
                false => eta - mean - variance * z / sigma,
            };
            sums.error += mass * speed(node) * miss * miss;
            sums.shrinkage += mass * speed(node) * pull * pull;
            sums.slope += mass * eta / sigma;
            sums.damping += mass * q * pull / sigma;
        }
        edge = below(edge, width);
    }
    sums
}
