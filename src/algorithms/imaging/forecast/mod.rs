//! From the misfits of held-out samples to the squared error on all that were not measured.
//!
//! An image's power falls steeply with frequency, so a few slow samples can outweigh all others, and
//! a plain mean would hang on whether one was held out. So frequencies are taken in rings. In each,
//!
//! ```text
//! error = missing samples × mean power of the measured ones × γ
//! ```
//!
//! where γ is the share of their power that held samples, in this ring or the nearest, were off by.

mod ring;

use super::coverage::Space;
use super::design::Design;
use ring::Ring;

/// From ring to ring the error goes as this power of the signal's, with one coil and with several. On six
/// images with random lines, 1 was up to 6.6 dB too gloomy for one coil, and 0.5 up to 4.1 dB too hopeful.
const TRENDS: [f64; 2] = [0.75, 0.5];
/// The rings within four steps of the mean. No wavelet is that wide, so what is missing there stays so.
const SLOWEST_RINGS: usize = 5;

pub struct Forecast {
    rings: Vec<Ring>,
    held: Vec<Held>,
    trend: f64,
    /// How many more samples are measured than missing, if any.
    surplus: f64,
    /// The parts of a sample, if the samples are pixels.
    pixel_parts: Option<usize>,
}

struct Held {
    ring: usize,
    power: f64,
    density: f64,
}

/// How far the held samples can speak for the missing ones.
pub struct Trust {
    /// The power of γ that holds for missing samples, and for those in holes. At 0 they are all error.
    pub exponents: [f64; 2],
    pub finds_the_slowest: bool,
    /// Of one sample, over all coils, if it is known.
    pub noise: Option<f64>,
}

fn ratio(part: f64, whole: f64) -> f64 {
    if whole > 0.0 { part / whole } else { 0.0 }
}

impl Forecast {
    pub fn new(design: &Design, y: &[f64]) -> Self {
        let Design { coverage, holdout, .. } = design;
        let (samples, pixels) = (design.samples() as f64, design.pixels() as f64);
        let is_direct = design.acquisition().is_some() && !design.is_blur();
        let powers = if coverage.is_of_frequencies() {
            design.powers(y)
        } else {
            vec![1.0; design.samples()]
        };
        let (rings, ring_of) =
            ring::sort(design, &powers, if is_direct { pixels - samples } else { pixels });
        let held = holdout.samples.iter().map(|&sample| sample as usize);
        let held = held.map(|at| Held {
            ring: ring_of[at].into(),
            power: powers[at],
            density: coverage.density_at(at),
        });
        Self {
            rings,
            held: held.collect(),
            trend: TRENDS[usize::from(design.coil_count() > 1)],
            surplus: if is_direct { (2.0 * samples - pixels).max(0.0) } else { 0.0 },
            pixel_parts: (coverage.space == Space::Pixels && is_direct)
                .then_some(design.scalar.parts()),
        }
    }

    /// For each ring, the sums of two terms over its own held samples.
    fn sums(&self, errors: &[f64], terms: impl Fn(&Held, f64) -> [f64; 2]) -> Vec<[f64; 2]> {
        let mut sums = vec![[0.0; 2]; self.rings.len()];
        for (held, &error) in self.held.iter().zip(errors) {
            let [part, whole] = terms(held, error);
            sums[held.ring] = [sums[held.ring][0] + part, sums[held.ring][1] + whole];
        }
        sums
    }

    /// For each ring, the one sum over the other in its pool.
    fn pooled(&self, sums: &[[f64; 2]]) -> Vec<f64> {
        let total =
            |ring: &Ring, term: usize| sums[ring.pool.clone()].iter().map(|sums| sums[term]).sum();
        self.rings.iter().map(|ring| ratio(total(ring, 0), total(ring, 1))).collect()
    }

    /// The least mean misfit of any pool, which the noise cannot exceed.
    pub fn most_noise(&self, errors: &[f64]) -> f64 {
        let least = self
            .pooled(&self.sums(errors, |_, error| [error, 1.0]))
            .into_iter()
            .fold(f64::INFINITY, f64::min);
        self.pixel_parts.map_or(least, |parts| least.min(by_quartile(errors, parts)))
    }

    /// What the held samples show as they are, which is steady enough to steer a solver by. It is a
    /// sum over the image, in their own units, with the noise in it.
    ///
    /// The noise on missing samples stands in for that on as many measured ones.
    pub fn evident(&self, errors: &[f64]) -> f64 {
        let shares = self.pooled(&self.sums(errors, |held, error| [error, held.power]));
        let missed =
            self.rings.iter().zip(shares).map(|(ring, share)| ring.missing * ring.power * share);
        missed.sum::<f64>()
            + if self.surplus > 0.0 { self.surplus * self.most_noise(errors) } else { 0.0 }
    }

    /// With what they cannot show. Noise that is known is left out, for the caller to count.
    pub fn total(&self, errors: &[f64], trust: &Trust) -> f64 {
        let is_by_frequency = self.rings.len() > 1;
        let of_ring = |(index, (ring, share)): (usize, (&Ring, f64))| {
            let is_lost = is_by_frequency && index < SLOWEST_RINGS && !trust.finds_the_slowest;
            let [near, far] = trust.exponents.map(|exponent| {
                let share = share.max(if is_lost { 1.0 } else { libm::pow(share, exponent) });
                (ring.power * share - trust.noise.unwrap_or(0.0)).max(0.0)
            });
            ring.missing * near + ring.holes * far
        };
        let missed: f64 = self.rings.iter().zip(self.shares(errors)).enumerate().map(of_ring).sum();
        missed + if trust.noise.is_some() { 0.0 } else { self.surplus * self.most_noise(errors) }
    }

    /// Each ring's γ. A sample at the density p counts 1/p times, since it stands for that many more.
    /// The rings of a pool are brought to one scale, or the strongest would speak for all.
    fn shares(&self, errors: &[f64]) -> Vec<f64> {
        let terms = |held: &Held, error: f64| {
            [error, held.power / self.rings[held.ring].power].map(|term| term / held.density)
        };
        let mut sums = self.sums(errors, terms);
        let trend = self.trend;
        sums.iter_mut()
            .zip(&self.rings)
            .for_each(|(sums, ring)| sums[0] /= libm::pow(ring.power, trend));
        let levels = self.pooled(&sums).into_iter().zip(&self.rings);
        levels.map(|(level, ring)| level * libm::pow(ring.power, trend - 1.0)).collect()
    }
}

/// The variance of Gaussian noise whose squares have the same lower quartile. Errors at edges do not move it.
fn by_quartile(squares: &[f64], parts: usize) -> f64 {
    const QUARTILES: [f64; 2] = [0.1015, 0.2877];
    if squares.is_empty() {
        return 0.0;
    }
    *squares.to_vec().select_nth_unstable_by(squares.len() / 4, f64::total_cmp).1
        / QUARTILES[parts - 1]
}
