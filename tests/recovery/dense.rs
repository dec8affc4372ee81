//! Dense arithmetic that is cut into pieces, against plain loops and on several threads.

use faer::Mat;
use phaseline::algorithms::sensing::Ending;
use phaseline::numerics::blocked::{STRIP, outer, product};
use phaseline::numerics::cores::Spare;
use phaseline::numerics::dense::Cholesky;
use phaseline::numerics::vector::peak;
use phaseline::operator::coarse::Coarse;
use phaseline::operator::{Operator, round_trip};

use crate::support::*;

fn gaussian(rows: usize, columns: usize) -> Mat<f64> {
    dense(&ensemble(columns, rows, 0, 0.0).instance(rows).0)
}

fn wiggle(length: usize) -> Vec<f64> {
    (0..length).map(|index| ((index * index) as f64 + 1.0).sin()).collect()
}

fn turned(a: &Mat<f64>) -> Mat<f64> {
    a.transpose().to_owned()
}

#[test]
fn products_agree_with_plain_loops_across_the_edges_of_their_pieces() {
    let sizes = [1, STRIP, STRIP + 1, 2 * STRIP + 7];
    for (rows, columns) in sizes.into_iter().flat_map(|rows| sizes.map(|columns| (rows, columns))) {
        let (left, right, x) = (gaussian(rows, 530), gaussian(530, columns), wiggle(columns));
        let found = apply(&product(left.as_ref(), right.as_ref()), &x);
        assert!(relative_error(&found, &apply(&left, &apply(&right, &x))) < 1e-12);
    }
    for rows in sizes {
        let b = gaussian(rows, 530);
        let (lower, x) = (outer(b.as_ref()), wiggle(rows));
        let whole = Mat::from_fn(rows, rows, |i, j| lower[(i.max(j), i.min(j))]);
        let image = apply(&b, &apply(&turned(&b), &x));
        assert!(relative_error(&apply(&whole, &x), &image) < 1e-12);

        let factor = Cholesky::new(lower);
        let each = factor.solve_each(Mat::from_fn(rows, STRIP + 2, |row, _| image[row]));
        assert!(relative_error(each.col_as_slice(STRIP + 1), &x) < 1e-12);
        assert!(relative_error(&factor.solve(image), &x) < 1e-12);
        let white = factor.whiten(b);
        assert!(relative_error(&apply(&white, &apply(&turned(&white), &x)), &x) < 1e-12);
    }
}

#[test]
fn a_repeated_row_is_dropped_in_whichever_block_it_lies() {
    let rows = 2 * STRIP + 7;
    for copy in [5, STRIP - 1, STRIP, rows - 1] {
        let plain = gaussian(rows, 300);
        let b = Mat::from_fn(rows, 300, |i, j| plain[(if i == copy { 2 } else { i }, j)]);
        let image = |x: &[f64]| apply(&b, &apply(&turned(&b), x));
        let (factor, right) = (Cholesky::of_outer(b.as_ref()), image(&wiggle(rows)));
        assert_eq!(factor.least_pivot, 0.0);
        assert!(relative_error(&image(&factor.solve(right.clone())), &right) < 1e-10, "{copy}");
    }
}

#[test]
fn a_matrix_of_several_runs_agrees_with_its_entries() {
    let a = gaussian(301, 1900);
    let squares = Mat::from_fn(301, 1900, |row, column| a[(row, column)].powi(2));
    let (x, w) = (wiggle(1900), wiggle(301));
    let (image, correlations) = (apply(&a, &x), apply(&turned(&a), &w));
    let (fitted, seen) = round_trip(&a, &w, |index, correlation| (x[index], correlation));
    let as_matrix = |vector: &[f64]| Mat::from_fn(vector.len(), 2, |row, _| vector[row]);
    for (found, expected) in [
        (a.apply(&x), &image),
        (fitted, &image),
        (a.apply_to_each(&as_matrix(&x)).col_as_slice(1).to_vec(), &image),
        (a.apply_adjoint(&w), &correlations),
        (seen.collect(), &correlations),
        (a.apply_adjoint_to_each(&as_matrix(&w)).col_as_slice(1).to_vec(), &correlations),
        (a.apply_squares(&x), &apply(&squares, &x)),
        (a.apply_adjoint_squares(&w), &apply(&turned(&squares), &w)),
    ] {
        assert!(found.len() == expected.len() && relative_error(&found, expected) < 1e-12);
    }
}

#[test]
fn a_coarse_matrix_is_right_to_four_digits_at_any_scale() {
    for (rows, scale) in [(1, 1.0), (32, 1e-45), (45, 1e45), (150, 1.0)] {
        let plain = gaussian(rows, 40);
        // The first column is zeros, and the others differ in size.
        let a = Mat::from_fn(rows, 40, |row, column| scale * column as f64 * plain[(row, column)]);
        let coarse = Coarse::of(&a);
        let [x, w] =
            [40, rows].map(|length| Vec::from_iter(wiggle(length).iter().map(|x| scale * x)));
        assert!(relative_error(&coarse.apply(&x), &apply(&a, &x)) < 1e-4);
        assert!(relative_error(&coarse.apply_adjoint(&w), &apply(&turned(&a), &w)) < 1e-4);
    }
}

#[test]
fn the_peak_shows_what_is_not_finite_wherever_it_is() {
    for place in 0..40 {
        let with = |value: f64| {
            let mut entries = wiggle(40);
            entries[place] = value;
            peak(&entries)
        };
        assert_eq!([with(-3.0), with(f64::NEG_INFINITY)], [3.0, f64::INFINITY]);
        assert!(with(f64::NAN).is_nan() && with(-f64::NAN).is_nan());
    }
}

#[test]
fn an_answer_and_its_verdict_have_the_same_bits_on_any_number_of_threads() {
    for (method, nonzeros, noise) in [
        ((|| "basis-pursuit".into()) as fn() -> Method, 40, 0.0),
        (|| "basis-pursuit".into(), 150, 0.0),
        (|| lasso(0.01), 40, 1e-4),
        (|| "amp".into(), 20, 0.0),
        (|| "bayes-amp".into(), 20, 0.0),
    ] {
        let bits_on = |cores: usize| {
            Spare::among(cores).lend_to(|| {
                let (system, _) = ensemble(1100, 260, nonzeros, noise).instance(0);
                let found = solve(&system, method());
                assert_eq!(found.ending, Ending::Converged);
                let error = verdict(&system, &found).mse_estimated;
                Vec::from_iter(found.x.into_iter().chain([error]).map(f64::to_bits))
            })
        };
        assert!(bits_on(1) == bits_on(3), "{} with {nonzeros} non-zeros", method().0);
    }
}
