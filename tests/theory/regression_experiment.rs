//! The real solver on random instances, against the theory.

use serde_json::json;

use crate::regression::{request, with};
use crate::support::{ask, refusal, table};

/// Within three standard errors, and 2% for the finite size of a matrix with about so many entries.
fn assert_stable_rows_agree(loss: &str, entries: f64) {
    let rows = table("regression.csv", 35);
    for row in rows.iter().filter(|row| row.0["stable"] == "true" && row.0["loss"] == loss) {
        // Multiples of 20 keep the table's α and ρ exact.
        let length = 20.0 * ((entries / row.number("alpha")).sqrt() / 20.0).round();
        // This row's branch ends at a ρ only 8% larger, and small instances often fall past that.
        let is_near_end = row.0["penalty"] == "mcp" && row.number("rho") == 0.25;
        let (length, trials) = if is_near_end { (1000.0, 10) } else { (length, 40) };
        let request = with(&request(row), json!({"n": length, "trials": trials}));
        let answer = ask("regression-experiment", request.clone());
        let (theory, error) = (answer["mse_predicted"], answer["mse_stderr"]);
        let place = format!("{request}: {answer:?}");
        assert!((answer["mse"] - theory).abs() <= 3.0 * error + 0.02 * theory, "{place}");
        assert!(
            answer["unfinished"] == 0.0 && error < if is_near_end { 0.25 } else { 0.15 } * theory,
            "{place}"
        );
    }
}

#[test]
fn the_squared_loss_agrees() {
    assert_stable_rows_agree("squared", 40_000.0);
}

#[test]
fn hubers_loss_agrees() {
    assert_stable_rows_agree("huber", 40_000.0);
}

#[test]
fn the_absolute_loss_agrees() {
    assert_stable_rows_agree("absolute", 10_000.0);
}

#[test]
fn it_runs_at_the_best_lambda_if_there_is_one() {
    let base = json!({"alpha": 0.6, "rho": 0.1, "n": 60, "trials": 3});
    let run = |more| ask("regression-experiment", with(&base, more));
    assert!(run(json!({}))["mse"] < 1e-9);
    assert_eq!(run(json!({"rho": 0, "noise": 1}))["mse"], 0.0);
    assert!(run(json!({"noise": 0.1, "loss": "absolute", "penalty": "mcp"}))["mse"].is_nan());
    assert!(refusal("regression-experiment", with(&base, json!({"n": 1e5}))).contains("Lower n"));
}
