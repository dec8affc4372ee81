use serde_json::json;

use crate::support::{ask, assert_close};

#[test]
fn overlaps_match_belief_propagation_on_large_graphs() {
    for (groups, degree, epsilon, measured) in [
        (2, 3, 0.05, 0.880),
        (2, 3, 0.15, 0.665),
        (2, 3, 0.3, 0.0),
        (4, 16, 0.2, 0.973),
        (4, 16, 0.3, 0.854),
        (4, 16, 0.5, 0.0),
    ] {
        let answer =
            ask("block-model", json!({"groups": groups, "degree": degree, "epsilon": epsilon}));
        assert!((answer["overlap"] - measured).abs() < 0.01, "{answer:?}");
        let root = f64::from(degree).sqrt();
        assert_close(answer["epsilon_c"], (root - 1.0) / (root + f64::from(groups) - 1.0), 1e-14);
    }
}

/// With no edge across, exactly the nodes of each group's giant component are placed.
#[test]
fn the_error_bar_is_the_scatter_about_the_percolation_limit() {
    let giant = (0..200).fold(1.0, |share: f64, _| 1.0 - (-3.0 * share).exp());
    let score = |seed: u32| {
        let answer = ask("block-model", json!({"degree": 3, "epsilon": 0, "seed": seed}));
        ((answer["overlap"] - giant) / answer["overlap_stderr"]).powi(2)
    };
    let scatter = ((0..20).map(score).sum::<f64>() / 20.0).sqrt();
    assert!((0.6..1.6).contains(&scatter), "{scatter}");
}
