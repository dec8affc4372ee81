//! The stochastic block model with equal groups, and the overlap that belief propagation reaches.
//!
//! The overlap comes from population dynamics: a sample of the messages of nodes that truly
//! belong to group 0, each rebuilt in turn from a Poisson number of others.

use std::iter::repeat_n;

use rand::distr::Bernoulli;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rand_distr::weighted::WeightedAliasIndex;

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
        0.25e6 * (0.04 + self.degree * (0.015 + 0.003 * self.groups as f64))
    }
}

struct Population {
    model: BlockModel,
    messages: Vec<f64>,
    degrees: WeightedAliasIndex<f64>,
    /// ChaCha, which the experiments use, would nearly double the time.
    random: Xoshiro256PlusPlus,
}

impl Population {
    fn new(model: BlockModel, seed: u64) -> Self {
        let messages = (0..POPULATION * model.groups)
            .map(|index| f64::from(index % model.groups == 0))
            .collect();
        let random = Xoshiro256PlusPlus::seed_from_u64(seed);
        Self { model, messages, degrees: poisson(model.degree), random }
    }

    /// Returns the mean chance that a node's likeliest group is its own.
    fn sweep(&mut self, stop: &Stop) -> Option<f64> {
        // A length that is known lets the usual case keep its belief in registers.
        match self.model.groups {
            2 => self.sweep_with(&mut [0.0; 2], stop),
            groups => self.sweep_with(&mut vec![0.0; groups], stop),
        }
    }

    #[inline(always)]
    fn sweep_with(&mut self, belief: &mut [f64], stop: &Stop) -> Option<f64> {
        let (groups, correlation) = (belief.len(), self.model.correlation());
        let (floor, slope) = (1.0 - correlation, correlation * groups as f64);
        let (same, others) = (correlation + floor / groups as f64, groups - 1);
        let is_other = Bernoulli::new((1.0 - same).clamp(0.0, 1.0)).expect("a chance");
        let below = |count: usize, random: &mut Xoshiro256PlusPlus| match count {
            1 => 0,
            _ => random.random_range(0..count as u32) as usize,
        };
        let (random, mut accuracy) = (&mut self.random, 0.0);
        // The members are all alike, so they may take their degrees in rising order. The processor
        // can then predict the inner loop.
        let mut counts = vec![0; most_neighbours(self.model.degree) + 1];
        (0..POPULATION).for_each(|_| counts[random.sample(&self.degrees)] += 1);
        let degrees =
            counts.into_iter().enumerate().flat_map(|(degree, count)| repeat_n(degree, count));
        for (member, degree) in degrees.enumerate() {
            stop.check().ok()?;
            belief.fill(1.0);
            for neighbour in 0..degree {
                let message = &self.messages[groups * below(POPULATION, random)..][..groups];
                let own = usize::from(random.sample(is_other)) * (1 + below(others, random));
                // The other groups are turned at random, or one of them would come to be favoured.
                let turn = below(others, random);
                for (group, belief) in belief.iter_mut().enumerate() {
                    let wrong = turn + group - usize::from(group > own);
                    let wrong = if wrong < others { wrong } else { wrong - others };
                    let chance = message[usize::from(group != own) * (1 + wrong)];
                    *belief *= (floor + slope * chance).max(0.0);
                }
                if neighbour % 16 == 15 {
                    normalise(belief);
                }
            }
            normalise(belief);
            accuracy += belief.iter().copied().fold(0.0, f64::max);
            self.messages[member * groups..][..groups].copy_from_slice(belief);
        }
        Some(accuracy / POPULATION as f64)
    }
}

/// More have a chance below 1e-20.
fn most_neighbours(mean: f64) -> usize {
    (mean + 10.0 * mean.sqrt() + 20.0) as usize
}

fn poisson(mean: f64) -> WeightedAliasIndex<f64> {
    let chance = |k: f64| libm::exp(k * libm::log(mean) - mean - libm::lgamma(k + 1.0));
    let chances = (0..=most_neighbours(mean)).map(|k| chance(k as f64));
    WeightedAliasIndex::new(chances.collect()).expect("a positive degree")
}

fn normalise(chances: &mut [f64]) {
    let total: f64 = chances.iter().sum();
    chances.iter_mut().for_each(|chance| *chance /= total);
}
