//! The solvers, a file for each.

pub mod amp;
pub mod basis_pursuit;
pub mod bayes_amp;
pub mod bayes_vamp;
pub mod belief_propagation;
pub mod iterative_thresholding;
pub mod lasso;
pub mod mean_field;

use super::Solver;

/// The first is the default.
pub const SOLVERS: &[&Solver] = &[
    &basis_pursuit::SOLVER,
    &lasso::SOLVER,
    &iterative_thresholding::SOLVER,
    &amp::SOLVER,
    &mean_field::SOLVER,
    &belief_propagation::SOLVER,
    &bayes_amp::SOLVER,
    &bayes_vamp::SOLVER,
];

/// Those that also take complex data.
pub const COMPLEX_SOLVER_NAMES: &[&str] =
    &[basis_pursuit::SOLVER.name, lasso::SOLVER.name, bayes_vamp::SOLVER.name];

pub const SOLVER_NAMES: &[&str] = &{
    let mut names = [""; SOLVERS.len()];
    let mut index = 0;
    while index < names.len() {
        names[index] = SOLVERS[index].name;
        index += 1;
    }
    names
};

pub fn find_solver(name: &str) -> Option<&'static Solver> {
    SOLVERS.iter().copied().find(|solver| solver.name == name)
}
