//! The crate's public surface, and the order of its modules.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use phaseline::{Call, Stop};

use crate::support::relative_error;

#[test]
fn a_sparse_matrix_far_over_the_dense_limit_is_solved_as_it_is() {
    let [rows, columns] = [4000, 20_000];
    let mix = |seed: usize| {
        (seed as u64 + 1)
            .wrapping_mul(0x9e37_79b9_7f4a_7c15)
            .rotate_left(29)
            .wrapping_mul(0xbf58_476d_1ce4_e5b9)
            >> 32
    };
    let entries = (0..20 * columns)
        .map(|at| (mix(at) as usize / 2 % rows, at / 20, (mix(at) % 2) as f64 - 0.5));
    let truth: Vec<_> =
        (0..columns).map(|index| f64::from(index % 100 == 0) * (index as f64).sin()).collect();
    let mut y = vec![0.0; rows];
    entries.clone().for_each(|(row, column, value)| y[row] += value * truth[column]);
    let call =
        || Call::new("recover").sparse("A", [rows, columns], entries.clone()).vector("y", &y);

    let found = call().with("algorithm", "bayes-amp").run().unwrap();
    assert!(relative_error(found.numbers("x").unwrap(), &truth) < 1e-8);
    assert_eq!(found.text("verdict.status"), Some("recovered"));
    let by_default = call().run().unwrap();
    assert!(relative_error(by_default.numbers("x").unwrap(), &truth) < 1e-5);
    let refusal = call().with("algorithm", "mean-field").with("basis", "dct").run().unwrap_err();
    assert!(
        refusal.code() == "too_large" && refusal.to_string().contains("bayes-amp"),
        "{refusal}"
    );
}

#[test]
fn a_graph_in_memory_has_named_nodes() {
    let call = Call::new("marginals")
        .graph("graph", [("a", "b", -0.7)])
        .vector("external_fields", &[0.4, 0.0]);
    let found = call.run().unwrap();
    assert_eq!(found.texts("node").unwrap(), ["a".into(), "b".into()]);
    assert!((found.numbers("magnetizations").unwrap()[0] - 0.4f64.tanh()).abs() < 1e-15);
}

#[test]
fn mistakes_in_memory_are_refused_as_in_files() {
    let stop = Stop::default();
    stop.raise();
    let with_a =
        |values: &[f64]| Call::new("recover").vector("y", &[1.0, 2.0]).matrix("A", [2, 2], values);
    for (call, code, cause) in [
        (with_a(&[1.0, 2.0, f64::NAN, 4.0]), "invalid_value", "row 2, column 1"),
        (with_a(&[1e60, 2.0, 3.0, 4.0]), "out_of_range", "Rescale"),
        (with_a(&[1.0]), "invalid_value", "its shape is 2 × 2"),
        (with_a(&[1.0; 4]), "no_solution", "inconsistent"),
        (with_a(&[1.0; 4]).vector("y", &[1.0]), "repeated_parameter", "twice"),
        (with_a(&[1.0; 4]).with("rho", 0.1), "conflicting_parameters", "bayes-amp"),
        (Call::new("factorize").sparse("Y", [2, 2], [(2, 0, 1.0)]), "invalid_value", "outside"),
        (Call::new("factorize").matrix("Y", [0, 3], &[]), "invalid_value", "empty"),
        (Call::new("factorize").graph("Y", [(1, 2, 1.0)]), "invalid_value", "array"),
        (Call::new("communities").vector("graph", &[1.0]), "invalid_value", "a graph"),
        (Call::new("l1").with("alpha", -1).with("rho", 0.1), "out_of_range", "alpha"),
        (Call::new("l1").vector("y", &[1.0]), "unknown_parameter", "a model"),
        (Call::new("l1").with("alpha", 1).with("rho", 0.1).stopped_by(&stop), "stopped", "stopped"),
    ] {
        let error = call.run().unwrap_err();
        assert!(error.code() == code && error.to_string().contains(cause), "{error:?}");
    }
}

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

/// The first word after each `prefix` in a file.
fn named_after(prefix: &str, file: &Path) -> BTreeSet<String> {
    let word = |rest: &str| rest.chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect();
    fs::read_to_string(file).unwrap().split(prefix).skip(1).map(word).collect()
}

#[test]
fn no_module_imports_from_a_later_one_and_no_two_files_from_each_other() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let lib = fs::read_to_string(root.join("lib.rs")).unwrap();
    let order: Vec<_> = lib
        .lines()
        .filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';'))
        .collect();
    assert!(order.len() > 10);
    for (position, module) in order.iter().enumerate() {
        for file in sources(&root.join(module)) {
            for used in named_after("crate::", &file) {
                assert!(order[..=position].contains(&used.as_str()), "{file:?} uses {used}");
                assert!(*module != "read" || used != "algorithms", "{file:?} uses a solver");
            }
            let own = file.file_stem().unwrap().to_str().unwrap();
            for sibling in named_after("use super::", &file) {
                let sibling = file.with_file_name(sibling + ".rs");
                assert!(
                    !sibling.exists() || !named_after("use super::", &sibling).contains(own),
                    "{file:?} and {sibling:?}"
                );
            }
        }
    }
}
