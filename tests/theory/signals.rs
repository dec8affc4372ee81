//! Signals other than the Gaussian, against quadrature of the definitions in 40 digits.

use proptest::prelude::*;
use serde_json::{Map, Value, json};

use crate::support::{Worst, ask, assert_close, fraction, seeded, signal};

#[test]
fn every_model_matches_the_high_precision_table() {
    let mut worst = Worst::default();
    let lines: Vec<_> = include_str!("../reference/mixtures.jsonl").lines().collect();
    assert_eq!(lines.len(), 52);
    for line in lines {
        let (request, exact): (Value, Map<String, Value>) = serde_json::from_str(line).unwrap();
        let found = ask(request["model"].as_str().unwrap(), request.clone());
        for (name, exact) in exact {
            worst.compare(
                found[&name],
                exact.as_f64().unwrap(),
                1e-10,
                format!("{name} of {request}"),
            );
        }
    }
    worst.assert_within_tolerance();
}

#[test]
fn a_mixture_is_its_law_however_it_is_written() {
    let verbose =
        json!({"weights": [0.25, 0, 0.5, 0.25], "means": [1, 7, -1, 1], "variances": [0, 2, 0, 0]});
    let [named, written] = [json!("rademacher"), verbose]
        .map(|signal| ask("bayes", json!({"alpha": 0.3, "rho": 0.4, "signal": signal})));
    assert_eq!(
        [named["mse_amp"], named["mutual_information"]],
        [written["mse_amp"], written["mutual_information"]]
    );
    assert_close(named["mutual_information"], -0.6 * 0.6f64.ln() - 0.4 * 0.2f64.ln(), 1e-15);
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn the_l1_boundary_ignores_the_signal(rho in fraction(), signal in signal(5.0), gap in -16.0..-0.01) {
        let at = |alpha: f64| ask("l1", json!({"alpha": alpha, "rho": rho, "signal": signal}));
        let alpha_c = ask("l1-threshold", json!({"rho": rho}))["alpha_c"];
        prop_assert_eq!((at(alpha_c).phase, at(alpha_c)["mse"]), ("success".into(), 0.0));
        prop_assume!(rho > 0.0);
        let below = at((alpha_c * (1.0 - 10f64.powf(gap))).next_down().max(1e-12));
        prop_assert!(below.phase == "failure" && below["mse"] > 0.0 && below["residual"] < 1e-12, "{below:?}");
        prop_assert!(below["free_energy"] <= at(alpha_c)["free_energy"] * (1.0 + 1e-12));
    }

    /// The two take different routes: Newton's method in (κ, u), and the LASSO's nested search.
    #[test]
    fn a_scaled_gaussian_scales_the_l1_solution(alpha in fraction(), rho in fraction()) {
        let doubled = json!({"weights": [1], "means": [0], "variances": [4]});
        let [plain, scaled] = [json!("gaussian"), doubled].map(|signal| ask("l1", json!({"alpha": alpha, "rho": rho, "signal": signal})));
        let tolerance = 1e-11 + 1e-13 * (plain["alpha_c"] / (plain["alpha_c"] - alpha).abs()).max(0.0);
        for (name, factor) in [("mse", 4.0), ("Q", 4.0), ("m", 4.0), ("chi", 2.0), ("Q_hat", 0.5), ("chi_hat", 1.0), ("free_energy", 2.0)] {
            assert_close(scaled[name], factor * plain[name], tolerance);
        }
    }
}
