//! Low-rank matrices: against the theory, the SVD, and chance.

use faer::Mat;
use phaseline::algorithms::low_rank::{Table, stands_out};
use phaseline::grid::Stop;
use phaseline::{Call, Report};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rand_distr::StandardNormal;

use crate::experiments::ask;

fn sparse(rows: usize, columns: usize, rho: f64, random: &mut ChaCha8Rng) -> Mat<f64> {
    Mat::from_fn(rows, columns, |_, _| {
        random.sample::<f64, _>(StandardNormal) * f64::from(random.random_bool(rho))
    })
}

fn mirrored(y: &Mat<f64>) -> Mat<f64> {
    Mat::from_fn(y.nrows(), y.nrows(), |row, column| y[(row.max(column), row.min(column))])
}

#[test]
fn the_experiment_agrees_with_the_theory() {
    for point in [
        "rho=0.3 noise=0.02",
        "rho=1 noise=0.5 signal=rademacher",
        "rho=0.1 noise=0.005 signal=binary",
        "rho=0.5 noise=0.08 algorithm=pca",
    ] {
        let answer = ask(&format!("model=low-rank-experiment n=800 trials=12 {point}"));
        let [found, error, theory] =
            ["overlap", "overlap_stderr", "overlap_predicted"].map(|name| answer.get(name));
        assert!(
            (found - theory).abs() < 3.0 * error && error < 0.06 * theory,
            "{point}: {found} ± {error}, {theory}"
        );
    }
}

/// Log-normal, with this deviation of the logarithm.
fn scales(count: usize, spread: f64, random: &mut ChaCha8Rng) -> Vec<f64> {
    (0..count).map(|_| (spread * random.sample::<f64, _>(StandardNormal)).exp()).collect()
}

fn rescaled(y: &Mat<f64>, rows: &[f64], columns: &[f64]) -> Mat<f64> {
    Mat::from_fn(y.nrows(), y.ncols(), |i, j| y[(i, j)] * rows[i] * columns[j])
}

fn call(y: &Mat<f64>, rank: usize) -> Call {
    let entries: Vec<_> = y.row_iter().flat_map(|row| row.iter().copied()).collect();
    Call::new("factorize").matrix("Y", [y.nrows(), y.ncols()], &entries).with("rank", rank)
}

/// mean + scale × u vᵀ.
fn rebuilt(found: &Report) -> Mat<f64> {
    let [u, v, mean] = ["u", "v", "mean"].map(|name| found.numbers(name).unwrap());
    let (rank, scale) = (v.len() / mean.len(), found.number("scale").unwrap());
    Mat::from_fn(u.len() / rank, mean.len(), |i, j| {
        mean[j] + scale * (0..rank).map(|k| u[i * rank + k] * v[j * rank + k]).sum::<f64>()
    })
}

fn centred(y: &Mat<f64>) -> Mat<f64> {
    let means: Vec<_> = y.col_iter().map(|column| column.sum() / y.nrows() as f64).collect();
    Mat::from_fn(y.nrows(), y.ncols(), |i, j| y[(i, j)] - means[j])
}

fn by_svd(y: &Mat<f64>, rank: usize) -> Mat<f64> {
    let top = y.thin_svd().unwrap().U().subcols(0, rank).to_owned();
    &top * (top.transpose() * y)
}

#[track_caller]
fn assert_finds(found: &Report, columns: usize) {
    assert_eq!([found.flag("converged"), found.flag("significant")], [Some(true); 2]);
    assert_eq!(found.numbers("learned.u.rho").unwrap().len(), columns);
}

#[test]
fn learned_factors_beat_the_svd_in_even_or_uneven_noise_and_spare_columns_stay_empty() {
    let random = &mut ChaCha8Rng::seed_from_u64(0);
    for (columns, spread) in [(400, 0.0), (250, 0.0), (400, 0.7), (250, 0.7)] {
        let is_symmetric = columns == 400;
        let (u, down) = (sparse(400, 3, 0.3, random), scales(400, spread, random));
        let (v, across) = match is_symmetric {
            true => (u.clone(), down.clone()),
            false => (sparse(columns, 3, 0.3, random), scales(columns, spread, random)),
        };
        let truth = &u * v.transpose() / 20.0;
        let noise = 0.08 * rescaled(&sparse(400, columns, 1.0, random), &down, &across);
        let y = if is_symmetric { mirrored(&(&truth + &noise)) } else { &truth + &noise };
        let found = call(&y, 5).run().unwrap();
        assert_finds(&found, 3);
        let variance = noise.squared_norm_l2() / (400 * columns) as f64;
        assert!((found.number("learned.noise").unwrap() / variance - 1.0).abs() < 0.1);

        let [ours, svd] =
            [rebuilt(&found), by_svd(&y, 3)].map(|fit| centred(&(fit - &truth)).squared_norm_l2());
        assert!(ours < 0.6 * svd && ours < 0.2 * truth.squared_norm_l2(), "{ours}, {svd}");
    }
}

