//! The sparse Gaussian prior of mean 0, on a whole long vector at once with one variance of noise.
//!
//! For an entry of P parts, each of variance s if it is not 0 and seen through noise τ,
//!
//! ```text
//! η(r) = πgr        g = s/(s + τ)        1/π = 1 + (1/ρ − 1)(1 + s/τ)^(P/2)·exp(−g|r|²/2τ)
//! ```

use pulp::Arch;

use crate::numerics::lanes::{self, Lanes, WIDTH};

/// So many entries give the mean slope to half a per cent.
const SAMPLE: usize = 1 << 16;

pub struct SparseGaussian {
    rho: f64,
    variance: f64,
}

/// π = 1/(1 + odds·exp(−steepness·|r|²)).
#[derive(Clone, Copy)]
struct Posterior {
    odds: f64,
    steepness: f64,
    gain: f64,
}

impl Posterior {
    /// π and |r|² of so many entries, or of fewer and then zeros.
    #[inline(always)]
    fn of<const PARTS: usize>(self, entries: &[[f64; PARTS]]) -> [Lanes; 2] {
        let mut powers = [0.0; WIDTH];
        for (power, entry) in powers.iter_mut().zip(entries) {
            *power = entry.iter().map(|part| part * part).sum();
        }
        let mut chances = lanes::exp(powers.map(|power| -self.steepness * power));
        chances.iter_mut().for_each(|chance| *chance = 1.0 / (1.0 + self.odds * *chance));
        [chances, powers]
    }
}

impl SparseGaussian {
    pub fn new(rho: f64, variance: f64) -> Self {
        Self { rho, variance }
    }

    fn posterior(&self, parts: usize, noise: f64) -> Posterior {
        let noise = noise.max(f64::EPSILON.powi(2) * self.variance);
        let gain = self.variance / (self.variance + noise);
        let odds = (1.0 / self.rho - 1.0) * (1.0 + self.variance / noise).sqrt().powi(parts as i32);
        Posterior { odds, steepness: gain / (2.0 * noise), gain }
    }

    /// Makes r into (η(r) − dr)/(1 − d), with d the mean slope, and takes a step of learning.
    pub fn reflect<const PARTS: usize>(&mut self, r: &mut [f64], noise: f64) {
        let entries = r.as_chunks_mut::<PARTS>().0;
        let posterior @ Posterior { gain, .. } = self.posterior(PARTS, noise);
        let slope = mean_slope(posterior, entries);
        let [kept, removed] = [gain, slope].map(|share| share / (1.0 - slope));
        let [mut counts, mut energies] = [[0.0; WIDTH]; 2];
        Arch::new().dispatch(
            #[inline(always)]
            || {
                let (whole, rest) = entries.as_chunks_mut::<WIDTH>();
                let mut last = [[0.0; PARTS]; WIDTH];
                last[..rest.len()].copy_from_slice(rest);
                for group in whole.iter_mut().chain([&mut last]) {
                    let [chances, powers] = posterior.of(group);
                    for lane in 0..WIDTH {
                        counts[lane] += chances[lane];
                        energies[lane] += chances[lane] * powers[lane];
                        group[lane] =
                            group[lane].map(|part| part * (kept * chances[lane] - removed));
                    }
                }
                rest.copy_from_slice(&last[..rest.len()]);
            },
        );
        let [count, energy] = [counts, energies].map(|sums| sums.iter().sum::<f64>());
        self.rho = count.clamp(1.0, entries.len() as f64) / entries.len() as f64;
        self.variance = gain * (gain * energy / (count * PARTS as f64) + noise);
    }

    /// Sets to 0 the entries that more likely are.
    pub fn keep_likely<const PARTS: usize>(&self, r: &mut [f64], noise: f64) {
        let Posterior { odds, steepness, .. } = self.posterior(PARTS, noise);
        let least = libm::log(odds) / steepness;
        for entry in r.as_chunks_mut::<PARTS>().0 {
            if entry.iter().map(|part| part * part).sum::<f64>() < least {
                *entry = [0.0; PARTS];
            }
        }
    }
}

fn mean_slope<const PARTS: usize>(posterior: Posterior, entries: &[[f64; PARTS]]) -> f64 {
    let (mut total, mut count) = (0.0, 0);
    // An odd step does not lock on to the rows of an image.
    for group in entries.chunks(WIDTH).step_by((entries.len() / SAMPLE) | 1) {
        let [chances, powers] = posterior.of(group);
        for (chance, power) in chances.iter().zip(powers).take(group.len()) {
            total +=
                chance * (1.0 + 2.0 * posterior.steepness * power * (1.0 - chance) / PARTS as f64);
        }
        count += group.len();
    }
    posterior.gain * total / count as f64
}
