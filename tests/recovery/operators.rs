//! Every operator against its own entries.

use std::f64::consts::PI;
use std::sync::Arc;

use faer::Mat;
use phaseline::algorithms::sensing::{Ending, SOLVER_NAMES, System};
use phaseline::data::{Scalar, Sparse, Tensor};
use phaseline::experiments::sensing::{Ensemble, Matrix};
use phaseline::numerics::daubechies::filters;
use phaseline::operator::acquisition::{Acquisition, Transform};
use phaseline::operator::blocks::{Blocks, RowBlock};
use phaseline::operator::coils::Coils;
use phaseline::operator::hadamard::{Hadamard, sequency};
use phaseline::operator::product::{Adjoint, Scaled};
use phaseline::operator::sampled_dct::SampledDct;
use phaseline::operator::{
    BASES, Form, Operator, cosine, haar, in_basis, round_trip, wavelet, with_columns, with_rows,
};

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
    all.extend(never_stored(length));
    let block = |start, mixing| RowBlock { mixing, start, gains: wiggle(rows, 0.5) };
    let blocks = vec![block(0, dct.clone()), block(length - rows, dense.clone())];
    all.push(("blocks", Arc::new(Blocks(blocks)), false));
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

/// On arrays of one to three dimensions, one of which has this length.
fn never_stored(length: usize) -> Vec<(&'static str, Arc<dyn Operator>, bool)> {
    let mut all: Vec<(_, Arc<dyn Operator>, _)> = vec![
        ("hadamard", Arc::new(Hadamard(length.next_power_of_two())), true),
        ("product", Arc::new(Adjoint(haar::basis(&[length]))), true),
        ("product", Arc::new(Scaled(-2.0, haar::basis(&[length]))), true),
        ("wavelet", wavelet::basis::<3>(&[length + 10]), false),
        ("wavelet", wavelet::basis::<2>(&[length.min(13) + 6, 7]), false),
    ];
    for shape in [vec![length], vec![3, length], vec![2, length.min(8), 3]] {
        let pixels: usize = shape.iter().product();
        let rows: Arc<[u32]> = (0..pixels as u32).rev().step_by(2).collect();
        let coils = Arc::new(Coils { sensitivities: wiggle(4 * pixels, 0.7), pixels });
        let sides: Vec<_> = shape.iter().map(|side| side.div_ceil(2)).collect();
        let kernel = |scalar: Scalar| {
            let taps = wiggle(sides.iter().product::<usize>() * scalar.parts(), 0.1);
            Transform::Convolution { kernel: Arc::new(Tensor::new(sides.clone(), taps, scalar)) }
        };
        let permutation = Some((0..pixels as u32).rev().collect());
        for (name, scalar, transform, has_exact_squares) in [
            (
                "fourier",
                Scalar::Complex,
                Transform::Fourier { coils: None, readouts: vec![] },
                false,
            ),
            (
                "fourier",
                Scalar::Complex,
                Transform::Fourier { coils: Some(coils.clone()), readouts: vec![0] },
                false,
            ),
            ("complex", Scalar::Complex, Transform::Cosine { permutation }, true),
            ("separable", Scalar::Real, Transform::Cosine { permutation: None }, true),
            ("selection", Scalar::Complex, Transform::Identity, true),
            ("convolution", Scalar::Real, kernel(Scalar::Real), true),
            ("convolution", Scalar::Complex, kernel(Scalar::Complex), false),
        ] {
            let acquisition =
                Acquisition { shape: shape.clone(), scalar, transform, rows: rows.clone() };
            all.push((name, acquisition.operator(), has_exact_squares));
        }
        all.push(("coils", coils, true));
        all.push(("wavelet", haar::basis(&shape), true));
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
    for length in [1, 2, 3, 6, 8, 13, 30] {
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
            let (fitted, seen) =
                round_trip(&entries, &w, |index, value| (bent(index, value), value));
            assert_near(&fitted, &apply(&entries, &halfway), case);
            assert_near(&Vec::from_iter(seen), &a.apply_adjoint(&w), case);
            if let Form::OrthonormalRows = a.form() {
                assert_near(&a.apply(&a.apply_adjoint(&w)), &w, case);
            }

            if let Some(rough) = a.rough() {
                assert!(relative_error(&rough.apply(&x), &a.apply(&x)) < 1e-6, "{case}");
                assert!(
                    relative_error(&rough.apply_adjoint(&w), &a.apply_adjoint(&w)) < 1e-6,
                    "{case}"
                );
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
    // A coarse matrix has too few digits for it, and a test of its own.
    let checked: Vec<_> =
        operators(2).into_iter().map(|(name, ..)| name).chain(["coarse"]).collect();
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
    for (name, basis) in &BASES[..2] {
        assert_near(basis(&[13]).to_dense().col_as_slice(0), &[13f64.powf(-0.5); 13], name);
    }
}

#[test]
fn daubechies_filters_are_orthonormal_and_blind_to_polynomials() {
    for order in 1..=8 {
        let [low, high] = filters(order);
        for shift in (0..2 * order).step_by(2) {
            assert!((inner(&low, &low[shift..]) - f64::from(shift == 0)).abs() < 1e-15, "{order}");
        }
        for degree in 0..order as i32 {
            let powers = (0..2 * order).map(|tap| (tap as f64 / (2 * order) as f64).powi(degree));
            assert!(inner(&high, &powers.collect::<Vec<_>>()).abs() < 1e-15, "{order}");
        }
    }
}

#[test]
fn a_hadamard_rows_sequency_is_how_often_it_changes_sign() {
    let entries = Hadamard(32).to_dense().into_owned();
    for row in 0..32 {
        let changes =
            entries.col_as_slice(row).windows(2).filter(|pair| pair[0] != pair[1]).count();
        assert_eq!(sequency(row, 32), changes);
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
