//! The stochastic block model with equal groups, and the overlap that belief propagation reaches.
//!
//! The overlap comes from population dynamics: a sample of the messages of nodes that truly
//! belong to group 0, each rebuilt in turn from a Poisson number of others.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rand_distr::{Distribution, Poisson};

use crate::grid::Stop;

const POPULATION: usize = 10_000;
const BATCHES: usize = 12;
/// The population relaxes ever more slowly towards the threshold, and this near it is given up.
const CRITICAL: f64 = 0.02;

#[derive(Clone, Copy)]
pub struct BlockModel {
    pub degree: f64,
    /// c_out/c_in.
    pub epsilon: f64,
    pub groups: usize,
}

impl BlockModel {
    /// c_in and c_out.
    pub fn affinities(&self) -> [f64; 2] {
        let groups = self.groups as f64;
        let inside = groups * self.degree / (1.0 + (groups - 1.0) * self.epsilon);
        [inside, self.epsilon * inside]
    }

    /// How much of a node's group its neighbour's reveals.
    fn correlation(&self) -> f64 {
        (1.0 - self.epsilon) / (1.0 + (self.groups as f64 - 1.0) * self.epsilon)
    }

    fn signal_to_noise(&self) -> f64 {
        self.degree * self.correlation() * self.correlation()
    }

    /// The Kesten–Stigum condition, in the form that agrees with `critical_epsilon` to the last bit.
    pub fn is_detectable(&self) -> bool {
        if self.epsilon <= 1.0 {
            self.epsilon < self.critical_epsilon()
        } else {
            self.signal_to_noise() > 1.0
        }
    }

    /// NaN below a degree of 1, where nothing is detectable.
    pub fn critical_epsilon(&self) -> f64 {
        let root = self.degree.sqrt();
        if root < 1.0 { f64::NAN } else { (root - 1.0) / (root + self.groups as f64 - 1.0) }
    }

    /// Above this ε, groups that avoid one another are detectable. NaN if they never are.
    pub fn critical_avoidance(&self) -> f64 {
        let (root, others) = (self.degree.sqrt(), self.groups as f64 - 1.0);
        if root > others { (root + 1.0) / (root - others) } else { f64::NAN }
    }

    /// The overlap and its standard error; NaN just inside the threshold. `None` if it is stopped.
    pub fn overlap(&self, seed: u64, stop: &Stop) -> Option<[f64; 2]> {
        let excess = self.signal_to_noise() - 1.0;
        if !self.is_detectable() {
            return Some([0.0; 2]);
        } else if excess < CRITICAL {
            return Some([f64::NAN; 2]);
        }
        let mut population = Population::new(*self, seed);
        let relaxation = (2.0 / excess).ceil().max(2.0) as usize;
        let mut mean_over = |sweeps: usize| {
            let accuracies = (0..sweeps).map(|_| population.sweep(stop));
            Some(accuracies.sum::<Option<f64>>()? / sweeps as f64)
        };
        mean_over(10 + 4 * relaxation)?;
        let (chance, count) = ((self.groups as f64).recip(), BATCHES as f64);
        let overlaps =
            (0..BATCHES).map(|_| Some((mean_over(relaxation)? - chance) / (1.0 - chance)));
        let overlaps: Vec<_> = overlaps.collect::<Option<_>>()?;
        let mean = overlaps.iter().sum::<f64>() / count;
        let scatter: f64 = overlaps.iter().map(|overlap| (overlap - mean) * (overlap - mean)).sum();
        // Neighbouring batches are not quite independent, which widens the error by about this.
        Some([mean, 1.3 * (scatter / count / (count - 1.0)).sqrt()])
    }

    /// Roughly the microseconds that `overlap` takes.
    pub fn micros(&self) -> f64 {
        0.5e6 * (0.04 + self.degree * (0.015 + 0.003 * self.groups as f64))
    }
}

struct Population {
    model: BlockModel,
    messages: Vec<f64>,
    random: ChaCha8Rng,
}

impl Population {
    fn new(model: BlockModel, seed: u64) -> Self {
        let messages = (0..POPULATION * model.groups)
            .map(|index| f64::from(index % model.groups == 0))
            .collect();
        Self { model, messages, random: ChaCha8Rng::seed_from_u64(seed) }
    }

    /// Returns the mean chance that a node's likeliest group is its own.
    fn sweep(&mut self, stop: &Stop) -> Option<f64> {
        let (groups, correlation) = (self.model.groups, self.model.correlation());
        let (floor, slope) = (1.0 - correlation, correlation * groups as f64);
        let (same, others) = (correlation + floor / groups as f64, groups as u32 - 1);
        let degrees = Poisson::new(self.model.degree).expect("a positive degree");
        let (mut belief, mut accuracy) = (vec![0.0; groups], 0.0);
        for member in 0..POPULATION {
            stop.check().ok()?;
            belief.fill(1.0);
            for neighbour in 0..degrees.sample(&mut self.random) as usize {
                let message = &self.messages
                    [groups * self.random.random_range(0..POPULATION as u32) as usize..][..groups];
                let own = if self.random.random_bool(same.clamp(0.0, 1.0)) {
                    0
                } else {
                    1 + self.random.random_range(0..others) as usize
                };
                // The other groups are turned at random, or one of them would come to be favoured.
                let (before, after) = message[1..].split_at(if others > 1 {
                    self.random.random_range(0..others) as usize
                } else {
                    0
                });
                let mut wrong = after.iter().chain(before);
                for (group, belief) in belief.iter_mut().enumerate() {
                    let chance = if group == own {
                        message[0]
                    } else {
                        wrong.next().copied().unwrap_or(0.0)
                    };
                    *belief *= (floor + slope * chance).max(0.0);
                }
                if neighbour % 16 == 15 {
                    normalise(&mut belief);
                }
            }
            normalise(&mut belief);
            accuracy += belief.iter().copied().fold(0.0, f64::max);
            self.messages[member * groups..][..groups].copy_from_slice(&belief);
        }
        Some(accuracy / POPULATION as f64)
    }
}

fn normalise(chances: &mut [f64]) {
    let total: f64 = chances.iter().sum();
    chances.iter_mut().for_each(|chance| *chance /= total);
}
