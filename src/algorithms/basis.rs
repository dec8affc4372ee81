//! Orthonormal bases in which a signal may be sparse: x = Ψc.

use std::sync::Arc;

use faer::Mat;
use rustdct::{DctPlanner, TransformType2And3};

pub enum Basis {
    /// The DCT-II, as SciPy's with `norm="ortho"`.
    Cosine(Arc<dyn TransformType2And3<f64>>),
    /// Haar wavelets, for any length. Coefficient 0 is the mean's; any other belongs to the
    /// wavelet that changes sign just before that sample.
    Haar(usize),
}

impl Basis {
    pub fn cosine(length: usize) -> Self {
        Self::Cosine(DctPlanner::new().plan_dct2(length))
    }

    /// From a signal to its coefficients.
    pub fn analyse(&self, values: &mut [f64]) {
        match self {
            Self::Cosine(transform) => {
                transform.process_dct2(values);
                weigh(values, 0.5f64.sqrt());
            }
            Self::Haar(length) => merges(*length).for_each(|merge| merge.reflect(values)),
        }
    }

    /// From coefficients to their signal.
    pub fn synthesise(&self, values: &mut [f64]) {
        match self {
            Self::Cosine(transform) => {
                // rustdct halves the first coefficient.
                weigh(values, 2f64.sqrt());
                transform.process_dct3(values);
            }
            Self::Haar(length) => merges(*length).rev().for_each(|merge| merge.reflect(values)),
        }
    }

    /// The variance of each sample, from those of independent coefficients.
    pub fn spread(&self, variances: &[f64]) -> Vec<f64> {
        let length = variances.len();
        let Self::Cosine(transform) = self else {
            let mut values = variances.to_vec();
            for Merge { left, right, share } in merges(length).rev() {
                let (coarse, detail) = (values[left], values[right]);
                values[left] = share * coarse + (1.0 - share) * detail;
                values[right] = (1.0 - share) * coarse + share * detail;
            }
            return values;
        };
        // cos² is half of 1 and half of the cosine of twice the frequency, which may alias.
        let mut doubled = vec![0.0; length];
        doubled[0] = 2.0 * variances.iter().sum::<f64>();
        for (frequency, variance) in variances.iter().enumerate().skip(1) {
            match (2 * frequency).cmp(&length) {
                std::cmp::Ordering::Less => doubled[2 * frequency] += variance,
                std::cmp::Ordering::Equal => {}
                std::cmp::Ordering::Greater => doubled[2 * (length - frequency)] -= variance,
            }
        }
        transform.process_dct3(&mut doubled);
        doubled.into_iter().map(|sum| sum.max(0.0) / length as f64).collect()
    }

    /// Turns A, which acts on signals, into AΨ, which acts on coefficients.
    pub fn absorb_into(&self, a: &mut Mat<f64>) {
        for mut row in a.row_iter_mut() {
            let mut values: Vec<f64> = row.as_ref().iter().copied().collect();
            self.analyse(&mut values);
            // What is left of an exact zero would count as a very short column.
            let rounding = 4.0 * f64::EPSILON * super::linear::norm(&values);
            for (entry, value) in row.as_mut().iter_mut().zip(values) {
                *entry = if value.abs() > rounding { value } else { 0.0 };
            }
        }
    }
}

fn weigh(coefficients: &mut [f64], first: f64) {
    let scale = (2.0 / coefficients.len() as f64).sqrt();
    coefficients.iter_mut().for_each(|coefficient| *coefficient *= scale);
    coefficients[0] *= first;
}

/// Joins the blocks that start at `left` and `right`, of which the first has `share` of the samples.
struct Merge {
    left: usize,
    right: usize,
    share: f64,
}

impl Merge {
    /// It is its own inverse.
    fn reflect(&self, values: &mut [f64]) {
        let (cosine, sine) = (self.share.sqrt(), (1.0 - self.share).sqrt());
        let (left, right) = (values[self.left], values[self.right]);
        values[self.left] = cosine * left + sine * right;
        values[self.right] = sine * left - cosine * right;
    }
}

/// Finest first.
fn merges(length: usize) -> impl DoubleEndedIterator<Item = Merge> {
    (0..length.next_power_of_two().ilog2()).flat_map(move |level| {
        let block = 1 << level;
        (block..length).step_by(2 * block).map(move |right| {
            let share = block as f64 / (block + block.min(length - right)) as f64;
            Merge { left: right - block, right, share }
        })
    })
}
