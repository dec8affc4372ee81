//! Rank-one matrix estimation.

use proptest::prelude::*;
use serde_json::json;

use crate::support::{
    Worst, ask, assert_close, decades, fraction, seeded, signal, table, zero_or_decades,
};

fn thresholds(rho: f64, signal: &str) -> [f64; 3] {
    let found = ask("low-rank-threshold", json!({"rho": rho, "signal": signal}));
    ["noise_amp", "noise_it", "noise_spinodal"].map(|name| found[name])
}

#[test]
fn matches_the_reference_table() {
    let mut worst = Worst::default();
    for row in table("low-rank.csv", 40) {
        let request = json!({"rho": row.number("rho"), "noise": row.number("noise")});
        let found = ask("low-rank", request.clone());
        for name in ["overlap_amp", "overlap_best"] {
            worst.compare(found[name], row.number(name), 1e-9, format!("{name} of {request}"));
        }
    }
    worst.assert_within_tolerance();
}

#[test]
fn thresholds_take_their_known_values() {
    for (found, known) in [
        (thresholds(0.1, "gaussian"), [0.009_979_18, 0.015_325_5, 0.016_017_1]),
        (thresholds(0.05, "rademacher"), [0.002_486_55, 0.003_345_34, 0.003_465_4]),
    ] {
        (0..3).for_each(|index| assert_close(found[index], known[index], 4e-6));
    }
    assert_eq!(thresholds(0.5, "gaussian"), [0.25; 3]);
    assert!(thresholds(0.5, "binary").iter().all(|threshold| threshold.is_nan()));
    // A mean of 0 that doubles miss by a rounding, and a skew that makes the transition jump.
    let skewed = json!({"weights": [0.1, 0.9], "means": [-2.7, 0.3], "variances": [0, 0]});
    let found = ask("low-rank-threshold", json!({"rho": 1, "signal": skewed}));
    assert_close(found["noise_amp"], 0.81 * 0.81, 1e-14);
    assert!(found["noise_amp"] < found["noise_it"] && found["noise_it"] < found["noise_spinodal"]);
}

#[test]
fn phases_follow_the_thresholds() {
    let phase = |rho, noise: f64| ask("low-rank", json!({"rho": rho, "noise": noise})).phase;
    for (rho, beyond) in [(0.1, "impossible"), (0.25, "easy")] {
        let [amp, it, _] = thresholds(rho, "gaussian");
        let noises =
            [amp * (1.0 - 1e-10), amp * (1.0 + 1e-10), it * (1.0 - 1e-10), it * (1.0 + 1e-10)];
        assert_eq!(noises.map(|noise| phase(rho, noise)), ["easy", "hard", "hard", beyond]);
    }
    assert_eq!(
        [phase(0.5, 0.25 - 1e-15), phase(0.5, 0.25), phase(0.5, 0.0), phase(0.0, 1.0)],
        ["easy", "impossible", "easy", "impossible"]
    );
}

#[test]
fn a_dense_gaussian_spike_has_overlap_one_minus_the_noise() {
    for noise in [1e-20, 0.3, 1.0 - 1e-4, 1.0 - 1e-7] {
        let found = ask("low-rank", json!({"rho": 1, "noise": noise}));
        assert_close(found["overlap_amp"], 1.0 - noise, 1e-8);
        assert_close(found["mmse"], noise, 1e-12);
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_valid_point_converges(rho in fraction(), noise in zero_or_decades(-24.0, 12.0), shares in prop::collection::vec(decades(-2.0, 3.0), 8), signal in signal(6.0)) {
        let limits = ask("low-rank-threshold", json!({"rho": rho, "signal": signal}));
        prop_assert!(limits["noise_it"].is_nan() || limits["noise_it"] <= limits["noise_spinodal"] * (1.0 + 1e-12), "{limits:?}");
        let power = ask("l1", json!({"alpha": 1, "rho": rho, "signal": signal}))["Q"];
        for noise in shares.iter().map(|share| (share * power * power).clamp(1e-24, 1e12)).chain([noise]) {
            let found = ask("low-rank", json!({"rho": rho, "noise": noise, "signal": signal}));
            prop_assert!(0.0 <= found["overlap_amp"] && found["overlap_amp"] <= found["overlap_best"], "{found:?}");
            assert_close(found["overlap_best"] + found["mmse"], power, 1e-12);
            prop_assert!(found.phase != "hard" || noise >= limits["noise_amp"] * (1.0 - 1e-12), "{noise} {found:?} {limits:?}");
        }
    }
}
