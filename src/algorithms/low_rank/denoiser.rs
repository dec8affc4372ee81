//! The posterior of each row of a factor, whose columns each have a Gaussian mixture as their law.
//!
//! It is exact: a sum over every way to pick a component in each column. All rows share their
//! precision, so each way's covariance is found once.

use faer::Mat;
use faer::linalg::solvers::DenseSolveCore;

use crate::theory::signal::{Component, Prior, Signal};

/// An entry is 0, or with chance `rho` Gaussian.
#[derive(Clone, Copy, Debug)]
pub struct Law {
    pub rho: f64,
    pub mean: f64,
    pub variance: f64,
}

impl Law {
    pub fn prior(self) -> Prior {
        Prior::new(
            &Signal::mixture([Component { weight: 1.0, mean: self.mean, variance: self.variance }]),
            self.rho,
        )
    }
}

pub struct Factor {
    pub means: Mat<f64>,
    pub variances: Mat<f64>,
    pub laws: Vec<Law>,
    pub(super) priors: Vec<Prior>,
    pub(super) before: Mat<f64>,
    /// Summed over the rows.
    pub(super) covariance: Mat<f64>,
    /// For each column, the expected number of entries that are not 0.
    nonzeros: Vec<f64>,
    /// The last field and precision.
    seen: Option<[Mat<f64>; 2]>,
}

/// One component for each column.
struct Way {
    centre: Vec<f64>,
    /// The precision times the centre.
    pull: Vec<f64>,
    /// The columns whose component is not a point, and their posterior covariance.
    free: Vec<usize>,
    covariance: Vec<f64>,
    log_weight: f64,
}

impl Way {
    fn new(parts: &[Component], precision: &Mat<f64>) -> Self {
        let centre: Vec<_> = parts.iter().map(|part| part.mean).collect();
        let pull: Vec<f64> = (0..parts.len())
            .map(|k| (0..parts.len()).map(|l| precision[(k, l)] * centre[l]).sum())
            .collect();
        let free: Vec<_> = (0..parts.len()).filter(|&k| parts[k].variance > 0.0).collect();
        let (size, root) = (free.len(), |k: usize| parts[free[k]].variance.sqrt());
        let scaled = Mat::from_fn(size, size, |k, l| {
            f64::from(k == l) + root(k) * precision[(free[k], free[l])] * root(l)
        });
        let (inverse, log_volume) = match scaled.llt(faer::Side::Lower) {
            Ok(factor) => {
                (factor.inverse(), (0..size).map(|k| libm::log(factor.L()[(k, k)])).sum())
            }
            Err(_) => (scaled, f64::NAN),
        };
        let covariance = (0..size * size)
            .map(|at| root(at / size) * inverse[(at / size, at % size)] * root(at % size))
            .collect();
        let log_prior: f64 = parts
            .iter()
            .zip(&pull)
            .map(|(part, pull)| libm::log(part.weight) - part.mean * pull / 2.0)
            .sum();
        Self { centre, pull, free, covariance, log_weight: log_prior - log_volume }
    }

    /// Writes the posterior mean under this way, and returns the log of its weight.
    fn weigh(&self, field: &[f64], mean: &mut [f64]) -> f64 {
        mean.copy_from_slice(&self.centre);
        let mut log_weight = self.log_weight
            + self.centre.iter().zip(field).map(|(centre, field)| centre * field).sum::<f64>();
        for (&k, row) in self.free.iter().zip(self.covariance.chunks(self.free.len().max(1))) {
            let shift: f64 = self
                .free
                .iter()
                .zip(row)
                .map(|(&l, covariance)| covariance * (field[l] - self.pull[l]))
                .sum();
            mean[k] += shift;
            log_weight += shift * (field[k] - self.pull[k]) / 2.0;
        }
        log_weight
    }
}

impl Factor {
    /// Each entry of column k has the variance `doubts[k]`.
    pub(super) fn new(means: Mat<f64>, doubts: &[f64], laws: Vec<Law>) -> Self {
        let (rows, rank) = means.shape();
        Self {
            variances: Mat::from_fn(rows, rank, |_, k| doubts[k]),
            covariance: Mat::from_fn(rank, rank, |k, l| {
                if k == l { rows as f64 * doubts[k] } else { 0.0 }
            }),
            priors: laws.iter().map(|law| law.prior()).collect(),
            before: means.clone(),
            nonzeros: vec![0.0; rank],
            seen: None,
            means,
            laws,
        }
    }

