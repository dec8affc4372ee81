//! A Cholesky factor that gains and loses a row and column at a time, each in quadratic time.

use super::vector::{add_scaled, dot};

#[derive(Clone, Default)]
pub struct Updating {
    /// Of the lower triangle. Row i has i + 1 entries.
    rows: Vec<Vec<f64>>,
}

impl Updating {
    /// L⁻¹b.
    pub fn forward(&self, mut right: Vec<f64>) -> Vec<f64> {
        for (at, row) in self.rows.iter().enumerate() {
            right[at] = (right[at] - dot(&row[..at], &right[..at])) / row[at];
        }
        right
    }

    /// L⁻ᵀb.
    pub fn backward(&self, mut right: Vec<f64>) -> Vec<f64> {
        for (at, row) in self.rows.iter().enumerate().rev() {
            right[at] /= row[at];
            let solved = right[at];
            add_scaled(&mut right[..at], -solved, &row[..at]);
        }
        right
    }

    pub fn solve(&self, right: Vec<f64>) -> Vec<f64> {
        self.backward(self.forward(right))
    }

    /// `row` is `forward` of the new entries beside the old, and `pivot` what it leaves of the diagonal.
    pub fn push(&mut self, mut row: Vec<f64>, pivot: f64) {
        row.push(pivot.sqrt());
        self.rows.push(row);
    }

    /// Each later row then has an entry too many, which plane rotations fold into the one before.
    pub fn remove(&mut self, place: usize) {
        self.rows.remove(place);
        let mut turns: Vec<[f64; 2]> = Vec::new();
        for row in &mut self.rows[place..] {
            let mut carried = row[place];
            for (at, [cosine, sine]) in (place..).zip(&turns) {
                let next = row[at + 1];
                row[at] = cosine * carried + sine * next;
                carried = cosine * next - sine * carried;
            }
            let last = row.pop().expect("a diagonal");
            let length = (carried * carried + last * last).sqrt();
            turns.push([carried / length, last / length]);
            *row.last_mut().expect("a diagonal") = length;
        }
    }
}
