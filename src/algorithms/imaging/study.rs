//! One way of measuring and one method, ready for any number of y.

use std::cell::OnceCell;

use super::Method;
use super::design::{Design, Source};
use super::scan::{Scan, Solved, unsettled};
use super::sparse::Sparse;
use super::total_variation::TotalVariation;
use super::wavelets;
use crate::algorithms::sensing::convex::first_order::{PrimalDual, choose_on_path};
use crate::algorithms::sensing::verdict::Place;
use crate::algorithms::sensing::{
    Answer, Ending, Evidence, Failure, Forecast, Prepared, Problem, Recovery, System,
};
use crate::algorithms::{Clock, iteration_limit};
use crate::grid::Stop;
use crate::parameter::Settings;

pub struct Study {
    source: Source,
    problem: Problem,
    settings: Settings,
    design: OnceCell<Design>,
    way: Way,
}

enum Way {
    /// A matrix is judged by its columns.
    Matrix(Box<Prepared>),
    Sparse(Box<Sparse>),
    Wavelets,
    /// With the systems of all samples, and of those that are not held out.
    TotalVariation(TotalVariation, Box<OnceCell<[System; 2]>>),
}

impl Study {
    /// `problem` has the operator of `source`.
    pub fn new(source: Source, problem: Problem, method: Method, settings: Settings) -> Self {
        let way = match method {
            Method::Sparse(solver) if problem.size().is_stored_or_small() => {
                Way::Matrix(Box::new(problem.clone().prepare(solver, &settings)))
            }
            Method::Sparse(solver) => {
                Way::Sparse(Box::new(Sparse::new(problem.clone(), solver, &settings)))
            }
            Method::Wavelets => Way::Wavelets,
            Method::TotalVariation => Way::TotalVariation(
                TotalVariation::new(&problem.shape, problem.scalar),
                Box::default(),
            ),
        };
        Self { source, problem, settings, design: OnceCell::new(), way }
    }

    fn design(&self) -> &Design {
        self.design
            .get_or_init(|| Design::new(&self.source, &self.problem.shape, self.problem.scalar))
    }

    /// Aᴴy.
    pub fn back_projection(&self, y: &[f64]) -> Vec<f64> {
        self.problem.a.apply_adjoint(y)
    }

    pub fn solve(&self, y: &[f64], stop: &Stop) -> Result<Answer, Failure> {
        match &self.way {
            Way::Matrix(prepared) => prepared.solve(y, stop),
            Way::Sparse(sparse) => sparse.solve(y, || self.design(), stop),
            Way::Wavelets => self.by_wavelets(y, stop),
            Way::TotalVariation(penalty, systems) => {
                let systems = systems.get_or_init(|| {
                    let Problem { a, scalar, .. } = &self.problem;
                    let in_design =
                        System::new(self.design().a.clone(), vec![0.0; a.rows()]).of(*scalar);
                    [
                        System::new(a.clone(), Vec::new()).of(*scalar),
                        in_design.only_rows(&self.design().split()[0]),
                    ]
                });
                self.by_total_variation(y, penalty, systems, stop)
            }
        }
    }

    fn by_wavelets(&self, y: &[f64], stop: &Stop) -> Result<Answer, Failure> {
        let scan = Scan::new(self.design(), y);
        let mut clock = Clock::new(stop, iteration_limit(&self.settings));
        let wavelets::Found { x, held_errors, has_settled } = wavelets::solve(&scan, &mut clock)?;
        let ending = if has_settled { Ending::Converged } else { Ending::OutOfIterations };
        let unseen = self.design().shading.as_ref().map_or(0, |shading| shading.unseen());
        let notes = Vec::from_iter((unseen > 0).then(|| {
            format!("The sensitivities are 0 at {unseen} pixels, which are taken to be outside the object and are 0 in x.")
        }));
        let recovery =
            Recovery { x, ending, evidence: Evidence::None, forecast: Forecast::None, notes };
        self.answer(&scan, recovery, held_errors, 0.0, &clock)
    }

    fn by_total_variation(
        &self,
        y: &[f64],
        penalty: &TotalVariation,
        systems: &[System; 2],
        stop: &Stop,
    ) -> Result<Answer, Failure> {
        let scan = Scan::new(self.design(), y);
        let [whole, training] = [systems[0].with_y(y.to_vec()), systems[1].with_y(scan.used())];
        let given = self.settings.number("lambda");
        let error = |x: &[f64]| scan.evident_error(x);
        let choice = choose_on_path(&training, penalty, given, &error, &stop.stage(0.0, 0.4))?;
        let held_errors = scan.held_errors(&choice.x);

        let solving = stop.stage(0.4, 1.0);
        let mut clock = Clock::new(&solving, iteration_limit(&self.settings));
        let mut method = PrimalDual::new(&whole, penalty, stop)?;
        method.start_at(&choice);
        let mut recovery = method.solve(choice.lambda, &mut clock)?.into_recovery(&clock);
        recovery.notes.extend(given.is_none().then(|| Scan::LAMBDA_NOTE.into()));
        let unsettled = unsettled(&recovery, &choice.x);
        self.answer(&scan, recovery, held_errors, unsettled, &clock)
    }

    fn answer(
        &self,
        scan: &Scan,
        recovery: Recovery,
        held_errors: Vec<f64>,
        unsettled: f64,
        clock: &Clock,
    ) -> Result<Answer, Failure> {
        let Recovery { x, ending, evidence, mut notes, .. } = recovery;
        if ending != Ending::Converged {
            notes.push(format!(
                "It did not converge in {} iterations. Raise max_iterations.",
                clock.limit()
            ));
        }
        let place = Place::off_the_diagram(scan.design.rate().min(1.0), &x, scan.design.scalar);
        let solved = Solved { x: &x, held_errors, unsettled, noise: None, is_spiky: false, place };
        let (verdict, residual_norm) = scan.judge(solved, clock.stop)?;
        let iterations = clock.iterations;
        Ok(Answer {
            x,
            coefficients: None,
            evidence,
            ending,
            iterations,
            residual_norm,
            verdict,
            notes,
        })
    }
}