#[test]
fn units_offsets_and_constant_columns_do_not_disturb_a_narrow_table() {
    let random = &mut ChaCha8Rng::seed_from_u64(0);
    let truth = sparse(500, 2, 1.0, random) * sparse(12, 2, 1.0, random).transpose();
    let plain = &truth + 0.5 * sparse(500, 12, 1.0, random);
    let units = scales(12, 4.0, random);
    let y = Mat::from_fn(500, 14, |i, j| {
        units.get(j).map_or(0.1, |unit| unit * (plain[(i, j)] + 50.0))
    });
    let svd_error = (by_svd(&plain, 2) - &truth).squared_norm_l2();
    for rank in [2, 4, 10] {
        let found = call(&y, rank).run().unwrap();
        assert_finds(&found, 2);
        let fit = rebuilt(&found);
        let error = Mat::from_fn(500, 12, |i, j| fit[(i, j)] / units[j] - 50.0 - truth[(i, j)]);
        assert!(error.squared_norm_l2() < 1.1 * svd_error && (fit[(0, 13)] - 0.1).abs() < 1e-14);

        let explained = found.numbers("explained").unwrap();
        let left = (&y - fit).squared_norm_l2() / centred(&y).squared_norm_l2();
        assert!((explained.iter().sum::<f64>() + left - 1.0).abs() < 1e-9);
    }
}

/// The rows of one group share a pattern, so U is 0 or 1, and its mean is not 0.
#[test]
fn inclusion_picks_out_the_planted_rows_and_columns() {
    let random = &mut ChaCha8Rng::seed_from_u64(0);
    let u = Mat::from_fn(300, 1, |_, _| f64::from(random.random_bool(0.2)));
    let v =
        Mat::from_fn(200, 1, |j, _| f64::from(j % 10 == 0) * if j % 20 == 0 { 2.0 } else { -2.0 });
    let y = &u * v.transpose() + sparse(300, 200, 1.0, random) + Mat::full(300, 200, 7.0);
    let found = call(&y, 1).run().unwrap();
    for (name, truth) in [("inclusion.u", u), ("inclusion.v", v)] {
        let chances = found.numbers(name).unwrap().iter().zip(truth.col(0).iter());
        let wrong = chances.filter(|&(&chance, &entry)| (chance > 0.5) != (entry != 0.0));
        // A zero passes for a non-zero beyond about three deviations, or once in 500.
        assert!(wrong.count() <= 2, "{name}");
    }
    assert!(found.numbers("mean").unwrap().iter().all(|mean| (mean - 7.0).abs() < 0.25));
}

#[test]
fn a_large_factor_in_a_few_columns_is_not_taken_for_their_scale() {
    let random = &mut ChaCha8Rng::seed_from_u64(0);
    let v = Mat::from_fn(600, 1, |j, _| 5.0 * f64::from(j < 6));
    let truth = sparse(60, 1, 1.0, random) * v.transpose();
    let found = call(&(&truth + sparse(60, 600, 1.0, random)), 1).run().unwrap();
    assert_finds(&found, 1);
    assert!(centred(&(rebuilt(&found) - &truth)).norm_l2() < 0.15 * truth.norm_l2());
}

#[test]
fn a_noiseless_matrix_of_rank_one_is_reproduced() {
    let random = &mut ChaCha8Rng::seed_from_u64(0);
    for (rows, columns, rho) in [(30, 20, 1.0), (40, 50, 0.4), (4, 5, 1.0), (40, 40, 0.5)] {
        let u = sparse(rows, 1, rho, random);
        let v = if rows == columns { u.clone() } else { sparse(columns, 1, rho, random) };
        let y = &u * v.transpose();
        for (center, rank) in [(true, 1), (false, 1), (true, 3), (false, 3)] {
            let found = call(&y, rank).with("center", center).run().unwrap();
            assert!((rebuilt(&found) - &y).norm_max() < 1e-6, "{rows}, {center}, {rank}");
            assert!((found.numbers("explained").unwrap()[0] - 1.0).abs() < 1e-6);
        }
    }
}

