//! The law of a bias u, as weights on an even mesh. Fields are in units of T.
//!
//! A value between mesh points is shared among the ten nearest by Lagrange's weights, which keeps
//! nine moments of the law; since all that is ever averaged is analytic, the error falls as the
//! tenth power of the spacing. Sums of biases are convolutions, done by FFT.
//!
//! In a faint field nearly all the weight is at 0, and the spectrum is nearly 1. So what is kept
//! is its departure from 1, which has all its digits however faint the field.

use std::sync::Arc;

use faer::Mat;
use rustfft::num_complex::Complex64;
use rustfft::{Fft, FftPlannerScalar};

use super::{bias, bias_slope};
use crate::grid::Stop;

const SPACING: f64 = 0.08;
const STENCIL: usize = 10;

/// Where the bias that a field sends lands on the mesh.
pub struct Landing {
    first: usize,
    weights: [f64; STENCIL],
    pub slope_squared: f64,
}

/// Laws of biases and of their sums lie on one ring, with 0 at index 0.
pub struct Mesh {
    pub field: f64,
    pub spacing: f64,
    /// No bias lies more steps than this from 0.
    pub reach: usize,
    landings: Vec<Landing>,
    forward: Arc<dyn Fft<f64>>,
    backward: Arc<dyn Fft<f64>>,
}

/// The first node, and the weights from there on, that stand for a bias of this size in steps.
fn stencil(size: f64) -> (f64, [f64; STENCIL]) {
    // Next to 0, interpolating in the square keeps the weights as small as the bias's variance.
    let (first, count, power) = match size < 1.0 {
        true => (0.0, STENCIL / 2 + 1, 2),
        false => (size.floor() - (STENCIL / 2 - 1) as f64, STENCIL, 1),
    };
    let node = |index: usize| (first + index as f64).powi(power);
    let lagrange = |own: usize| {
        (0..count)
            .filter(|&other| other != own)
            .map(|other| (size.powi(power) - node(other)) / (node(own) - node(other)))
            .product()
    };
    (first, std::array::from_fn(|own| if own < count { lagrange(own) } else { 0.0 }))
}

impl Mesh {
    /// The spacing, the reach and the size.
    fn dimensions(degree: usize, beta: f64, field: f64) -> (f64, f64, usize) {
        // Errors of interpolation cancel over a law that spans several cells. One that may lie
        // within a cell, in a weak field and near or above any transition, needs smaller cells.
        let may_be_narrow = field < SPACING && beta < 1.0;
        let spacing = if may_be_narrow { (beta / 40.0).max(SPACING / 8.0) } else { SPACING };
        let reach = (beta / spacing).ceil() + STENCIL as f64 / 2.0;
        // Past nine deviations, a sum has no weight to wrap around.
        let size = ((2.0 * reach * (degree as f64).min(9.0 * (degree as f64).sqrt())) as usize + 1)
            .next_power_of_two();
        (spacing, reach, size)
    }

    /// The most that solving on it holds: five matrices over the reach, and 40 numbers for each cell.
    pub fn bytes(degree: usize, beta: f64) -> u64 {
        let (_, reach, size) = Self::dimensions(degree, beta, 0.0);
        8 * ((5.0 * reach * reach) as u64 + 40 * size as u64)
    }

    pub fn new(degree: usize, beta: f64, field: f64) -> Self {
        let (spacing, reach, size) = Self::dimensions(degree, beta, field);
        // The scalar planner gives the same bits on every processor.
        let mut planner = FftPlannerScalar::new();
        let (forward, backward) = (planner.plan_fft_forward(size), planner.plan_fft_inverse(size));
        let mut mesh =
            Self { field, spacing, reach: reach as usize, landings: Vec::new(), forward, backward };
        let landing = |index: usize| {
            let cavity = field + mesh.value(index);
            let (first, weights) = stencil(bias(beta, cavity).abs() / spacing);
            let slope_squared = bias_slope(beta, cavity).powi(2);
            Landing { first: (first + size as f64) as usize, weights, slope_squared }
        };
        mesh.landings = (0..size).map(landing).collect();
        mesh
    }

    pub fn size(&self) -> usize {
        self.forward.len()
    }

    fn value(&self, index: usize) -> f64 {
        self.spacing
            * if 2 * index < self.size() { index as f64 } else { index as f64 - self.size() as f64 }
    }

    /// It is real, since a coupling is as often −1 as 1 and every law is therefore even.
    pub fn spectrum(&self, law: &[f64]) -> Vec<f64> {
        let mut values: Vec<Complex64> = law.iter().map(Complex64::from).collect();
        self.forward.process(&mut values);
        values.into_iter().map(|value| value.re).collect()
    }

    pub fn law(&self, spectrum: impl Iterator<Item = f64>) -> Vec<f64> {
        let mut values: Vec<Complex64> = spectrum.map(Complex64::from).collect();
        self.backward.process(&mut values);
        values.into_iter().map(|value| value.re / self.size() as f64).collect()
    }

    /// A law's spectrum less 1. Its weight at 0 is taken to be what the others leave.
    pub fn departure(&self, mut law: Vec<f64>) -> Vec<f64> {
        law[0] = -law[1..].iter().sum::<f64>();
        let mut departure = self.spectrum(&law);
        departure[0] = 0.0;
        departure
    }

    /// The law of the sum of `count` biases.
    pub fn sum(&self, departure: &[f64], count: usize) -> Vec<f64> {
        let raised = |&value: &f64| match value.abs() < 0.5 {
            true => libm::expm1(count as f64 * libm::log1p(value)),
            false => (1.0 + value).powi(count as i32) - 1.0,
        };
        let mut law = self.law(departure.iter().map(raised));
        law[0] += 1.0;
        law
    }

    /// A linear map from spectra to laws, as a matrix on the sizes of biases.
    pub fn matrix(&self, map: impl Fn(&[f64]) -> Vec<f64>, stop: &Stop) -> Option<Mat<f64>> {
        let mut matrix = Mat::zeros(self.reach + 1, self.reach + 1);
        for size in 0..=self.reach {
            stop.check().ok()?;
            let mut point = vec![0.0; self.size()];
            point[size] = 1.0;
            let image = self.by_size(&map(&self.spectrum(&point)));
            matrix.col_as_slice_mut(size).copy_from_slice(&image);
        }
        Some(matrix)
    }

    /// The weights of a bias and of its negative, together.
    pub fn by_size(&self, law: &[f64]) -> Vec<f64> {
        let negative = |size: usize| if size > 0 { law[self.size() - size] } else { 0.0 };
        (0..=self.reach).map(|size| law[size] + negative(size)).collect()
    }

    /// From a law of sums to that of the biases that they send, each weighted by `factor`.
    pub fn send(&self, sums: &[f64], factor: impl Fn(&Landing) -> f64) -> Vec<f64> {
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

    pub fn average(&self, law: &[f64], shift: f64, function: impl Fn(f64) -> f64) -> f64 {
        law.iter().enumerate().map(|(index, mass)| mass * function(shift + self.value(index))).sum()
    }
}
