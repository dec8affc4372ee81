//! Matrices that are large enough to be cut into tiles for several cores.

use faer::Mat;
use phaseline::{Call, Report};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rand_distr::StandardNormal;

use crate::support::same_on_any_threads;

const NOISE: f64 = 0.25;

/// One factor on each side, and noise.
fn planted(rows: usize, columns: usize, strength: f64) -> Mat<f64> {
    let random = &mut ChaCha8Rng::seed_from_u64(0);
    let mut normal = || random.sample::<f64, _>(StandardNormal);
    let u: Vec<_> = (0..rows.max(columns)).map(|_| normal()).collect();
    Mat::from_fn(rows, columns, |i, j| strength * u[i] * u[j] + NOISE.sqrt() * normal())
}

fn factorize(y: &Mat<f64>) -> Call {
    let by_rows: Vec<_> = y.row_iter().flat_map(|row| row.iter().copied()).collect();
    Call::new("factorize").matrix("Y", [y.nrows(), y.ncols()], &by_rows)
}

/// What the fit leaves, entry by entry, is the noise, and agrees with `explained`.
fn assert_fits(y: &Mat<f64>, found: &Report) {
    let [u, v, mean] = ["u", "v", "mean"].map(|name| found.numbers(name).unwrap());
    let (scale, is_symmetric) = (found.number("scale").unwrap(), found.flag("symmetric").unwrap());
    let (mut left, mut whole) = (0.0, 0.0);
    for (j, column) in y.col_iter().enumerate() {
        let level = if is_symmetric { 0.0 } else { column.sum() / y.nrows() as f64 };
        for i in (0..y.nrows()).filter(|&i| !is_symmetric || i != j) {
            left += (column[i] - mean[j] - scale * u[i] * v[j]).powi(2);
            whole += (column[i] - level).powi(2);
        }
    }
    assert_eq!((found.flag("significant"), found.flag("converged")), (Some(true), Some(true)));
    assert!((found.numbers("explained").unwrap()[0] - (1.0 - left / whole)).abs() < 1e-10);
    for noise in [left / (y.nrows() * y.ncols()) as f64, found.number("learned.noise").unwrap()] {
        assert!((noise / NOISE - 1.0).abs() < 0.05, "{noise}");
    }
}

#[test]
fn a_table_of_several_tiles_has_the_same_bits_on_any_threads() {
    for (rows, columns) in [(4102, 70), (750, 720)] {
        let y = planted(rows, columns, 0.5);
        assert_fits(&y, &same_on_any_threads(|| factorize(&y)));
    }
}

#[test]
fn a_symmetric_matrix_of_several_tiles_is_fitted_without_its_diagonal() {
    let y = planted(740, 740, 0.5);
    let y = Mat::from_fn(740, 740, |i, j| if i == j { -9.0 } else { y[(i.max(j), i.min(j))] });
    assert_fits(&y, &factorize(&y).run().unwrap());
}

#[test]
fn noise_that_is_scrambled_strip_by_strip_is_not_significant() {
    let found = factorize(&planted(600, 500, 0.0)).run().unwrap();
    assert_eq!(found.flag("significant"), Some(false));
}
