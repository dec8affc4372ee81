//! `/solve` and its cache.

use serde_json::json;
use tempfile::TempDir;

use crate::support::rigged::{self, Rigged, VERSION_1, WAITS, gate, wait_for_gate};
use crate::support::{Server, eventually};

#[test]
fn a_point_has_every_field_of_the_reference_table() {
    let server = Server::start(&[]);
    let table = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/reference/l1.csv");
    let mut reader = csv::Reader::from_path(table).unwrap();
    let names = reader.headers().unwrap().clone();
    for row in reader.records().map(Result::unwrap) {
        let answer =
            server.get(&format!("/solve?alpha={}&rho={}", &row[0], &row[1])).expect(200).json();
        let result = &answer["result"];
        assert_eq!((&result["phase"], &result["converged"]), (&json!(&row[2]), &json!(true)));
        let (alpha, alpha_c): (f64, f64) = (row[0].parse().unwrap(), row[9].parse().unwrap());
        let tolerance = 1e-11 + 1e-13 * alpha_c / (alpha_c - alpha).abs();
        let conjugate = alpha / row[6].parse::<f64>().unwrap();
        let exact =
            names.iter().zip(&row).skip(3).map(|(name, text)| (name, text.parse().unwrap()));
        for (name, exact) in exact.chain([("Q_hat", conjugate), ("m_hat", conjugate)]) {
            match result[name].as_f64() {
                Some(found) => {
                    assert!((found - exact).abs() <= tolerance * exact, "{name}: {answer}")
                }
                None => assert!(exact.is_infinite(), "{name}: {answer}"),
            }
        }
    }
}

#[test]
fn every_spelling_of_a_point_is_one_cache_entry() {
    let server = Server::start(&[]);
    let first = server.post("/solve", r#"{"alpha":0.5,"rho":0.3}"#).expect(200);
    assert_eq!(first.header("cache-status"), "phaseline; fwd=miss");
    assert_eq!(first.json()["params"], json!({"alpha": 0.5, "rho": 0.3, "signal": "gaussian"}));
    let form = server.with("Content-Type", "application/x-www-form-urlencoded");
    for again in [
        form.post("/solve", r#"{"rho":"0.30","alpha":5e-1,"model":"l1","signal":"gaussian"}"#),
        server.post("/solve", "\u{feff}{\r\n  \"α\": 0.5,\r\n  \"\\u03c1\": 0.3\r\n}\r\n"),
        server.get("/solve?%CE%B1=.5&rho=0.03e+01"),
    ] {
        assert_eq!(again.header("cache-status"), "phaseline; hit");
        assert_eq!(again.body, first.body);
    }
    let next_double = server.get("/solve?alpha=0.5000000000000001&rho=0.3");
    assert_eq!(next_double.header("cache-status"), "phaseline; fwd=miss");
    assert_eq!(
        server.get("/solve?alpha=-0&rho=0.3").body,
        server.get("/solve?alpha=0&rho=0.3").body
    );
}

#[test]
fn k_over_m_stands_for_rho_over_alpha() {
    let server = Server::start(&[]);
    let result =
        |query: &str| server.get(&format!("/solve?{query}")).expect(200).json()["result"].take();
    assert_eq!(result("alpha=0.5&k_over_m=0.6"), result("alpha=0.5&rho=0.3"));
    // The product of these doubles is just above 1.
    assert_eq!(result("alpha=0.3&k_over_m=3.333333333333334"), result("alpha=0.3&rho=1"));
    let grid = server.get("/grid?k_over_m=0.2,0.6&alpha=0.25,0.5").json();
    assert_eq!(grid["axes"][1], json!({"name": "k_over_m", "values": [0.2, 0.6]}));
    assert_eq!(grid["fields"]["mse"][1][1], result("alpha=0.5&rho=0.3")["mse"]);
}

#[test]
fn the_threshold_is_found_from_either_side() {
    let server = Server::start(&[]);
    let field = |query: &str, name: &str| {
        let answer = server.get(&format!("/solve?model=l1-threshold&{query}")).expect(200).json();
        answer["result"][name].as_f64().unwrap()
    };
    assert!((field("rho=0.5", "alpha_c") - 0.831_299_905_7).abs() < 1e-10);
    assert!((field("alpha=0.5", "rho_c") - 0.192_844_833_1).abs() < 1e-10);
    assert!((field("alpha=0.5", "k_over_m") - 0.385_689_666_2).abs() < 1e-10);
    assert!(
        (field("rho=0.2267&nonnegative=True", "alpha_c") - 0.442_060_240_047_123_8).abs() < 1e-15
    );
    assert_eq!([field("alpha=0", "k_over_m"), field("alpha=2", "rho_c")], [0.0, 1.0]);
}

#[test]
fn the_cache_forgets_its_oldest_point_when_full() {
    let server = Server::start(&["--cache-entries", "3"]);
    let status = |alpha| {
        server.get(&format!("/solve?alpha={alpha}&rho=1")).header("cache-status").to_owned()
    };
    (1..=10).for_each(|alpha| drop(status(alpha)));
    assert_eq!(server.metric("cache_entries"), 3.0);
    assert_eq!([status(8), status(7)], ["phaseline; hit", "phaseline; fwd=miss"]);
}

#[test]
fn identical_points_in_flight_are_computed_once() {
    let directory = TempDir::new().unwrap();
    let service = Rigged::start(directory.path(), VERSION_1, &rigged::limits(4));
    let solve = || service.client.post("/solve", json!({"x": WAITS, "gate": 101}));
    std::thread::scope(|scope| {
        let callers: Vec<_> = (0..6).map(|_| scope.spawn(solve)).collect();
        eventually(|| (service.client.metric("cache_hits_total") == 5.0).then_some(()));
        gate(101, |gate| gate.is_open = true);
        for caller in callers {
            assert_eq!(caller.join().unwrap().json()["result"]["y"], WAITS);
        }
    });
    assert_eq!(gate(101, |gate| gate.entered), 1);
}

#[test]
fn points_are_answered_while_jobs_hold_every_thread() {
    let directory = TempDir::new().unwrap();
    let service = Rigged::start(directory.path(), VERSION_1, &rigged::limits(2));
    service.client.submit(json!({"x": [WAITS, WAITS, WAITS], "gate": 102}));
    wait_for_gate(102, |gate| gate.entered == 2);
    assert_eq!(
        service.client.post("/solve", json!({"x": 1, "gate": 0})).json()["result"]["y"],
        1.0
    );
}

#[test]
fn a_point_that_is_costly_diverges_or_panics_says_so() {
    let directory = TempDir::new().unwrap();
    let service = Rigged::start(directory.path(), VERSION_1, &rigged::limits(1));
    let solve =
        |x, seconds| service.client.post("/solve", json!({"x": x, "gate": 0, "seconds": seconds}));
    assert!(solve(1.0, 60).problem(422, "too_costly").contains("/jobs"));
    assert!(solve(rigged::PANICS, 1).problem(500, "solver_panicked").contains("unlucky"));
    let diverged = solve(rigged::DIVERGES, 1).expect(200).json();
    assert_eq!(diverged["result"], json!({"y": null, "kind": null, "converged": false}));
}
