//! `regression` against two tables, against `lasso`, and against its known limits.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::*;

/// The request of a row of either table.
pub fn request(row: &Row) -> Value {
    let mut request = json!({});
    for (name, text) in row.0.iter().filter(|(_, text)| !text.is_empty()) {
        let name = match (name.as_str(), row.0["penalty"].as_str()) {
            ("mse" | "support" | "stable", _) => continue,
            ("shape", "elastic-net") => "l1_ratio",
            ("shape", "lp") => "power",
            ("shape", _) => "concavity",
            (name, _) => name,
        };
        request[name] = match text.as_str() {
            "skewed" => json!({"weights": [0.25, 0.75], "means": [-3, 1], "variances": [0, 0.25]}),
            text => text.parse::<f64>().map_or_else(|_| text.into(), Value::from),
        };
    }
    request
}

pub fn with(base: &Value, more: Value) -> Value {
    let mut all = base.as_object().unwrap().clone();
    all.extend(more.as_object().unwrap().clone());
    all.into()
}

fn theory(base: &Value, more: Value) -> Answer {
    ask("regression", with(base, more))
}

#[test]
fn it_matches_both_tables() {
    let mut worst = Worst::default();
    for row in table("regression.csv", 35).iter().chain(&table("regression-edges.csv", 153)) {
        let answer = ask("regression", request(row));
        for field in ["mse", "support"] {
            worst.compare(answer[field], row.number(field), 1e-9, request(row).to_string());
        }
        if let Some(stable) = row.0.get("stable") {
            assert_eq!(answer["stable"] == 1.0, stable == "true", "{}", request(row));
        }
    }
    worst.assert_within_tolerance();
}

#[test]
fn the_best_lambda_is_stable_and_no_stable_one_beats_it() {
    for row in table("regression.csv", 35).iter().filter(|row| row.0["penalty"] != "none") {
        let mut free = request(row);
        free.as_object_mut().unwrap().remove("lambda");
        let best = ask("regression", free.clone());
        if row.0["loss"] == "absolute" && row.0["stable"] == "false" {
            assert!(best["mse"].is_nan() && best["lambda_used"].is_nan() && best["stable"] == 0.0);
            continue;
        }
        let at = |factor: f64| theory(&free, json!({"lambda": factor * best["lambda_used"]}));
        assert_eq!(at(1.0)["stable"], 1.0, "{free}");
        assert_close(at(1.0)["mse"], best["mse"], 1e-9);
        for other in [0.1, 0.5, 0.9, 0.999, 1.001, 1.1, 2.0, 10.0].map(at) {
            assert!(other["stable"] == 0.0 || other["mse"] > best["mse"], "{free} {other:?}");
        }
    }
}

#[test]
fn ridge_is_best_at_the_ratio_of_noise_to_signal() {
    for noise in [1e-4, 0.3, 1e3] {
        let best = ask(
            "regression",
            json!({"alpha": 0.7, "rho": 0.5, "noise": noise, "penalty": "ridge"}),
        );
        assert_close(best["lambda_used"], noise / 0.5, 1e-4);
    }
}

#[test]
fn a_branch_that_has_ended_gives_no_number() {
    let scad = json!({"alpha": 0.5, "rho": 0.3, "noise": 1e-6, "penalty": "scad", "concavity": 20});
    assert!(theory(&scad, json!({"lambda": 0.08}))["mse"] > 0.0);
    // At 0.03 the equations have a stable solution again, but on another branch.
    for lambda in [0.07, 0.04, 0.03, 0.0] {
        let answer = theory(&scad, json!({"lambda": lambda}));
        assert!(answer["mse"].is_nan() && answer["support"].is_nan() && answer["stable"] == 0.0);
    }
}

#[test]
fn mcp_ends_as_least_squares_on_the_true_support_of_a_discrete_signal() {
    let mcp =
        json!({"alpha": 2, "rho": 0.2, "lambda": 0.2, "penalty": "mcp", "signal": "rademacher"});
    for noise in [0.0, 1e-20, 1e-6] {
        assert_close(theory(&mcp, json!({"noise": noise}))["mse"], noise * 0.2 / 1.8, 1e-9);
    }
}

