//! The algorithms, and the experiments that set them against the theory.

mod bases;
mod convex;
mod experiments;
mod factors;
mod files;
mod graph_files;
mod graphs;
mod iterative;
mod spins;
mod support;
mod verdicts;
