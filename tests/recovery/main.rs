//! The algorithms, and the experiments that set them against the theory.

mod bases;
mod convex;
mod experiments;
mod files;
mod iterative;
mod support;
