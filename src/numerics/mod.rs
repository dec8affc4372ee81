//! Special functions, interpolation and root finding, with no knowledge of any model.
//!
//! Only IEEE arithmetic and the `libm` crate are used, so the platform's own
//! maths library has no say in a result's bits.

pub mod axes;
pub mod batch;
pub mod blocked;
pub mod chebyshev;
pub mod conjugate;
pub mod cores;
pub mod daubechies;
pub mod dct;
pub mod dense;
pub mod fft;
pub mod gaussian;
pub mod lanes;
pub mod quadrature;
pub mod roots;
pub mod student;
pub mod updating;
pub mod vector;
