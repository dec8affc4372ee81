//! Couplings of ±1 on a random regular graph, by density evolution. Fields are in units of T.
//!
//! The law of a bias u is kept as weights on an even mesh. A value between mesh points is shared
//! among the ten nearest by Lagrange's weights, which keeps nine moments of the law; since all that
//! is ever averaged is analytic, the error falls as the tenth power of the spacing. Sums of
//! biases are convolutions, done by FFT.

use std::f64::consts::LN_2;
use std::sync::Arc;

use faer::{Col, Mat};
use rustfft::num_complex::Complex64;
use rustfft::{Fft, FftPlannerScalar};

use super::{Solution, bias, bias_slope, ln_cosh};
use crate::grid::Stop;

const SPACING: f64 = 0.08;
const STENCIL: usize = 10;
/// Steps between two jumps along the slowest mode.
const ROUND: usize = 12;
const MAX_ROUNDS: usize = 400;
const PLAIN_STEPS: usize = 600;

/// What is wanted of the stability.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    Value,
    /// Only on which side of 1 it lies.
    Side,
}

/// Where the bias that a field sends lands on the mesh.
struct Landing {
    first: usize,
    weights: [f64; STENCIL],
    slope_squared: f64,
}

/// Laws of biases and of their sums lie on one ring, with 0 at index 0.
struct Mesh {
    field: f64,
    /// No bias lies more steps than this from 0.
    reach: usize,
    landings: Vec<Landing>,
    forward: Arc<dyn Fft<f64>>,
    backward: Arc<dyn Fft<f64>>,
}

fn lagrange(offset: f64) -> [f64; STENCIL] {
    std::array::from_fn(|own| {
        (0..STENCIL)
            .filter(|&other| other != own)
            .map(|other| (offset - other as f64) / (own as f64 - other as f64))
            .product()
    })
}

impl Mesh {
    fn new(degree: usize, beta: f64, field: f64) -> Self {
        let reach = (beta / SPACING).ceil() + STENCIL as f64 / 2.0;
        // Past nine deviations, a sum has no weight to wrap around.
        let size = ((2.0 * reach * (degree as f64).min(9.0 * (degree as f64).sqrt())) as usize + 1)
            .next_power_of_two();
        // The scalar planner gives the same bits on every processor.
        let mut planner = FftPlannerScalar::new();
        let (forward, backward) = (planner.plan_fft_forward(size), planner.plan_fft_inverse(size));
        let mut mesh =
            Self { field, reach: reach as usize, landings: Vec::new(), forward, backward };
        let landing = |index: usize| {
            let cavity = field + mesh.value(index);
            let place = bias(beta, cavity) / SPACING;
            let first = place.floor() - (STENCIL / 2 - 1) as f64;
            let slope_squared = bias_slope(beta, cavity).powi(2);
            Landing {
                first: (first + size as f64) as usize,
                weights: lagrange(place - first),
                slope_squared,
            }
        };
        mesh.landings = (0..size).map(landing).collect();
        mesh
    }

    fn size(&self) -> usize {
        self.forward.len()
    }

    fn value(&self, index: usize) -> f64 {
        SPACING
            * if 2 * index < self.size() { index as f64 } else { index as f64 - self.size() as f64 }
    }

    /// It is real, since a coupling is as often −1 as 1 and every law is therefore even.
    fn spectrum(&self, law: &[f64]) -> Vec<f64> {
        let mut values: Vec<Complex64> = law.iter().map(Complex64::from).collect();
        self.forward.process(&mut values);
        values.into_iter().map(|value| value.re).collect()
    }

    fn law(&self, spectrum: impl Iterator<Item = f64>) -> Vec<f64> {
        let mut values: Vec<Complex64> = spectrum.map(Complex64::from).collect();
        self.backward.process(&mut values);
        values.into_iter().map(|value| value.re / self.size() as f64).collect()
    }

    /// Of the sum of `count` biases.
    fn sum(&self, spectrum: &[f64], count: usize) -> Vec<f64> {
        self.law(spectrum.iter().map(|value| value.powi(count as i32)))
    }

    /// From a law of sums to that of the biases that they send, each weighted by `factor`.
    fn send(&self, sums: &[f64], factor: impl Fn(&Landing) -> f64) -> Vec<f64> {
        let (mut law, mask) = (vec![0.0; self.size()], self.size() - 1);
        for (landing, mass) in self.landings.iter().zip(sums) {
            let mass = mass * factor(landing);
            landing
                .weights
                .iter()
                .zip(landing.first..)
                .for_each(|(weight, index)| law[index & mask] += mass * weight);
        }
        law
    }

    fn average(&self, law: &[f64], shift: f64, function: impl Fn(f64) -> f64) -> f64 {
        law.iter().enumerate().map(|(index, mass)| mass * function(shift + self.value(index))).sum()
    }

