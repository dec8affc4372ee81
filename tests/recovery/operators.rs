//! Every operator against its own entries.

use std::f64::consts::PI;
use std::sync::Arc;

use faer::Mat;
use phaseline::algorithms::sensing::{Ending, SOLVER_NAMES, System};
use phaseline::data::Sparse;
use phaseline::experiments::sensing::{Ensemble, Matrix};
use phaseline::operator::sampled_dct::SampledDct;
use phaseline::operator::{BASES, Form, Operator, cosine, haar, in_basis, with_columns, with_rows};

use crate::support::*;

fn wiggle(length: usize, phase: f64) -> Vec<f64> {
    (0..length).map(|index| ((index * index) as f64 + phase).sin()).collect()
}

fn sparse_of(a: &Mat<f64>) -> Sparse {
    let places = (0..a.nrows()).flat_map(|row| (0..a.ncols()).map(move |column| (row, column)));
    Sparse::new(
        [a.nrows(), a.ncols()],
        places.map(|(row, column)| (row as u32, column as u32, a[(row, column)])).collect(),
    )
}

/// Complex: multiplies by 3 + 4i, with the two parts side by side.
struct Turn;

impl Operator for Turn {
    fn rows(&self) -> usize {
        2
    }

    fn columns(&self) -> usize {
        2
    }

    fn apply(&self, x: &[f64]) -> Vec<f64> {
        vec![3.0 * x[0] - 4.0 * x[1], 4.0 * x[0] + 3.0 * x[1]]
    }

    fn apply_adjoint(&self, w: &[f64]) -> Vec<f64> {
        vec![3.0 * w[0] + 4.0 * w[1], 3.0 * w[1] - 4.0 * w[0]]
    }
}

/// Each with the name of its file, and whether its squared entries are exact.
fn operators(length: usize) -> Vec<(&'static str, Arc<dyn Operator>, bool)> {
    let rows = length.div_ceil(2);
    let entries = wiggle(rows * length, 0.3);
    let a = Mat::from_fn(rows, length, |row, column| entries[row * length + column].max(0.0));
    let sparse: Arc<dyn Operator> = Arc::new(sparse_of(&a));
    let dense: Arc<dyn Operator> = Arc::new(a);
    let dct: Arc<dyn Operator> =
        Arc::new(SampledDct::new(length, (0..length).rev().step_by(2).collect()));
    let picks: Vec<_> = (0..rows).rev().step_by(2).map(|row| (row, 1.5 + row as f64)).collect();
    let mut all = vec![
        ("dense", dense.clone(), true),
        ("sparse", sparse.clone(), true),
        ("sampled_dct", dct.clone(), true),
        ("cosine", cosine::basis(&[length]), true),
        ("haar", haar::basis(&[length]), true),
        ("complex", Arc::new(Turn), true),
    ];
    for a in [dense, sparse, dct] {
        all.push(("product", with_rows(&a, &picks), true));
        all.push(("product", with_columns(&a, &[length - 1]), true));
        let is_formed = matches!(a.form(), Form::Dense(_));
        all.extend(
            BASES
                .iter()
                .map(|(_, basis)| ("product", in_basis(a.clone(), &basis(&[length])), is_formed)),
        );
    }
    all
}

#[track_caller]
fn assert_near(found: &[f64], expected: &[f64], case: &str) {
    let error = difference(found, expected);
    let is_near = inner(&error, &error) <= 1e-26 * (1.0 + inner(expected, expected));
    assert!(is_near && found.len() == expected.len(), "{case}: {found:?} for {expected:?}");
}

