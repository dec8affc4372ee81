//! The LASSO and its state evolution.

use proptest::prelude::*;
use serde_json::json;

use crate::support::{
    Worst, any_alpha, ask, assert_close, decades, fraction, seeded, signal, table, zero_or_decades,
};

#[test]
fn matches_the_reference_table() {
    let mut worst = Worst::default();
    for row in table("lasso.csv", 60) {
        let request = json!(
            ["alpha", "rho", "noise", "lambda"]
                .map(|name| (name, row.number(name)))
                .into_iter()
                .collect::<std::collections::BTreeMap<_, _>>()
        );
        let found = ask("lasso", request.clone());
        for name in ["mse", "Q", "m", "chi", "support"] {
            worst.compare(found[name], row.number(name), 1e-12, format!("{name} of {request}"));
        }
    }
    worst.assert_within_tolerance();
}

#[test]
fn limits_take_their_known_values() {
    let at_zero = |alpha, noise| {
        ask("lasso", json!({"alpha": alpha, "rho": 0.1, "noise": noise, "lambda": 0}))
    };
    assert_close(at_zero(0.5, 0.0)["support"], 0.1438, 3e-4);
    assert_close(at_zero(0.5, 0.01)["support"], 0.5, 1e-14);
    assert_eq!(
        [at_zero(1.0, 0.01)["mse"], at_zero(3.0, 0.01)["mse"], at_zero(3.0, 0.01)["support"]],
        [f64::INFINITY, 0.005, 1.0]
    );

    let best =
        |alpha, rho, noise| ask("lasso", json!({"alpha": alpha, "rho": rho, "noise": noise}));
    assert_eq!([best(0.5, 0.1, 0.0)["lambda_used"], best(0.5, 0.1, 0.0)["mse"]], [0.0, 0.0]);
    assert_close(best(0.5, 0.3, 0.0)["lambda_used"], 0.00534, 1e-3);
    assert_close(best(0.5, 0.3, 0.0)["mse"], 0.057905, 1e-5);
    let empty = best(0.5, 0.0, 0.1);
    assert!(
        empty["lambda_used"] == f64::INFINITY
            && empty["mse"] == 0.0
            && empty["true_positive_rate"].is_nan()
    );
    assert_eq!(best(0.0, 0.3, 0.1)["mse"], 0.3);
}

/// At α = 1, κτ·κ√(2/π) = λ and Δ/τ² = 2κ√(2/π) to leading order in κ.
#[test]
fn a_square_matrix_keeps_its_digits_as_lambda_vanishes() {
    let (lambda, c) = (1e-21f64, (2.0 / std::f64::consts::PI).sqrt());
    let kappa = (2.0 * lambda * lambda / c).cbrt();
    let found = ask("lasso", json!({"alpha": 1, "rho": 0.3, "noise": 1, "lambda": lambda}));
    assert_close(found["mse"], 1.0 / (2.0 * c * kappa), 1e-11);
}

#[test]
fn amp_recovers_exactly_where_l1_does() {
    let after = |rho, iteration| {
        ask("state-evolution", json!({"alpha": 0.5, "rho": rho, "iteration": iteration}))["mse"]
    };
    assert_eq!([after(0.19, 0), after(0.19, 100_000)], [0.19, 0.0]);
    assert!(after(0.19, 1000) < 1e-6 && after(0.196, 100_000) > 1e-5);
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn every_valid_point_converges(
        alpha in any_alpha(),
        rho in fraction(),
        noise in zero_or_decades(-24.0, 12.0),
        lambda in prop::option::of(zero_or_decades(-24.0, 12.0)),
        signal in signal(6.0),
    ) {
        let mut request = json!({"alpha": alpha, "rho": rho, "noise": noise, "signal": signal});
        if let Some(lambda) = lambda {
            request["lambda"] = lambda.into();
        }
        let found = ask("lasso", request);
        for name in ["mse", "Q", "m", "chi", "lambda_used"] {
            prop_assert!(found[name] >= 0.0, "{found:?}");
        }
        prop_assert!(found["support"] <= alpha.min(1.0) * (1.0 + 1e-9), "{found:?}");
        prop_assert!((0.0..=1.0).contains(&found["false_discovery_rate"]), "{found:?}");
    }

    #[test]
    fn the_fields_agree_with_each_other(alpha in 0.05..2.0, rho in 0.01..=1.0f64, noise in decades(-4.0, 3.0), lambda in decades(-3.0, 1.0), signal in signal(1.0)) {
        let found = ask("lasso", json!({"alpha": alpha, "rho": rho, "noise": noise, "lambda": lambda, "signal": signal}));
        let power = ask("l1", json!({"alpha": 1, "rho": rho, "signal": signal}))["Q"];
        prop_assert!((power - 2.0 * found["m"] + found["Q"] - found["mse"]).abs() < 1e-13 * (power + found["Q"]));
        let discovered = found["support"] * (1.0 - found["false_discovery_rate"]);
        prop_assert!((discovered - rho * found["true_positive_rate"]).abs() < 1e-14);
    }

    #[test]
    fn no_lambda_beats_the_best(alpha in 0.05..2.0, rho in 0.01..=1.0, noise in zero_or_decades(-12.0, 1.0), factor in decades(-1.0, 1.0), signal in signal(1.0)) {
        let mut request = json!({"alpha": alpha, "rho": rho, "noise": noise, "signal": signal});
        let best = ask("lasso", request.clone());
        prop_assume!(best["lambda_used"] == 0.0 || (1e-20..1e10).contains(&best["lambda_used"]));
        let mut mse_at = |factor: f64| {
            request["lambda"] = (factor * best["lambda_used"]).into();
            ask("lasso", request.clone())["mse"]
        };
        assert_close(mse_at(1.0), best["mse"], 1e-9);
        for factor in [0.999, 1.001, factor] {
            prop_assert!(mse_at(factor) >= best["mse"] * (1.0 - 1e-11));
        }
    }

    #[test]
    fn it_tends_to_l1_as_lambda_vanishes(alpha in 0.02..1.5f64, rho in 0.01..=1.0, signal in signal(1.0)) {
        let l1 = ask("l1", json!({"alpha": alpha, "rho": rho, "signal": signal}));
        prop_assume!((alpha - l1["alpha_c"]).abs() > 1e-3);
        let [limit, near] = [0.0, 1e-16].map(|lambda| ask("lasso", json!({"alpha": alpha, "rho": rho, "lambda": lambda, "signal": signal})));
        for name in ["mse", "Q", "m", "chi"] {
            prop_assert!((near[name] - l1[name]).abs() < 1e-7 * l1[name] + 1e-12, "{name}: {near:?} {l1:?}");
            assert_close(limit[name], l1[name], 1e-9);
        }
        assert_close(near["support"], limit["support"], 1e-7);
    }
}
