//! The mathematics, against exact tables, other methods and its own identities.

mod axes;
mod bayes;
mod block_model;
mod complex;
mod coupling;
mod finite;
mod l1;
mod lasso;
mod low_rank;
mod numerics;
mod orthogonal_bayes;
mod orthogonal_lasso;
mod penalties;
mod regression;
mod regression_experiment;
mod signals;
mod spin_glass;
mod support;
mod survey;
mod widths;
