//! From the user's columns to the solver's, and back.

use faer::Mat;
use rustc_hash::FxHashMap;

use super::design::Design;
use crate::data::{Matrix, Sparse};
use crate::numerics::updating::Updating;
use crate::numerics::vector::{square, sum};
use crate::operator::Operator;

/// A column that varies by less than this share of its size is constant but for rounding.
const FLAT: f64 = 1e-14;
/// With less than this share of its variance left by the others, a column is one of their combinations.
const DEPENDENT: f64 = 1e-12;

pub struct Standardised {
    pub design: Design,
    /// What was taken from each column, and what it was then divided by. That is 0 if it is left out.
    centres: Vec<f64>,
    pub divisors: Vec<f64>,
    y_centre: f64,
    pub deviations: Vec<f64>,
    pub constant: Vec<usize>,
    /// Each column that is a multiple of an earlier one, but for a constant, and that one.
    pub copies: Vec<[usize; 2]>,
}

/// A column, and the earlier ones of which it is a combination.
pub struct Dependent(pub usize, pub Vec<usize>);

/// The mean, and the standard deviation with n in its denominator.
fn moments(values: &[f64], rows: usize) -> [f64; 2] {
    let zeros = (rows - values.len()) as f64;
    let rough = sum(values) / rows as f64;
    let mean = rough
        + (values.iter().map(|value| value - rough).sum::<f64>() - zeros * rough) / rows as f64;
    let squares =
        values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() + zeros * mean * mean;
    let deviation = (squares / rows as f64).sqrt();
    [mean, if deviation > FLAT * mean.abs() { deviation } else { 0.0 }]
}

fn stored(x: &Matrix, column: usize) -> &[f64] {
    match x {
        Matrix::Dense(x) => x.col_as_slice(column),
        Matrix::Sparse(x) => x.column_entries(column).1,
    }
}

impl Standardised {
    /// With `drops_copies`, only the first of equal columns is kept. A sparse X is not centred.
    pub fn new(
        x: &Matrix,
        y: &[f64],
        has_intercept: bool,
        is_scaled: bool,
        drops_copies: bool,
    ) -> Self {
        let [rows, columns] = x.shape();
        let (means, deviations): (Vec<_>, Vec<_>) =
            (0..columns).map(|column| moments(stored(x, column), rows).into()).unzip();
        let divisor = |(mean, &deviation): (&f64, &f64)| match deviation {
            0.0 if has_intercept || *mean == 0.0 => 0.0,
            _ if !is_scaled => 1.0,
            0.0 => mean.abs(),
            _ => deviation,
        };
        let mut divisors: Vec<f64> = means.iter().zip(&deviations).map(divisor).collect();
        let constant = (0..columns).filter(|&column| divisors[column] == 0.0).collect();
        let copies = copies(x, &means, &divisors, has_intercept);
        copies.iter().filter(|_| drops_copies).for_each(|&[copy, _]| divisors[copy] = 0.0);

        let is_centred = has_intercept && matches!(x, Matrix::Dense(_));
        let centres = if is_centred { means } else { vec![0.0; columns] };
        let factor =
            |column: usize| if divisors[column] > 0.0 { divisors[column].recip() } else { 0.0 };
        let shape = [rows, columns + usize::from(has_intercept)];
        let z = match x {
            Matrix::Dense(x) => {
                let mut z = Mat::full(rows, shape[1], 1.0);
                for (column, centre) in centres.iter().enumerate() {
                    let (entries, factor) = (
                        z.col_as_slice_mut(column).iter_mut().zip(x.col_as_slice(column)),
                        factor(column),
                    );
                    entries.for_each(|(z, x)| *z = (x - centre) * factor);
                }
                Matrix::Dense(z)
            }
            Matrix::Sparse(x) => {
                let scaled = x.entries().map(|(row, column, value)| {
                    (row as u32, column as u32, value * factor(column))
                });
                let ones = (0..rows as u32)
                    .filter(|_| has_intercept)
                    .map(|row| (row, columns as u32, 1.0));
                Matrix::Sparse(Sparse::new(shape, scaled.chain(ones).collect()))
            }
        };
        // The median, since one wild value would put the mean far from all others.
        let y_centre = if has_intercept {
            *y.to_vec().select_nth_unstable_by(rows / 2, f64::total_cmp).1
        } else {
            0.0
        };
        let design = Design::new(z, y.iter().map(|y| y - y_centre).collect(), has_intercept);
        Self { design, centres, divisors, y_centre, deviations, constant, copies }
    }

    /// The coefficients that are not 0, and the intercept, in the data's units.
    pub fn restore(&self, support: impl Iterator<Item = (usize, f64)>) -> (Vec<(usize, f64)>, f64) {
        let (mut coefficients, mut intercept) = (Vec::new(), self.y_centre);
        for (column, value) in support {
            if column < self.design.penalised {
                coefficients.push((column, value / self.divisors[column]));
                intercept -= self.centres[column] * value / self.divisors[column];
            } else {
                intercept += value;
            }
        }
        (coefficients, intercept)
    }

    /// The factor of ZᵀZ on columns that are independent, in the order given with it, and the others.
    pub fn factor(&self) -> (Updating, Vec<usize>, Vec<Dependent>) {
        let design = &self.design;
        let (mut factor, mut kept, mut dependent) = (Updating::default(), Vec::new(), Vec::new());
        let in_use = (0..design.penalised).filter(|&column| self.divisors[column] > 0.0);
        let lengths = design.operator().column_norms();
        for column in (design.penalised..design.columns()).chain(in_use) {
            let mut own = vec![0.0; design.y.len()];
            design.add_to(&mut own, 1.0, column);
            let row = factor.forward(kept.iter().map(|&other| design.dot(other, &own)).collect());
            let pivot = square(&own) - square(&row);
            if pivot > DEPENDENT * square(&own) {
                factor.push(row, pivot);
                kept.push(column);
            } else {
                let terms = kept.iter().copied().zip(factor.backward(row));
                let others = terms.filter(|&(other, weight)| {
                    other < design.penalised
                        && weight.abs() * lengths[other] > DEPENDENT.sqrt() * lengths[column]
                });
                dependent.push(Dependent(column, others.map(|(other, _)| other).collect()));
            }
        }
        (factor, kept, dependent)
    }
}

/// Columns that are equal, up to sign, once standardised. They are told by two fixed projections.
fn copies(x: &Matrix, means: &[f64], divisors: &[f64], has_intercept: bool) -> Vec<[usize; 2]> {
    let a: &dyn Operator = match x {
        Matrix::Dense(x) => x,
        Matrix::Sparse(x) => x,
    };
    let [first, second] = [1.0, 2.0].map(|seed| {
        let probe: Vec<_> =
            (1..=a.rows()).map(|row| libm::sin(seed * (row * row) as f64)).collect();
        let (total, mut prints) =
            (if has_intercept { sum(&probe) } else { 0.0 }, a.apply_adjoint(&probe));
        prints
            .iter_mut()
            .zip(means)
            .zip(divisors)
            .for_each(|((print, mean), divisor)| *print = (*print - mean * total) / divisor);
        prints
    });
    // Each keeps 32 bits of its digits.
    let key = |column: usize| {
        [first[column], second[column]]
            .map(|print| (print * first[column].signum()).to_bits() >> 20)
    };
    let mut seen = FxHashMap::default();
    let copy = |column: usize| {
        Some([column, *seen.entry(key(column)).or_insert(column)])
            .filter(|[copy, first]| copy != first)
    };
    (0..divisors.len()).filter(|&column| divisors[column] > 0.0).filter_map(copy).collect()
}
