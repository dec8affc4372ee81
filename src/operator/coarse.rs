//! A dense matrix in 16-bit integers, for steps that only guess at an answer.
//!
//! A product with a large matrix takes as long as reading it, and this is a quarter of the size.
//! Each entry is right to 1/65534 of its column's largest.

use faer::Mat;
use pulp::{Arch, Simd, WithSimd};

use super::Operator;
use super::column::{map_runs, nonzeros, run_length, sum_runs};
use crate::numerics::cores;
use crate::numerics::lanes::ROUNDER;
use crate::numerics::vector::{multiplied, peak, vectorised};

/// Columns are filled up with zeros to a multiple of this.
const LANES: usize = 32;

pub struct Coarse {
    rows: usize,
    height: usize,
    entries: Vec<i16>,
    /// What 1 stands for in each column.
    units: Vec<f64>,
}

impl Coarse {
    pub fn of(a: &Mat<f64>) -> Self {
        let height = a.nrows().next_multiple_of(LANES).max(LANES);
        let (mut entries, mut units) = (vec![0; height * a.ncols()], vec![0.0; a.ncols()]);
        let length = run_length(height);
        let runs = entries.chunks_mut(length * height).zip(units.chunks_mut(length));
        cores::each(runs.enumerate(), |(run, (entries, units))| {
            let columns = entries.chunks_mut(height).zip(units);
            for (index, (column, unit)) in (run * length..).zip(columns) {
                *unit = round_into(column, a.col_as_slice(index));
            }
        });
        Self { rows: a.nrows(), height, entries, units }
    }

    fn integers(&self, index: usize) -> &[i16] {
        &self.entries[index * self.height..][..self.height]
    }
}

/// Returns the unit.
fn round_into(integers: &mut [i16], column: &[f64]) -> f64 {
    let unit = (peak(column) / f64::from(i16::MAX)).max(f64::MIN_POSITIVE);
    let factor = unit.recip();
    vectorised(
        #[inline(always)]
        || {
            for (integer, entry) in integers.iter_mut().zip(column) {
                *integer = (entry * factor + ROUNDER).to_bits() as i16;
            }
        },
    );
    unit
}

/// Vectors are divided by this, for single precision's range.
fn scale_of(vector: &[f64]) -> f64 {
    peak(vector).max(f64::MIN_POSITIVE)
}

struct Dot<'a>(&'a [i16], &'a [f32]);

impl WithSimd for Dot<'_> {
    type Output = f32;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> f32 {
        let mut sums = [simd.splat_f32s(0.0); 4];
        for (integers, w) in self.0.as_chunks::<LANES>().0.iter().zip(self.1.as_chunks::<LANES>().0)
        {
            let mut entries = [0.0; LANES];
            for lane in 0..LANES {
                entries[lane] = f32::from(integers[lane]);
            }
            let (entries, w) = (S::as_simd_f32s(&entries).0, S::as_simd_f32s(w).0);
            for at in 0..entries.len() {
                sums[at % 4] = simd.mul_add_e_f32s(entries[at], w[at], sums[at % 4]);
            }
        }
        let sum = simd.add_f32s(simd.add_f32s(sums[0], sums[1]), simd.add_f32s(sums[2], sums[3]));
        simd.reduce_sum_f32s(sum)
    }
}

impl Operator for Coarse {
    fn rows(&self) -> usize {
        self.rows
    }

    fn columns(&self) -> usize {
        self.units.len()
    }

    fn apply(&self, x: &[f64]) -> Vec<f64> {
        let factors = multiplied(x, &self.units);
        let scale = scale_of(&factors);
        let sums = sum_runs(self.height, &nonzeros(&factors), |sums: &mut [f32], index, factor| {
            let (terms, factor) =
                (sums.iter_mut().zip(self.integers(index)), (factor / scale) as f32);
            vectorised(
                #[inline(always)]
                || terms.for_each(|(sum, &entry)| *sum += factor * f32::from(entry)),
            );
        });
        sums[..self.rows].iter().map(|&sum| scale * f64::from(sum)).collect()
    }

    fn apply_adjoint(&self, w: &[f64]) -> Vec<f64> {
        let scale = scale_of(w);
        let mut single: Vec<_> = w.iter().map(|entry| (entry / scale) as f32).collect();
        single.resize(self.height, 0.0);
        map_runs((self.height, self.columns()), |index| {
            f64::from(Arch::new().dispatch(Dot(self.integers(index), &single)))
                * self.units[index]
                * scale
        })
    }

    fn work(&self) -> f64 {
        self.entries.len() as f64
    }
}
