//! The LASSO with orthonormal rows.

use phaseline::numerics::quadrature::normal_average;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{
    Answer, Worst, ask, assert_close, decades, fraction, refusal, seeded, signal, table,
    zero_or_decades,
};

#[track_caller]
fn lasso(mut request: Value, lambda: Option<f64>) -> Answer {
    request["matrix"] = "orthogonal".into();
    if let Some(lambda) = lambda {
        request["lambda"] = lambda.into();
    }
    ask("lasso", request)
}

#[test]
fn matches_the_reference_table() {
    let mut worst = Worst::default();
    for row in table("orthogonal.csv", 26).iter().filter(|row| row.0["estimator"] == "lasso") {
        let request = json!({"alpha": row.number("alpha"), "rho": row.number("rho"), "noise": row.number("noise")});
        let found = lasso(request.clone(), Some(row.number("lambda")));
        worst.compare(found["mse"], row.number("mse"), 1e-9, request.to_string());
    }
    worst.assert_within_tolerance();
}

/// Vector AMP's state evolution, with every average by quadrature.
#[test]
fn every_field_is_where_state_evolution_ends() {
    let (alpha, rho, noise, lambda) = (0.6, 0.2, 0.02, 0.1);
    let (mut tau, mut theta, mut fields) = (1.0, 1.0, [0.0; 6]);
    for _ in 0..80 {
        // The signal is ±1, and −1 mirrors 1.
        let at = |x: f64, f: fn(f64, f64) -> f64| {
            normal_average(|z| f(x, x + tau * z - f64::clamp(x + tau * z, -theta, theta)))
        };
        let mean = |f| (1.0 - rho) * at(0.0, f) + rho * at(1.0, f);
        let is_kept = |_, estimate| f64::from(estimate != 0.0);
        let (mse, support) = (mean(|x, estimate| (estimate - x).powi(2)), mean(is_kept));
        let (q, rate) = (mean(|_, estimate| estimate * estimate), at(1.0, is_kept));
        fields = [mse, q, (rho + q - mse) / 2.0, theta * support, support, rate];
        let u = (mse - (support * tau).powi(2)) / (1.0 - support).powi(2);
        tau = ((noise + (1.0 - alpha) * u) / alpha).sqrt();
        theta = (lambda + (1.0 - alpha) * theta * support / (1.0 - support)) / alpha;
    }
    let request = json!({"alpha": alpha, "rho": rho, "noise": noise, "signal": "rademacher"});
    let found = lasso(request, Some(lambda));
    for (name, exact) in
        ["mse", "Q", "m", "chi", "support", "true_positive_rate"].iter().zip(fields)
    {
        assert_close(found[name], exact, 1e-9);
    }
}

#[test]
fn edges_take_their_exact_values() {
    let at = |alpha, rho, noise, lambda| {
        lasso(json!({"alpha": alpha, "rho": rho, "noise": noise, "signal": "binary"}), lambda)
    };
    let pair = |found: Answer| [found["mse"], found["support"]];
    assert_eq!(pair(at(0.0, 0.25, 0.1, None)), [0.25, 0.0]);
    assert_eq!(at(0.5, 0.0, 0.1, None)["lambda_used"], f64::INFINITY);
    assert_close(at(0.5, 0.25, 0.1, Some(0.0))["support"], 0.5, 1e-14);
    // A square matrix leaves x̂ = soft(x₀ + noise; λ).
    assert_eq!(pair(at(1.0, 0.25, 0.1, Some(0.0))), [0.1, 1.0]);
    assert_eq!(pair(at(1.0, 0.25, 0.0, None)), [0.0, 0.25]);
    assert_eq!(at(1.0, 0.25, 0.0, Some(1.0))["support"], 0.0);
    assert_close(at(1.0, 0.25, 0.0, Some(0.5))["mse"], 0.0625, 1e-14);
    for model in ["lasso", "bayes"] {
        let refused =
            refusal(model, json!({"alpha": [0.5, 1.01], "rho": 0.1, "matrix": "orthogonal"}));
        assert!(refused.contains("alpha must be at most 1"), "{refused}");
    }
}

/// With point masses the error vanishes only logarithmically, so the wrong side would show.
#[test]
fn the_last_alpha_below_the_boundary_still_fails() {
    for rho in [1e-9, 0.1, 0.5] {
        let alpha = ask("l1-threshold", json!({"rho": rho}))["alpha_c"].next_down();
        for lambda in [None, Some(0.0)] {
            let found = lasso(json!({"alpha": alpha, "rho": rho, "signal": "binary"}), lambda);
            assert!(found["mse"] > 0.01 * rho, "{rho} {found:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn every_valid_point_converges(
        alpha in fraction(),
        rho in fraction(),
        noise in zero_or_decades(-24.0, 12.0),
        lambda in prop::option::of(zero_or_decades(-24.0, 12.0)),
        signal in signal(6.0),
    ) {
        let found = lasso(json!({"alpha": alpha, "rho": rho, "noise": noise, "signal": signal}), lambda);
        for name in ["mse", "Q", "m", "chi", "lambda_used"] {
            prop_assert!(found[name] >= 0.0, "{found:?}");
        }
        prop_assert!(found["support"] <= alpha * (1.0 + 1e-9), "{found:?}");
        prop_assert!((0.0..=1.0).contains(&found["false_discovery_rate"]), "{found:?}");
    }

    #[test]
    fn no_lambda_beats_the_best(alpha in prop_oneof![0.05..1.0, fraction()], rho in 0.01..=1.0, noise in zero_or_decades(-12.0, 1.0), other in decades(-4.0, 2.0), signal in signal(1.0)) {
        let request = json!({"alpha": alpha, "rho": rho, "noise": noise, "signal": signal});
        let best = lasso(request.clone(), None);
        for lambda in [0.999 * best["lambda_used"], 1.001 * best["lambda_used"], other] {
            let mse = lasso(request.clone(), Some(lambda.clamp(1e-24, 1e12)))["mse"];
            prop_assert!(mse >= best["mse"] * (1.0 - 1e-11), "{lambda} gives {mse}: {best:?}");
        }
    }

    /// Without noise only A's null space matters, but for which of the vanishing entries are left.
    #[test]
    fn it_tends_to_l1_as_lambda_vanishes(alpha in 0.02..1.0f64, rho in 0.01..=1.0, signal in signal(1.0)) {
        let request = json!({"alpha": alpha, "rho": rho, "signal": signal});
        let l1 = ask("l1", request.clone());
        prop_assume!((alpha - l1["alpha_c"]).abs() > 1e-3);
        let [limit, near] = [0.0, 1e-16].map(|lambda| lasso(request.clone(), Some(lambda)));
        for name in ["mse", "Q", "m", "chi"] {
            prop_assert!((near[name] - l1[name]).abs() < 1e-7 * l1[name] + 1e-12, "{name}: {near:?} {l1:?}");
            assert_close(limit[name], l1[name], 1e-9);
        }
        assert_close(near["support"], limit["support"], 1e-7);
    }
}