#[test]
fn the_absolute_loss_recovers_exactly_past_the_l1_boundary() {
    for outliers in [0.01, 0.2, 0.6] {
        let edge = 1.0 / (1.0 - ask("l1-threshold", json!({"rho": outliers}))["alpha_c"]);
        let base = json!({"rho": 1, "outliers": outliers, "outlier_noise": 4, "loss": "absolute", "penalty": "none"});
        assert_eq!(theory(&base, json!({"alpha": edge * 1.0001}))["mse"], 0.0);
        assert!(theory(&base, json!({"alpha": edge * 0.9999}))["mse"] > 0.0);
    }
}

#[test]
fn without_a_penalty_there_must_be_more_rows_than_unknowns() {
    let base = json!({"rho": 1, "noise": 0.1, "loss": "huber", "penalty": "none"});
    assert!(theory(&base, json!({"alpha": 0.9}))["mse"].is_nan());
    assert_eq!(theory(&base, json!({"alpha": 1}))["mse"], f64::INFINITY);
}

#[test]
fn lambda_0_is_the_limit_of_small_lambda() {
    for penalty in ["l1", "ridge", "elastic-net", "lp"] {
        for (alpha, loss) in [(0.6, "huber"), (0.6, "absolute"), (1.7, "huber"), (1.7, "absolute")]
        {
            let base =
                json!({"alpha": alpha, "rho": 0.3, "noise": 0.1, "loss": loss, "penalty": penalty});
            let [limit, near] = [0.0, 1e-12].map(|lambda| theory(&base, json!({"lambda": lambda})));
            assert_close(limit["mse"], near["mse"], 1e-9);
        }
    }
}

#[test]
fn a_parameter_that_would_be_ignored_is_refused() {
    for (more, advice) in [
        (json!({"power": 1.2}), "set penalty to lp"),
        (json!({"penalty": "lp", "concavity": [3, 4]}), "set penalty to scad or mcp"),
        (json!({"huber_delta": 1}), "set loss to huber"),
        (json!({"penalty": "none", "lambda": 1}), "does not use lambda"),
        (json!({"outliers": [0, 0.1]}), "give outlier_noise"),
    ] {
        let detail = refusal("regression", with(&json!({"alpha": 2, "rho": 0.5}), more));
        assert!(detail.contains(advice), "{detail}");
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    /// The squared loss is handed to `lasso`'s own equations, but Huber's with a huge δ is not.
    #[test]
    fn it_equals_lasso_where_they_overlap(
        alpha in decades(-1.5, 1.0), rho in decades(-2.0, 0.0), noise in zero_or_decades(-6.0, 1.0),
        lambda in decades(-5.0, 1.0), signal in signal(1.0),
    ) {
        let base = json!({"alpha": alpha, "rho": rho, "noise": noise, "lambda": lambda, "signal": signal});
        let lasso = ask("lasso", base.clone());
        for loss in [json!({}), json!({"loss": "huber", "huber_delta": 1e12})] {
            let answer = theory(&base, loss);
            assert_close(answer["mse"], lasso["mse"], 1e-9);
            assert_close(answer["support"], lasso["support"], 1e-9);
        }
    }

    #[test]
    fn every_convex_problem_has_an_answer(
        alpha in any_alpha(), rho in fraction(), noise in zero_or_decades(-24.0, 12.0),
        outliers in fraction(), outlier_noise in decades(-24.0, 12.0), lambda in decades(-24.0, 12.0),
        loss in prop::sample::select(vec!["squared", "huber", "absolute"]),
        penalty in prop::sample::select(vec!["l1", "ridge", "elastic-net", "lp"]),
    ) {
        let answer = ask("regression", json!({
            "alpha": alpha, "rho": rho, "noise": noise, "outliers": outliers, "outlier_noise": outlier_noise,
            "lambda": lambda, "loss": loss, "penalty": penalty,
        }));
        prop_assert!(answer["mse"] >= 0.0 && (0.0..=1.0).contains(&answer["support"]));
    }
}
