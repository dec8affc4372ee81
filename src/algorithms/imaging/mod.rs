//! Images, and signals whose operator is too large to store.
//!
//! Their error is not found from A's columns, as a sparse vector's is, but from samples that are
//! held out. Those also choose whatever a method would otherwise have to be told.

mod constants;
mod coverage;
mod design;
mod forecast;
mod holdout;
mod matrix;
mod method;
mod regularity;
mod scan;
mod shading;
mod sparse;
mod study;
mod total_variation;
mod verdict;
mod wavelets;

pub use design::Source;
pub use method::{METHOD_NAMES, Method};
pub use study::Study;
