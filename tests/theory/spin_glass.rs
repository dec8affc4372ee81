use serde_json::{Value, json};

use crate::support::{ask, assert_close};

fn at(degree: Option<u32>, mut request: Value) -> Value {
    degree.inspect(|&degree| request["degree"] = degree.into());
    request
}

#[test]
fn critical_temperatures_match_density_evolution_on_another_mesh() {
    for (degree, expected) in [
        (Some(3), &[1.13459, 0.93728, 0.70420, 0.50548][..]),
        (Some(4), &[1.51865, 1.30554, 1.07686, 0.89912, 0.48549]),
        (None, &[1.0, 0.81885, 0.65185, 0.53510, 0.32118]),
    ] {
        for (field, expected) in [0.0, 0.1, 0.3, 0.5, 1.0].into_iter().zip(expected) {
            let critical = ask(
                "spin-glass-threshold",
                at(degree, json!({"external_field": field})),
            )["temperature_c"];
            assert!((critical - expected).abs() < 6e-6, "{degree:?}, {field}: {critical}");
            for (factor, phase) in [(0.999, "spin_glass"), (1.001, "paramagnet")] {
                let request = json!({"external_field": field, "temperature": factor * critical});
                assert_eq!(
                    ask("spin-glass", at(degree, request)).phase,
                    phase,
                    "{degree:?}, {field}"
                );
            }
        }
    }
    assert!(
        ask("spin-glass-threshold", json!({"degree": 3, "external_field": 1.5}))["temperature_c"]
            .is_nan()
    );
}

#[test]
fn the_paramagnet_with_no_field_has_its_closed_form() {
    let sk = ask("spin-glass", json!({"temperature": 2}));
    assert_close(sk["free_energy"], -2.0 * 2f64.ln() - 0.125, 1e-13);
    let lattice = ask("spin-glass", json!({"temperature": 2, "degree": 3}));
    assert_close(lattice["free_energy"], -2.0 * (2f64.ln() + 1.5 * 0.5f64.cosh().ln()), 1e-12);
    assert_close(lattice["stability"], 2.0 * 0.5f64.tanh().powi(2), 1e-12);
}

#[test]
fn a_large_degree_tends_to_the_sk_model() {
    let sk = ask("spin-glass", json!({"temperature": 0.8, "external_field": 0.5}));
    let dense = ask("spin-glass", json!({"temperature": 8, "external_field": 5, "degree": 100}));
    assert_close(dense["q"], sk["q"], 0.01);
    assert_close(dense["stability"], sk["stability"], 0.02);
    assert_close(dense["free_energy"] / 10.0, sk["free_energy"], 0.002);
}

/// At T = 0 and H = 2.5 a perturbation passes only if the other bias is a saturated −1. Those are
/// a share s/2, where s = 1 − s²/4, and the growth is 2 branches × s/2 × ½ for its own sign.
#[test]
fn the_cold_stability_nears_its_limit_as_the_square_of_the_temperature() {
    let gap = |temperature: f64| {
        let request = json!({"degree": 3, "external_field": 2.5, "temperature": temperature});
        2f64.sqrt() - 1.0 - ask("spin-glass", request)["stability"]
    };
    let (warm, cold) = (gap(0.04), gap(0.02));
    assert!(cold > 0.0 && cold < 1e-4 && warm > 4.0 * cold, "{warm}, {cold}");
}