#[test]
fn about_one_noise_matrix_in_a_hundred_is_significant_whatever_its_scales_and_tails() {
    let random = &mut ChaCha8Rng::seed_from_u64(0);
    let mut alarms = [0; 6];
    for trial in 0..900 {
        let kind = trial % 6;
        let noise = sparse(24, 30, 1.0, random);
        let (down, across) = (scales(24, 0.7, random), scales(30, 0.7, random));
        let y = match kind {
            0 => noise,
            1 => mirrored(&noise),
            2 => rescaled(&noise, &down, &across),
            3 => mirrored(&rescaled(&mirrored(&noise), &down, &down)),
            // Skewed columns, from constant to very heavy-tailed.
            4 => Mat::from_fn(24, 30, |i, j| (noise[(i, j)] * j as f64 / 10.0).exp()),
            _ => Mat::from_fn(24, 30, |i, j| f64::from(noise[(i, j)] > 1.3)),
        };
        let is_alarm = stands_out(&Table::new(y, None), trial as u64, &Stop::default()).unwrap();
        alarms[kind] += usize::from(is_alarm);
    }
    assert!(alarms.iter().sum::<usize>() <= 18 && alarms.iter().all(|&own| own <= 5), "{alarms:?}");
}

/// Three factors of falling strength, in noise of another size in each column.
fn measurements(rows: usize, columns: usize, random: &mut ChaCha8Rng) -> Mat<f64> {
    let loadings =
        rescaled(&sparse(3, columns, 1.0, random), &[1.5, 0.7, 0.5], &vec![1.0; columns]);
    let noise = sparse(rows, columns, 1.0, random);
    let noise = rescaled(&noise, &vec![0.7; rows], &scales(columns, 0.7, random));
    let y = centred(&(sparse(rows, 3, 1.0, random) * loadings + noise));
    rescaled(&y, &vec![1.0; rows], &Vec::from_iter(y.col_iter().map(|own| own.norm_l2().recip())))
}

#[test]
fn small_correlation_and_covariance_matrices_are_fitted_as_well_as_by_pca() {
    let random = &mut ChaCha8Rng::seed_from_u64(0);
    for trial in 0..30 {
        let (size, rank) = ([8, 11, 14][trial % 3], 1 + trial % 2);
        let table = measurements(150, size, random);
        let correlations = mirrored(&(table.transpose() * &table));
        let off_diagonal =
            |y: &Mat<f64>| y.squared_norm_l2() - y.diagonal().column_vector().squared_norm_l2();
        let share = |fit: Mat<f64>| {
            1.0 - off_diagonal(&(&correlations - fit)) / off_diagonal(&correlations)
        };
        let pca = share(by_svd(&correlations, rank));
        for spread in [0.0, 2.0] {
            let units = scales(size, spread, random);
            let inverses: Vec<_> = units.iter().map(|unit| unit.recip()).collect();
            let found = call(&rescaled(&correlations, &units, &units), rank).run().unwrap();
            let ours = share(rescaled(&rebuilt(&found), &inverses, &inverses));
            assert_eq!(found.flag("converged"), Some(true), "{trial}");
            assert!(ours > 0.9 * pca, "{trial}, {spread}: {ours}, {pca}");
            let fit = rebuilt(&found);
            let shared = |weights: &[f64]| {
                let part = |i: usize| fit[(i, i)] * weights[i] * inverses[i].powi(2);
                (0..size).map(part).sum::<f64>() / weights.iter().sum::<f64>()
            };
            let variances: Vec<_> = units.iter().map(|unit| unit * unit).collect();
            let explained: f64 = found.numbers("explained").unwrap().iter().sum();
            let standardized = found.number("explained_standardized").unwrap();
            assert!((explained - shared(&variances)).abs() < 1e-9);
            assert!((standardized - shared(&vec![1.0; size])).abs() < 1e-9);
        }
    }
}

/// PCA also fits each column's own noise, so it is a bound that no factor model reaches.
#[test]
fn narrow_tables_are_fitted_nearly_as_well_as_by_pca_and_no_row_takes_over() {
    let random = &mut ChaCha8Rng::seed_from_u64(0);
    for trial in 0..30 {
        let columns = 5 + trial % 3;
        let table = measurements(80, columns, random);
        let share = |fit: Mat<f64>| 1.0 - (&table - fit).squared_norm_l2() / columns as f64;
        let units = scales(columns, 3.0, random);
        let inverses: Vec<_> = units.iter().map(|unit| unit.recip()).collect();
        let found = call(&rescaled(&table, &[1.0; 80], &units), 1).run().unwrap();
        let ours = share(rescaled(&rebuilt(&found), &[1.0; 80], &inverses));
        let pca = share(by_svd(&table, 1));
        assert!(ours > 0.75 * pca, "{trial}: {ours}, {pca}");
        assert!((found.number("explained_standardized").unwrap() - ours).abs() < 1e-9);
        let row_scales = found.numbers("learned.row_scale").unwrap();
        assert!(row_scales.iter().all(|scale| (0.5..2.0).contains(scale)), "{trial}");
    }
}

