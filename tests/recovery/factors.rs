//! Low-rank matrices: against the theory, the SVD, and chance.

use faer::Mat;
use phaseline::algorithms::Clock;
use phaseline::algorithms::low_rank::{Knowledge, Observation, factorise, stands_out};
use phaseline::grid::Stop;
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

#[test]
fn learned_factors_beat_the_svd_and_spare_columns_stay_empty() {
    let (random, stop) = (&mut ChaCha8Rng::seed_from_u64(0), Stop::default());
    for columns in [400, 250] {
        let u = sparse(400, 3, 0.3, random);
        let v = if columns == 400 { u.clone() } else { sparse(columns, 3, 0.3, random) };
        let truth = &u * v.transpose() / 20.0;
        let y = &truth + 0.08 * sparse(400, columns, 1.0, random);
        let data = Observation::new(if columns == 400 { mirrored(&y) } else { y });
        let knowledge = Knowledge { rho: None, noise: None, prior: None };
        let found = factorise(&data, 5, &knowledge, 0, &mut Clock::new(&stop, 1000)).unwrap();
        assert!(
            found.has_converged && found.signs.len() == 3 && stands_out(&data, 0, &stop).unwrap()
        );
        assert!((found.noise / 0.0064 - 1.0).abs() < 0.03, "{}", found.noise);

        let top = data.y.thin_svd().unwrap().U().subcols(0, 3).to_owned();
        let fits = [found.u() * found.v().transpose() / 20.0, &top * (top.transpose() * &data.y)];
        let [ours, svd] = fits.map(|fit| (fit - &truth).squared_norm_l2());
        assert!(ours < 0.6 * svd, "{ours}, {svd}");
    }
}

#[test]
fn one_noise_matrix_in_a_hundred_is_significant() {
    let random = &mut ChaCha8Rng::seed_from_u64(0);
    let alarms = (0..1000).filter(|&trial| {
        let y = sparse(24, 30, [1.0, 0.3][trial / 500], random);
        let data = Observation::new(if trial % 2 == 0 { mirrored(&y) } else { y });
        stands_out(&data, trial as u64, &Stop::default()).unwrap()
    });
    let alarms = alarms.count();
    assert!((3..=20).contains(&alarms), "{alarms}");
}
