//! Entries that arrive one by one from text, which has no header to say if they are complex.

use super::Read;
use super::meter::{DENSE_ENTRY_BYTES, claim};
use super::size::too_large;
use super::text::Value;
use crate::data::{MAX_ENTRIES, Scalar, Tensor};

/// They are real until the first complex one.
#[derive(Default)]
pub struct Growing {
    values: Vec<f64>,
    is_complex: bool,
}

impl Growing {
    #[inline]
    pub fn push(&mut self, (real, imaginary): Value) -> Read<()> {
        if imaginary.is_some() && !self.is_complex {
            claim(self.values.len() * DENSE_ENTRY_BYTES)?;
            self.values = self.values.iter().flat_map(|&value| [value, 0.0]).collect();
            self.is_complex = true;
        }
        let parts = self.scalar().parts();
        if self.values.len() == MAX_ENTRIES * parts {
            return Err(too_large("more"));
        }
        self.values.push(real);
        if self.is_complex {
            self.values.push(imaginary.unwrap_or(0.0));
        }
        claim(parts * DENSE_ENTRY_BYTES)
    }

    fn scalar(&self) -> Scalar {
        if self.is_complex { Scalar::Complex } else { Scalar::Real }
    }

    pub fn into_tensor(self, shape: Vec<usize>) -> Tensor {
        let scalar = self.scalar();
        Tensor::new(shape, self.values, scalar)
    }

    /// One column is a flat array.
    pub fn into_table(self, rows: usize, columns: usize) -> Tensor {
        self.into_tensor(if columns == 1 { vec![rows] } else { vec![rows, columns] })
    }
}
