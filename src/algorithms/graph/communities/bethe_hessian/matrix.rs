//! The Bethe Hessian as an operator, on one vector or on several side by side.

use crate::data::Graph;
use crate::numerics::vector::vectorised;

/// So many numbers fill a line of the cache, so they cost one miss between them.
pub const LANES: usize = 8;

/// A node's entry in each of the vectors.
pub type Row = [f64; LANES];

/// (r² − 1)I − rA + D.
#[derive(Clone, Copy)]
pub struct Hessian<'a> {
    pub graph: &'a Graph,
    pub r: f64,
}

impl Hessian<'_> {
    fn diagonal(self, degree: usize) -> f64 {
        self.r * self.r - 1.0 + degree as f64
    }

    pub fn apply(self, x: &[f64], image: &mut [f64]) {
        self.graph.visit_neighbourhoods(x, |node, others| {
            image[node] =
                self.diagonal(others.len()) * x[node] - self.r * others.iter().sum::<f64>();
        });
    }

    /// `other` ← `scale`·(H − `shift`)x − `other`, which is a step of Chebyshev's recurrence.
    pub fn recur(self, x: &[Row], other: &mut [Row], shift: f64, scale: f64) {
        vectorised(
            #[inline(always)]
            || {
                for (node, (own, other)) in x.iter().zip(other).enumerate() {
                    let neighbours = self.graph.neighbours(node);
                    let mut sum = [0.0; LANES];
                    for &neighbour in neighbours {
                        let row = &x[neighbour as usize];
                        sum = std::array::from_fn(|lane| sum[lane] + row[lane]);
                    }
                    let diagonal = self.diagonal(neighbours.len()) - shift;
                    *other = std::array::from_fn(|lane| {
                        scale * (diagonal * own[lane] - self.r * sum[lane]) - other[lane]
                    });
                }
            },
        );
    }
}