#[test]
fn every_operator_has_its_adjoint_and_agrees_with_its_entries() {
    for length in [1, 2, 3, 8, 13, 30] {
        for (name, a, has_exact_squares) in operators(length) {
            let case = &format!("{name} of length {length}");
            let (x, w) = (wiggle(a.columns(), 1.0), wiggle(a.rows(), 2.0));
            assert_near(&[inner(&a.apply(&x), &w)], &[inner(&x, &a.apply_adjoint(&w))], case);

            let entries = a.to_dense().into_owned();
            assert_near(&a.apply(&x), &apply(&entries, &x), case);
            let bent = |index: usize, correlation: f64| correlation.powi(3) + x[index];
            let halfway: Vec<_> = a
                .apply_adjoint(&w)
                .into_iter()
                .enumerate()
                .map(|(index, value)| bent(index, value))
                .collect();
            assert_near(&a.round_trip(&w, &mut { bent }), &apply(&entries, &halfway), case);
            if let Form::OrthonormalRows = a.form() {
                assert_near(&a.apply(&a.apply_adjoint(&w)), &w, case);
            }

            let [v, p] =
                [x, w].map(|values| Vec::from_iter(values.iter().map(|value| value.abs())));
            assert_near(
                &[inner(&a.apply_squares(&v), &p)],
                &[inner(&v, &a.apply_adjoint_squares(&p))],
                case,
            );
            if has_exact_squares {
                let squares = Mat::from_fn(a.rows(), a.columns(), |row, column| {
                    entries[(row, column)].powi(2)
                });
                assert_near(&a.apply_squares(&v), &apply(&squares, &v), case);
                let norms: Vec<_> =
                    entries.col_iter().map(|column| column.squared_norm_l2()).collect();
                assert_near(
                    &Vec::from_iter(a.column_norms().iter().map(|norm| norm * norm)),
                    &norms,
                    case,
                );
            }
        }
    }
}

#[test]
fn no_operator_is_left_out_of_that() {
    let checked: Vec<_> = operators(2).into_iter().map(|(name, ..)| name).collect();
    assert_all_checked("operator", "Operator", &checked);
}

#[test]
fn the_transforms_are_cosines_and_haars_steps() {
    let wave: Vec<_> = (0..10)
        .map(|sample| 0.2f64.sqrt() * (PI * 3.0 * (f64::from(sample) + 0.5) / 10.0).cos())
        .collect();
    assert_near(cosine::basis(&[10]).to_dense().col_as_slice(3), &wave, "cosine");
    assert_near(&SampledDct::new(10, vec![7, 3]).apply_adjoint(&[0.0, 1.0]), &wave, "sampled");
    assert_near(
        haar::basis(&[8]).to_dense().col_as_slice(6),
        &[0.0, 0.0, 0.0, 0.0, 0.5, 0.5, -0.5, -0.5],
        "haar",
    );
    for (name, basis) in BASES {
        assert_near(basis(&[13]).to_dense().col_as_slice(0), &[13f64.powf(-0.5); 13], name);
    }
}

#[test]
fn every_solver_gives_the_same_answer_however_a_is_held() {
    let (random, truth) = ensemble(200, 120, 10, 0.0).instance(0);
    let full = dense(&random);
    let thinned = Mat::from_fn(120, 200, |row, column| {
        full[(row, column)] * f64::from(full[(row, column)].abs() > 0.07)
    });
    let transform =
        Ensemble { matrix: Matrix::Cosine, ..ensemble(200, 120, 10, 0.0) }.instance(0).0.a;
    for a in [Arc::new(sparse_of(&thinned)), transform] {
        let y: Vec<_> = a
            .apply(&truth)
            .iter()
            .zip(wiggle(120, 0.0))
            .map(|(y, noise)| y + 1e-3 * noise)
            .collect();
        let held = System::new(a, y);
        let stored = system_of(dense(&held), held.y.clone());
        for &algorithm in SOLVER_NAMES {
            let [one, other] = [&held, &stored].map(|system| solve(system, algorithm));
            // With orthonormal rows, VAMP need not make the columns equally long.
            let is_other_method =
                algorithm == "bayes-vamp" && matches!(held.a.form(), Form::OrthonormalRows);
            let tolerance = if is_other_method { 1e-4 } else { 1e-7 };
            assert_eq!(one.ending, other.ending, "{algorithm}");
            // Thresholding in noise can circle for ever, and rounding then decides where it is.
            let tolerance = if one.ending == Ending::Converged { tolerance } else { 1e-2 };
            assert!(relative_error(&one.x, &other.x) < tolerance, "{algorithm}");
            assert!(relative_error(&one.x, &truth) < 0.02, "{algorithm}");
        }
    }
}