    /// The spectrum of the biases' law at its fixed point, from fully polarised spins.
    fn settle(&self, branches: usize, beta: f64, stop: &Stop) -> Option<Vec<f64>> {
        let step = |spectrum: &[f64]| {
            let next = self.spectrum(&self.send(&self.sum(spectrum, branches), |_| 1.0));
            next.iter().map(|value| value / next[0]).collect::<Vec<_>>()
        };
        let (mut start, whole) = (vec![0.0; self.size()], (beta / SPACING).ceil() as usize);
        start[whole] = 1.0;
        let mut spectrum = self.spectrum(&start);
        for _ in 0..MAX_ROUNDS {
            let mut changes = [Vec::new(), Vec::new()];
            for _ in 0..ROUND {
                stop.check().ok()?;
                let next = step(&spectrum);
                changes = [
                    changes[1].clone(),
                    next.iter().zip(&spectrum).map(|(new, old)| new - old).collect(),
                ];
                spectrum = next;
            }
            let inner = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
            let [before, last] = &changes;
            let rate = inner(before, last) / inner(before, before);
            let change = last.iter().fold(0.0, |most, change| change.abs().max(most));
            if change < 2e-14 || change < 1e-12 * (1.0 - rate) {
                return Some(spectrum);
            }
            // Near the transition one mode is slow. If it is all that is left, jump to its end.
            if rate < 1.0
                && (rate * rate * inner(before, before) / inner(last, last) - 1.0).abs() < 1e-6
            {
                spectrum
                    .iter_mut()
                    .zip(last)
                    .for_each(|(value, change)| *value += change * rate / (1.0 - rate));
            }
        }
        None
    }

    /// The growth of a perturbation's variance, which is largest for some law of it over the biases.
    fn stability(&self, spectrum: &[f64], branches: usize, need: Need, stop: &Stop) -> Option<f64> {
        let others: Vec<_> = spectrum.iter().map(|value| value.powi(branches as i32 - 1)).collect();
        let pass_on = |perturbation: &[f64]| {
            let sums = self.law(perturbation.iter().zip(&others).map(|(own, others)| own * others));
            self.send(&sums, |landing| branches as f64 * landing.slope_squared)
        };
        let (mut perturbation, mut growth, mut calm) = (spectrum.to_vec(), 0.0, 0);
        for step in 0..PLAIN_STEPS {
            stop.check().ok()?;
            let next = self.spectrum(&pass_on(&perturbation));
            let change = (next[0] - growth).abs();
            (growth, calm) = (next[0], if change < 1e-13 { calm + 1 } else { 0 });
            // At its slowest, what is left to go is the step's number times its change.
            let is_far =
                step + 1 == PLAIN_STEPS && (growth - 1.0).abs() > 10.0 * step as f64 * change;
            if calm == 3 || growth < 1e-13 || (need == Need::Side && is_far) {
                return Some(growth.max(0.0));
            }
            // Half of the old is kept, or a perturbation that alternates would never settle.
            perturbation
                .iter_mut()
                .zip(&next)
                .for_each(|(old, new)| *old = (*old + new / growth) / 2.0);
        }
        // The same map as a matrix, on the sizes of biases.
        let mut matrix = Mat::zeros(self.reach + 1, self.reach + 1);
        for size in 0..=self.reach {
            stop.check().ok()?;
            let mut point = vec![0.0; self.size()];
            point[size] = 1.0;
            let law = pass_on(&self.spectrum(&point));
            for (row, entry) in matrix.col_as_slice_mut(size).iter_mut().enumerate() {
                *entry = law[row] + if row > 0 { law[self.size() - row] } else { 0.0 };
            }
        }
        growth_by_squaring(&matrix, growth, stop)
    }
}

/// The largest eigenvalue of a matrix that maps laws to laws. In the cold, a continuum of cycles
/// grows almost equally fast and t steps leave an error of 1/t, so the steps are doubled each time.
fn growth_by_squaring(matrix: &Mat<f64>, mut growth: f64, stop: &Stop) -> Option<f64> {
    let size = matrix.nrows();
    let (mut power, mut law) =
        (matrix / growth + Mat::<f64>::identity(size, size), Col::full(size, 1.0));
    for doublings in 0..40 {
        stop.check().ok()?;
        let squared = &power * &power;
        // Arithmetic near underflow is very slow.
        let top = squared.norm_max();
        power = faer::zip!(&squared)
            .map(|faer::unzip!(entry)| if entry.abs() < 1e-100 * top { 0.0 } else { entry / top });
        law = &power * &law;
        law /= law.sum();
        let next = (matrix * &law).sum();
        if doublings > 10 && (next - growth).abs() < 1e-8 {
            return Some(next);
        }
        growth = next;
    }
    None
}

/// `is_bare` says that every field is 0, as it is above the transition with no external one.
pub fn solve(
    degree: usize,
    beta: f64,
    field: f64,
    is_bare: bool,
    need: Need,
    stop: &Stop,
) -> Option<Solution> {
    let (branches, edges) = (degree - 1, degree as f64 / 2.0);
    let uncoupled = -(LN_2 + edges * ln_cosh(beta)) / beta;
    if is_bare {
        return Some(Solution {
            q: 0.0,
            stability: branches as f64 * libm::tanh(beta).powi(2),
            free_energy: uncoupled,
        });
    }
    let mesh = Mesh::new(degree, beta, beta * field);
    let spectrum = mesh.settle(branches, beta, stop)?;
    let [one, cavity, whole] = [1, branches, degree].map(|count| mesh.sum(&spectrum, count));
    let q = mesh.average(&whole, mesh.field, |x| libm::tanh(x).powi(2)).clamp(0.0, 1.0);
    let [one, cavity, whole] = [(one, 0.0), (cavity, mesh.field), (whole, mesh.field)]
        .map(|(law, shift)| mesh.average(&law, shift, ln_cosh));
    let free_energy = uncoupled - (whole - edges * (one + whole - cavity)) / beta;
    Some(Solution { q, stability: mesh.stability(&spectrum, branches, need, stop)?, free_energy })
}