    fn ways(&self, precision: &Mat<f64>) -> Vec<Way> {
        let extend = |ways: Vec<Vec<Component>>, prior: &Prior| {
            ways.iter()
                .flat_map(|way| {
                    prior.components.iter().map(move |&part| [&way[..], &[part]].concat())
                })
                .collect()
        };
        self.priors
            .iter()
            .fold(vec![Vec::new()], extend)
            .iter()
            .map(|parts| Way::new(parts, precision))
            .collect()
    }

    /// The share `kept` of the last field and precision stays.
    pub(super) fn observe(&mut self, mut fields: Mat<f64>, mut precision: Mat<f64>, kept: f64) {
        if let Some([old_fields, old_precision]) = self.seen.take() {
            (fields, precision) = (
                fields * (1.0 - kept) + old_fields * kept,
                precision * (1.0 - kept) + old_precision * kept,
            );
        }
        let (ways, rank) = (self.ways(&precision), self.means.ncols());
        let (mut weights, mut means, mut usage) =
            (vec![0.0; ways.len()], vec![0.0; ways.len() * rank], vec![0.0; ways.len()]);
        self.before.copy_from(&self.means);
        self.covariance.fill(0.0);
        for row in 0..fields.nrows() {
            let field: Vec<_> = fields.row(row).iter().copied().collect();
            weights
                .iter_mut()
                .zip(&ways)
                .zip(means.chunks_mut(rank))
                .for_each(|((weight, way), mean)| *weight = way.weigh(&field, mean));
            let top = weights.iter().copied().fold(f64::NEG_INFINITY, f64::max);
            weights.iter_mut().for_each(|weight| {
                *weight = if *weight < top - 40.0 { 0.0 } else { libm::exp(*weight - top) }
            });
            let total: f64 = weights.iter().sum();
            let likely = || {
                weights
                    .iter()
                    .enumerate()
                    .filter(|(_, weight)| **weight != 0.0)
                    .map(|(way, weight)| (way, weight / total))
            };
            let mean: Vec<f64> = (0..rank)
                .map(|k| likely().map(|(way, chance)| chance * means[way * rank + k]).sum())
                .collect();
            (0..rank)
                .for_each(|k| (self.means[(row, k)], self.variances[(row, k)]) = (mean[k], 0.0));
            for (index, chance) in likely() {
                let (way, offset) = (&ways[index], |k: usize| means[index * rank + k] - mean[k]);
                usage[index] += chance;
                for k in 0..rank {
                    self.variances[(row, k)] += chance * offset(k) * offset(k);
                    (0..rank)
                        .for_each(|l| self.covariance[(k, l)] += chance * offset(k) * offset(l));
                }
                way.free.iter().enumerate().for_each(|(at, &k)| {
                    self.variances[(row, k)] += chance * way.covariance[at * (way.free.len() + 1)]
                });
            }
        }
        self.nonzeros.fill(0.0);
        for (way, usage) in ways.iter().zip(usage) {
            way.free.iter().for_each(|&k| self.nonzeros[k] += usage);
            let places = way.free.iter().flat_map(|&k| way.free.iter().map(move |&l| (k, l)));
            places
                .zip(&way.covariance)
                .for_each(|(place, covariance)| self.covariance[place] += usage * covariance);
        }
        self.seen = Some([fields, precision]);
    }

    /// One step of expectation maximisation.
    pub(super) fn learn(&mut self, rho: Option<f64>) {
        for (k, law) in self.laws.iter_mut().enumerate().filter(|&(k, _)| self.nonzeros[k] > 1e-6) {
            let (count, column) = (self.nonzeros[k], self.means.col(k));
            let (mean, power) = (
                column.sum() / count,
                (column.squared_norm_l2() + self.covariance[(k, k)]) / count,
            );
            let learned = (count / column.nrows() as f64).min(1.0);
            let rho = rho.unwrap_or(if law.rho == 1.0 { 1.0 } else { learned });
            // A variance of 0 would hold the mean still.
            *law = Law { rho, mean, variance: (power - mean * mean).max(1e-4 * power) };
            self.priors[k] = law.prior();
        }
    }

    /// Picks columns, each times its factor.
    pub(super) fn rearrange(&mut self, picks: &[(usize, f64)]) {
        let pick = |from: &Mat<f64>, power| {
            Mat::from_fn(from.nrows(), picks.len(), |row, k| {
                from[(row, picks[k].0)] * picks[k].1.powi(power) + 0.0
            })
        };
        (self.means, self.variances) = (pick(&self.means, 1), pick(&self.variances, 2));
        let rescale = |&(k, factor): &(usize, f64)| {
            let Law { rho, mean, variance } = self.laws[k];
            Law { rho, mean: mean * factor, variance: variance * factor * factor }
        };
        self.laws = picks.iter().map(rescale).collect();
    }
}
