use std::f64::consts::PI;

use phaseline::algorithms::basis::Basis;

use crate::support::{inner, relative_error};

fn vectors(basis: &Basis, length: usize) -> Vec<Vec<f64>> {
    let vector = |index| {
        let mut unit: Vec<_> = (0..length).map(|other| f64::from(other == index)).collect();
        basis.synthesise(&mut unit);
        unit
    };
    (0..length).map(vector).collect()
}

#[test]
fn both_bases_are_orthonormal_at_any_length_and_spread_variances_by_their_squares() {
    for length in [1, 2, 3, 8, 13, 30] {
        let values: Vec<_> = (0..length).map(|index| 1.5 + (index as f64).sin()).collect();
        for basis in [Basis::cosine(length), Basis::Haar(length)] {
            let vectors = vectors(&basis, length);
            let mut coefficients = values.clone();
            basis.analyse(&mut coefficients);
            for (index, vector) in vectors.iter().enumerate() {
                assert!((inner(vector, &values) - coefficients[index]).abs() < 1e-13);
                assert!(vectors.iter().enumerate().all(|(other, second)| {
                    (inner(vector, second) - f64::from(other == index)).abs() < 1e-14
                }));
            }
            let spread = |sample: usize| {
                vectors
                    .iter()
                    .zip(&values)
                    .map(|(vector, variance)| vector[sample].powi(2) * variance)
                    .sum()
            };
            assert!(
                relative_error(
                    &basis.spread(&values),
                    &(0..length).map(spread).collect::<Vec<f64>>()
                ) < 1e-14
            );
            assert!(relative_error(&vectors[0], &vec![(length as f64).powf(-0.5); length]) < 1e-14);
        }
    }
}

#[test]
fn their_vectors_are_cosines_and_haars_steps() {
    let cosine: Vec<_> = (0..10)
        .map(|sample| 0.2f64.sqrt() * (PI * 3.0 * (f64::from(sample) + 0.5) / 10.0).cos())
        .collect();
    assert!(relative_error(&vectors(&Basis::cosine(10), 10)[3], &cosine) < 1e-14);
    assert!(
        relative_error(
            &vectors(&Basis::Haar(8), 8)[6],
            &[0.0, 0.0, 0.0, 0.0, 0.5, 0.5, -0.5, -0.5]
        ) < 1e-15
    );
}
