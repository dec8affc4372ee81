//! Whether a matrix is enough like one of independent entries for message passing.
//!
//! With rows and columns of equal length, such a matrix has no singular value above
//! 1 + √(N/M) column lengths. A mean, or correlated columns, put one far beyond that.

use crate::algorithms::linear::{norm, scaled, square, squares_times, times, transposed_times};
use crate::algorithms::sensing::System;

/// In the singular value's square. Small random matrices come close to it by chance.
const MARGIN: f64 = 1.5;
const STEPS: usize = 12;

pub fn looks_random(system: &System) -> bool {
    let inverse = |length: f64| if length > 0.0 { length.recip() } else { 0.0 };
    let weigh = |vector: Vec<f64>, weights: &[f64]| -> Vec<f64> {
        vector.iter().zip(weights).map(|(a, b)| a * b).collect()
    };
    let by_column: Vec<_> = system.norms.iter().map(|&norm| inverse(norm)).collect();
    let row_squares = squares_times(&system.a, &weigh(by_column.clone(), &by_column));
    let by_row: Vec<_> = row_squares.into_iter().map(|square| inverse(square.sqrt())).collect();
    let [rows, columns] = [&by_row, &by_column]
        .map(|weights| weights.iter().filter(|&&weight| weight > 0.0).count() as f64);

    // Rows now have unit length, so the edge is at 1 + √(M/N).
    let mut vector: Vec<_> =
        (0..system.rows()).map(|row| 1.0 + libm::sin((row * row) as f64)).collect();
    let mut top = 0.0;
    for _ in 0..STEPS {
        let unit = scaled(&vector, inverse(norm(&vector)));
        let image = weigh(transposed_times(&system.a, &weigh(unit, &by_row)), &by_column);
        top = square(&image);
        vector = weigh(times(&system.a, &weigh(image, &by_column)), &by_row);
    }
    let edge = 1.0 + (rows / columns).sqrt();
    top <= MARGIN * edge * edge
}
