//! The algorithms, and the experiments that set them against the theory.

mod battery;
mod borrowing;
mod convex;
mod coupling;
mod courses;
mod denoisers;
mod dense;
mod experiments;
mod factors;
mod files;
mod first_order;
mod graph_files;
mod graphs;
mod images;
mod iterative;
mod large_factors;
mod library;
mod operators;
mod plan;
mod regress;
mod spins;
mod support;
mod survey;
mod tables;
mod thresholds;
mod verdicts;
