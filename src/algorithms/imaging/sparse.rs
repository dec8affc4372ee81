//! A solver for sparse vectors, on an operator that is too large for its own verdict.

use std::cell::OnceCell;

use super::design::Design;
use super::scan::{Scan, Solved, unsettled};
use crate::algorithms::sensing::convex::first_order::{L1, PrimalDual, choose_on_path};
use crate::algorithms::sensing::convex::signs;
use crate::algorithms::sensing::solvers::lasso;
use crate::algorithms::sensing::verdict::{CLOSE, Place, WEAK, size_of_error, yardstick};
use crate::algorithms::sensing::{
    Answer, Ending, Evidence, Failure, Prepared, Problem, Recovery, Solver, Status, System, Verdict,
};
use crate::algorithms::{Clock, iteration_limit};
use crate::grid::Stop;
use crate::numerics::vector::square;
use crate::operator::with_rows;
use crate::parameter::Settings;

/// The error on held samples has settled long before a solver's tolerance is met.
const TRIAL_ITERATIONS: usize = 300;

/// A fit is exact to this share of y, and has equations to spare if it uses under this share of them.
const EXACT: f64 = 1e-6;
const SPARE: f64 = 0.9;

pub struct Sparse {
    solver: &'static Solver,
    problem: Problem,
    whole: Prepared,
    /// Without the held samples. An exact answer never needs it.
    training: OnceCell<Prepared>,
}

impl Sparse {
    pub fn new(problem: Problem, solver: &'static Solver, settings: &Settings) -> Self {
        Self {
            solver,
            whole: problem.clone().prepare(solver, settings),
            problem,
            training: OnceCell::new(),
        }
    }

    fn training(&self, design: &Design) -> &Prepared {
        self.training.get_or_init(|| {
            let picks: Vec<_> = design.split()[0].iter().map(|&row| (row, 1.0)).collect();
            Problem { a: with_rows(&design.a, &picks), ..self.problem.clone() }
                .prepare(self.solver, &self.whole.settings)
        })
    }

    pub fn solve<'a>(
        &self,
        y: &'a [f64],
        design: impl Fn() -> &'a Design,
        stop: &Stop,
    ) -> Result<Answer, Failure> {
        let settings = &self.whole.settings;
        let system = self.whole.system(y);
        let chooses_lambda = self.solver.name == lasso::SOLVER.name && !settings.has("lambda");
        let [first, second] = [stop.stage(0.0, 0.7), stop.stage(0.7, 1.0)];
        let mut clock =
            Clock::new(if chooses_lambda { &second } else { &first }, iteration_limit(settings));
        let (scan, recovery, trial) = if chooses_lambda {
            let scan = Scan::new(design(), y);
            let (recovery, trial) = self.with_chosen_lambda(&system, &scan, &first, &mut clock)?;
            (scan, recovery, trial)
        } else {
            let recovery = self.solver.recover(&system, settings, &mut clock)?;
            if let Some(verdict) = self.if_exact(&system, &recovery) {
                return Ok(self.whole.answer(&system, recovery, verdict, &clock));
            }
            let scan = Scan::new(design(), y);
            let trial = if self.needs_no_trial(&system, &recovery) {
                recovery.x.clone()
            } else {
                let training = self.training(scan.design).system(&scan.used());
                let limit = TRIAL_ITERATIONS.max(clock.iterations / 4);
                self.solver.recover(&training, settings, &mut Clock::new(&second, limit))?.x
            };
            (scan, recovery, trial)
        };

        let place = Place::new(
            &system,
            &recovery,
            signs(settings),
            system.rows().min(system.columns()),
            None,
        );
        let solved = Solved {
            x: &self.whole.signal(&recovery.x),
            held_errors: scan.held_errors(&self.whole.signal(&trial)),
            unsettled: unsettled(&recovery, &trial),
            noise: settings.number("noise"),
            is_spiky: self.problem.basis.is_none(),
            place,
        };
        let (mut verdict, _) = scan.judge(solved, stop)?;
        if recovery.ending == Ending::Diverged {
            (verdict.status, verdict.reason) =
                (Status::NotRecovered, "The iteration diverged.".into());
            verdict.mse_estimated = square(&system.y) / square(&system.norms);
        }
        Ok(self.whole.answer(&system, recovery, verdict, &clock))
    }

    /// The LASSO's answer, and the one without the held samples that chose its λ.
    fn with_chosen_lambda(
        &self,
        system: &System,
        scan: &Scan,
        choosing: &Stop,
        clock: &mut Clock,
    ) -> Result<(Recovery, Vec<f64>), Failure> {
        let penalty = L1 { scalar: system.scalar, signs: signs(&self.whole.settings) };
        let training = self.training(scan.design).system(&scan.used());
        let error = |x: &[f64]| scan.evident_error(&self.whole.signal(x));
        let choice = choose_on_path(&training, &penalty, None, &error, choosing)?;
        let mut method = PrimalDual::new(system, &penalty, clock.stop)?;
        method.start_at(&choice);
        let mut recovery = method.solve(choice.lambda, clock)?.into_recovery(clock);
        recovery.notes.push(Scan::LAMBDA_NOTE.into());
        Ok((recovery, choice.x))
    }

    /// No luck fits y exactly with fewer non-zeros than equations. So the held samples have been
    /// predicted, and a trial without them could only fail where the whole does not.
    fn needs_no_trial(&self, system: &System, recovery: &Recovery) -> bool {
        let place = Place::new(system, recovery, signs(&self.whole.settings), system.rows(), None);
        let is_exact = square(&system.residual(&recovery.x)) <= EXACT * EXACT * square(&system.y);
        let support = (place.support * system.scalar.parts()) as f64;
        self.problem.basis.is_none()
            && is_exact
            && support < SPARE * system.rows().min(system.columns()) as f64
    }

    /// A strict certificate shows that A treats x's columns as a random one would. If it also sees
    /// every column, the only error is what the misfit leaves, spread over the equations to spare.
    fn if_exact(&self, system: &System, recovery: &Recovery) -> Option<Verdict> {
        let Evidence::Certificate(proof) = &recovery.evidence else { return None };
        let mean_gain = square(&system.norms) / system.columns() as f64;
        // In a basis the columns' lengths are known only on average, and one may be 0.
        if !proof.is_strict
            || self.problem.basis.is_some()
            || system.norms.iter().any(|norm| norm * norm < WEAK * mean_gain)
        {
            return None;
        }
        let place = Place::new(system, recovery, signs(&self.whole.settings), system.rows(), None);
        let error = proof.infeasibility.powi(2) * square(&system.y) / (place.alpha - place.rho);
        let variation = yardstick(&self.whole.signal(&recovery.x), system.scalar);
        let mse_estimated = error / (system.columns() / system.scalar.parts()) as f64;
        let verdict = Verdict {
            status: Status::Recovered,
            reason: size_of_error(error, variation, false) + ".",
            mse_estimated,
            place,
        };
        (error <= (CLOSE * CLOSE) * variation).then_some(verdict)
    }
}