fn correlations_of(table: &Mat<f64>) -> Mat<f64> {
    let table = centred(table);
    let inverses: Vec<_> = table.col_iter().map(|own| own.norm_l2().recip()).collect();
    rescaled(&mirrored(&(table.transpose() * &table)), &inverses, &inverses)
}

/// What one factor leaves is then mostly other factors, and few numbers are left to measure noise by.
#[test]
fn the_first_of_many_factors_of_a_few_variables_is_neither_dropped_nor_shrunk() {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    for trial in 0..60 {
        let (size, factors) = [(3, 1), (4, 2), (5, 2), (6, 3), (7, 3), (24, 6)][trial % 6];
        let shared = sparse(200, factors, 1.0, random) * sparse(factors, size, 1.0, random);
        let correlations = correlations_of(&(shared + sparse(200, size, 1.0, random)));
        let misfit = |fit: Mat<f64>| {
            let left = &correlations - fit;
            left.squared_norm_l2() - left.diagonal().column_vector().squared_norm_l2()
        };
        let found = call(&correlations, 1).run().unwrap();
        assert_eq!(found.flag("converged"), Some(true), "{trial}");
        let (ours, pca) = (misfit(rebuilt(&found)), misfit(by_svd(&correlations, 1)));
        assert!(ours <= 1.01 * pca, "{trial}: {ours}, {pca}");
    }
}

#[test]
fn correlations_of_independent_variables_are_not_significant_however_few_the_observations() {
    let random = &mut ChaCha8Rng::seed_from_u64(2);
    let mut count = |strength: f64| {
        let is_significant = |trial: usize| {
            let (rows, size) = [(10, 40), (41, 40), (80, 40), (2000, 20)][trial % 4];
            let shared = sparse(rows, 1, 1.0, random) * sparse(1, size, 1.0, random) * strength;
            let correlations = correlations_of(&(shared + sparse(rows, size, 1.0, random)));
            stands_out(&Table::new(correlations, None), trial as u64, &Stop::default()).unwrap()
        };
        (0..100).map(is_significant).filter(|&is| is).count()
    };
    let (alarms, found) = (count(0.0), count(1.0));
    assert!(alarms <= 3 && found >= 90, "{alarms}, {found}");
}

/// Every variable has the loading √r, so the factor's share of the variance is r.
#[test]
fn equal_correlations_are_one_factor_and_the_sample_size_decides_if_a_weak_one_is_real() {
    for size in [3, 4, 6, 9, 20] {
        let equal = |r: f64| Mat::from_fn(size, size, |i, j| if i == j { 1.0 } else { r });
        let strong = call(&equal(0.9), 1).run().unwrap();
        assert!((strong.number("explained_standardized").unwrap() - 0.9).abs() < 1e-3, "{size}");
        assert!(size < 6 || strong.flag("significant") == Some(true), "{size}");
        for (observations, is_real) in [(10, false), (2000, true)] {
            let weak = call(&equal(0.15), 1).with("observations", observations).run().unwrap();
            assert_eq!(weak.flag("significant"), Some(is_real), "{size}, {observations}");
        }
    }
    let table = sparse(9, 4, 1.0, &mut ChaCha8Rng::seed_from_u64(0));
    let refusal = call(&table, 1).with("observations", 9).run().err().unwrap();
    assert!(refusal.to_string().contains("covariance"));
}

/// About once in 100, principal-axis factoring ends with a whole variable taken for a factor.
#[test]
fn two_factors_of_four_variables_nearly_always_reproduce_their_covariances() {
    let random = &mut ChaCha8Rng::seed_from_u64(3);
    let is_reproduced = |_: &usize| {
        let loadings = sparse(4, 2, 1.0, random);
        let covariances =
            mirrored(&(&loadings * loadings.transpose())) + Mat::<f64>::identity(4, 4);
        let mut left = rebuilt(&call(&covariances, 2).run().unwrap()) - &covariances;
        left.diagonal_mut().fill(0.0);
        left.norm_max() < 0.01
    };
    let count = (0..100).filter(is_reproduced).count();
    assert!(count >= 96, "{count}");
}
