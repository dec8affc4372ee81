//! Whether a covariance matrix shows more than a sample of independent variables would.
//!
//! Sample correlations are not independent of one another, and with few observations they have a
//! large eigenvalue that no scrambled copy has (Marchenko and Pastur 1967).

use faer::{Mat, Side};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rand_distr::{ChiSquared, StandardNormal};

use super::Observation;
use super::spectrum::{edge_width, largest_value};
use crate::algorithms::chance::{EXACT_DRAWS, Test};
use crate::grid::{Stop, Stopped};
use crate::numerics::dense::product;

/// So many variables are enough to show that the observations were not just a few.
const CORNER: usize = 200;
/// The largest error of a correlation that is printed to two decimals.
const PRINTING: f64 = 0.005;

/// A covariance matrix's correlations, with 0 for their diagonal.
pub struct Correlations {
    data: Observation,
    /// What printing cannot have made of it, as far as a corner shows.
    least_rank: usize,
    /// If not, it has an eigenvalue below 0, and no table of observations has these correlations.
    pub could_be_sampled: bool,
}

impl Correlations {
    pub fn new(y: &Mat<f64>, deviations: &[f64]) -> Self {
        let size = deviations.len();
        let entry = |i: usize, j: usize| y[(i, j)] / deviations[i] / deviations[j];
        let data = Observation::new(Mat::from_fn(size, size, entry));
        let side = size.min(CORNER);
        let corner = data.y.get(..side, ..side) + Mat::<f64>::identity(side, side);
        let values = corner.self_adjoint_eigenvalues(Side::Lower).unwrap_or_default();
        let by_printing = 2.0 * PRINTING * (side as f64).sqrt();
        let least_rank = values.iter().filter(|&&value| value > by_printing).count();
        Self {
            data,
            least_rank,
            could_be_sampled: values.iter().all(|&value| value > -by_printing),
        }
    }

    pub fn are_beyond_chance(
        &self,
        given: Option<f64>,
        seed: u64,
        stop: &Stop,
    ) -> Result<bool, Stopped> {
        let (data, size) = (&self.data, self.data.y.nrows());
        // Among independent variables, the mean squared correlation is one over the observations, of
        // which the means have taken one.
        let observations_of = |data: &Observation| match given {
            Some(count) => count - 1.0,
            None => {
                let matching = (size * (size - 1)) as f64 / data.sum_of_squares();
                matching.max(self.least_rank as f64).max(1.0)
            }
        };
        // In units of its own sampling error, so that it hardly depends on how well that is known.
        let statistic = |data: &Observation, seed: u64| {
            Ok(largest_value(data, seed, stop)? * observations_of(data).sqrt())
        };

        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let observations = observations_of(data).round();
        let stretch = 1.0 + (size as f64 / observations).sqrt();
        let scatter = stretch * stretch * edge_width(size, size);
        let test = Test { safe_lead: 8.0 * scatter, draws: [2, EXACT_DRAWS] };
        test.is_beyond_chance(statistic(data, random.random())?, || {
            let copy = Observation::new(sample_correlations(size, observations, random));
            statistic(&copy, random.random())
        })
    }
}

/// Of independent Gaussian variables, by Bartlett's decomposition, which needs no table.
fn sample_correlations(size: usize, observations: f64, random: &mut ChaCha8Rng) -> Mat<f64> {
    let mut entry = |i: usize, k: usize| match i.cmp(&k) {
        std::cmp::Ordering::Less => 0.0,
        std::cmp::Ordering::Equal => {
            random.sample(ChiSquared::new(observations - k as f64).expect("above 0")).sqrt()
        }
        std::cmp::Ordering::Greater => random.sample(StandardNormal),
    };
    let mut root = Mat::from_fn(size, size.min(observations as usize), &mut entry);
    for mut row in root.row_iter_mut() {
        row /= row.norm_l2();
    }
    product(root.as_ref(), root.transpose())
}
